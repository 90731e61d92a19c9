//go:build goexperiment.simd && amd64

package eval

import "simd/archsimd"

// These give the same results as the functions in words.go, a block at a time. They need AVX2.

func (b *block) load() archsimd.Uint64x4 { return archsimd.LoadUint64x4((*[4]uint64)(b)) }

func shift(out, sums, off, on []block) {
	out, off, on = out[:len(sums)], off[:len(sums)], on[:len(sums)]
	for i := range sums {
		sums[i].load().Sub(off[i].load()).Add(on[i].load()).Store((*[4]uint64)(&out[i]))
	}
	archsimd.ClearAVXUpperBits()
}

var zeros = block{signs, signs, signs, signs}

func output(sums, off, on []block) int32 {
	off, on = off[:len(sums)], on[:len(sums)]
	var units archsimd.Uint16x16
	zero := zeros.load().AsUint16x16()
	for i := range sums {
		units = units.Add(sums[i].load().Sub(off[i].load()).Add(on[i].load()).AsUint16x16().SubSaturated(zero))
	}
	var words [4]uint64
	units.AsUint64x4().Store(&words)
	archsimd.ClearAVXUpperBits()
	return total(words[0]+words[1]) - total(words[2]+words[3])
}
