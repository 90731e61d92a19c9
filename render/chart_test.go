package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine"
)

// heights returns the first and last row at which a column of a chart's area has a colour.
func heights(chart image.Image, share float64, is func(color.Color) bool) (top, bottom int) {
	x := chartArea.Min.X + round(share*float64(chartArea.Dx()))
	for y := chartArea.Min.Y - 20; y < chartArea.Max.Y+5; y++ {
		if is(chart.At(x, y)) {
			if bottom = y; top == 0 {
				top = y
			}
		}
	}
	return top, bottom
}

func like(want color.Color) func(color.Color) bool {
	return func(c color.Color) bool { return alike(c, want) }
}

func TestRaceChartShowsWhoLedAndTheMarkedMove(t *testing.T) {
	chart := must(png.Decode(bytes.NewReader(must(RaceChart(Race{
		Series: [][]float64{{0, 25, 50, 75, 100}, {100, 75, 50, 25, 0}},
		Marks:  []RaceMark{{Seat: 0, Move: 1, Good: true}},
	})))))
	for _, share := range []float64{0.1, 0.9} {
		for c, value := range map[engine.Colour]float64{engine.Red: share, engine.Blue: 1 - share} {
			top, bottom := heights(chart, share, like(onTable(c)))
			if want := chartArea.Max.Y - round(value*float64(chartArea.Dy())); top > want || bottom < want {
				t.Errorf("%v's line at %v of the game is at rows %d to %d, want %d", c, share, top, bottom, want)
			}
		}
	}
	if top, _ := heights(chart, 0.25, like(Wood.look().glowRim)); top == 0 {
		t.Error("move 1 is not marked")
	}
}

func TestRatingChartRisesAndNarrows(t *testing.T) {
	start, l := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Dark.look()
	chart := must(png.Decode(bytes.NewReader(must(RatingChart(
		[]RatingPoint{{start.AddDate(0, 2, 0), 1700, 50}, {start, 1500, 300}}, Dark)))))
	early, _ := heights(chart, 0.1, like(l.glowRim))
	late, _ := heights(chart, 0.9, like(l.glowRim))
	if late == 0 || late >= early {
		t.Errorf("the line runs from row %d to row %d", early, late)
	}
	band := like(mix(l.table, l.glowRim, 0.22))
	top, bottom := heights(chart, 0.1, band)
	if lateTop, lateBottom := heights(chart, 0.9, band); lateTop == 0 || 2*(lateBottom-lateTop) > bottom-top {
		t.Errorf("the band goes from %d rows to %d", bottom-top, lateBottom-lateTop)
	}
}

func TestChartsOfOneValue(t *testing.T) {
	rating := must(png.Decode(bytes.NewReader(must(RatingChart([]RatingPoint{{Rating: 25}}, Wood)))))
	if top, _ := heights(rating, 0.5, like(Wood.look().glowRim)); top == 0 {
		t.Error("a first rating has no line")
	}
	race := must(png.Decode(bytes.NewReader(must(RaceChart(Race{Title: "Ünïcode 星", Series: [][]float64{{7}, {7}}})))))
	for _, c := range []engine.Colour{engine.Red, engine.Blue} {
		if top, _ := heights(race, 0.03, like(pigments[c])); top == 0 {
			t.Errorf("%v's marble is hidden", c)
		}
	}
}

func TestBadChartsAreRefused(t *testing.T) {
	for name, r := range map[string]Race{
		"a seat short": {Series: [][]float64{{1}}},
		"no numbers":   {Series: [][]float64{{1}, {}}},
		"not a number": {Series: [][]float64{{1}, {math.NaN()}}},
		"infinite":     {Series: [][]float64{{1}, {math.Inf(-1)}}},
		"mark beyond":  {Series: [][]float64{{1}, {1}}, Marks: []RaceMark{{Move: 1}}},
		"no theme":     {Series: [][]float64{{1}, {1}}, Theme: 7},
	} {
		if _, err := RaceChart(r); err == nil {
			t.Errorf("%s: drawn", name)
		}
	}
	if _, err := RatingChart(nil, Wood); err == nil {
		t.Error("no ratings: drawn")
	}
}
