package batch

import (
	"cmp"
	"image"
	"slices"
	"unsafe"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
)

// mirror keeps a sheet equal to a list in CPU memory. It is told which elements have changed.
type mirror[T any] struct {
	sheet   sheet
	changed []extent // since the last send
	held    int      // the end of the elements that were ever sent
}

func newMirror[T any](slot shaders.Slot) mirror[T] { return mirror[T]{sheet: sheet{slot: slot}} }

func (m *mirror[T]) mark(start, end int) {
	if last := len(m.changed) - 1; last >= 0 && m.changed[last].end == start {
		m.changed[last].end = end
	} else if start < end {
		m.changed = append(m.changed, extent{start, end})
	}
}

// send queues the writes that bring the sheet up to date, and returns their size in bytes.
func (m *mirror[T]) send(g *gpu, list []T) (sent int) {
	texelBytes := formatOf(m.sheet.slot).Bytes()
	texels := int(unsafe.Sizeof(list[0])) / texelBytes // of an element
	if rows := max(ceilDiv(len(list)*texels, g.layout.Width), 1); rows > m.sheet.rows {
		old := m.sheet.replace(g, roomyRows(g.layout, rows))
		old.release(g)
		m.held = min(m.held, len(list))
		m.mark(0, m.held)
	}
	for _, stretch := range joinStretches(m.changed, g.limits.Writes) {
		data := bytesOf(within(list, stretch))
		eachRect(extent{stretch.start * texels, stretch.end * texels}, g.layout, func(layer int, r image.Rectangle, first int) {
			g.write(Write{m.sheet.texture, layer, r, data[first*texelBytes:][:area(r)*texelBytes]})
		})
		m.held = max(m.held, stretch.end)
		sent += len(data)
	}
	m.changed = m.changed[:0]
	return sent
}

const (
	// Changes that make up one part in denseShare of the span round them go in denseWrites
	// stretches, since the bytes between them cost less than separate writes would.
	denseShare  = 16
	denseWrites = 2
)

// joinStretches sorts the stretches, and joins them across the narrowest gaps until there
// are no more than most.
func joinStretches(stretches []extent, most int) []extent {
	if len(stretches) < 2 {
		return stretches
	}
	byStart := func(a, b extent) int { return cmp.Compare(a.start, b.start) }
	if !slices.IsSortedFunc(stretches, byStart) {
		slices.SortFunc(stretches, byStart)
	}
	stretches = bridge(stretches, 0)
	changed, span := 0, stretches[len(stretches)-1].end-stretches[0].start
	for _, s := range stretches {
		changed += s.length()
	}
	if changed*denseShare >= span {
		most = denseWrites
	}
	for gap := 4; len(stretches) > most; gap *= 2 {
		stretches = bridge(stretches, gap)
	}
	return stretches
}

// bridge joins sorted stretches that are at most gap apart.
func bridge(stretches []extent, gap int) []extent {
	joined := stretches[:1]
	for _, s := range stretches[1:] {
		if last := &joined[len(joined)-1]; s.start-last.end <= gap {
			last.end = max(last.end, s.end)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// table is a list that is built anew for each frame. It finds the changes for itself.
type table[T comparable] struct {
	list, sent []T
	mirror     mirror[T]
}

func newTable[T comparable](slot shaders.Slot) table[T] { return table[T]{mirror: newMirror[T](slot)} }

// tableStep is how many elements are compared, and sent, as one.
const tableStep = 32

func (t *table[T]) send(g *gpu) int {
	known := len(t.sent)
	t.sent = grown(t.sent, len(t.list))
	if len(t.list) <= known && equal(t.sent[:len(t.list)], t.list) {
		return t.mirror.send(g, t.sent)
	}
	for start := 0; start < len(t.list); start += tableStep {
		step := extent{start, min(start+tableStep, len(t.list))}
		if step.end > known || !equal(within(t.sent, step), within(t.list, step)) {
			copy(within(t.sent, step), within(t.list, step))
			t.mirror.mark(step.start, step.end)
		}
	}
	return t.mirror.send(g, t.sent)
}
