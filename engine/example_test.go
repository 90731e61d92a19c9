package engine_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/starhop-bot/starhop/engine"
)

func Example() {
	game := engine.NewGame(engine.Start(engine.Rules{}))
	for _, typed := range []string{"n1 m5", "D1→E6", "P1 to L4"} {
		route, err := game.Position().ParseMove(typed)
		if err != nil {
			log.Fatal(err)
		}
		if err := game.Play(route...); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Print(engine.Record{Game: game, Players: []string{"Ada", "Computer (normal)"}})
	// Output:
	// [Rules "players=2"]
	// [Red "Ada"]
	// [Blue "Computer (normal)"]
	// [Result "*"]
	//
	// 1. N1-M5 D1-E6
	// 2. P1-N1-L4
}

func ExampleParseRules() {
	rules, _ := engine.ParseRules("classic players=3")
	fmt.Println(rules)
	_, err := engine.ParseRules("halma players=3")
	fmt.Println(err)
	// Output:
	// players=3 corners=pass target=lock blockers=swap
	// Halma is for two or four players; the nearest that can be played is board=halma players=4
}

func ExamplePosition_Moves() {
	p := engine.Start(engine.Rules{})
	for _, m := range p.Moves() {
		if p.Gain(m) == 2 {
			fmt.Println(p.Board().Format(m.From, m.To))
		}
	}
	// Output:
	// O1-M5
	// O1-M7
	// O2-M6
	// O2-M8
	// O3-M7
	// O3-M9
}

func ExamplePosition_ParseMove() {
	_, err := engine.Start(engine.Rules{}).ParseMove("N1 N2")
	fmt.Println(err)
	// Output: N2 is occupied, and a move must end in an empty hole. N1 can go to M5, M6
}

func ExamplePosition_Perft() {
	p := engine.Start(engine.Rules{})
	fmt.Println(p.Perft(1), p.Perft(2), p.Perft(3), p.Perft(4))
	// Output: 14 196 4760 115600
}

func ExampleReadRecord() {
	record, err := engine.ReadRecord(strings.NewReader("Our first game\n[rules \"standard\"]\nn1-m5 d1-e6 p1-l4"))
	if err != nil {
		log.Fatal(err)
	}
	p := record.Game.Position()
	fmt.Println(p.Rules().Colour(p.Turn()), "is to move in round", record.Game.Round())
	fmt.Println("red's distance is", p.Distance(0))
	// Output:
	// blue is to move in round 2
	// red's distance is 105
}
