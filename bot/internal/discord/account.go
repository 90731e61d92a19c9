package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

// Account is who the token belongs to.
type Account struct {
	User          User
	ApplicationID string
	// InteractionsURL, if set in the Developer Portal, takes every
	// interaction away from the gateway, so that the bot hears none.
	InteractionsURL string
}

// Account asks who the bot is. A refused token's error carries advice.
func (c *Client) Account(ctx context.Context) (Account, error) {
	var (
		user wireUser
		app  struct {
			ID              string `json:"id"`
			InteractionsURL string `json:"interactions_endpoint_url"`
		}
	)
	err := c.do(ctx, call{method: http.MethodGet, route: "/users/@me"}, &user)
	if err == nil {
		err = c.do(ctx, call{method: http.MethodGet, route: "/applications/@me"}, &app)
	}
	if errors.Is(err, ErrBadToken) {
		err = c.badToken()
	}
	return Account{user.named(""), app.ID, app.InteractionsURL}, err
}

// Persist calls try until it no longer fails with [ErrTemporary], to wait out
// Discord or the network being down at start.
func (c *Client) Persist(ctx context.Context, try func() error) error {
	pauses := c.backOff(1, 60)
	for {
		err := try()
		if !errors.Is(err, ErrTemporary) {
			return err
		}
		pause := pauses.NextBackOff()
		if e, ok := errors.AsType[*Error](err); ok {
			pause = max(pause, e.RetryAfter)
		}
		c.cfg.Log.Warn("cannot reach Discord; will keep trying", "error", err, "after", pause.Round(c.cfg.Second/10))
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// Guild is a server that the bot is in.
type Guild struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Permissions are the bot's own, before any channel's overrides.
	Permissions Permissions `json:"permissions,string"`
}

// Guilds lists the servers that the bot is in.
func (c *Client) Guilds(ctx context.Context) ([]Guild, error) {
	const pageSize = 200
	var all []Guild
	req := call{method: http.MethodGet, route: "/users/@me/guilds"}
	for {
		var page []Guild
		err := c.do(ctx, req, &page)
		if all = append(all, page...); err != nil || len(page) < pageSize {
			return all, err
		}
		req.query = "?after=" + page[len(page)-1].ID
	}
}

// Look-alikes from the Developer Portal's other pages.
var mistakenTokens = []struct {
	shape *regexp.Regexp
	what  string
}{
	{regexp.MustCompile(`^\d{17,20}$`), "It looks like the application id."},
	{regexp.MustCompile(`^[0-9a-f]{64}$`), "It looks like the public key."},
	{regexp.MustCompile(`^[\w-]{32}$`), "It looks like the client secret from the OAuth2 page."},
	{regexp.MustCompile(`^(?i)bot\s`), `Leave out the word "Bot" in front of it.`},
	{regexp.MustCompile(`^["'“‘<]|["'”’>]$`), "Leave out the quotes or brackets around it."},
}

func (c *Client) badToken() error {
	why := "It may have been reset, or cut short when it was copied."
	if strings.Count(c.cfg.Token, ".") != 2 {
		why = "A bot's token has three parts with dots between them, and this has not."
	}
	for _, mistake := range mistakenTokens {
		if mistake.shape.MatchString(c.cfg.Token) {
			why = mistake.what
		}
	}
	return fmt.Errorf("%w by Discord. %s\nFor a new token, open %s/developers/applications, "+
		"choose the application, then Bot, then Reset Token", ErrBadToken, why, defaultURL)
}
