package match

import (
	"slices"

	"github.com/starhop-bot/starhop/engine"
)

// First says who moves first.
type First uint8

// The choices of who moves first.
const (
	ChallengerFirst First = iota
	OpponentFirst         // the seat after the challenger's
	RandomFirst
	AsPosition // the seat that the start gives
)

// Setup is what a table is opened with.
type Setup struct {
	Challenger Person
	Seat       int // the challenger's
	Invited    []Person
	// Open leaves the other seats free to anyone. Otherwise computers take them.
	Open   bool
	Start  engine.Position
	First  First
	Level  string
	Pace   Pace
	Thread bool
	Seed   uint64
}

// New opens a table. If there is nobody to wait for, its game starts at once.
func New(ref Ref, s Setup, now Moment) (*Table, error) {
	rules := s.Start.Rules()
	players := rules.Players()
	if len(s.Invited) >= players {
		return nil, refuse("%d people do not fit at a table of %d. Choose a larger table, or invite fewer.", len(s.Invited)+1, players)
	}
	if s.Seat < 0 || s.Seat >= players || s.Challenger.ID == "" || s.Level == "" {
		return nil, Refusal("A table needs a challenger in one of its seats, and a level for its computers.")
	}
	revision := revisionAfter(0, now)
	t := &Table{
		Ref: ref, Revision: revision, FirstRevision: revision, TurnRevision: revision,
		Seats: make([]Seat, players), Challenger: s.Challenger.ID, Level: s.Level, Pace: s.Pace, Thread: s.Thread,
		Seed: s.Seed, RandomFirst: s.First == RandomFirst, Custom: s.Start.WithTurn(0) != engine.Start(rules),
		Since: now.Running(), Created: now.Time,
	}
	if s.First == ChallengerFirst || s.First == OpponentFirst {
		s.Start = s.Start.WithTurn((s.Seat + int(s.First)) % players)
	}
	if t.Game = engine.NewGame(s.Start); t.Game.Ending() != engine.Running {
		return nil, Refusal("That position is already over: it has a winner, or nobody can move. Give one that can be played.")
	}
	t.Seats[s.Seat].Person = s.Challenger
	for i, guest := range s.Invited {
		if _, twice := t.SeatOf(guest.ID); twice {
			return nil, Refusal("Nobody can take two seats. Name each opponent once, and not yourself.")
		}
		// People sit evenly round the table, so two at a large one face each other.
		t.Seats[(s.Seat+(i+1)*players/(len(s.Invited)+1))%players] = Seat{Person: guest, Invited: true}
	}
	if !s.Open {
		t.seatComputers(Seat.Free)
	}
	t.startIfFull(now)
	return t, nil
}

// Again opens the table that follows an ended one, at one player's wish: the same
// seats and rules, and the next seat moving first.
func (t *Table) Again(number uint64, member string, seed uint64, now Moment) (*Table, error) {
	own, seated := t.SeatOf(member)
	if !seated {
		return nil, refuse("Only those who played game %d can ask for a rematch. Start your own with /play or /challenge.", t.Number)
	}
	if t.Phase != Ended {
		return nil, refuse("Game %d is not over yet.", t.Number)
	}
	start := t.Game.Start()
	next, err := New(Ref{t.Scope, number}, Setup{
		Challenger: t.Seats[own].Person, Seat: own, Open: true, Start: start.WithTurn((start.Turn() + 1) % len(t.Seats)),
		First: AsPosition, Level: t.Level, Pace: t.Pace, Thread: t.Thread, Seed: seed,
	}, now)
	if err != nil {
		return nil, err
	}
	for seat, s := range t.Seats {
		if seat != own && !Erased(s.ID) {
			next.Seats[seat] = Seat{Person: s.Person, Level: s.Level, Invited: s.Human()}
		}
	}
	next.startIfFull(now)
	return next, nil
}

// Followed notes the number of a table's rematch, so that there is only one.
func Followed(number uint64) Action {
	return Action{quiet: true, do: func(t *Table, _ Moment) error {
		t.Rematch = number
		return nil
	}}
}

// Join accepts an invitation, or takes a free seat.
func Join(who Person) Action {
	return inLobby(who.ID, func(t *Table, now Moment) error {
		seat, listed := t.SeatOf(who.ID)
		if listed && !t.Seats[seat].Invited {
			return Refusal("You already have a seat. The game starts when the others have theirs.")
		}
		if !listed {
			if seat = slices.IndexFunc(t.Seats, Seat.Free); seat < 0 {
				return Refusal("This invitation is for someone else. Open your own table with /challenge.")
			}
		}
		t.Seats[seat] = Seat{Person: who}
		t.startIfFull(now)
		return nil
	})
}

// Leave declines an invitation or gives up a seat in the lobby, which frees it.
// If the challenger leaves, the table is withdrawn.
func Leave(member string) Action {
	return inLobby(member, func(t *Table, now Moment) error {
		seat, listed := t.SeatOf(member)
		switch {
		case !listed:
			return Refusal("You have no seat or invitation at this table, so there is nothing to give up.")
		case member == t.Challenger:
			t.end(Withdrawn, now)
			return nil
		case t.Seats[seat].Invited:
			t.Declined++
		}
		t.Seats[seat] = Seat{}
		return nil
	})
}

// Withdraw closes the lobby, at the challenger's wish.
func Withdraw(member string) Action {
	return byChallenger(member, "withdraw it", func(t *Table, now Moment) { t.end(Withdrawn, now) })
}

// StartNow starts the game with computers in the seats that nobody has accepted.
func StartNow(member string) Action {
	return byChallenger(member, "start it early", func(t *Table, now Moment) {
		t.seatComputers(func(s Seat) bool { return s.Free() || s.Invited })
		t.startIfFull(now)
	})
}

func byChallenger(member, what string, do func(*Table, Moment)) Action {
	return inLobby(member, func(t *Table, now Moment) error {
		if member != t.Challenger {
			return refuse("Only the member who opened this table can %s.", what)
		}
		do(t, now)
		return nil
	})
}

func inLobby(member string, do func(*Table, Moment) error) Action {
	return Action{do: func(t *Table, now Moment) error {
		switch _, seated := t.SeatOf(member); {
		case t.Phase == Lobby:
			return do(t, now)
		case t.Phase == Ended:
			return refuse("The table of game %d has closed. Open another with /challenge.", t.Number)
		case seated:
			return refuse("Game %d has already started, and you are in it. /board shows it.", t.Number)
		default:
			return refuse("Game %d has already started. Open another table with /challenge.", t.Number)
		}
	}}
}

func (t *Table) seatComputers(where func(Seat) bool) {
	for seat, s := range t.Seats {
		if where(s) {
			t.Seats[seat] = Seat{Level: t.Level}
		}
	}
}

func (t *Table) startIfFull(now Moment) {
	if t.count(func(s Seat) bool { return s.Free() || s.Invited }) > 0 {
		return
	}
	if t.RandomFirst {
		t.Game = engine.NewGame(t.Game.Start().WithTurn(int(t.Seed % uint64(len(t.Seats)))))
	}
	t.Phase, t.RandomFirst = Playing, false
	t.beginTurn(now)
}
