package sandbox_test

import (
	"bytes"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

func TestALeanServerForgetsOldPrivateReplies(t *testing.T) {
	r := online(t, sandbox.Options{Lean: true})
	for _, flags := range []int{64, 0} {
		_, i := r.play()
		r.ok(r.respond(i, 4, with(hello, "flags", flags)))
	}
	r.clock.Advance(time.Hour)
	r.play()
	equal(t, "what Ada still sees", len(r.ada.In(r.general).Messages()), 1)
	equal(t, "requests logged", len(r.Requests()), 0)
}

// BenchmarkTap taps in 1,000 channels in turn, and answers each tap with a new
// 40 KB file. The time and the heap include discordgo's share.
func BenchmarkTap(b *testing.B) {
	r := online(b, sandbox.Options{Lean: true})
	board := oneRow(many(5, button)...)
	var players []*sandbox.Client
	for i := range 1000 {
		ch := r.Channel(strconv.Itoa(i))
		r.ok(r.post(ch, board))
		players = append(players, r.Member(strconv.Itoa(i)).In(ch))
	}
	update, png := object{"type": 7, "data": with(board, "attachments", []object{{"id": 0}})}, make([]byte, 40<<10)
	for n := 0; b.Loop(); n++ {
		player := players[n%len(players)]
		tap, i := player.Tap(player.Messages()[0], "n0"), r.next()
		must(r.raw("POST", "interactions/"+i.ID+"/"+i.Token+"/callback", update, &discordgo.File{Name: "a.png", Reader: bytes.NewReader(png)}))
		must(tap.Reply())
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
}
