package ops

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/starhop-bot/starhop/storage"
)

const retryBackupAfter = 15 * time.Minute

// series is the scheduled backups of one database, such as
// starhop-auto-20260131-235959.db. No other file is ever removed.
type series struct{ dir, prefix string }

func newSeries(dir, database string) series {
	base := filepath.Base(database)
	return series{dir, strings.TrimSuffix(base, filepath.Ext(base)) + "-auto-"}
}

func (s series) name(when time.Time) string {
	return filepath.Join(s.dir, s.prefix+when.UTC().Format(stampLayout)+".db")
}

// list returns the times of the backups, oldest first, and the names of any
// that a crash left unfinished.
func (s series) list() (made []time.Time, partial []string) {
	entries, _ := os.ReadDir(s.dir) // a folder that cannot be read holds none
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), s.prefix)
		stamp, suffix, _ := strings.Cut(rest, ".")
		switch when, err := time.Parse(stampLayout, stamp); {
		case !ours || err != nil:
		case suffix == "db":
			made = append(made, when)
		case strings.HasSuffix(suffix, partialSuffix):
			partial = append(partial, filepath.Join(s.dir, entry.Name()))
		}
	}
	return made, partial
}

// LastBackup is when the latest scheduled backup of a database was made, or
// the zero time. One dated after now, by a clock that was wrong, is passed over.
func LastBackup(dir, database string, now time.Time) (last time.Time) {
	made, _ := newSeries(dir, database).list()
	for _, when := range made {
		if !when.After(now) {
			last = when
		}
	}
	return last
}

// schedule goes by the files' names, so a restart neither skips a backup nor
// rotates the old ones away.
func (o *Ops) schedule(ctx context.Context, cfg Config, store *storage.Store) {
	for {
		now := cfg.Clock.Now()
		last := LastBackup(cfg.BackupDir, store.Path(), now)
		wait := last.Add(cfg.BackupEvery).Sub(now)
		if wait <= 0 {
			wait = cfg.BackupEvery
			if name, err := rotate(cfg, store, now); err != nil {
				o.log.Error("the scheduled backup failed", "error", err)
				o.backupFailures.Inc()
				wait = min(wait, retryBackupAfter)
			} else {
				o.log.Info("made a scheduled backup", "file", name)
				last = now
			}
		}
		if !last.IsZero() {
			o.lastBackup.Set(float64(last.Unix()))
		}
		select {
		case <-cfg.Clock.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

// rotate makes a backup, and only if that works removes the oldest.
func rotate(cfg Config, store *storage.Store, now time.Time) (name string, err error) {
	s := newSeries(cfg.BackupDir, store.Path())
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return "", err
	}
	older, partial := s.list()
	for _, name := range partial {
		os.Remove(name)
	}
	if err := install(s.name(now), store.Backup, nil); err != nil {
		return "", err
	}
	for _, when := range older[:max(len(older)+1-cfg.BackupKeep, 0)] {
		err = errors.Join(err, os.Remove(s.name(when)))
	}
	return s.name(now), err
}
