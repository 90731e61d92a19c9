package search

// P is being tuned.
var P = struct {
	Doubt0, Doubt1, Red0, Red1, RedGap, RedBase, MinDepth, Span, Count0, Count1, Trust, RootTrust int
}{600, 150, 24, 2, 8, 0, 1, 4, 4, 3, 100, 1}
