package trial

import (
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

// Each benchmark here is one whole experiment, which reports figures of its own.

const (
	gamesInPlay = 1000
	inFlight    = 32 // moves, at full load
)

// plainGG returns how many boards a second gg could redraw and encode with every
// core to itself, from the benchmark that knows how.
func plainGG(b *testing.B) float64 {
	out, err := exec.Command("go", "test", "-run=^$", "-bench=AgainstGG/two", "-benchtime=30x", "github.com/starhop-bot/starhop/render").CombinedOutput()
	parts, ms := regexp.MustCompile(`([\d.]+) gg-(?:draw|encode)-ms`).FindAllSubmatch(out, -1), 0.0
	if err != nil || len(parts) != 2 {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, part := range parts {
		spent, _ := strconv.ParseFloat(string(part[1]), 64)
		ms += spent
	}
	return float64(runtime.GOMAXPROCS(0)) * 1000 / ms
}

// BenchmarkMoves plays as fast as the bot can, and then at half that pace. The
// stand-in and the members share its cores.
func BenchmarkMoves(b *testing.B) {
	var counted atomic.Int64
	s := newSite(b, sandbox.Options{Lean: true, OnRequest: func(r sandbox.Request) {
		if r.Global {
			counted.Add(1)
		}
	}})
	duels := s.seed(gamesInPlay, 0, false)
	s.run()
	s.drive(duels, gamesInPlay, inFlight, 0, moving(byTyping))
	for _, c := range []struct {
		name  string
		how   way
		moves int
	}{{"typed", byTyping, 5000}, {"tapped", byTapping, 3000}} {
		b.Run(c.name, func(b *testing.B) {
			s.settle()
			gg := plainGG(b)
			counted.Store(0)
			cpu, began := s.metric("process_cpu_seconds_total"), time.Now()
			_, boards := s.drive(duels, c.moves, inFlight, 0, moving(c.how))
			each := time.Since(began) / time.Duration(c.moves)
			b.ReportMetric(float64(each), "ns/op")
			b.ReportMetric(1/each.Seconds(), "moves/s")
			b.ReportMetric(1000*(s.metric("process_cpu_seconds_total")-cpu)/float64(c.moves), "cpu-ms/move")
			b.ReportMetric(float64(counted.Load())/float64(c.moves), "counted-calls/move")
			b.ReportMetric(percentile(boards, 50), "full-p50-ms")
			b.ReportMetric(percentile(boards, 99), "full-p99-ms")

			acks, boards := s.drive(duels, c.moves/2, gamesInPlay, 2*each, moving(c.how))
			b.ReportMetric(percentile(boards, 50), "half-p50-ms")
			b.ReportMetric(percentile(boards, 99), "half-p99-ms")
			b.ReportMetric(percentile(acks, 100), "half-slowest-ack-ms")

			s.settle()
			gg = max(gg, plainGG(b)) // a disturbed run must not flatter the bot
			b.ReportMetric(gg, "gg-boards/s")
			b.ReportMetric(1/each.Seconds()/gg, "times-gg")
		})
	}
}

// BenchmarkStoredGames takes turns between two bots whose 2,000 members have
// finished 10,000 and 100,000 games, and reports the medians.
func BenchmarkStoredGames(b *testing.B) {
	var sites [2]*site
	var duels [2][]*duel
	for i, finished := range []int{10_000, 100_000} {
		sites[i] = newSite(b, sandbox.Options{Lean: true})
		duels[i] = sites[i].seed(gamesInPlay, finished, false)
		sites[i].run()
		sites[i].drive(duels[i], gamesInPlay, inFlight, 0, moving(byTyping))
	}
	compare := func(name, unit string, times int, measure func(*site, *duel) float64) {
		b.Run(name, func(b *testing.B) {
			var figures [2][]float64
			for n := range 2 * times {
				figures[n%2] = append(figures[n%2], measure(sites[n%2], duels[n%2][n/2]))
			}
			slices.Sort(figures[0])
			slices.Sort(figures[1])
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(figures[0][times/2], unit+"-10k")
			b.ReportMetric(figures[1][times/2], unit+"-100k")
			b.ReportMetric(figures[1][times/2]/figures[0][times/2], "ratio")
		})
	}
	compare("move", "ms", 200, func(s *site, d *duel) float64 {
		took, err := d.move(byTyping)
		s.must(err)
		return 1000 * took.board.Seconds()
	})
	for command, text := range map[string]string{"stats": "Red", "game list": "your turn", "leaderboard": "Red"} {
		compare(command, "ms", 100, func(s *site, d *duel) float64 {
			ix := d.mover().Command(command)
			s.reply(ix, text)
			return 1000 * ix.Latency().Seconds()
		})
	}
	// The collector's goal is one and a half times what it last found alive.
	compare("heap", "MB", 1, func(s *site, _ *duel) float64 { return s.metric("go_memstats_next_gc_bytes") / 1.5e6 })
	compare("start", "ms", 9, func(s *site, _ *duel) float64 {
		s.bot.Kill()
		began := time.Now()
		s.run()
		return 1000 * time.Since(began).Seconds()
	})
}

// BenchmarkExperts has one member, and then a hundred at once, move against
// expert, while another keeps asking for help.
func BenchmarkExperts(b *testing.B) {
	s := newSite(b, sandbox.Options{Lean: true})
	s.run()
	other := s.discord.Member("Other").In(s.discord.Channel("general"))
	for _, games := range []int{1, 100} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			const rounds = 8
			var players []*duel
			for i := range games {
				name := fmt.Sprint(games, "-", i)
				d := &duel{channel: s.discord.Channel(name), members: [2]*sandbox.Member{s.discord.Member(name)}}
				s.reply(d.mover().Type("/play level:expert"))
				players = append(players, d)
			}
			var helps []time.Duration
			var asking sync.WaitGroup
			ticks, over := time.NewTicker(25*time.Millisecond), make(chan struct{})
			defer ticks.Stop()
			asking.Go(func() {
				for {
					select {
					case <-ticks.C:
						ix := other.Type("/help")
						if err := ix.Ack(); err != nil {
							b.Error(err)
						}
						helps = append(helps, ix.Latency())
					case <-over:
						return
					}
				}
			})
			_, answers := s.drive(players, rounds*games, games, 0, moveAlone)
			close(over)
			asking.Wait()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(answers, 50), "answer-p50-ms")
			b.ReportMetric(percentile(answers, 100), "answer-max-ms")
			b.ReportMetric(percentile(helps, 50), "help-p50-ms")
			b.ReportMetric(percentile(helps, 100), "help-max-ms")
		})
	}
}

