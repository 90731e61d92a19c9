package trial

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine/match"
)

func TestTheLedgerNoticesALostOrDoubledMove(t *testing.T) {
	must := func(table *match.Table, err error) *match.Table {
		if err != nil {
			t.Fatal(err)
		}
		return table
	}
	setup := match.Setup{Challenger: match.Person{ID: "1"}, Open: true, Start: scripts()[0].Start(), Level: "easy"}
	tables := []*match.Table{must(must(match.New(match.Ref{Number: 7}, setup, match.Moment{})).Apply(match.Join(match.Person{ID: "2"}), match.Moment{}))}
	var ledger Ledger
	for ply, move := range []string{"N1-M5", "D1-E5", "M5-N1", "E5-D1", "N1-M5"} {
		member := tables[ply].Mover().ID
		if tables = append(tables, must(tables[ply].Apply(match.Move(member, match.AnyTurn, move), match.Moment{}))); ply < 4 {
			ledger.send(7, attempt{member, move, ply, true})
		}
	}
	board, _ := view.View{}.Table(tables[4], view.Showing{})
	body, _ := json.Marshal(map[string]string{"content": board.Content})
	ledger.Hear(sandbox.Request{Body: body})

	for plies, want := range map[int]string{3: "is lost", 4: "", 5: "more often"} {
		if err := ledger.check(tables[plies]); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("with %d plies: %v, want %q", plies, err, want)
		}
	}
}
