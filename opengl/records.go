//go:build cgo

package opengl

import (
	"bytes"
	"math/bits"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

// Quads and details are sent as they lie in memory, and shaders/quad.vert reads
// them by position.
const (
	texelBytes   = 16
	quadTexels   = int(unsafe.Sizeof(render.Quad{})) / texelBytes
	detailTexels = int(unsafe.Sizeof(render.Detail{})) / texelBytes
)

// records keeps a frame's quads and details on the GPU under their indices.
type records struct {
	held           []uint32 // the version that was sent of each
	quads, details column
}

// column holds one kind of record. A buffer texture may be as short as 65,536
// texels, so the records are split into pages. A GPU seldom needs a second.
type column struct {
	unit     unit
	size     int // of a record, in bytes
	pageSize int // in records
	pages    []page
	marked   bitset // to be sent
}

type page struct {
	buffer  buffer
	texture uint32
}

func (d *device) pageSize() int { return min(d.bufferTexels, 1<<27) / detailTexels }

func newRecords(d *device) records {
	return records{
		quads:   column{unit: quadsUnit, size: quadTexels * texelBytes, pageSize: d.pageSize()},
		details: column{unit: detailsUnit, size: detailTexels * texelBytes, pageSize: d.pageSize()},
	}
}

// send brings all the records up to date, and returns the number of bytes sent. A quad that
// changed lies in the damage, so there is no need to ask which of them are to be drawn.
func (r *records) send(d *device, f *render.Frame) int {
	known, words := len(r.held), ceilDiv(len(f.Quads), 64)
	r.held, r.quads.marked, r.details.marked = grown(r.held, len(f.Quads)), grown(r.quads.marked, words), grown(r.details.marked, words)
	for i := known; i < len(f.Quads); i++ {
		r.held[i] = ^f.Versions[i]
	}
	for word := range words {
		first := 64 * word
		versions := f.Versions[first:min(first+64, len(f.Quads))]
		held := r.held[first:][:len(versions)]
		if bytes.Equal(bytesOf(held), bytesOf(versions)) {
			continue
		}
		r.quads.marked[word] = differences(held, versions)
		copy(held, versions)
		for rest := r.quads.marked[word]; rest != 0 && first < len(f.Details); rest &= rest - 1 {
			if i := first + bits.TrailingZeros64(rest); i < len(f.Details) && f.Quads[i].Features&render.Detailed != 0 {
				r.details.marked[word] |= rest & -rest
			}
		}
	}
	return r.quads.send(d, bytesOf(f.Quads)) + r.details.send(d, bytesOf(f.Details))
}

// differences returns a bit for each place at which two lists of up to 64 differ.
func differences(a, b []uint32) (set uint64) {
	// Where all the quads changed in one frame, and all did again, nothing need be looked at singly.
	if uniform := func(s []uint32) bool { return bytes.Equal(bytesOf(s[1:]), bytesOf(s[:len(s)-1])) }; a[0] != b[0] && uniform(b) && uniform(a) {
		return ^uint64(0) >> (64 - len(b))
	}
	for i, x := range a[:len(b)] {
		set = set>>1 | -uint64(x^b[i])&(1<<63)
	}
	return set >> (64 - len(b))
}

func (r *records) bind(page int) {
	r.quads.bind(page)
	r.details.bind(page)
}

func (r *records) release() {
	r.quads.release()
	r.details.release()
}

const (
	// exactWrites is the most separate ranges that are sent one by one. Past it, a
	// write costs more than a few unchanged records, so gaps up to bridgedBytes go too.
	exactWrites  = 256
	bridgedBytes = 512
)

func (c *column) send(d *device, all []byte) (sent int) {
	ranges, end := c.marked.ranges()
	bridge := 0
	if ranges > exactWrites {
		bridge = bridgedBytes / c.size
	}
	from, to := 0, 0
	flush := func() {
		c.write(d, from, end, all[from*c.size:to*c.size])
		sent += (to - from) * c.size
	}
	for i, word := range c.marked {
		for word != 0 {
			first := 64*i + bits.TrailingZeros64(word)
			if to == 0 || first-to > bridge {
				flush()
				from = first
			}
			// Adding the lowest bit carries through the stretch that it starts.
			carried := word + word&-word
			to, word = 64*i+bits.TrailingZeros64(carried), word&carried
		}
	}
	flush()
	clear(c.marked)
	return sent
}

// write sends the records from the given one on. Pages grow to hold those up to end.
func (c *column) write(d *device, from, end int, data []byte) {
	for len(data) > 0 && d.fault == nil {
		i, at := from/c.pageSize, from%c.pageSize
		c.pages = grown(c.pages, i+1)
		p, name := &c.pages[i], c.pages[i].buffer.name
		if !p.buffer.reserve(d, min(end-i*c.pageSize, c.pageSize)*c.size, c.pageSize*c.size) {
			return
		}
		if p.buffer.name != name {
			destroy(gl.DeleteTextures, p.texture)
			p.texture = create(gl.GenTextures)
			c.unit.bind(p.texture)
			gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32I, p.buffer.name)
		}
		n := min(c.pageSize-at, len(data)/c.size)
		p.buffer.write(at*c.size, data[:n*c.size])
		from, data = from+n, data[n*c.size:]
	}
}

func (c *column) bind(page int) {
	if page < len(c.pages) {
		c.unit.bind(c.pages[page].texture)
	}
}

func (c *column) bytes() (n int) {
	for _, p := range c.pages {
		n += p.buffer.size
	}
	return n
}

func (c *column) release() {
	for _, p := range c.pages {
		destroy(gl.DeleteTextures, p.texture)
		p.buffer.release()
	}
}

type bitset []uint64

// ranges returns the number of stretches of set bits, and the end of the last.
func (b bitset) ranges() (n, end int) {
	var carry uint64
	for i, word := range b {
		if word != 0 {
			n, end = n+bits.OnesCount64(word&^(word<<1|carry)), 64*i+bits.Len64(word)
		}
		carry = word >> 63
	}
	return n, end
}
