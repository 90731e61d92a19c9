package ai

import (
	"fmt"
	"strings"
)

// Level is how well a computer plays.
type Level uint8

// The levels, from the weakest.
const (
	Easy   Level = iota // overlooks most moves, but never goes astray
	Normal              // plays the best single move
	Hard                // searches a few moves ahead
	Expert              // searches with a learned evaluation, and solves the final race
)

var levelNames = [...]string{"easy", "normal", "hard", "expert"}

// String returns the level's name, in lower case.
func (l Level) String() string {
	if int(l) >= len(levelNames) {
		return fmt.Sprintf("level %d", l)
	}
	return levelNames[l]
}

// ParseLevel reads a level's name in any letter case.
func ParseLevel(text string) (Level, error) {
	for l, name := range levelNames {
		if strings.EqualFold(strings.TrimSpace(text), name) {
			return Level(l), nil
		}
	}
	return 0, fmt.Errorf("the level can be easy, normal, hard or expert, not %.40q", text)
}
