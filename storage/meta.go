package storage

import (
	"bytes"
	"time"
)

// Uptime is what the host needs to tell how long it has been down.
type Uptime struct {
	Alive time.Time     // when it was last known to be up
	Down  time.Duration // in all, until then
}

// Uptime returns the last uptime saved, which is zero if there is none.
func (tx *Tx) Uptime() (Uptime, error) {
	return decode(tx.get(metaBucket, uptimeKey), uptimeLayout)
}

// PutUptime saves the host's uptime.
func (tx *Tx) PutUptime(u Uptime) error {
	tx.put(metaBucket, uptimeKey, encode(u, uptimeLayout))
	return tx.err
}

const secretSize = 32

// Secret returns 32 random bytes that were made with the file, for signing links.
func (tx *Tx) Secret() ([]byte, error) {
	secret := tx.get(metaBucket, secretKey)
	if len(secret) != secretSize {
		return nil, corrupt("its secret is missing") // anyone could sign with an empty one
	}
	return bytes.Clone(secret), nil
}
