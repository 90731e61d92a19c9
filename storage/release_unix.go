//go:build unix

package storage

import (
	"os"
	"syscall"
)

// release unlocks and closes a file, if it is open. Closing is not enough while it is mapped.
func release(file *os.File) {
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
	_ = file.Close()
}
