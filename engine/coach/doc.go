// Package coach teaches: it sets a puzzle each day, and reviews finished games.
package coach
