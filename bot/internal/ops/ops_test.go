package ops

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"

	"github.com/starhop-bot/starhop/storage"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open opens a database, and stores a mark by which copies of it are known.
func open(t *testing.T, name, mark string) *storage.Store {
	t.Helper()
	store := must(storage.Open(name))
	t.Cleanup(func() { store.Close() })
	check(t, store.Update(func(tx *storage.Tx) error { return tx.PutMember("1", storage.Member{Theme: mark}) }))
	return store
}

func expectMark(t *testing.T, name, want string) {
	t.Helper()
	store := must(storage.Open(name))
	defer store.Close()
	if m := must(storage.Read(store, func(tx *storage.Tx) (storage.Member, error) { return tx.Member("1") })); m.Theme != want {
		t.Errorf("%s holds %q, want %q", name, m.Theme, want)
	}
}

func start(t *testing.T, cfg Config, store *storage.Store) *Ops {
	o := must(Start(cfg, store, slog.New(slog.DiscardHandler)))
	t.Cleanup(o.Close)
	return o
}

func expectFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	for _, entry := range must(os.ReadDir(dir)) {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestBackupAndCheckReachARunningBot(t *testing.T) {
	for name, folder := range map[string]string{"short path": "a", "long path": strings.Repeat("long", 40)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), folder)
			database, file := filepath.Join(dir, "s.db"), filepath.Join(dir, "copy.db")
			store := open(t, database, "live")
			expectError(t, Backup(t.Context(), database, file), "no bot answers")

			// A crash leaves the last socket behind.
			crashed := must(listenControl(database)).(controlListener)
			defer crashed.Listener.Close()
			o := start(t, Config{}, store)
			socket := socketPath(controlDir(database))
			if mode := must(os.Stat(filepath.Dir(socket))).Mode().Perm(); mode != 0o700 && runtime.GOOS != "windows" {
				t.Errorf("the socket's folder has mode %v", mode)
			}

			check(t, Backup(t.Context(), database, file))
			expectMark(t, file, "live")
			if running, err := Check(t.Context(), database); !running || err != nil {
				t.Errorf("running %v, %v", running, err)
			}
			_, err := Restore(t.Context(), database, file)
			expectError(t, err, "stop the bot")

			o.Close()
			expectFiles(t, dir, "copy.db", "s.db")
			if _, err := os.Stat(filepath.Dir(socket)); err == nil {
				t.Error("the socket's folder is still there")
			}
		})
	}
}

func TestAFailedBackupLeavesTheOldOne(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "copy.db")
	open(t, file, "old").Close()
	whole := must(os.ReadFile(file))
	for _, failure := range []error{nil, io.ErrUnexpectedEOF} {
		expectError(t, install(file, func(w io.Writer) error {
			_, err := w.Write(whole[:2*os.Getpagesize()])
			return errors.Join(err, failure)
		}, nil), "was not written")
	}
	expectError(t, Backup(t.Context(), file, file), "the database itself")
	expectError(t, Backup(t.Context(), filepath.Join(dir, "none.db"), file), "there is no database")
	expectFiles(t, dir, "copy.db")
	expectMark(t, file, "old")
}

func TestRestoreNeverDestroysWhatItReplaces(t *testing.T) {
	dir := t.TempDir()
	database, file, junk := filepath.Join(dir, "s.db"), filepath.Join(dir, "copy.db"), filepath.Join(dir, "junk")
	open(t, database, "earlier").Close()
	check(t, Backup(t.Context(), database, file))
	open(t, database, "later").Close()

	rubbish := bytes.Repeat([]byte("rubbish"), 9999)
	check(t, os.WriteFile(junk, rubbish, 0o600))
	_, err := Restore(t.Context(), database, junk)
	expectError(t, err, "nothing was restored")
	expectFiles(t, dir, "copy.db", "junk", "s.db")

	first := must(Restore(t.Context(), database, file))
	second := must(Restore(t.Context(), database, file))
	expectMark(t, first, "later")
	expectMark(t, second, "earlier")
	expectMark(t, database, "earlier")

	if kept := must(Restore(t.Context(), junk, file)); !bytes.Equal(must(os.ReadFile(kept)), rubbish) {
		t.Error("a damaged database was not kept as it was")
	}
	fresh := filepath.Join(dir, "new", "s.db")
	if kept := must(Restore(t.Context(), fresh, file)); kept != "" {
		t.Errorf("kept %q of nothing", kept)
	}
	expectMark(t, fresh, "earlier")
}

func TestScheduledBackupsRotateAndSurviveRestarts(t *testing.T) {
	dir := t.TempDir()
	store := open(t, filepath.Join(t.TempDir(), "s.db"), "live")
	clock := clockwork.NewFakeClockAt(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	cfg := Config{BackupDir: dir, BackupEvery: 24 * time.Hour, BackupKeep: 2, Clock: clock}
	for _, name := range []string{"mine.db", "s-auto-20291231-000000.db.123.partial"} {
		check(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}

	o := start(t, cfg, store)
	check(t, clock.BlockUntilContext(t.Context(), 1))
	o.Close()
	clock.Advance(23 * time.Hour)
	start(t, cfg, store)
	check(t, clock.BlockUntilContext(t.Context(), 2))
	expectFiles(t, dir, "mine.db", "s-auto-20300101-000000.db")

	for _, d := range []time.Duration{time.Hour, 24 * time.Hour} {
		clock.Advance(d)
		check(t, clock.BlockUntilContext(t.Context(), 1))
	}
	latest := []string{"mine.db", "s-auto-20300102-000000.db", "s-auto-20300103-000000.db"}
	expectFiles(t, dir, latest...)
	expectMark(t, filepath.Join(dir, latest[2]), "live")

	// While backups fail, none is rotated away.
	store.Close()
	clock.Advance(24 * time.Hour)
	check(t, clock.BlockUntilContext(t.Context(), 1))
	expectFiles(t, dir, latest...)
}

func TestHealthAndMetrics(t *testing.T) {
	store := open(t, filepath.Join(t.TempDir(), "s.db"), "")
	o := start(t, Config{Listen: ":0"}, store)
	address := o.monitor.String()
	if !strings.HasPrefix(address, "127.0.0.1:") {
		t.Fatalf("listening on %s", address)
	}
	defer http.DefaultClient.CloseIdleConnections()
	expect := func(path string, status int, lines ...string) {
		t.Helper()
		resp := must(http.Get("http://" + address + path))
		defer resp.Body.Close()
		body := string(must(io.ReadAll(resp.Body)))
		for _, line := range lines {
			if resp.StatusCode != status || !strings.Contains(body, line) {
				t.Errorf("%s: status %d; want %d and %q in %s", path, resp.StatusCode, status, line, body)
			}
		}
	}

	expect("/healthz", http.StatusServiceUnavailable, "not connected")
	o.Connected(true)
	expect("/healthz", http.StatusOK, "ok")
	o.Request("GET /users/@me", http.StatusOK, time.Millisecond)
	o.Interaction("play", time.Millisecond)
	o.Gauge("answer", "A figure.", func() float64 { return 42 })
	expect("/metrics", http.StatusOK, "starhop_connected 1", "starhop_answer 42",
		`starhop_discord_requests_total{route="GET /users/@me",status="200"} 1`, `starhop_interaction_seconds_count{name="play"} 1`)
	expect("/backup", http.StatusNotFound, "not found")

	_, err := Start(Config{Listen: address}, store, o.log)
	expectError(t, err, "choose another monitor_listen")
}
