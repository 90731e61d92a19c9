package delivery

import (
	"context"
	"errors"
	"slices"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// errand is one attempt to bring a table's message up to date.
type errand struct {
	*Courier
	ref match.Ref
	// table is the state to show. A handler gives it, so that a person's move gets
	// its own picture even if a computer has already answered.
	table     *match.Table
	responder *discord.Responder // nil in the background
	anew      bool               // post, rather than edit
	redraw    bool               // show it even if it has been
	bring     bool               // move it to the responder's channel
	quietly   bool               // tell nobody if it fails

	posting  storage.Posting // its Chores are only those that are not stored yet
	unsaved  *storage.Posting
	doubt    bool // see desk
	untidy   bool // some chores are stored
	members  map[string]storage.Member
	grip     grip
	hopeless bool // set with a failure that trying again will not mend
}

func (e *errand) run(ctx context.Context) error {
	if err := e.load(); errors.Is(err, storage.ErrNotFound) {
		return nil // erased since
	} else if err != nil {
		return err
	}
	e.takeGrip()
	defer func() { e.grips.Add(e.ref, e.grip) }()
	if e.posting.Shown < e.table.Revision || e.posting.Trouble != storage.NoTrouble || e.unsaved != nil || e.anew || e.redraw {
		return e.show(ctx)
	}
	return nil
}

func (e *errand) load() error {
	return e.store.View(func(tx *storage.Tx) (err error) {
		if e.posting, err = tx.Posting(e.ref); err != nil {
			return err
		}
		if e.untidy, e.posting.Chores = len(e.posting.Chores) > 0, nil; e.unsaved != nil {
			e.posting = *e.unsaved
		}
		if e.table == nil || e.table.Revision <= e.posting.Shown {
			if e.table, err = tx.Table(e.ref); err != nil {
				return err
			}
		}
		e.members, err = membersOf(tx, e.table)
		return err
	})
}

func (e *errand) show(ctx context.Context) error {
	t := e.table
	if t.Phase == match.Playing && !e.posting.Settled {
		if err := e.enterThread(ctx); err != nil {
			return e.troubled(ctx, err)
		}
	}
	showing := showingOf(t, e.members, e.host.Now())
	showing.Ping = e.announce(ctx)
	m, err := e.view.Table(t, showing)
	if err != nil {
		return err
	}
	// Posting anew puts any stray before the live board, where a sweep finds it.
	e.anew = e.anew || e.doubt
	if err := e.put(ctx, m); err != nil {
		return e.troubled(ctx, err)
	}
	p, turned := &e.posting, e.posting.Pinged != t.TurnRevision
	p.Shown, p.Pinged, p.Trouble = t.Revision, t.TurnRevision, storage.NoTrouble
	if t.Reminded {
		p.Reminded = t.TurnRevision
	}
	e.doubt = false
	err = e.save(match.Shown(t.Revision, showing.Now))
	if turned {
		e.closePicker(ctx, &e.grip, e.responder)
	}
	e.warnOfPermissions(ctx)
	return err
}

// save stores the posting, and applies any actions to the table with it.
func (e *errand) save(actions ...match.Action) error {
	err := e.host.Post(e.ref, func(stored *storage.Posting) {
		chores := slices.Concat(stored.Chores, e.posting.Chores)
		*stored = e.posting
		stored.Chores = chores
	}, actions...)
	if err != nil {
		e.unsaved = &e.posting
		return err
	}
	e.unsaved, e.untidy, e.posting.Chores = nil, e.untidy || len(e.posting.Chores) > 0, nil
	return nil
}

func membersOf(tx *storage.Tx, t *match.Table) (map[string]storage.Member, error) {
	members := map[string]storage.Member{}
	for _, s := range t.Seats {
		if s.Human() {
			m, err := tx.Member(s.ID)
			if err != nil {
				return nil, err
			}
			members[s.ID] = m
		}
	}
	return members, nil
}

// showingOf gives a lone player their own look. A shared board has the default
// theme, and is put in words if any player needs that.
func showingOf(t *match.Table, members map[string]storage.Member, now match.Moment) view.Showing {
	s := view.Showing{Now: now}
	for seat, sitter := range t.Seats {
		if !sitter.Human() {
			continue
		}
		m := members[sitter.ID]
		moves, _ := t.Effort(seat)
		s.Newcomer = s.Newcomer || !m.Played && moves == 0 && sitter.Present()
		s.Look.Text = s.Look.Text || m.TextBoard
		if t.Humans() == 1 {
			s.Look = view.LookOf(m)
		}
	}
	return s
}

// Showing returns how a table is shown to everyone now.
func (c *Courier) Showing(t *match.Table) (view.Showing, error) {
	members, err := storage.Read(c.store, func(tx *storage.Tx) (map[string]storage.Member, error) { return membersOf(tx, t) })
	return showingOf(t, members, c.host.Now()), err
}
