package batch

import (
	"cmp"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// script is all that a round draws. It is written with no call to the driver, so that everything
// can be uploaded before the first draw call.
type script struct {
	stages    []stage // the screen's first, so that its entries keep their places in the order
	commands  []command
	backdrops []render.Box // the parts of the destination that commands read
	transfers []transfer

	order  table[pair]
	scopes scopes
	rects  table[rect]

	strips []strip // being sorted into transfers
}

// stage is the work on one surface: on the screen, or on targets that lie side by side.
type stage struct {
	screen bool
	jobs   extent
	bounds image.Rectangle // round all that is drawn

	// The stage begins by clearing its bounds or by filling some of the rects.
	clears     bool
	background render.Pixel
	fill       extent
	// masked is set if draws reach between the filled rectangles, and must be kept inside them.
	masked bool
	// cores is the entries of the order whose cores are drawn first, to hide what lies behind them.
	cores extent

	loads, stores extent // of the transfers
	commands      extent
}

// command is one draw call, or the calls of a user's command.
type command struct {
	state
	program   shaders.Program
	entries   extent // of the order
	backdrops extent
}

// transfer is one draw call that copies rects to or from a layer of the atlas.
type transfer struct {
	layer int
	rects extent
}

// rect is a box to fill with a colour, or to copy to from a place in a layer.
type rect struct {
	box          pair
	value, layer int32
}

func newScript() script {
	return script{
		order:  newTable[pair](shaders.Order),
		scopes: scopes{table: newTable[pair](shaders.Scopes)},
		rects:  newTable[rect](shaders.Rects),
	}
}

func (s *script) reset() {
	s.stages, s.commands = s.stages[:0], s.commands[:0]
	s.backdrops, s.transfers = s.backdrops[:0], s.transfers[:0]
	s.order.list, s.rects.list = s.order.list[:0], s.rects.list[:0]
	s.scopes.truncate(0)
}

// addFill appends rectangles, moved by shift, to a stage's fill. Nothing else may be added to the
// rects in between.
func (s *script) addFill(st *stage, rects []image.Rectangle, shift image.Point, color render.Pixel) {
	if st.fill.length() == 0 {
		st.fill.start = len(s.rects.list)
	}
	for _, r := range rects {
		s.rects.list = append(s.rects.list, rect{box: pairOf(render.BoxOf(r.Add(shift))), value: int32(color)})
	}
	st.fill.end = len(s.rects.list)
}

// addCommands makes a command of each run, and returns them. Each triangle gets an entry.
func (s *script) addCommands(f *render.Frame, l *drawList, runs []run, held *meshes) extent {
	first := len(s.commands)
	for _, r := range runs {
		c := command{state: r.state, entries: extent{start: len(s.order.list)}}
		if r.needs&shaders.Mesh != 0 {
			s.spreadMeshes(f, within(l.entries, r.draws), held)
		} else {
			s.order.list = append(s.order.list, within(l.entries, r.draws)...)
		}
		c.entries.end = len(s.order.list)
		if r.blending == Computed {
			r.needs |= shaders.Backdrop
			c.backdrops = s.addBackdrops(within(l.boxes, r.draws))
		}
		if r.blending != Over && r.blending != Replaced {
			r.needs |= shaders.Color // The rarer states are rehearsed with that.
		}
		if r.needs&shaders.Edges != 0 && (r.blending == Kept || r.blending == Replaced) {
			r.needs |= shaders.Effects // The cheaper programs paint what is outside the edges clear.
		}
		c.program = r.needs.Program()
		if r.drawer != 0 {
			c.program = r.needs.CustomProgram()
		}
		s.commands = append(s.commands, c)
	}
	return extent{first, len(s.commands)}
}

func (s *script) spreadMeshes(f *render.Frame, entries []pair, held *meshes) {
	for _, e := range entries {
		if !isWholeMesh(f, e) {
			s.order.list = append(s.order.list, e)
			continue
		}
		scope := s.scopes.addMesh(f, e, held)
		for n := range f.Geometries[f.Details[e.x].Geometry].Triangles() {
			s.order.list = append(s.order.list, triangleEntry(n, scope))
		}
	}
}

// copyCost is what one more copy costs, in pixels copied.
const copyCost = 128 * 128

// addBackdrops lists the parts of the destination under some boxes: one box round them all,
// unless they are few and far apart.
func (s *script) addBackdrops(boxes []render.Box) extent {
	var all image.Rectangle
	var apart int64
	for _, box := range boxes {
		all = all.Union(box.Rect())
		apart += int64(area(box.Rect()) + copyCost)
	}
	first := len(s.backdrops)
	if int64(area(all)+copyCost) <= apart {
		s.backdrops = append(s.backdrops, render.BoxOf(all))
	} else {
		s.backdrops = append(s.backdrops, boxes...)
	}
	return extent{first, len(s.backdrops)}
}

// addStrips notes part of a target for the next addStores or addLoads. The target's first texel
// lies at origin on the surface that it is drawn on.
func (s *script) addStrips(l shaders.Layout, at placement, part image.Rectangle, origin image.Point) {
	at.eachStrip(l, part, func(st strip) {
		st.from = st.from.Add(origin)
		s.strips = append(s.strips, st)
	})
}

// addStores returns the transfers that copy the noted strips into the atlas, one for each layer.
func (s *script) addStores() extent {
	first := len(s.transfers)
	byLayer := func(a, b strip) int { return cmp.Compare(a.layer, b.layer) }
	if !slices.IsSortedFunc(s.strips, byLayer) {
		slices.SortFunc(s.strips, byLayer)
	}
	for i, st := range s.strips {
		if i == 0 || st.layer != s.strips[i-1].layer {
			s.transfers = append(s.transfers, transfer{st.layer, extent{start: len(s.rects.list)}})
		}
		s.addCopy(st.rect, st.from, 0)
	}
	s.strips = s.strips[:0]
	return extent{first, len(s.transfers)}
}

// addLoads returns the transfer, if one is needed, that copies the noted strips out of the atlas.
func (s *script) addLoads() extent {
	first := len(s.transfers)
	if len(s.strips) > 0 {
		s.transfers = append(s.transfers, transfer{rects: extent{start: len(s.rects.list)}})
	}
	for _, st := range s.strips {
		s.addCopy(image.Rectangle{Min: st.from, Max: st.from.Add(st.rect.Size())}, st.rect.Min, st.layer)
	}
	s.strips = s.strips[:0]
	return extent{first, len(s.transfers)}
}

// addCopy extends the last transfer.
func (s *script) addCopy(to image.Rectangle, from image.Point, layer int) {
	s.rects.list = append(s.rects.list, rect{pairOf(render.BoxOf(to)), halves(uint16(from.X), uint16(from.Y)), int32(layer)})
	s.transfers[len(s.transfers)-1].rects.end = len(s.rects.list)
}

// send returns the bytes sent of the order and of the other tables.
func (s *script) send(g *gpu) (order, tables int) {
	return s.order.send(g), s.scopes.table.send(g) + s.rects.send(g)
}
