package protocol

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/starhop-bot/starhop/engine"
)

const (
	maxPerftDepth = 20
	maxPerftCount = 1e10 // a minute or two
)

func perft(p engine.Position, words []string) (string, error) {
	text := strings.Join(words, " ")
	depth, err := strconv.Atoi(text)
	if err != nil || depth < 0 || depth > maxPerftDepth {
		return "", fmt.Errorf("perft needs a depth from 0 to %d, not %.40q", maxPerftDepth, text)
	}
	if deepest := deepestPerft(p, depth); depth > deepest {
		return "", fmt.Errorf("perft %d would count more than ten billion sequences; the deepest from here is perft %d", depth, deepest)
	}
	return strconv.FormatUint(p.Perft(depth), 10), nil
}

// deepestPerft returns how deep a count can go, up to depth. It estimates each
// count by the product of the choices along random games, as Knuth did for search trees.
func deepestPerft(start engine.Position, depth int) int {
	const walks = 16
	random, counts := rand.New(rand.NewPCG(1, 1)), make([]float64, depth)
	for range walks {
		p, product := start, 1.0
		for d := range counts {
			moves := p.Moves()
			if len(moves) == 0 {
				break
			}
			product *= float64(len(moves))
			counts[d] += product / walks
			p, _ = p.Play(moves[random.IntN(len(moves))])
		}
	}
	for d, count := range counts {
		if count > maxPerftCount {
			return d
		}
	}
	return depth
}
