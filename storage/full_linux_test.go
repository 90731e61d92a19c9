package storage

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// withRoomFor runs fn while no file of this process can be written past a size.
func (r *rig) withRoomFor(size uint64, fn func()) {
	var usual syscall.Rlimit
	r.ok(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	r.ok(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: usual.Max}))
	defer func() { r.ok(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
	fn()
}

func TestAFullDiskChangesNothing(t *testing.T) {
	r := newRig(t)
	table := r.beat(home, "ada", "bo")
	var errs []error
	r.withRoomFor(uint64(len(r.image())), func() {
		errs = r.together(mute("ada", succeed), func(tx *Tx) error { return tx.PutMember("bo", Member{Theme: strings.Repeat("x", 1e5)}) })
	})
	for _, err := range errs {
		if !errors.Is(err, ErrDiskFull) {
			t.Errorf("got %v", err)
		}
	}
	r.equal("saved", r.muted("ada"), false)
	r.equal("the game", r.load(table.Ref), table)
	r.write(mute("ada", succeed))
	r.ok(r.Check())
}

func TestCreatingOnAFullDiskCanBeTriedAgain(t *testing.T) {
	r := &rig{t: t}
	for _, pages := range []int{1, 3, 4} {
		path := filepath.Join(t.TempDir(), "starhop.db")
		var err error
		r.withRoomFor(uint64(pages*os.Getpagesize()), func() { _, err = Open(path) })
		if !errors.Is(err, ErrDiskFull) {
			t.Errorf("with %d pages: %v", pages, err)
		}
		r.open(path)
		r.ok(errors.Join(r.Check(), r.Close()))
	}
}
