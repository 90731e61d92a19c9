package storage

import (
	"cmp"
	"slices"

	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/engine/stats"
)

func playerKey(scope, member, month string) key {
	return in(scope, playerKind).text(member).text(month)
}
func rivalKey(scope, member, other string) key { return in(scope, rivalKind).text(member).text(other) }

// ledger is where a scope's figures are kept: the file, or memory while they are recomputed.
type ledger interface {
	read(k key) []byte
	write(k key, value []byte)
	// rerank moves a member on the leaderboards from one set of scores to another.
	rerank(member string, old, next map[stats.Board]int64)
}

type liveLedger struct {
	tx    *Tx
	scope string
}

func (l liveLedger) read(k key) []byte         { return l.tx.get(scopesBucket, k) }
func (l liveLedger) write(k key, value []byte) { l.tx.put(scopesBucket, k, value) }

func (l liveLedger) rerank(member string, old, next map[stats.Board]int64) {
	if l.tx.ranked(l.scope, member) {
		l.tx.rerank(l.scope, member, old, next)
	}
}

// settle counts an ended table in a ledger, and returns its changes of rating.
func settle(l ledger, r *tableRecord) ([]match.RatingChange, error) {
	if !stats.Counts(&r.Table) {
		return nil, nil
	}
	month := stats.MonthOf(r.Finished)
	before := make([]stats.Account, len(r.Seats))
	for seat, s := range r.Seats {
		if s.Human() {
			var err error
			if before[seat], err = readAccount(l, r, s.ID, month); err != nil {
				return nil, err
			}
		}
	}
	after, changes := stats.Settle(&r.Table, before)
	for seat, s := range r.Seats {
		if !s.Human() {
			continue
		}
		for other, rivalry := range after[seat].Rivals {
			writeRivalry(l, r.Scope, s.ID, other, rivalry)
		}
		if writePlayer(l, r.Scope, s.ID, "", after[seat].AllTime); match.Erased(s.ID) {
			continue
		}
		writePlayer(l, r.Scope, s.ID, month, after[seat].Month)
		l.rerank(s.ID, before[seat].AllTime.Scores(""), after[seat].AllTime.Scores(""))
		l.rerank(s.ID, before[seat].Month.Scores(month), after[seat].Month.Scores(month))
		if changes != nil && changes[seat].Rated {
			family := stats.FamilyOf(r.Rules())
			skill := after[seat].AllTime.Rating(family)
			point := stats.RatingPoint{Time: r.Finished, Game: r.Number, Rating: skill.Shown(), Uncertainty: skill.Uncertainty(), Provisional: skill.Provisional()}
			l.write(in(r.Scope, ratingKind).text(s.ID).text(family).number(r.order), encode(point, pointLayout))
		}
	}
	return changes, nil
}

func readAccount(l ledger, r *tableRecord, member, month string) (a stats.Account, err error) {
	if a.AllTime, err = decode(l.read(playerKey(r.Scope, member, "")), playerLayout); err != nil {
		return a, err
	}
	if a.Month, err = decode(l.read(playerKey(r.Scope, member, month)), playerLayout); err != nil {
		return a, err
	}
	a.Rivals = map[string]stats.Rivalry{}
	for _, s := range r.Seats {
		if s.Human() && s.ID != member {
			if a.Rivals[s.ID], err = decode(l.read(rivalKey(r.Scope, member, s.ID)), rivalryLayout); err != nil {
				return a, err
			}
		}
	}
	return a, nil
}

func writePlayer(l ledger, scope, member, month string, p stats.Player) {
	if match.Erased(member) {
		p = p.Anonymous()
	}
	l.write(playerKey(scope, member, month), encodeUnlessZero(p, playerLayout))
}

func writeRivalry(l ledger, scope, member, other string, r stats.Rivalry) {
	if match.Erased(member) || match.Erased(other) {
		r = r.Anonymous()
	}
	l.write(rivalKey(scope, member, other), encodeUnlessZero(r, rivalryLayout))
}

// Player returns a member's figures for all time, which are zero if they have none.
func (tx *Tx) Player(scope, member string) (stats.Player, error) {
	if match.Erased(member) {
		return stats.Player{}, nil
	}
	return decode(tx.get(scopesBucket, playerKey(scope, member, "")), playerLayout)
}

// HeadToHead returns a member's record against another.
func (tx *Tx) HeadToHead(scope, member, other string) (stats.Rivalry, error) {
	r, err := decode(tx.get(scopesBucket, rivalKey(scope, member, other)), rivalryLayout)
	r.ID = other
	return r, err
}

// Rivals returns up to limit of a member's rivalries, the most played first.
func (tx *Tx) Rivals(scope, member string, limit int) ([]stats.Rivalry, error) {
	rivals, err := tx.rivalries(scope, member)
	rivals = slices.DeleteFunc(rivals, func(r stats.Rivalry) bool { return r.Played() == 0 })
	slices.SortStableFunc(rivals, func(a, b stats.Rivalry) int { return cmp.Compare(b.Played(), a.Played()) })
	return rivals[:min(len(rivals), max(limit, 0))], err
}

func (tx *Tx) rivalries(scope, member string) ([]stats.Rivalry, error) {
	var rivals []stats.Rivalry
	for other, record := range tx.scan(scopesBucket, in(scope, rivalKind).text(member)) {
		r, err := decode(record, rivalryLayout)
		if err != nil {
			return nil, err
		}
		r.ID, _ = other.cutText()
		rivals = append(rivals, r)
	}
	return rivals, nil
}

// RatingHistory returns a member's rating after each of their rated games in a family, oldest first.
func (tx *Tx) RatingHistory(scope, member, family string) ([]stats.RatingPoint, error) {
	var points []stats.RatingPoint
	for _, record := range tx.scan(scopesBucket, in(scope, ratingKind).text(member).text(family)) {
		point, err := decode(record, pointLayout)
		if err != nil {
			return nil, err
		}
		points = append(points, point)
	}
	return points, nil
}
