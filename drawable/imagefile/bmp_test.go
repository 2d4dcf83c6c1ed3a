package imagefile_test

import (
	"encoding/binary"
	"image/color"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/drawable/imagefile"
)

// bmpFile describes a BMP of 4 by 2 pixels.
type bmpFile struct {
	headerLength, depth, compression int
	topDown                          bool
	masks                            []uint32
	palette, pixels                  string
}

func (f bmpFile) bytes() []byte {
	pack := func(fields ...any) (out []byte) {
		for _, field := range fields {
			out = must(binary.Append(out, binary.LittleEndian, field))
		}
		return out
	}
	height := int32(2)
	if f.topDown {
		height = -2
	}
	header := pack(uint32(12), []uint16{4, 2, 1, uint16(f.depth)})
	if f.headerLength != 12 {
		header = pack(uint32(f.headerLength), int32(4), height, uint16(1), uint16(f.depth), uint32(f.compression), [5]uint32{}, f.masks)
		if f.headerLength != 40 {
			header = append(header, make([]byte, f.headerLength)...)[:f.headerLength]
		}
	}
	return pack([]byte("BM"), [2]uint32{}, uint32(14+len(header)+len(f.palette)), header, []byte(f.palette+f.pixels))
}

const (
	redBlue3 = "\x00\x00\xff\xff\x00\x00"
	redBlue4 = "\x00\x00\xff\x00\xff\x00\x00\x00"
)

// bmpKinds has files by the picture that they hold: r is red, b is blue and a dot is clear.
func bmpKinds() map[string]map[string]bmpFile {
	pixels := func(order, r, b string) string { return strings.NewReplacer("r", r, "b", b).Replace(order) }
	const up, down = "bbbbrbrr", "rbrrbbbb"
	return map[string]map[string]bmpFile{
		down: {
			"OS/2 1":           {headerLength: 12, depth: 1, palette: redBlue3, pixels: "\xf0...\x40"},
			"OS/2 1, short":    {headerLength: 12, depth: 8, palette: redBlue3, pixels: pixels(up, "\x00", "\x01")},
			"OS/2 2":           {headerLength: 64, depth: 4, palette: redBlue4, pixels: "\x11\x11..\x01\x00"},
			"OS/2 2, shortest": {headerLength: 16, depth: 2, palette: redBlue4, pixels: "\x55...\x10"},
			"OS/2 runs of 24": {headerLength: 64, depth: 24, compression: 4,
				pixels: pixels("\x04b\x00\x00\x00\x03rbr.\x01r", "\x00\x00\xff", "\xff\x00\x00")},
			"runs of 8":        {headerLength: 40, depth: 8, compression: 1, palette: redBlue4, pixels: "\x09\x01\x00\x00\x00\x03\x00\x01\x00.\x01\x00"},
			"runs with a jump": {headerLength: 124, depth: 8, compression: 1, palette: redBlue4, pixels: "\x04\x01\x00\x00\x00\x02\x01\x00\x01\x01\x00\x01"},
			"runs of 4":        {headerLength: 40, depth: 4, compression: 2, palette: redBlue4, pixels: "\x00\x04\x11\x11\x00\x00\x03\x01\x01\x00"},
			"555":              {headerLength: 40, depth: 16, pixels: pixels(up, "\x00\xfc", "\x1f\x00")},
			"565":              {headerLength: 40, depth: 16, compression: 3, masks: []uint32{0xf800, 0x7e0, 0x1f}, pixels: pixels(up, "\x00\xf8", "\x1f\x00")},
			"24 with a gap":    {headerLength: 40, depth: 24, topDown: true, palette: "a gap", pixels: pixels(down, "\x00\x00\xff", "\xff\x00\x00")},
			"32, padded":       {headerLength: 40, depth: 32, pixels: pixels(up, "\x00\x00\xff\x07", "\xff\x00\x00\x00")},
			"32, unused alpha": {headerLength: 108, depth: 32, pixels: pixels(up, "\x00\x00\xff\x00", "\xff\x00\x00\x00")},
			"10 bits each": {headerLength: 52, depth: 32, compression: 3, masks: []uint32{0x3ff, 0xffc00, 0x3ff00000},
				pixels: pixels(up, "\xff\x03\x00\x00", "\x00\x00\xf0\x3f")},
		},
		"r.rr....": {
			"32 with alpha": {headerLength: 108, depth: 32, pixels: pixels(up, "\x00\x00\xff\xff", "\xff\x00\x00\x00")},
			"4444":          {headerLength: 56, depth: 16, compression: 3, masks: []uint32{0xf00, 0xf0, 0xf, 0xf000}, pixels: pixels(up, "\x00\xff", "\x0f\x00")},
			"alpha masks": {headerLength: 40, depth: 32, compression: 6, masks: []uint32{0xff000000, 0xff0000, 0xff00, 0xff},
				pixels: pixels(up, "\xff\x00\x00\xff", "\x00\xff\x00\x00")},
		},
	}
}

func TestBMPKinds(t *testing.T) {
	colors := map[rune]color.NRGBA{'r': {R: 255, A: 255}, 'b': {B: 255, A: 255}}
	for picture, files := range bmpKinds() {
		for name, f := range files {
			t.Run(name, func(t *testing.T) {
				data := f.bytes()
				got := must(load(data))
				for i, letter := range picture {
					wantColor(t, got, i%4, i/4, colors[letter], 0)
				}
				for length := range data {
					if _, err := load(data[:length]); err == nil {
						t.Errorf("its first %d bytes load", length)
					}
				}
			})
		}
	}
}

func TestAJPEGInsideABMPIsRefused(t *testing.T) {
	_, err := load(bmpFile{headerLength: 40, compression: 4}.bytes())
	if err == nil || !strings.Contains(err.Error(), "compression 4") {
		t.Errorf("got %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	for _, files := range bmpKinds() {
		for _, file := range files {
			f.Add(file.bytes())
		}
	}
	for _, file := range withOrientation(6) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		header, err := imagefile.ReadHeader(fstest.MapFS{"picture": {Data: data}}, "picture")
		if err != nil || header.Size().X*header.Size().Y > 1<<16 {
			return
		}
		if img, err := header.Decode(); err == nil && img.Bounds().Size() != header.Size() {
			t.Errorf("the header says %v, and the image is %v", header.Size(), img.Bounds())
		}
	})
}
