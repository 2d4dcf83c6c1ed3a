//go:build cgo

package opengl

import (
	"bytes"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

// pair is one texel of a table.
type pair [2]int32

func pairOf(b render.Box) pair {
	return pair{int32(b.X0) | int32(b.Y0)<<16, int32(b.X1) | int32(b.Y1)<<16}
}

// table is a list that shaders look things up in. It remembers what the GPU holds,
// and sends only the differences.
type table struct {
	list, held []pair
	sheet      sheet
}

func newTable(u unit) table { return table{sheet: sheet{unit: u, format: pairFormat}} }

// tableStep is how many pairs are compared, and sent, as one.
const tableStep = 32

// send returns the number of bytes sent.
func (t *table) send(d *device) (sent int) {
	if d.fault != nil || !t.reserve(d) {
		return 0
	}
	differs := func(from, to int) bool {
		return to > len(t.held) || !bytes.Equal(bytesOf(t.held[from:to]), bytesOf(t.list[from:to]))
	}
	for from := 0; from < len(t.list); from += tableStep {
		to := from
		for to < len(t.list) && differs(to, min(to+tableStep, len(t.list))) {
			to = min(to+tableStep, len(t.list))
		}
		t.write(d, from, to)
		sent, from = sent+(to-from)*pairFormat.bytes, to
	}
	return sent
}

func (t *table) reserve(d *device) bool {
	rows := max(ceilDiv(len(t.list), d.sheetSide()), 1)
	return rows <= t.sheet.rows || t.sheet.grow(d, max(rows, min(rows+rows/2, d.layers*d.sheetSide())))
}

func (t *table) write(d *device, from, to int) {
	t.held = grown(t.held, to)
	for side := d.sheetSide(); from < to; {
		x, row := from%side, from/side
		n := copy(t.held[from:], t.list[from:min(to, from+side-x)])
		t.sheet.bind()
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, int32(x), int32(row%side), int32(row/side), int32(n), 1, 1,
			pairFormat.layout, pairFormat.scalar, gl.Ptr(&t.list[from][0]))
		from += n
	}
}
