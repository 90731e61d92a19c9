package protocol

import (
	"strings"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine/ai"
)

func serve(t *testing.T, input string) []string {
	t.Helper()
	var out strings.Builder
	if err := Serve(t.Context(), strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func TestABadCommandGetsOneLineAndChangesNothing(t *testing.T) {
	for command, want := range map[string]string{
		"perft":                            "depth from 0 to 20",
		"perft -1":                         "depth from 0 to 20",
		"perft 99999999999999999999":       "depth from 0 to 20",
		"perft 12":                         "the deepest from here is perft",
		"rules players=5":                  "five cannot play",
		"position":                         "start or a position's text",
		"position B/BB r":                  "rows",
		"position start moves N1-M5 Z9-A1": `move 2, "Z9-A1"`,
		"route D1-A1":                      "D1",
		"show me":                          "nothing may follow show",
		"go level=grand":                   "easy, normal, hard or expert",
		"go movetime=-5":                   "whole number",
		"go movetime=99999999999":          "from 0 to 3600000",
		"go depth=3":                       "not an option",
		"\x00\xff":                         "not a command",
		strings.Repeat("quit ", maxLine):   "longer than 256 KiB",
	} {
		got := serve(t, "position start moves O1-M7\nshow\n"+command+"\nshow\n")
		if len(got) != 4 || !strings.HasPrefix(got[2], "error ") || !strings.Contains(got[2], want) || got[3] != got[1] {
			t.Errorf("%.40q: answers were %.200q, want an error with %q", command, got, want)
		}
	}
}

func TestInputAsEditorsSaveIt(t *testing.T) {
	got := serve(t, "\ufeffRules classic\r\n\r\n  Position START Moves o1-m7\t\r\nperft 0\r\nperft 1")
	if strings.Join(got, " ") != "ok ok 1 14" {
		t.Errorf("answers = %q", got)
	}
}

func TestTheStallRuleDoesNotEndAListOfMoves(t *testing.T) {
	got := serve(t, "position start moves"+strings.Repeat(" N1-M5 D1-E5 M5-N1 E5-D1", 40)+"\ngo movetime=0\n")
	if got[0] != "ok" || got[1] == "bestmove none" || !strings.HasPrefix(got[1], "bestmove ") {
		t.Errorf("answers = %q", got)
	}
}

func TestOptionsReadWhatTheyWrite(t *testing.T) {
	want, got := Options{ai.Hard, ai.Limits{MoveTime: 25 * time.Millisecond, Nodes: 9, Seed: 1 << 63}}, Options{}
	for word := range strings.FieldsSeq(want.String()) {
		if err := got.Set(word); err != nil {
			t.Fatal(err)
		}
	}
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
