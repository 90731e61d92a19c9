// Package binarytest runs the real program, for tests of what only a whole
// process shows: signals, exit statuses, locks and logs.
package binarytest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	// Imported so that the test cache notices a change in the bot.
	_ "github.com/starhop-bot/starhop/bot"
)

const patience = time.Minute

var program string

// Main builds the program and runs the tests; call it from TestMain.
// STARHOP_TEST_BINARY names an installed program to test in its place.
func Main(m *testing.M) int {
	if program = os.Getenv("STARHOP_TEST_BINARY"); program != "" {
		return m.Run()
	}
	dir, err := os.MkdirTemp("", "starhop-test-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(dir)
	program = filepath.Join(dir, "starhop.exe") // Windows needs the suffix, and others ignore it
	build := exec.Command("go", "build", "-buildvcs=false", "-o", program, "github.com/starhop-bot/starhop/cmd/starhop")
	if out, err := build.CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s", err, out)
		return 1
	}
	return m.Run()
}

// Host is a folder and an environment in which to run the program.
type Host struct {
	Dir string
	Env []string // NAME=value; a later one wins
	t   testing.TB
}

// NewHost has an empty folder, and points the program at a stand-in.
func NewHost(t testing.TB, discordURL, token string) *Host {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "STARHOP_") || strings.HasPrefix(v, "DISCORD_")
	})
	return &Host{t.TempDir(), append(env, "STARHOP_DISCORD_URL="+discordURL, "STARHOP_TOKEN="+token), t}
}

// Process is one run of the program. It is killed when the test ends.
type Process struct {
	t       testing.TB
	cmd     *exec.Cmd
	exited  chan struct{}
	printed chan struct{}

	mu     sync.Mutex
	output strings.Builder
}

// Start runs the program in the background.
func (h *Host) Start(args ...string) *Process {
	h.t.Helper()
	p := &Process{t: h.t, cmd: exec.Command(program, args...), exited: make(chan struct{}), printed: make(chan struct{}, 1)}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = h.Dir, h.Env, p, p
	if err := p.cmd.Start(); err != nil {
		h.t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // Expect reads the status
		close(p.exited)
	}()
	h.t.Cleanup(p.Kill)
	return p
}

// Write collects standard output and standard error.
func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case p.printed <- struct{}{}:
	default:
	}
	return p.output.Write(text)
}

// Output is all that the process has printed so far.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Await waits until the process has printed text.
func (p *Process) Await(text string) {
	p.t.Helper()
	deadline := time.After(patience)
	for over := false; !strings.Contains(p.Output(), text); {
		if over {
			p.t.Fatalf("%s never printed %q:\n%s", p.cmd.Args[1:], text, p.Output())
		}
		select {
		case <-p.printed:
		case <-p.exited:
			over = true
		case <-deadline:
			over = true
		}
	}
}

// Expect waits for the process to exit with a status, having printed texts.
func (p *Process) Expect(status int, texts ...string) {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatalf("%s is still running:\n%s", p.cmd.Args[1:], p.Output())
	}
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%s exited with %d, want %d:\n%s", p.cmd.Args[1:], got, status, p.Output())
	}
	for _, text := range texts {
		p.Await(text)
	}
}

// Signal sends a signal, or skips the test on a system that cannot.
func (p *Process) Signal(signal os.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		p.t.Skip("cannot send a signal:", err)
	}
}

// Kill ends the process as a crash would, and waits for it.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // it may have exited already
	<-p.exited
}

// Pid is the process's id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }
