package render

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/starhop-bot/starhop/engine"
)

// Theme is a picture's choice of colours. The zero value is Wood.
type Theme uint8

// The themes.
const (
	Wood Theme = iota
	Dark
	HighContrast
	themes = iota
)

var themeNames = [themes]string{"wood", "dark", "high-contrast"}

// String returns the name that ParseTheme reads.
func (t Theme) String() string {
	if t.check() != nil {
		return fmt.Sprintf("Theme(%d)", uint8(t))
	}
	return themeNames[t]
}

// ParseTheme reads "wood", "dark" or "high-contrast", in any letter case and
// with or without a mark between the words.
func ParseTheme(text string) (Theme, error) {
	bare := strings.NewReplacer("-", "", "_", "", " ", "")
	for t, name := range themeNames {
		if strings.EqualFold(bare.Replace(text), bare.Replace(name)) {
			return Theme(t), nil
		}
	}
	return Wood, fmt.Errorf("there is no theme %.40q: choose wood, dark or high-contrast", text)
}

func (t Theme) check() error {
	if t >= themes {
		return fmt.Errorf("there is no theme number %d", uint8(t))
	}
	return nil
}

func (t Theme) look() *look { return &looks[t] }

// look is a theme's colours.
type look struct {
	table, caption, faint color.NRGBA // behind the board, and the words on it
	board, side, bevel    color.NRGBA
	grain                 color.NRGBA // the board's darkest streak
	name                  color.NRGBA // of an empty hole
	depth                 float64     // how much darker its floor is than the surface
	stain                 color.NRGBA // an inlay is its colour thinned with stain
	thinning              float64     // how far
	glow, glowRim         color.NRGBA
	flat                  bool // outlines in place of shading
}

var looks = [themes]look{
	Wood: {
		table: hex(0x16302f), caption: hex(0xfff6e4), faint: hex(0xa9c4be),
		board: hex(0xedcb98), side: hex(0x8a5528), bevel: hex(0xfff0d4), grain: hex(0xe0b87f),
		depth: 0.16, name: hex(0x3c2006),
		stain: hex(0xfbecd5), thinning: 0.66,
		glow: hex(0xeafffb), glowRim: hex(0x00c2c2),
	},
	Dark: {
		table: hex(0x111218), caption: hex(0xf2f3f8), faint: hex(0x9ba1b6),
		board: hex(0x363b4d), side: hex(0x1f222e), bevel: hex(0x596080), grain: hex(0x363b4d),
		depth: 0.45, name: hex(0xb9c0d6),
		stain: hex(0x262a38), thinning: 0.62,
		glow: hex(0xeafffb), glowRim: hex(0x19e0e0),
	},
	HighContrast: {
		table: black, caption: white, faint: white,
		board: black, side: white, bevel: white, grain: black,
		name:  white,
		stain: black, thinning: 0.45,
		glow: white, glowRim: hex(0x00ffff), flat: true,
	},
}

var (
	black = hex(0x000000)
	white = hex(0xffffff)
	coal  = hex(0x1b1208) // type on light marbles
)

// pigments are the marbles' colours. They differ in lightness as well as hue,
// and colours that are alike without red-green vision differ the most.
var pigments = [...]color.NRGBA{
	engine.Red:    hex(0xdc1f2e),
	engine.Yellow: hex(0xffdf2b),
	engine.Green:  hex(0x25bb6b),
	engine.Blue:   hex(0x1a6fe8),
	engine.Orange: hex(0xf77f0c),
	engine.Purple: hex(0x7822b4),
}

// pale reports whether a colour takes dark type rather than white.
func pale(c color.NRGBA) bool { return 299*int(c.R)+587*int(c.G)+114*int(c.B) > 120_000 }

// inkOn returns the colour of type that stands on c.
func inkOn(c color.NRGBA) color.NRGBA {
	if pale(c) {
		return coal
	}
	return white
}

// inlay returns the colour of the board in c's target.
func (l *look) inlay(c engine.Colour) color.NRGBA {
	if c == engine.Orange && pale(l.board) {
		return mix(pigments[c], l.stain, 0.5) // any thinner would pass for wood
	}
	return mix(pigments[c], l.stain, l.thinning)
}

// floor returns the colour of a hole sunk into a surface.
func (l *look) floor(surface color.NRGBA) color.NRGBA {
	if l.flat {
		return black
	}
	return deepened(surface, l.depth)
}

// deepened darkens a colour as shadow does, making it richer and not greyer.
func deepened(c color.NRGBA, t float64) color.NRGBA {
	ch := func(v uint8) uint8 { return uint8(int(v) * int(v) / 380) }
	return mix(c, color.NRGBA{ch(c.R), ch(c.G), ch(c.B), c.A}, t)
}

func hex(v uint32) color.NRGBA { return color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255} }

// mix returns the colour that lies t of the way from a to b.
func mix(a, b color.NRGBA, t float64) color.NRGBA {
	ch := func(a, b uint8) uint8 { return uint8(round(float64(a) + (float64(b)-float64(a))*t)) }
	return color.NRGBA{ch(a.R, b.R), ch(a.G, b.G), ch(a.B, b.B), ch(a.A, b.A)}
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(round(255 * opacity))
	return c
}

// onTable returns a colour as it must be to stand out in a line on a dark ground.
func onTable(c engine.Colour) color.NRGBA {
	if pale(pigments[c]) {
		return pigments[c]
	}
	return mix(pigments[c], white, 0.25)
}