// moveAlone makes a lone player's furthest move, and times the computer's answer.
func moveAlone(d *duel) (timing, error) {
	choices, err := d.mover().Autocomplete("move", "move", "").Choices()
	if err != nil || len(choices) == 0 {
		return timing{}, fmt.Errorf("no move is offered: %w", err)
	}
	began := time.Now()
	d.mover().Command("move", sandbox.Opt("move", choices[0].Value))
	d.ply += 2
	_, err = d.mover().WaitMessage("the computer's answer", func(m sandbox.Message) bool { return readCaption(m.Content).plies == d.ply })
	return timing{board: time.Since(began)}, err
}

// BenchmarkGlobalLimit starts the bot, with Discord's limits on, owing 250 boards
// and the search for strays that follows each.
func BenchmarkGlobalLimit(b *testing.B) {
	const boards = 250
	var mu sync.Mutex
	var arrivals []time.Time
	var posted, tidied, ahead, refused int
	s := newSite(b, sandbox.Options{RateLimits: true, OnRequest: func(r sandbox.Request) {
		mu.Lock()
		defer mu.Unlock()
		switch arrivals = append(arrivals, time.Now()); {
		case r.Status == http.StatusTooManyRequests:
			refused++
		case r.Method == http.MethodPost:
			posted, ahead = posted+1, tidied
		case r.Route == "/channels/{channel_id}/messages":
			tidied++
		}
	}})
	s.seed(boards, 0, true)
	s.run()
	s.settle()
	mu.Lock()
	defer mu.Unlock()
	if posted != boards || tidied != boards {
		b.Fatalf("%d boards were posted, and %d searches made", posted, tidied)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(arrivals))/arrivals[len(arrivals)-1].Sub(arrivals[0]).Seconds(), "requests/s")
	b.ReportMetric(float64(refused), "429s")
	b.ReportMetric(float64(ahead), "tidied-before-the-last-board")
}
