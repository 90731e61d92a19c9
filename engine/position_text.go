package engine

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/starhop-bot/starhop/engine/internal/core"
)

// String returns the position's text: the rows from the top, then the seat to move.
func (p Position) String() string {
	var text strings.Builder
	h := 0
	for row, width := range p.Board().grid.Rows {
		if row > 0 {
			text.WriteByte('/')
		}
		for range width {
			switch marble, ok := p.At(Hole(h)); {
			case !ok:
				text.WriteByte('.')
			case marble.Unmoved:
				text.WriteString(strings.ToUpper(marble.Colour.Letter()))
			default:
				text.WriteString(marble.Colour.Letter())
			}
			h++
		}
	}
	return text.String() + " " + p.Rules().Colour(p.Turn()).Letter()
}

// ParsePosition reads a position's text. If its seat cannot move, the turn passes on.
func ParsePosition(r Rules, text string) (Position, error) {
	if err := checkLength("a position", text); err != nil {
		return Position{}, err
	}
	// Phones turn three full stops into one character.
	words := strings.Fields(strings.ReplaceAll(plain(text), "…", "..."))
	if len(words) < 2 {
		return Position{}, errors.New("a position is its rows joined by /, then a space and the letter of the colour to move")
	}
	last := len(words) - 1
	marbles, unmoved, err := parseRows(r, strings.Split(strings.Join(words[:last], ""), "/"))
	if err != nil {
		return Position{}, err
	}
	colour, known := ParseColour(words[last])
	seat, seated := r.Seat(colour)
	if !known || !seated {
		return Position{}, fmt.Errorf("%s cannot be the one to move; end the position with %s", quote(words[last]), either(seatLetters(r)))
	}
	s := core.NewState(r.variant(), marbles, unmoved, seat)
	for other := range r.Players() {
		if other != s.Winner() && s.Finished(other) {
			return Position{}, fmt.Errorf("%s and %s have both won, but a game ends at the first win; move a marble out of one target",
				r.Colour(s.Winner()), r.Colour(other))
		}
	}
	return Position(s), nil
}

func parseRows(r Rules, rows []string) (marbles [core.Colours]core.Set, unmoved core.Set, err error) {
	b, v := r.Board(), r.variant()
	if len(rows) != len(b.grid.Rows) {
		return marbles, unmoved, fmt.Errorf("the position has %s, but the board of %s has %d", count(len(rows), "row"), r, len(b.grid.Rows))
	}
	h := Hole(0)
	for row, text := range rows {
		if n := len([]rune(text)); n != b.grid.Rows[row] {
			return marbles, unmoved, fmt.Errorf("row %c has %s, but needs %d", 'A'+row, count(n, "hole"), b.grid.Rows[row])
		}
		for _, letter := range text {
			switch c, ok := ParseColour(string(letter)); {
			case letter == '.':
			case !ok:
				return marbles, unmoved, fmt.Errorf("%s holds %s; write . for an empty hole, or a colour's letter", b.Name(h), quote(string(letter)))
			case !unicode.IsUpper(letter):
				marbles[c].Add(b.cell(h))
			case !v.Home[c].Has(b.cell(h)):
				return marbles, unmoved, fmt.Errorf("the %s marble on %s is outside its home, so write it as %s: a capital means that it never left",
					c, b.Name(h), c.Letter())
			default:
				marbles[c].Add(b.cell(h))
				unmoved.Add(b.cell(h))
			}
			h++
		}
	}
	for c, set := range marbles {
		want := 0
		if v.SeatOf[c] >= 0 {
			want = v.Marbles
		}
		if set.Len() != want {
			return marbles, unmoved, fmt.Errorf("the position has %s, but a game of %s has %d", count(set.Len(), Colour(c).String()+" marble"), r, want)
		}
	}
	return marbles, unmoved, nil
}

func seatLetters(r Rules) []string {
	letters := make([]string, r.Players())
	for seat := range letters {
		letters[seat] = r.Colour(seat).Letter()
	}
	return letters
}
