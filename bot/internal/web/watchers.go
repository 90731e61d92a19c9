package web

import (
	"sync"

	"github.com/starhop-bot/starhop/engine/match"
)

// watchers is the pages that wait for a table to change. They are only woken, and
// read the table themselves, so the order in which changes are told does not matter.
type watchers struct {
	mu       sync.Mutex
	byTable  map[match.Ref]map[chan struct{}]bool
	byMember map[string]int
	total    int
}

func newWatchers() *watchers {
	return &watchers{byTable: map[match.Ref]map[chan struct{}]bool{}, byMember: map[string]int{}}
}

// join returns a bell that rings when the pass's table changes, until leave is called.
func (w *watchers) join(p pass) (changed <-chan struct{}, leave func(), err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.byMember[p.member] >= maxWaitingMember:
		return nil, nil, errManyPages
	case w.total >= maxWaiting:
		return nil, nil, errFull
	}
	bell := make(chan struct{}, 1)
	if w.byTable[p.Ref] == nil {
		w.byTable[p.Ref] = map[chan struct{}]bool{}
	}
	w.byTable[p.Ref][bell] = true
	w.byMember[p.member]++
	w.total++
	return bell, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if delete(w.byTable[p.Ref], bell); len(w.byTable[p.Ref]) == 0 {
			delete(w.byTable, p.Ref)
		}
		if w.byMember[p.member]--; w.byMember[p.member] == 0 {
			delete(w.byMember, p.member)
		}
		w.total--
	}, nil
}

func (w *watchers) wake(t *match.Table) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for bell := range w.byTable[t.Ref] {
		select {
		case bell <- struct{}{}:
		default:
		}
	}
}
