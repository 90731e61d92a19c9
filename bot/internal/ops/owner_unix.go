//go:build unix

package ops

import (
	"os"
	"path/filepath"
	"syscall"
)

// matchOwner gives a file that root has restored to the owner of the database,
// or else of its folder, so that the bot can still open it.
func matchOwner(name, database string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	info, err := os.Stat(database)
	if err != nil {
		if info, err = os.Stat(filepath.Dir(database)); err != nil {
			return err
		}
	}
	owner := info.Sys().(*syscall.Stat_t)
	return os.Lchown(name, int(owner.Uid), int(owner.Gid))
}
