package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/flate"
)

// deflateLevel is the quickest: level 5 saves a sixth of the bytes, and takes much longer.
const deflateLevel = flate.BestSpeed

// packer is the working memory for one PNG, which is worth keeping for the next.
type packer struct {
	out     bytes.Buffer
	deflate *flate.Writer
}

var sparePackers = sync.Pool{New: func() any {
	p := new(packer)
	p.deflate, _ = flate.NewWriter(&p.out, deflateLevel) // fails only for a bad level
	return p
}}

// encodePNG wraps a frame's pixels, which are already laid out as PNG wants them.
// image/png would copy each row, and compress with a slower deflate.
func encodePNG(f *frame) []byte {
	p, _ := sparePackers.Get().(*packer)
	defer sparePackers.Put(p)
	p.out.Reset()
	p.out.WriteString("\x78\x01") // zlib's header
	p.deflate.Reset(&p.out)
	_, _ = p.deflate.Write(f.pix) // a bytes.Buffer cannot fail
	_ = p.deflate.Close()
	data := binary.BigEndian.AppendUint32(p.out.Bytes(), adler(f.pix))

	const depth, indexed = 8, 3
	header := binary.BigEndian.AppendUint32(nil, uint32(f.size.X))
	header = append(binary.BigEndian.AppendUint32(header, uint32(f.size.Y)), depth, indexed, 0, 0, 0)
	out := append(make([]byte, 0, len(data)+1024), "\x89PNG\r\n\x1a\n"...)
	out = chunk(out, "IHDR", header)
	out = chunk(out, "PLTE", f.theme.palette().bytes())
	out = chunk(out, "IDAT", data)
	return chunk(out, "IEND", nil)
}

func chunk(out []byte, kind string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}

// adler is zlib's checksum, summed in four 16-bit lanes at once. hash/adler32
// takes a byte at a time, and would be a seventh of a picture's whole cost.
func adler(data []byte) uint32 {
	const (
		modulus = 65521
		lanes   = 0x00ff00ff00ff00ff
		block   = 64 // the most bytes whose sums cannot overflow a lane
		// Multiplying by these leaves a weighted sum of the lanes in the top one.
		each, evens, odds = 0x0001000100010001, 0x0008000600040002, 0x0007000500030001
	)
	a, b := uint64(1), uint64(0) // wide enough for 300 MB
	for ; len(data) >= block; data = data[block:] {
		var even, odd, earlier uint64
		words := (*[block]byte)(data)
		for i := 0; i < block; i += 16 {
			v, w := binary.LittleEndian.Uint64(words[i:]), binary.LittleEndian.Uint64(words[i+8:])
			earlier += 2*(even+odd) + v&lanes + v>>8&lanes
			even += v&lanes + w&lanes
			odd += v>>8&lanes + w>>8&lanes
		}
		b += block*a + 8*(earlier*each>>48) + even*evens>>48 + odd*odds>>48
		a += (even + odd) * each >> 48
	}
	for _, v := range data {
		a += uint64(v)
		b += a
	}
	return uint32(b%modulus<<16 | a%modulus)
}
