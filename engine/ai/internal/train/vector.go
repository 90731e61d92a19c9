//go:build !goexperiment.simd || !amd64

package main

// add adds from to sums.
func add(sums, from []float32) {
	for i, x := range from[:len(sums)] {
		sums[i] += x
	}
}

// scale multiplies each of values by a factor.
func scale(values []float32, factor float32) {
	for i := range values {
		values[i] *= factor
	}
}

// activate sets each unit's slope, which is its sign if its sum is positive, and returns the units' output.
func activate(slopes, sums, signs []float32) float32 {
	var lanes [8]float32
	for i, sum := range sums {
		slopes[i] = 0
		if sum > 0 {
			slopes[i] = signs[i]
			lanes[i%8] += sum * signs[i]
		}
	}
	return lanes[0] + lanes[1] + lanes[2] + lanes[3] + lanes[4] + lanes[5] + lanes[6] + lanes[7]
}
