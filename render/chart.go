package render

import (
	"bytes"
	"errors"
	"image"
	"math"
	"strconv"
)

// A chart is about as wide as a board, so its type is as legible on a phone.
var (
	chartSize = image.Pt(880, 560)
	chartArea = image.Rect(112, 100, 830, 490)
)

// chart is a pair of axes. Charts are rare and never alike, so they are drawn
// directly, with no stamps.
type chart struct {
	sketch
	pen  pen
	x, y axis
}

// axis is a range of values.
type axis struct{ lo, hi float64 }

func (a axis) share(v float64) float64 { return (v - a.lo) / (a.hi - a.lo) }

// step returns a round interval that cuts the axis into at most n parts.
func (a axis) step(n float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10((a.hi-a.lo)/n)))
	for _, k := range []float64{1, 2, 5} {
		if (a.hi-a.lo)/(k*unit) <= n {
			return k * unit
		}
	}
	return 10 * unit
}

// largest is the greatest magnitude whose label fits beside the axis.
const largest = 99_999

var errUnchartable = errors.New("a chart's values must be numbers from -99999 to 99999")

// newChart draws the title and the horizontal rules for some values, of which there must be one.
func newChart(t Theme, title string, x axis, values []float64) (*chart, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	y := axis{values[0], values[0]}
	for _, v := range values {
		if math.IsNaN(v) || math.Abs(v) > largest {
			return nil, errUnchartable
		}
		y = axis{min(y.lo, v), max(y.hi, v)}
	}
	if y.hi-y.lo < 0.05 {
		y = axis{y.lo - 1, y.hi + 1}
	}
	if x.hi == x.lo {
		x = axis{x.lo - 1, x.hi + 1}
	}
	step := y.step(5)
	first, last := math.Floor(y.lo/step), math.Ceil(y.hi/step)
	c := &chart{sketch: newSketch(chartSize, t), x: x, y: axis{first * step, last * step}}
	c.pen = pen{c.dc, c.look, 1}
	c.dc.SetColor(c.look.table)
	c.dc.Clear()
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for i := int(first); i <= int(last); i++ {
		v := float64(i) * step
		left := c.at(x.lo, v)
		c.rule(left, c.at(x.hi, v), i == 0)
		c.small().write(c, strconv.FormatFloat(v, 'f', decimals, 64), left.point().Sub(image.Pt(16, 0)), alignRight)
	}
	style{size: 38, ink: c.look.caption}.write(c, title, image.Pt(margin+8, 44), alignLeft)
	return c, nil
}

func (c *chart) small() style { return style{size: 29, narrow: 6, ink: c.look.faint} }

func (c *chart) at(x, y float64) vec {
	return vec{
		float64(chartArea.Min.X) + c.x.share(x)*float64(chartArea.Dx()),
		float64(chartArea.Max.Y) - c.y.share(y)*float64(chartArea.Dy()),
	}
}

func (c *chart) rule(from, to vec, strong bool) {
	weight := 0.25
	if strong {
		weight = 0.7
	}
	c.pen.line([]vec{vecOf(from.point()), vecOf(to.point())})
	c.pen.stroke(mix(c.look.table, c.look.faint, weight), 2)
}

// mark labels a value on the horizontal axis.
func (c *chart) mark(x float64, text string) {
	foot := c.at(x, c.y.lo)
	c.rule(foot, foot.add(vec{0, 10}), true)
	half := round(c.small().width(text) / 2)
	c.small().write(c, text, image.Pt(min(round(foot.x), chartSize.X-margin-half), round(foot.y)+36), alignCentre)
}

// curve draws a line through points. Those too close to see are dropped, as
// they make gg's strokes ragged.
func (c *chart) curve(points []vec) {
	kept := []vec{points[0]}
	for _, v := range points[1:] {
		if v.sub(kept[len(kept)-1]).length() >= 1.5 {
			kept = append(kept, v)
		}
	}
	c.pen.line(kept)
}

func (c *chart) png() ([]byte, error) {
	var out bytes.Buffer
	err := c.dc.EncodePNG(&out)
	return out.Bytes(), err
}
