package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"
)

const (
	// paletteSize leaves the last of 256 indexes for a GIF's unchanged pixels.
	paletteSize = 255
	// opacities is the number of steps from clear to solid at a sprite's edge.
	opacities = 8
)

// palette is the colours of one theme, with the tables that blend them.
type palette struct {
	colours []rgb

	mu     sync.Mutex
	glazes map[[2]uint8]*glaze
}

// A glaze maps a pixel to the pixel it becomes under one colour at one opacity.
type glaze [256]uint8

type rgb [3]int32

// distance weighs the channels roughly as the eye does.
func (c rgb) distance(d rgb) int32 {
	r, g, b := c[0]-d[0], c[1]-d[1], c[2]-d[2]
	return 3*r*r + 4*g*g + 2*b*b
}

func nearest(colours []rgb, c rgb) uint8 {
	best, least := 0, int32(math.MaxInt32)
	for i, d := range colours {
		if gap := c.distance(d); gap < least {
			best, least = i, gap
		}
	}
	return uint8(best)
}

func (p *palette) glaze(over, opacity uint8) *glaze {
	p.mu.Lock()
	defer p.mu.Unlock()
	g := p.glazes[[2]uint8{over, opacity}]
	if g != nil {
		return g
	}
	g = new(glaze)
	for i, under := range p.colours {
		for ch := range under {
			under[ch] += (p.colours[over][ch] - under[ch]) * int32(opacity) / opacities
		}
		g[i] = nearest(p.colours, under)
	}
	p.glazes[[2]uint8{over, opacity}] = g
	return g
}

// bytes returns all 256 entries as red, green and blue, as PNG and GIF store them.
func (p *palette) bytes() []byte {
	out := make([]byte, 3*256)
	for i, c := range p.colours {
		out[3*i], out[3*i+1], out[3*i+2] = byte(c[0]), byte(c[1]), byte(c[2])
	}
	return out
}

// shade is a colour of the sample pictures, and how much it matters.
type shade struct {
	rgb
	weight float64
}

// fitPalette chooses colours for pictures like the samples. The exact ones are
// kept as they are, and the rest are found by k-means.
func fitPalette(exact []color.NRGBA, samples ...*image.RGBA) *palette {
	var colours []rgb
	for _, c := range exact {
		if v := (rgb{int32(c.R), int32(c.G), int32(c.B)}); !slices.Contains(colours, v) {
			colours = append(colours, v)
		}
	}
	shades, fixed := census(samples), len(colours)
	colours = seed(colours, shades)
	for range 4 {
		var sums [paletteSize][4]float64
		for _, s := range shades {
			sum := &sums[nearest(colours, s.rgb)]
			for ch, v := range s.rgb {
				sum[ch] += float64(v) * s.weight
			}
			sum[3] += s.weight
		}
		for i := fixed; i < len(colours); i++ {
			if sum := sums[i]; sum[3] > 0 {
				colours[i] = rgb{int32(round(sum[0] / sum[3])), int32(round(sum[1] / sum[3])), int32(round(sum[2] / sum[3]))}
			}
		}
	}
	return &palette{colours: colours, glazes: map[[2]uint8]*glaze{}}
}

// census counts the samples' colours, near ones together. A pixel like its
// neighbour counts for more, since an error shows on a smooth surface and
// hides in an edge.
func census(samples []*image.RGBA) []shade {
	counts := map[rgb]float64{}
	for _, im := range samples {
		var last rgb
		for i := 0; i < len(im.Pix); i += 4 {
			c := rgb{int32(im.Pix[i] | 1), int32(im.Pix[i+1] | 1), int32(im.Pix[i+2] | 1)}
			switch gap := c.distance(last); {
			case gap == 0 && i%64 != 0: // one pixel in 16 speaks for a flat run
			case gap == 0:
				counts[c] += 16
			case gap < 600:
				counts[c]++
			default:
				counts[c] += 0.125
			}
			last = c
		}
	}
	shades := make([]shade, 0, len(counts))
	for c, n := range counts {
		shades = append(shades, shade{c, n})
	}
	slices.SortFunc(shades, func(a, b shade) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), slices.Compare(a.rgb[:], b.rgb[:]))
	})
	return shades
}

// seed fills the palette, each time with the shade that is served worst.
func seed(colours []rgb, shades []shade) []rgb {
	gaps := make([]int32, len(shades))
	for i, s := range shades {
		gaps[i] = s.distance(colours[nearest(colours, s.rgb)])
	}
	for len(colours) < paletteSize {
		worst, most := 0, 0.0
		for i, s := range shades {
			if loss := float64(gaps[i]) * math.Sqrt(s.weight); loss > most {
				worst, most = i, loss
			}
		}
		colours = append(colours, shades[worst].rgb)
		for i, s := range shades {
			gaps[i] = min(gaps[i], s.distance(shades[worst].rgb))
		}
	}
	return colours
}
