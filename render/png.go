package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
)

func encodePNG(f *frame) []byte {
	im := &image.Paletted{Pix: f.pix[1:], Stride: f.stride, Rect: image.Rectangle{Max: f.size}}
	for _, c := range f.theme.palette().colours {
		im.Palette = append(im.Palette, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
	}
	var b bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, im)
	return b.Bytes()
}

func commonPrefix(a, b []byte) (n int) {
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
