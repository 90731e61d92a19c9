//go:build goexperiment.simd && amd64

package main

import "simd/archsimd"

// These give the same results as the functions in vector.go, eight numbers at a time.

func load(from []float32, i int) archsimd.Float32x8 {
	return archsimd.LoadFloat32x8((*[8]float32)(from[i : i+8]))
}

func add(sums, from []float32) {
	for len(sums) >= 32 && len(from) >= 32 {
		load(sums, 0).Add(load(from, 0)).StoreSlice(sums)
		load(sums, 8).Add(load(from, 8)).StoreSlice(sums[8:16])
		load(sums, 16).Add(load(from, 16)).StoreSlice(sums[16:24])
		load(sums, 24).Add(load(from, 24)).StoreSlice(sums[24:32])
		sums, from = sums[32:], from[32:]
	}
	for i := 0; i < len(sums); i += 8 {
		load(sums, i).Add(load(from, i)).StoreSlice(sums[i:])
	}
	archsimd.ClearAVXUpperBits()
}

func scale(values []float32, factor float32) {
	by := archsimd.BroadcastFloat32x8(factor)
	for i := 0; i < len(values); i += 8 {
		load(values, i).Mul(by).StoreSlice(values[i:])
	}
	archsimd.ClearAVXUpperBits()
}

func activate(slopes, sums, signs []float32) float32 {
	var zero, output archsimd.Float32x8
	for i := 0; i < len(sums); i += 8 {
		sum := load(sums, i)
		slope := load(signs, i).Masked(sum.Greater(zero))
		slope.StoreSlice(slopes[i:])
		output = output.Add(sum.Mul(slope))
	}
	var lanes [8]float32
	output.Store(&lanes)
	archsimd.ClearAVXUpperBits()
	return lanes[0] + lanes[1] + lanes[2] + lanes[3] + lanes[4] + lanes[5] + lanes[6] + lanes[7]
}
