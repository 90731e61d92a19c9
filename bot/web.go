package bot

import (
	"fmt"
	"net"
	"slices"

	"github.com/starhop-bot/starhop/bot/internal/delivery"
	"github.com/starhop-bot/starhop/bot/internal/web"
)

// startWeb serves the web board, if the host has asked for one.
func (a *app) startWeb() (stop func(), err error) {
	if a.cfg.WebURL == "" {
		return func() {}, nil
	}
	board, err := web.New(a.host, a.store, web.Options{URL: a.cfg.WebURL, Serves: a.serves})
	if err != nil {
		return nil, err
	}
	listener := a.webListener
	if listener == nil {
		if listener, err = net.Listen("tcp", a.cfg.WebListen); err != nil {
			return nil, fmt.Errorf("the web board cannot listen: %w; free that address, or set web_listen to another", err)
		}
	}
	a.router.WebLink = board.Link
	a.log.Info("the web board is open", "address", listener.Addr().String(), "url", a.cfg.WebURL)
	return board.Serve(listener), nil
}

// serves keeps old links from working in a server that the host has since left off the list.
func (a *app) serves(scope string) bool {
	guild := delivery.Guild(scope)
	return len(a.cfg.AllowedServers) == 0 || guild == "" || slices.Contains(a.cfg.AllowedServers, guild)
}
