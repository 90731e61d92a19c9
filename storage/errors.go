package storage

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	bolterrors "go.etcd.io/bbolt/errors"
)

// The errors that a caller can act on. Test for them with errors.Is.
var (
	ErrNotFound = errors.New("no such game")
	ErrClosed   = errors.New("the database is closed")
	ErrDiskFull = errors.New("the disk is full, so nothing was saved; free some space and try again")
	ErrCorrupt  = errors.New("the database is damaged; keep the file, and restore a backup with `starhop restore FILE`")
	ErrForeign  = errors.New("this is not a Starhop database, or its start has been overwritten; name another file, or restore a backup")
	ErrNewer    = errors.New("a newer version of Starhop wrote this database; upgrade, or restore a backup from before")
	ErrLocked   = errors.New("another process is using the database; stop it first, or give this one a file of its own")
	// ErrInconsistent means that the games are sound, and Rebuild will mend the rest.
	ErrInconsistent = errors.New("the figures or indexes do not match the games")
)

func corrupt(format string, args ...any) error {
	return fmt.Errorf("%w (%s)", ErrCorrupt, fmt.Sprintf(format, args...))
}

// explain turns an error of bbolt or the system into one of ours, if one fits.
func explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return ErrLocked
	case errors.Is(err, bolterrors.ErrDatabaseNotOpen):
		return ErrClosed
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrVersionMismatch):
		return ErrForeign
	case errors.Is(err, bolterrors.ErrChecksum), strings.Contains(err.Error(), "file size too small"):
		return corrupt("%v", err)
	}
	// bbolt passes on some of the system's errors only as text.
	for _, full := range []string{syscall.ENOSPC.Error(), syscall.EDQUOT.Error(), syscall.EFBIG.Error(), "not enough space on the disk"} {
		if strings.Contains(err.Error(), full) {
			return fmt.Errorf("%w (%w)", ErrDiskFull, err)
		}
	}
	return err
}

// guard turns a panic into an error. bbolt trusts the pages that it maps, so a
// damaged one makes it panic or touch memory that is not there.
func guard(fn func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		cause := recover()
		if _, fault := cause.(interface{ Addr() uintptr }); fault || cause != nil && panickedInBolt() {
			err = corrupt("%v", cause)
		} else if cause != nil {
			err = fmt.Errorf("panic in a transaction: %v\n%s", cause, debug.Stack())
		}
	}()
	return fn()
}

// panickedInBolt looks, during a panic, at the first caller outside the standard library.
func panickedInBolt() bool {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if host, _, nested := strings.Cut(frame.Function, "/"); !more || nested && strings.Contains(host, ".") {
			return strings.HasPrefix(frame.Function, "go.etcd.io/bbolt")
		}
	}
}
