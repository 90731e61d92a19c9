package storage

import "os"

// release closes a file, if it is open, which also unlocks it.
func release(file *os.File) { _ = file.Close() }
