package storage

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/starhop-bot/starhop/engine/match"
)

// entry is one line of an index.
type entry struct {
	bucket  bucket
	key     key
	value   []byte
	counter key // unless nil, of a count that includes this entry
}

// entriesOf is the one definition of the indexes: writes, Check and Rebuild all use it.
func entriesOf(r *tableRecord, p Posting) []entry {
	if r == nil {
		return nil
	}
	entries := make([]entry, 0, 8)
	work := func(k key) { entries = append(entries, entry{workBucket, k.ref(r.Ref), present, nil}) }
	if due, ok := r.Due(); ok {
		work(key{dueKind}.time(due))
	}
	if r.Thinking() {
		work(key{thinkingKind})
	}
	if p.Shown < r.Revision || len(p.Chores) > 0 {
		work(key{unshownKind})
	}

	index := func(k key, value []byte, counter key) {
		entries = append(entries, entry{scopesBucket, k, value, counter})
	}
	if r.Phase == match.Ended {
		index(in(r.Scope, endedKind).newest(r.order), key{}.number(r.Number), nil)
	} else {
		// No member has the empty ID, so it lists the whole scope's.
		index(in(r.Scope, openKind).text("").newest(r.Number), present, in(r.Scope, countKind))
		for _, channel := range slices.Compact([]string{p.Channel, p.Parent}) {
			if channel != "" {
				index(in(r.Scope, channelKind).text(channel).newest(r.Number), present, nil)
			}
		}
	}
	for _, s := range r.Seats {
		switch {
		case !s.Human() || match.Erased(s.ID):
		case r.Phase != match.Ended:
			index(in(r.Scope, openKind).text(s.ID).newest(r.Number), present, nil)
		case r.Started():
			index(in(r.Scope, historyKind).text(s.ID).newest(r.order), key{}.number(r.Number), in(r.Scope, countKind).text(s.ID))
		default:
			index(in(r.Scope, lobbyKind).text(s.ID).newest(r.Number), present, nil)
		}
	}
	return entries
}

// reindex writes only the difference, which for a move is a key or two.
func (tx *Tx) reindex(old, next []entry) {
	change := func(these, others []entry, by int) {
		for _, e := range these {
			if slices.ContainsFunc(others, func(o entry) bool { return o.bucket == e.bucket && bytes.Equal(o.key, e.key) }) {
				continue
			}
			if by < 0 {
				e.value = nil
			}
			if tx.put(e.bucket, e.key, e.value); e.counter != nil {
				tx.add(e.counter, by)
			}
		}
	}
	change(old, next, -1)
	change(next, old, +1)
}

// listed returns the tables in an index whose keys end in their numbers.
func (tx *Tx) listed(scope string, kind byte, under string) []match.Ref {
	if tx.purging(scope) {
		return nil
	}
	var refs []match.Ref
	for newest := range tx.scan(scopesBucket, in(scope, kind).text(under)) {
		refs = append(refs, match.Ref{Scope: scope, Number: ^number(newest)})
	}
	return refs
}

func (tx *Tx) played(scope, member string, offset, limit int) []match.Ref {
	if tx.purging(scope) {
		return nil
	}
	var refs []match.Ref
	for _, n := range tx.scan(scopesBucket, in(scope, historyKind).text(member)) {
		if len(refs) == limit {
			break
		}
		if offset--; offset < 0 {
			refs = append(refs, match.Ref{Scope: scope, Number: number(n)})
		}
	}
	return refs
}

func (tx *Tx) tables(refs []match.Ref) ([]*match.Table, error) {
	var tables []*match.Table
	for _, ref := range refs {
		t, err := tx.Table(ref)
		if err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	return tables, nil
}

// OpenTables returns the tables, not ended, at which a member is seated or
// invited, newest first. With no member it returns all of the scope's.
func (tx *Tx) OpenTables(scope, member string) ([]*match.Table, error) {
	return tx.tables(tx.listed(scope, openKind, member))
}

// OpenIn returns the tables, not ended, that are posted in a channel or in its
// threads, newest first.
func (tx *Tx) OpenIn(scope, channel string) ([]match.Ref, error) {
	return tx.listed(scope, channelKind, channel), nil
}

// CountOpen returns the number of a scope's tables that have not ended.
func (tx *Tx) CountOpen(scope string) (int, error) {
	return int(number(tx.get(scopesBucket, in(scope, countKind)))), nil
}

// History returns a page of a member's games that started and have ended, the
// last to end first, and the number of them all.
func (tx *Tx) History(scope, member string, offset, limit int) ([]*match.Table, int, error) {
	tables, err := tx.tables(tx.played(scope, member, offset, max(limit, 0)))
	return tables, int(number(tx.get(scopesBucket, in(scope, countKind).text(member)))), err
}

// TablesOf returns every table of a scope that names a member, newest first.
func (tx *Tx) TablesOf(scope, member string) ([]match.Ref, error) {
	refs := slices.Concat(tx.listed(scope, openKind, member), tx.listed(scope, lobbyKind, member), tx.played(scope, member, 0, -1))
	slices.SortFunc(refs, func(a, b match.Ref) int { return cmp.Compare(b.Number, a.Number) })
	return refs, nil
}

// Due returns up to limit tables whose Due is not after a running time, earliest first.
func (tx *Tx) Due(until time.Time, limit int) ([]match.Ref, error) {
	var refs []match.Ref
	for k := range tx.scan(workBucket, key{dueKind}) {
		if len(refs) >= limit || signed(k) > until.UnixMicro() {
			break
		}
		refs = append(refs, k.skip(8).readRef())
	}
	return refs, nil
}

// NextDue returns the earliest Due of any table.
func (tx *Tx) NextDue() (time.Time, bool) {
	for k := range tx.scan(workBucket, key{dueKind}) {
		return time.UnixMicro(signed(k)).UTC(), true
	}
	return time.Time{}, false
}

// Thinking returns every table that waits for a computer's move.
func (tx *Tx) Thinking() ([]match.Ref, error) { return tx.queued(thinkingKind), nil }

// Unshown returns every table whose posting is behind it, or has chores.
func (tx *Tx) Unshown() ([]match.Ref, error) { return tx.queued(unshownKind), nil }

func (tx *Tx) queued(kind byte) []match.Ref {
	var refs []match.Ref
	for k := range tx.scan(workBucket, key{kind}) {
		refs = append(refs, k.readRef())
	}
	return refs
}
