package protocol

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/starhop-bot/starhop/engine"
)

// grace is how long a program may take to answer, beyond the time it was given to think.
const grace = time.Minute

// Client drives another program that speaks the protocol.
type Client struct {
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     io.Closer
	answers *bufio.Scanner
	rules   string
}

// Start runs a program, whose standard error goes to log. Close ends it.
func Start(command []string, log io.Writer) (*Client, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr, cmd.WaitDelay = log, time.Second
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &Client{cmd: cmd, in: in, out: out, answers: bufio.NewScanner(out)}, nil
}

// Close asks the program to quit, and kills it if it has not within a second.
func (c *Client) Close() {
	fmt.Fprintln(c.in, "quit")
	c.in.Close()
	defer time.AfterFunc(time.Second, func() { _ = c.cmd.Process.Kill() }).Stop()
	_ = c.cmd.Wait() // its games are over, so how it ended is of no interest
}

// Choose asks for a move in a game that began at the start position.
func (c *Client) Choose(ctx context.Context, game *engine.Game, o Options) (engine.Move, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, o.MoveTime+grace, errors.New("it took too long"))
	defer cancel()
	defer context.AfterFunc(ctx, func() { c.in.Close(); c.out.Close() })()

	p := game.Position()
	if rules := p.Rules().String(); rules != c.rules {
		if _, err := c.ask(ctx, "rules "+rules, "ok"); err != nil {
			return engine.Move{}, err
		}
		c.rules = rules
	}
	words := []string{"position", "start"}
	for i, turn := range game.History() {
		if i == 0 {
			words = append(words, "moves")
		}
		m := turn.Route.Move()
		words = append(words, p.Board().Format(m.From, m.To))
	}
	if _, err := c.ask(ctx, strings.Join(words, " "), "ok"); err != nil {
		return engine.Move{}, err
	}
	text, err := c.ask(ctx, "go "+o.String(), "bestmove")
	if err != nil {
		return engine.Move{}, err
	}
	route, err := p.ParseMove(text)
	if err != nil {
		return engine.Move{}, fmt.Errorf("it played %.40q in %s: %w", text, p, err)
	}
	return route.Move(), nil
}

// ask sends a command, and returns what follows the word that its answer must begin with.
func (c *Client) ask(ctx context.Context, command, want string) (string, error) {
	name, _, _ := strings.Cut(command, " ")
	fmt.Fprintln(c.in, command) // if this fails, so does the reading
	for c.answers.Scan() {
		line := strings.TrimSpace(c.answers.Text())
		switch word, rest, _ := strings.Cut(line, " "); word {
		case want:
			return rest, nil
		case "info", "":
		default:
			return "", fmt.Errorf("it answered %s with %.200q, not %s", name, line, want)
		}
	}
	if ctx.Err() != nil {
		return "", fmt.Errorf("no answer to %s: %w", name, context.Cause(ctx))
	}
	return "", fmt.Errorf("it ended without answering %s", name)
}
