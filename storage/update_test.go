package storage

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func (r *rig) commits() int { return read(r, func(tx *Tx) (int, error) { return tx.bolt.ID(), nil }) }

// together runs updates as one batch, in order, by holding the writer's place while they queue.
func (r *rig) together(fns ...func(*Tx) error) []error {
	errs := make([]error, len(fns))
	var wg sync.WaitGroup
	r.writer <- struct{}{}
	for i, fn := range fns {
		wg.Go(func() {
			errs[i] = errAbandoned // kept if the goroutine ends inside Update
			errs[i] = r.Update(fn)
		})
		for queued := i; queued == i; runtime.Gosched() {
			r.mu.Lock()
			queued = len(r.waiting)
			r.mu.Unlock()
		}
	}
	<-r.writer
	wg.Wait()
	return errs
}

func mute(member string, then func() error) func(*Tx) error {
	return func(tx *Tx) error { return errors.Join(tx.PutMember(member, Member{Muted: true}), then()) }
}

func succeed() error { return nil }

func (r *rig) muted(member string) bool {
	return read(r, func(tx *Tx) (Member, error) { return tx.Member(member) }).Muted
}

var errRefused = errors.New("refused")

func TestOneCommitServesABatchAndFailuresHarmNoOther(t *testing.T) {
	r := newRig(t)
	before := r.commits()
	errs := r.together(
		mute("0", succeed),
		mute("1", func() error { return errRefused }),
		mute("2", succeed),
		mute("3", func() error { panic("a handler's fault") }),
		func(tx *Tx) error {
			_ = tx.PutMember("4", Member{Muted: true})
			_ = tx.PutMember(strings.Repeat("long", 1e4), Member{Muted: true})
			return nil
		},
		mute("5", succeed),
	)
	for i, saved := range []bool{true, false, true, false, false, true} {
		if (errs[i] == nil) != saved || r.muted(fmt.Sprint(i)) != saved {
			t.Errorf("update %d: %v", i, errs[i])
		}
	}
	if !errors.Is(errs[1], errRefused) || errors.Is(errs[3], ErrCorrupt) || !strings.Contains(errs[3].Error(), "a handler's fault") {
		t.Errorf("the causes are lost: %v", errs)
	}
	r.equal("commits", r.commits()-before, 1)
}

func TestARefusalCostsNoCommitAndNoSecondRun(t *testing.T) {
	r, runs := newRig(t), 0
	before, refuse := r.commits(), func(*Tx) error { return errRefused }
	r.equal("refusal", errors.Is(r.Update(refuse), errRefused), true)
	r.equal("commits", r.commits(), before)
	r.together(mute("ada", func() error {
		runs++
		return nil
	}), refuse)
	r.equal("runs", runs, 1)
}

func TestAGoroutineThatEndsLeavesNobodyWaiting(t *testing.T) {
	r := newRig(t)
	errs := r.together(mute("ada", succeed), func(*Tx) error {
		runtime.Goexit()
		return nil
	})
	if errs[0] == nil || r.muted("ada") {
		t.Errorf("an abandoned batch passed for saved")
	}
	r.write(mute("bo", succeed))
}

func TestConcurrentUpdatesReadsAndChecks(t *testing.T) {
	r := newRig(t)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for i := range 40 {
				err := r.Update(func(tx *Tx) error {
					if _, err := tx.NextNumber(home); err != nil || i%4 > 0 {
						return err
					}
					return errRefused
				})
				if errors.Is(err, errRefused) {
					err = r.Check()
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	r.equal("number", r.start(home, "", "ada").Number, uint64(8*30+1))
}

func TestAClosedStoreSaysSo(t *testing.T) {
	r := newRig(t)
	r.ok(r.Close())
	for _, err := range []error{r.Update(mute("ada", succeed)), r.Check()} {
		r.equal("closed", errors.Is(err, ErrClosed), true)
	}
}
