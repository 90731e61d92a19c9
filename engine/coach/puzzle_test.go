package coach_test

import (
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/coach"
)

// firstDay is 1 January 2027. It and the three days after it have one puzzle of each kind.
const firstDay = 20819

func ends(routes []engine.Route) (moves []engine.Move) {
	for _, route := range routes {
		moves = append(moves, route.Move())
	}
	return moves
}

func won(p engine.Position) bool {
	_, ok := p.Winner()
	return ok
}

// alone plays a move and gives red the turn again.
func alone(t *testing.T, p engine.Position, m engine.Move) engine.Position {
	next, err := p.Play(m)
	if err != nil {
		t.Fatal(err)
	}
	return next.WithTurn(0)
}

// everyLine visits each sequence of n moves by red, or fewer if it wins, with no pruning.
func everyLine(t *testing.T, p engine.Position, line []engine.Move, n int, visit func([]engine.Move, engine.Position)) {
	if n == 0 || won(p) {
		visit(line, p)
		return
	}
	for _, m := range p.Moves() {
		everyLine(t, alone(t, p, m), append(line, m), n-1, visit)
	}
}

func TestEveryDayIsSound(t *testing.T) {
	days := 365
	if build, _ := debug.ReadBuildInfo(); os.Getenv("STARHOP_TEST_LONG") != "" {
		days *= 20
	} else if slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		days = 40 // the detector makes each ten times slower
	}
	// Hosts on different versions must still set the same puzzle.
	checksums := map[int]uint32{40: 0x63906855, 365: 0x55ce3821}
	seen, sum := map[engine.Position]bool{}, crc32.NewIEEE()
	for day := firstDay; day < firstDay+days; day++ {
		puzzle := coach.Daily(day)
		p, solution := puzzle.Position(), puzzle.Solution()
		t.Run(fmt.Sprint(day), func(t *testing.T) {
			if again, err := engine.ParsePosition(p.Rules(), p.String()); err != nil || again != p || p.Turn() != 0 || seen[p] {
				t.Fatalf("%s is not a fresh, legal position with red to move: %v", p, err)
			}
			if _, verdict, err := puzzle.Try(ends(solution)); verdict != coach.Solved || err != nil {
				t.Fatalf("its own solution has verdict %d, %v", verdict, err)
			}
			if want := []int{1, 2, 1, 3}[day%4]; len(solution) != want {
				t.Fatalf("the solution has %d moves, want %d", len(solution), want)
			}
			if len(solution) == 1 {
				checkChain(t, puzzle)
			} else {
				checkFinish(t, puzzle)
			}
		})
		seen[p] = true
		fmt.Fprintln(sum, p, solution)
		if want, known := checksums[len(seen)]; known && sum.Sum32() != want {
			t.Errorf("the first %d puzzles have changed: checksum %#x, want %#x", len(seen), sum.Sum32(), want)
		}
	}
}

func checkChain(t *testing.T, puzzle coach.Puzzle) {
	p, answer := puzzle.Position(), puzzle.Solution()[0]
	jumps, further := p.Board().Jumps(answer), false
	if jumps < 6 || !strings.Contains(puzzle.Task(), fmt.Sprint(" ", jumps, " jumps")) {
		t.Errorf("the chain has %d jumps, and the task is %q", jumps, puzzle.Task())
	}
	for _, m := range p.Moves() {
		route, _ := p.Route(m)
		_, verdict, _ := puzzle.Try([]engine.Move{m})
		further = further || p.Gain(m) > p.Gain(answer.Move())
		if m == answer.Move() {
			if !slices.Equal(route, answer) {
				t.Errorf("the answer %v has the short cut %v", answer, route)
			}
		} else if len(route) >= len(answer) || verdict != coach.Missed {
			t.Errorf("%v has verdict %d, beside the answer %v", route, verdict, answer)
		}
	}
	if !further {
		t.Error("the answer is simply the furthest move")
	}
}

func checkFinish(t *testing.T, puzzle coach.Puzzle) {
	p, n := puzzle.Position(), len(puzzle.Solution())
	end := p
	for _, m := range ends(puzzle.Solution()) {
		end = alone(t, end, m)
	}
	if !slices.Equal(end.Marbles(engine.Red), p.Rules().Target(engine.Red)) || !strings.Contains(puzzle.Task(), fmt.Sprint(n, " moves")) {
		t.Errorf("the task %q ends in %s", puzzle.Task(), end)
	}
	everyLine(t, p, nil, n-1, func(line []engine.Move, end engine.Position) {
		if won(end) {
			t.Errorf("%v finishes in fewer than %d moves", line, n)
		}
	})
	if greedyFinishes(t, p, n) {
		t.Error("the furthest move each time solves it")
	}
}

func greedyFinishes(t *testing.T, p engine.Position, n int) bool {
	if n == 0 {
		return won(p)
	}
	most := math.MinInt
	for _, m := range p.Moves() {
		most = max(most, p.Gain(m))
	}
	return slices.ContainsFunc(p.Moves(), func(m engine.Move) bool {
		return p.Gain(m) == most && greedyFinishes(t, alone(t, p, m), n-1)
	})
}

func TestEveryFinishIsAcceptedAndNothingElse(t *testing.T) {
	others := 0
	for _, day := range []int{firstDay, firstDay + 2, firstDay + 6, firstDay + 10} {
		puzzle := coach.Daily(day)
		answer := ends(puzzle.Solution())
		everyLine(t, puzzle.Position(), nil, len(answer), func(line []engine.Move, end engine.Position) {
			want := coach.Missed
			if won(end) {
				want = coach.Solved
				if !slices.Equal(line, answer) {
					others++
				}
			}
			if got, verdict, err := puzzle.Try(line); got != end || verdict != want || err != nil {
				t.Fatalf("day %d: %v has verdict %d, %v; want %d", day, line, verdict, err, want)
			}
		})
	}
	if others == 0 {
		t.Error("none of these days has a second solution to accept")
	}
}

func TestAnAttemptMoveByMove(t *testing.T) {
	puzzle := coach.Daily(firstDay)
	start, answer := puzzle.Position(), ends(puzzle.Solution())
	for n := range answer {
		p, verdict, err := puzzle.Try(answer[:n])
		if verdict != coach.Going || err != nil || p.Turn() != 0 || !slices.Equal(p.Marbles(engine.Blue), start.Marbles(engine.Blue)) {
			t.Errorf("after %d moves: %s, verdict %d, %v; want red going on, and blue where it was", n, p, verdict, err)
		}
	}
	blue := start.WithTurn(1).Moves()[0]
	for want, moves := range map[string][]engine.Move{
		"is blue":        {blue},
		"no hole number": {{From: 200, To: 201}},
		"used up":        append(answer, answer[0]),
	} {
		if _, verdict, err := puzzle.Try(moves); verdict != coach.Going || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v is verdict %d, %v; want an error with %q", moves, verdict, err, want)
		}
	}
	puzzle.Solution()[0][0]++
	if !slices.Equal(ends(puzzle.Solution()), answer) {
		t.Error("a caller can change the solution")
	}
}

func TestAnyNumberIsADay(t *testing.T) {
	for _, day := range []int{math.MinInt, -1, 0, math.MaxInt} {
		puzzle := coach.Daily(day)
		if _, verdict, _ := puzzle.Try(ends(puzzle.Solution())); verdict != coach.Solved {
			t.Errorf("day %d: its own solution is verdict %d", day, verdict)
		}
	}
}

func BenchmarkDaily(b *testing.B) {
	for day := firstDay; b.Loop(); day++ {
		coach.Daily(day)
	}
}
