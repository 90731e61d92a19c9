// Package engine is Chinese checkers and Halma: boards, rules, positions, moves,
// games and their text forms. It uses the standard library only.
//
// Rules, Position and Move are small values that can be copied and compared.
// Errors about input are written to be shown to the person who gave it.
package engine
