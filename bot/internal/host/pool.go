package host

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/starhop-bot/starhop/engine/ai"
)

// Job is work for a computer player, to be done within about a budget of time.
type Job func(ctx context.Context, player *ai.Player, budget time.Duration)

// leastBudget keeps a move sensible however long the queue is.
const leastBudget = 2 * time.Millisecond

// pool runs jobs on a fixed number of players. Owners take turns, so one with
// many jobs delays only their own, and budgets shrink so that the whole queue
// takes about as long as one job would alone.
type pool struct {
	workers int
	budget  time.Duration
	wake    chan struct{}

	mu     sync.Mutex
	jobs   map[string][]Job
	owners []string // those with jobs, next first
	load   int      // jobs waiting or running
	crowd  int      // the highest load that the jobs now waiting have seen
	ahead  int      // jobs left of those that saw it
}

func newPool(workers int, budget time.Duration) *pool {
	return &pool{workers: workers, budget: budget, wake: make(chan struct{}, workers), jobs: map[string][]Job{}}
}

func (p *pool) add(owner string, job Job) {
	p.mu.Lock()
	if len(p.jobs[owner]) == 0 {
		p.owners = append(p.owners, owner)
	}
	p.jobs[owner] = append(p.jobs[owner], job)
	if p.load++; p.load >= p.crowd {
		p.crowd, p.ahead = p.load, p.load
	}
	p.mu.Unlock()
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// next takes a job from the queue. The last of a crowd gets no more time than the
// first, having waited longest.
func (p *pool) next() (Job, time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.owners) == 0 {
		return nil, 0
	}
	owner := p.owners[0]
	jobs := p.jobs[owner]
	p.owners = p.owners[1:]
	if p.jobs[owner] = jobs[1:]; len(jobs) > 1 {
		p.owners = append(p.owners, owner)
	} else {
		delete(p.jobs, owner)
	}
	share := p.budget * time.Duration(p.workers) / time.Duration(max(p.crowd, p.workers))
	return jobs[0], max(share, leastBudget)
}

func (p *pool) done() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.load--
	if p.ahead--; p.ahead <= 0 {
		p.crowd, p.ahead = p.load, p.load
	}
}

func (p *pool) work(ctx context.Context, log *slog.Logger) {
	player := ai.NewPlayer()
	for ctx.Err() == nil {
		job, budget := p.next()
		if job == nil {
			select {
			case <-ctx.Done():
			case <-p.wake:
			}
			continue
		}
		func() {
			defer p.done()
			defer func() {
				if cause := recover(); cause != nil {
					log.Error("a computer player failed", "panic", cause, "stack", string(debug.Stack()))
					player = ai.NewPlayer()
				}
			}()
			job(ctx, player, budget)
		}()
	}
}

// Think runs a job in the pool, in its owner's turn, and waits for it.
func (h *Host) Think(ctx context.Context, owner string, job Job) error {
	outcome := make(chan error, 1)
	h.pool.add(owner, func(ctx context.Context, player *ai.Player, budget time.Duration) {
		err := errors.New("the job failed")
		defer func() { outcome <- err }()
		job(ctx, player, budget)
		err = nil
	})
	select {
	case err := <-outcome:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Backlog returns the number of jobs that the pool has waiting or running.
func (h *Host) Backlog() int {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	return h.pool.load
}
