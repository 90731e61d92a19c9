package bot

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"

	"github.com/jonboulle/clockwork"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
	"github.com/starhop-bot/starhop/bot/internal/sandbox/chat"
	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/ai"
)

// Sandbox runs the bot against a local stand-in for Discord until the context ends,
// and writes the URL of its chat page to out. Of the configuration it uses only
// what concerns thinking. Its games are in a temporary file, deleted at the end.
func Sandbox(ctx context.Context, cfg Config, listen string, log *slog.Logger, out io.Writer) error {
	dir, err := os.MkdirTemp("", "starhop-sandbox-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	server, err := sandbox.Start(sandbox.Options{Listen: listen})
	if err != nil {
		return err
	}
	defer server.Close()
	page := chat.Mount(server, chat.Options{Choose: moveChooser()})
	defer page.Close()
	board, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer board.Close()

	own := DefaultConfig()
	own.ThinkTime, own.Thinkers = cfg.ThinkTime, cfg.Thinkers
	own.Token, own.DiscordURL, own.RequestRate = server.Token(), server.URL(), 0
	own.Database, own.WebURL = filepath.Join(dir, "sandbox.db"), "http://"+board.Addr().String()
	return (&app{
		cfg: own, log: log, out: io.Discard, clock: clockwork.NewRealClock(), webListener: board,
		connected: sync.OnceFunc(func() {
			fmt.Fprintf(out, "Open the sandbox in your browser:\n%s\nCtrl-C stops it, and its games go with it.\n", server.URL())
		}),
	}).run(ctx)
}

// moveChooser returns the player that moves for the sandbox's members on request.
func moveChooser() func(record []byte) (string, error) {
	var mu sync.Mutex
	player := ai.NewPlayer()
	return func(text []byte) (string, error) {
		record, err := engine.ReadRecord(bytes.NewReader(text))
		if err != nil {
			return "", err
		}
		mu.Lock()
		defer mu.Unlock()
		move, ok := player.Choose(context.Background(), record.Game, ai.Hard, ai.Limits{})
		if !ok {
			return "", fmt.Errorf("game %s is over", record.Name)
		}
		return record.Game.Position().Board().Format(move.From, move.To), nil
	}
}
