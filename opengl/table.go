//go:build cgo

package opengl

import (
	"bytes"

	"github.com/multiplane2d/multiplane/render"
)

// pair is one texel of a table.
type pair [2]int32

func pairOf(b render.Box) pair {
	return pair{int32(b.X0) | int32(b.Y0)<<16, int32(b.X1) | int32(b.Y1)<<16}
}

func (p pair) box() render.Box {
	return render.Box{X0: uint16(p[0]), Y0: uint16(p[0] >> 16), X1: uint16(p[1]), Y1: uint16(p[1] >> 16)}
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
	if len(t.list) <= len(t.held) && bytes.Equal(bytesOf(t.held[:len(t.list)]), bytesOf(t.list)) {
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
		if from < to {
			t.held = grown(t.held, to)
			copy(t.held[from:], t.list[from:to])
			sent, from = sent+t.sheet.write(d, from, bytesOf(t.list[from:to])), to
		}
	}
	return sent
}

func (t *table) reserve(d *device) bool {
	rows := max(ceilDiv(len(t.list), d.sheetSide()), 1)
	return rows <= t.sheet.rows || t.sheet.grow(d, max(rows, min(rows+rows/2, d.layers*d.sheetSide())))
}
