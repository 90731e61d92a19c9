package storage

import (
	"cmp"
	"fmt"
)

// Check reads the whole database, while play goes on. It returns ErrCorrupt if a
// page or a record is damaged, and ErrInconsistent if a figure or an index differs
// from the one recomputed from the games.
func (s *Store) Check() error {
	if err := s.View((*Tx).checkTree); err != nil {
		return err
	}
	// bbolt's check reads the list of free pages, so no write may run beside it.
	alone := s.Update
	if s.db.IsReadOnly() {
		alone = s.View
	}
	if err := alone((*Tx).checkPages); err != nil {
		return err
	}
	return s.View((*Tx).checkRecords)
}

// Verify is Check for a file that is not open. It never writes to it.
func Verify(path string) error {
	err := inspect(path, func(s *Store, format int) error {
		if format == 0 {
			return ErrForeign
		}
		return s.Check()
	})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (tx *Tx) checkRecords() error {
	if _, err := tx.Uptime(); err != nil {
		return err
	}
	if len(tx.Secret()) != secretSize {
		return corrupt("its secret is missing")
	}
	for _, record := range tx.scan(membersBucket, nil) {
		if _, err := decode(record, memberLayout); err != nil {
			return err
		}
	}
	tx.games = newGameCache() // replay every game, and leave those in play cached
	return tx.reconcile(func(repairs []entry, rerated []*tableRecord) error {
		if len(rerated) > 0 {
			return fmt.Errorf("%w (the ratings of game %d of %s)", ErrInconsistent, rerated[0].Number, rerated[0].Scope)
		}
		if len(repairs) > 0 {
			return fmt.Errorf("%w (%d keys in %s, from %q)", ErrInconsistent, len(repairs), bucketNames[repairs[0].bucket], repairs[0].key)
		}
		return nil
	})
}

func (tx *Tx) checkPages() error {
	var first error
	for err := range tx.bolt.Check() {
		first = cmp.Or(first, corrupt("%v", err))
	}
	return first
}
