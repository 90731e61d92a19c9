package main

import (
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/starhop-bot/starhop/engine/ai/internal/eval"
)

const (
	batchSize = 1024
	lowestSum = -12 // moves; a net's units hold down to -32
)

// sample is a position as one colour sees it, with the value that it should have, in moves.
type sample struct {
	value    float32
	own, all uint8
	holes    [62]uint8 // its own marbles first
}

// model is an eval.Net in floating point, with what Adam needs to fit it.
// A row is an input's linear weight, then its units' weights.
type model struct {
	holes, units             int
	duel                     bool
	weights, slopes          []float32
	momentum, spread         []float32
	sums, signs, activations []float32
	mirror                   [256]uint8
	steps                    int
	random                   *rand.Rand
}

func newModel(c *eval.Course, units int, duel bool, random *rand.Rand) *model {
	m := &model{holes: len(c.Grid.Cells), units: units, duel: duel, mirror: c.Mirror(), random: random}
	size := c.Plain.Inputs() * (1 + units)
	m.weights, m.slopes = make([]float32, size), make([]float32, size)
	m.momentum, m.spread = make([]float32, size), make([]float32, size)
	m.sums, m.signs, m.activations = make([]float32, units), make([]float32, units), make([]float32, units)
	for i := range m.signs {
		m.signs[i] = float32(1 - 2*(i%eval.BlockUnits/(eval.BlockUnits/2)))
	}
	for i := range m.weights {
		m.weights[i] = (random.Float32() - 0.5) / 25
	}
	// Starting from the table of costs, even the first games come to an end.
	for input := range c.Plain.Inputs() {
		m.row(m.weights, input)[0] = float32(c.Plain.Linear(input)) / eval.Move
	}
	if duel {
		for hole := range m.holes {
			opposite := m.holes - 1 - hole
			m.row(m.weights, m.holes+hole)[0] = -m.row(m.weights, opposite)[0]
		}
		m.row(m.weights, 2*m.holes)[0] = -0.5
	}
	return m
}

func (m *model) row(of []float32, input int) []float32 { return of[input*(1+m.units):][:1+m.units] }

func (m *model) encode() []byte {
	weights := make([]int16, len(m.weights))
	for i, w := range m.weights {
		weights[i] = int16(max(min(math.Round(float64(w)*eval.Move), math.MaxInt16), math.MinInt16))
	}
	return eval.Encode(m.holes, m.units, m.duel, weights)
}

func (m *model) load(data []byte) error {
	if len(data) != len(m.encode()) {
		return errors.New("the net to go on from has another shape")
	}
	data = data[len(data)-2*len(m.weights):]
	for i := range m.weights {
		m.weights[i] = float32(int16(binary.LittleEndian.Uint16(data[2*i:]))) / eval.Move
	}
	return nil
}

// step fits one batch drawn from the samples, and returns its mean squared error.
func (m *model) step(samples []sample, rate float32) float64 {
	// Drawing the batch first lets the memory fetch many samples at once.
	var batch [batchSize]sample
	for i := range batch {
		batch[i] = samples[m.random.IntN(len(samples))]
	}
	var loss float64
	for i := range batch {
		miss := m.fit(&batch[i], i%2 == 0, i%7 == 0)
		loss += float64(miss * miss)
	}
	m.steps++
	rate *= min(float32(m.steps)/200, 1) // Adam's averages are rough at first
	for i, slope := range m.slopes {
		m.momentum[i] += (slope - m.momentum[i]) * 0.1
		m.spread[i] += (slope*slope + 1e-4 - m.spread[i]) * 0.01
		m.weights[i] -= rate * m.momentum[i] / float32(math.Sqrt(float64(m.spread[i])))
		m.slopes[i] = 1e-9 // not 0, or unused weights' momentum would sink into slow subnormal numbers
	}
	return loss / batchSize
}

// fit adds one sample's slopes, and returns the model's error on it.
func (m *model) fit(s *sample, mirrored, rein bool) float32 {
	var buffer [len(s.holes) + 1]int
	inputs := append(buffer[:0], 2*m.holes)
	for i, hole := range s.holes[:s.all] {
		if mirrored {
			hole = m.mirror[hole]
		}
		input := int(hole)
		if i >= int(s.own) {
			input += m.holes
		}
		inputs = append(inputs, input)
	}
	clear(m.sums)
	var value float32
	for _, input := range inputs {
		row := m.row(m.weights, input)
		value += row[0]
		add(m.sums, row[1:])
	}
	miss := value + activate(m.activations, m.sums, m.signs) - s.value
	slope := max(min(miss, 1.5), -1.5) // a freak game should not count for more than a few ordinary ones
	scale(m.activations, slope)
	if rein { // an idle unit's sum would otherwise drift down out of its 16 bits
		for i, sum := range m.sums {
			if sum < lowestSum {
				m.activations[i] = -0.5
			}
		}
	}
	for _, input := range inputs {
		row := m.row(m.slopes, input)
		row[0] += slope
		add(row[1:], m.activations)
	}
	return miss
}
