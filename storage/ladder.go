package storage

import (
	"bytes"
	"crypto/sha256"
	"math/bits"
)

const (
	ladderLevels = 5
	levelBits    = 4 // one row in 16 of each level is on the next too
)

// ladder is a sorted set that finds a row's position, or the row at a position,
// in logarithmic time: a counted skip list laid out as keys. Level 0 holds every
// row. On a higher level a row's value is the number of rows after the one before
// it on that level, itself included. A row's height is a hash of its member, so
// the same rows always give the same keys, whatever order they came in.
type ladder struct {
	tx     *Tx
	prefix key
}

// heightOf returns the highest level of a row, which is a value and then a member.
func heightOf(row key) int {
	hash := sha256.Sum256(row.skip(8))
	return min(bits.LeadingZeros64(number(hash[:]))/levelBits, ladderLevels-1)
}

func (l ladder) level(level int) key { return l.prefix.kind(byte(level)) }

// walk passes rows in order, in the longest strides it can, for as long as pass
// allows a stride's last row and the number of rows up to and including it. It
// returns how many rows it passed on each level, and the least key after them.
func (l ladder) walk(pass func(row key, position int) bool) (passed [ladderLevels]int, next key) {
	position, c := 0, l.tx.bucket(scopesBucket).Cursor()
	for level := ladderLevels - 1; level >= 0; level-- {
		var last key
		prefix := l.level(level)
		for k, value := c.Seek(prefix.raw(next)); bytes.HasPrefix(k, prefix); k, value = c.Next() {
			row, stride := k[len(prefix):], max(int(number(value)), 1)
			if !pass(row, position+stride) {
				break
			}
			position, passed[level], last = position+stride, passed[level]+stride, row
		}
		if last != nil {
			next = last.kind(0)
		}
	}
	return passed, next
}

func (l ladder) walkTo(row key) [ladderLevels]int {
	passed, _ := l.walk(func(other key, _ int) bool { return bytes.Compare(other, row) < 0 })
	return passed
}

// before returns the number of rows that sort before a key.
func (l ladder) before(row key) (n int) {
	for _, passed := range l.walkTo(row) {
		n += passed
	}
	return n
}

// rows returns up to limit rows from a position, counted from 0.
func (l ladder) rows(offset, limit int) []key {
	_, from := l.walk(func(_ key, position int) bool { return position <= offset })
	var rows []key
	for row := range l.tx.scanFrom(scopesBucket, l.level(0), from) {
		if len(rows) >= limit {
			break
		}
		rows = append(rows, row)
	}
	return rows
}

func (l ladder) insert(row key) {
	height := heightOf(row)
	var passed [ladderLevels]int
	if height > 0 {
		passed = l.walkTo(row)
	}
	l.tx.put(scopesBucket, l.level(0).raw(row), present)
	for level, stride := 1, 1; level < ladderLevels; level++ {
		if stride += passed[level-1]; level > height {
			l.lengthenNext(level, row, 1)
			continue
		}
		l.lengthenNext(level, row, 1-stride)
		l.tx.put(scopesBucket, l.level(level).raw(row), count(stride))
	}
}

func (l ladder) remove(row key) {
	for level := range ladderLevels {
		own := l.level(level).raw(row)
		stride := l.tx.get(scopesBucket, own)
		if stride != nil {
			l.tx.put(scopesBucket, own, nil)
		}
		if level > 0 {
			l.lengthenNext(level, row, int(number(stride))-1)
		}
	}
}

// lengthenNext changes the stride that ends at the next row on a level, if there is one.
func (l ladder) lengthenNext(level int, row key, by int) {
	for next := range l.tx.scanFrom(scopesBucket, l.level(level), row) {
		l.tx.add(l.level(level).raw(next), by)
		return
	}
}
