//go:build !goexperiment.simd || !amd64

package eval

// shift sets out to sums, less one row and plus another.
func shift(out, sums, off, on []block) {
	out, off, on = out[:len(sums)], off[:len(sums)], on[:len(sums)]
	for i := range sums {
		o, s, a, b := &out[i], &sums[i], &off[i], &on[i]
		o[0] = s[0] - a[0] + b[0]
		o[1] = s[1] - a[1] + b[1]
		o[2] = s[2] - a[2] + b[2]
		o[3] = s[3] - a[3] + b[3]
	}
}

// output returns what the units would put out after a shift.
func output(sums, off, on []block) int32 {
	off, on = off[:len(sums)], on[:len(sums)]
	var plus, minus uint64
	for i := range sums {
		s, a, b := &sums[i], &off[i], &on[i]
		plus += rectify(s[0]-a[0]+b[0]) + rectify(s[1]-a[1]+b[1])
		minus += rectify(s[2]-a[2]+b[2]) + rectify(s[3]-a[3]+b[3])
	}
	return total(plus) - total(minus)
}

func rectify(units uint64) uint64 {
	set := units & signs
	return units & (set - set>>15)
}
