package engine

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	// remark is a note in brackets after a move, as in the labels of a list of moves.
	remark = regexp.MustCompile(`([0-9]\s*)\([^()]*\)\s*$`)
	// moveToken matches the word "to", a hole's name (also with a zero typed for row O), or any other word.
	moveToken = regexp.MustCompile(`TO|([A-Z]|\b0) ?0*([0-9]+)|[\pL\pN]+`)
)

// ParseMove reads a move as people type it: its two ends or its whole route, in
// any letter case, with any marks, "to" or nothing between the holes. It returns
// the route played, which is the shortest if only the ends were given.
func (p Position) ParseMove(text string) (Route, error) {
	if err := checkLength("a move", text); err != nil {
		return nil, err
	}
	b := p.Board()
	var holes []Hole
	typed := remark.ReplaceAllString(strings.ToUpper(plain(text)), "$1")
	for _, token := range moveToken.FindAllStringSubmatch(typed, -1) {
		if token[0] == "TO" || token[0] == "FROM" {
			continue
		}
		if token[1] == "" {
			return nil, fmt.Errorf("%s is not a hole. %s", quote(token[0]), p.example())
		}
		name := strings.Replace(token[1], "0", "O", 1) + token[2]
		h, ok := b.Hole(name)
		if !ok {
			return nil, fmt.Errorf("there is no hole %s: %s. %s", quote(name), b.extent(name[0]), p.wayOn(holes))
		}
		holes = append(holes, h)
	}
	switch len(holes) {
	case 0:
		return nil, fmt.Errorf("no hole was named. %s", p.example())
	case 1:
		if err := p.checkMarble(holes[0]); err != nil {
			return nil, err
		}
		return nil, p.refuse(holes[0], "a move also needs the hole to go to")
	}
	return p.complete(holes)
}

// extent says which holes a row has, or which rows there are.
func (b *Board) extent(letter byte) string {
	if row := int(letter - 'A'); row < len(b.grid.Rows) {
		return fmt.Sprintf("row %c ends at %c%d", letter, letter, b.grid.Rows[row])
	}
	return fmt.Sprintf("the rows are A to %c", 'A'+len(b.grid.Rows)-1)
}

// wayOn says how the holes read so far could become a move.
func (p *Position) wayOn(holes []Hole) string {
	if len(holes) > 0 && p.checkMarble(holes[0]) == nil {
		return p.choices(holes[0])
	}
	return p.movable()
}

func (p *Position) example() string {
	const how = "A move names the marble's hole and the hole it goes to"
	if moves := p.Moves(); len(moves) > 0 {
		return how + ", such as " + p.Board().Format(moves[0].From, moves[0].To)
	}
	return how
}
