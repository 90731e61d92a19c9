package ops

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/starhop-bot/starhop/storage"
)

// The socket lies in a folder beside the database that only its owner can
// enter. Where that path is too long for a socket, the socket lies in such a
// folder among the temporary files, and a note in the first one says where.
const (
	socketName    = "socket"
	noteName      = "elsewhere"
	maxSocketPath = 100 // macOS allows the least, 103 bytes
)

func controlDir(database string) string { return realPath(database) + ".control" }

// realPath gives the bot and its clients the same name for one file.
func realPath(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	return name
}

func socketPath(dir string) string {
	if elsewhere, err := os.ReadFile(filepath.Join(dir, noteName)); err == nil {
		dir = string(elsewhere)
	}
	return filepath.Join(dir, socketName)
}

// removeControl removes only what listenControl makes.
func removeControl(dir string) {
	socket := socketPath(dir)
	for _, name := range []string{socket, filepath.Dir(socket), filepath.Join(dir, noteName), dir} {
		os.Remove(name)
	}
}

type controlListener struct {
	net.Listener
	dir string
}

func (l controlListener) Close() error {
	defer removeControl(l.dir)
	return l.Listener.Close()
}

// listenControl is called with the database locked, so whatever it finds is
// left from a crash.
func listenControl(database string) (_ net.Listener, err error) {
	dir := controlDir(database)
	removeControl(dir)
	if err := os.Mkdir(dir, 0o700); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			removeControl(dir)
		}
	}()
	if len(socketPath(dir)) > maxSocketPath {
		temp := os.TempDir()
		if len(temp) > maxSocketPath/2 && runtime.GOOS != "windows" {
			temp = "/tmp"
		}
		short, err := os.MkdirTemp(temp, "starhop-")
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, noteName), []byte(short), 0o600)
		}
		if err != nil {
			return nil, err
		}
	}
	listener, err := net.Listen("unix", socketPath(dir))
	return controlListener{listener, dir}, err
}

func controlHandler(store *storage.Store) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /backup", func(w http.ResponseWriter, _ *http.Request) {
		if store.Backup(impatient{w}) != nil {
			panic(http.ErrAbortHandler) // so that half a copy cannot pass for a whole one
		}
	})
	mux.HandleFunc("GET /check", func(w http.ResponseWriter, _ *http.Request) {
		if err := store.Check(); errors.Is(err, storage.ErrInconsistent) {
			w.WriteHeader(http.StatusConflict)
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	return mux
}

// impatient gives up on a reader that stalls, which would hold a transaction open.
type impatient struct{ http.ResponseWriter }

func (w impatient) Write(p []byte) (int, error) {
	if err := http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(30 * time.Second)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(p)
}

// ask puts a request to the bot that has the database locked.
func ask(ctx context.Context, database, route string, answer io.Writer) error {
	transport := &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socketPath(controlDir(database)))
		},
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://starhop"+route, nil)
	if err != nil {
		return err
	}
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return fmt.Errorf("%s is in use, but no bot answers beside it; run this as the bot's user, or stop the bot first (%w)",
			database, err)
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusOK:
		_, err = io.Copy(answer, resp.Body)
		return err
	case http.StatusConflict:
		return storage.ErrInconsistent
	}
	text, _ := io.ReadAll(resp.Body)
	return errors.New(strings.TrimSpace(string(text)))
}

// Check reads a whole database, through the bot if one is running on it.
func Check(ctx context.Context, database string) (running bool, err error) {
	if err := storage.Verify(database); !errors.Is(err, storage.ErrLocked) {
		return false, err
	}
	return true, ask(ctx, database, "/check", io.Discard)
}
