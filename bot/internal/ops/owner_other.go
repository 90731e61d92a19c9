//go:build !unix

package ops

// matchOwner has nothing to do where a file takes its folder's permissions.
func matchOwner(_, _ string) error { return nil }
