package storage

import (
	"maps"

	"github.com/starhop-bot/starhop/engine/stats"
)

// Page is a part of a leaderboard.
type Page struct {
	Rows  []Row
	Total int  // rows on the whole leaderboard
	Own   *Row // the asker's, on this page or not; nil if they have none
}

// Row is a member's line on a leaderboard. Equal values share a rank.
type Row struct {
	Rank         int
	Member, Name string
	Value        int64 // see stats.Kind
}

func boardKey(scope string, b stats.Board) key {
	return in(scope, rankingKind).text(b.Month).kind(byte(b.Kind)).text(b.Preset).text(b.Level)
}

// ordered turns a value into one that is lower for the better rank, and back.
func ordered(b stats.Board, value int64) int64 {
	if b.Kind.LowestFirst() {
		return value
	}
	return -value
}

func rowKey(b stats.Board, value int64, member string) key {
	return key{}.signed(ordered(b, value)).raw([]byte(member))
}

// Ranking returns up to limit rows of a leaderboard from an offset, and the row
// of the member who asks.
func (tx *Tx) Ranking(scope string, board stats.Board, member string, offset, limit int) (Page, error) {
	board, offset = board.Canonical(), max(offset, 0)
	l := ladder{tx, boardKey(scope, board)}
	rankOf := func(value int64) int { return l.before(rowKey(board, value, "")) + 1 }
	page := Page{Total: l.before(beyond)}
	for i, k := range l.rows(offset, limit) {
		row := Row{Rank: offset + i + 1, Member: string(k.skip(8)), Value: ordered(board, signed(k))}
		if i == 0 {
			row.Rank = rankOf(row.Value)
		} else if above := page.Rows[i-1]; above.Value == row.Value {
			row.Rank = above.Rank
		}
		player, err := tx.Player(scope, row.Member)
		if err != nil {
			return Page{}, err
		}
		row.Name = player.Name
		page.Rows = append(page.Rows, row)
	}
	own, err := decode(tx.get(scopesBucket, playerKey(scope, member, board.Month)), playerLayout)
	if value, listed := own.Scores(board.Month)[board]; listed && tx.get(scopesBucket, l.level(0).raw(rowKey(board, value, member))) != nil {
		own, err = tx.Player(scope, member) // for the latest name
		page.Own = &Row{rankOf(value), member, own.Name, value}
	}
	return page, err
}

func (tx *Tx) rerank(scope, member string, old, next map[stats.Board]int64) {
	for board, value := range old {
		if now, listed := next[board]; !listed || now != value {
			ladder{tx, boardKey(scope, board)}.remove(rowKey(board, value, member))
		}
	}
	for board, value := range next {
		if was, listed := old[board]; !listed || was != value {
			ladder{tx, boardKey(scope, board)}.insert(rowKey(board, value, member))
		}
	}
}

// scores returns a member's value on every leaderboard, of all time and of each month.
func (tx *Tx) scores(scope, member string) (map[stats.Board]int64, error) {
	scores := map[stats.Board]int64{}
	for k, record := range tx.scan(scopesBucket, in(scope, playerKind).text(member)) {
		player, err := decode(record, playerLayout)
		if err != nil {
			return nil, err
		}
		month, _ := k.cutText()
		maps.Copy(scores, player.Scores(month))
	}
	return scores, nil
}

func (tx *Tx) ranked(scope, member string) bool {
	return tx.get(scopesBucket, in(scope, unrankedKind).text(member)) == nil
}

// SetRanked takes a member off a scope's leaderboards, or puts them back. Their
// figures are kept up either way.
func (tx *Tx) SetRanked(scope, member string, ranked bool) error {
	if err := tx.writable(scope); err != nil || tx.ranked(scope, member) == ranked {
		return err
	}
	scores, err := tx.scores(scope, member)
	if err != nil {
		return err
	}
	if k := in(scope, unrankedKind).text(member); ranked {
		tx.put(scopesBucket, k, nil)
		tx.rerank(scope, member, nil, scores)
	} else {
		tx.put(scopesBucket, k, present)
		tx.rerank(scope, member, scores, nil)
	}
	return tx.err
}

// Unranked returns the members who have been taken off a scope's leaderboards.
func (tx *Tx) Unranked(scope string) ([]string, error) {
	var members []string
	for k := range tx.scan(scopesBucket, in(scope, unrankedKind)) {
		member, _ := k.cutText()
		members = append(members, member)
	}
	return members, nil
}
