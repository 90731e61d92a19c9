package search

// P is being tuned.
var P = struct {
	Doubt0, Doubt1, Red0, Red1, RedGap, RedBase, MinDepth, Least, LeastLeaf, Span, Count0, Count1 int
	Lost, ExpSpan, Wide0, Wide1, Behind, Near                                                     int
}{600, 150, 24, 2, 8, 0, 1, -1, 0, 4, 4, 3, 0, 2, 2, 3, 80, 100}
