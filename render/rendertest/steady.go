package rendertest

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// feature is one thing that a game may keep on the screen, and in motion.
type feature struct {
	name  string
	props drawable.Props
	// add, if there is one, makes the drawable in place of a sprite. It may return
	// something more to do in each frame.
	add func(st *stage, p drawable.Props) (drawable.ID, func(tick int))
}

func asShape(shape drawable.Shape) func(*stage, drawable.Props) (drawable.ID, func(int)) {
	return func(st *stage, p drawable.Props) (drawable.ID, func(int)) { return st.shape(top, p, shape), nil }
}

func asGroup(g drawable.Group, masked bool) func(*stage, drawable.Props) (drawable.ID, func(int)) {
	return func(st *stage, p drawable.Props) (drawable.ID, func(int)) {
		if masked {
			g.Mask = p.Image
		}
		id := st.group(top, p, g)
		child := st.sprite(id, drawable.Props{Image: p.Image})
		return id, func(tick int) { st.move(child, float64(tick), 0) }
	}
}

func features() []feature {
	shaded := gridMesh(2, 2, 8)
	shaded.Vertices[4].Color = drawable.RGB(255, 0, 0)
	return []feature{
		{name: "Sprite"},
		{name: "Turned", props: scaledBy(drawable.Props{Rotation: 30}, 1.5)},
		{name: "Linear", props: scaledBy(drawable.Props{Filter: drawable.Linear}, 1.5)},
		{name: "Shrunk", props: scaledBy(drawable.Props{Filter: drawable.Linear}, 0.3)},
		{name: "Crisp", props: scaledBy(drawable.Props{Filter: drawable.Crisp}, 2.7)},
		{name: "Antialias", props: drawable.Props{Rotation: 30, Antialias: true}},
		{name: "Faded", props: drawable.Props{Opacity: drawable.Times(0.5)}},
		{name: "Effects", props: drawable.Props{Tint: drawable.Tint{R: 255, Amount: 50}, Flash: color.NRGBA{G: 255, A: 99}}},
		{name: "Add", props: drawable.Props{Blend: render.Add}},
		{name: "SoftLight", props: drawable.Props{Blend: render.SoftLight}},
		{name: "Rect", add: asShape(drawable.Rect{Width: 16, Height: 16})},
		{name: "Line", add: asShape(drawable.Line{X1: 20, Y1: 9})},
		{name: "Path", add: asShape(drawable.Path{Contours: drawable.Circle(8, 8, 8), Fill: drawable.RGB(255, 0, 0)})},
		{name: "ChangingPath", add: steadyPath},
		{name: "NineSlice", add: asShape(drawable.NineSlice{Width: 30, Height: 20, Left: 4, Top: 4, Right: 4, Bottom: 4})},
		{name: "Repeat", add: asShape(drawable.Repeat{Width: 30, Height: 20, OffsetX: 5})},
		{name: "Mesh", add: asShape(shaded)},
		{name: "StreamingMesh", add: steadyStream},
		{name: "Shader", add: steadyShader},
		{name: "Tiles", add: steadyTiles},
		{name: "Particles", add: steadyParticles},
		{name: "Clip", add: asGroup(drawable.Group{Clip: drawable.ClipTo(2, 2, 12, 12)}, false)},
		{name: "TurnedClip", props: drawable.Props{Rotation: 30}, add: asGroup(drawable.Group{Clip: drawable.ClipTo(2, 2, 12, 12)}, false)},
		{name: "Parallax", add: asGroup(drawable.Group{ParallaxX: drawable.Times(0.5)}, false)},
		{name: "ComposedGroup", props: drawable.Props{Opacity: drawable.Times(0.5)}, add: asGroup(drawable.Group{}, false)},
		{name: "Mask", add: asGroup(drawable.Group{}, true)},
		{name: "ClipPath", add: steadyClipPath},
		{name: "Target", add: steadyTarget},
		{name: "ShrunkTarget", props: scaledBy(drawable.Props{Filter: drawable.Linear}, 0.3), add: steadyTarget},
		{name: "ImageEdits", add: steadyEdits},
		{name: "Views", add: steadyViews},
	}
}

func steadyStream(st *stage, p drawable.Props) (drawable.ID, func(int)) {
	id, mesh := st.sprite(top, p), gridMesh(2, 2, 8)
	mesh.Streaming = true
	all := mesh.Indices
	return id, func(tick int) {
		mesh.Indices = all[:len(all)-3*(tick%2)]
		st.must(st.sys.SetShape(id, mesh))
	}
}

func steadyPath(st *stage, p drawable.Props) (drawable.ID, func(int)) {
	id := st.sprite(top, p)
	var arc drawable.Contours
	return id, func(tick int) {
		arc.Reset()
		arc.Arc(8, 8, 8, 0, float64(40*tick+40))
		st.must(st.sys.SetShape(id, drawable.Path{Contours: arc, Stroke: drawable.RGB(uint8(tick), 0, 0), Dash: []float64{3, 1}}))
	}
}

func steadyClipPath(st *stage, p drawable.Props) (drawable.ID, func(int)) {
	id, more := asGroup(drawable.Group{}, false)(st, p)
	st.must(st.sys.SetShape(id, drawable.Path{Contours: drawable.Circle(8, 8, 6), Fill: drawable.Color{}}))
	return id, more
}

func steadyShader(st *stage, p drawable.Props) (drawable.ID, func(int)) {
	m := st.filler(1, 0, 0)
	return st.shaded(st.sprite(top, p), m), func(tick int) { st.must(st.sys.SetParam(m, "color", 1, float64(tick%2), 0)) }
}

func steadyTiles(st *stage, p drawable.Props) (drawable.ID, func(int)) {
	id := st.shape(top, p, drawable.Tiles{Columns: 2, CellWidth: 16, CellHeight: 16, Cells: []drawable.Tile{{Image: p.Image}, {}}})
	return id, func(tick int) {
		st.must(st.sys.SetTile(id, 1, 0, drawable.Tile{Image: p.Image, Flip: drawable.Flip(tick % 4)}))
	}
}

func steadyParticles(st *stage, p drawable.Props) (drawable.ID, func(int)) {
	id, list := st.sprite(top, p), make([]drawable.Particle, 4)
	return id, func(tick int) {
		list[tick%4].X = float64(tick)
		st.must(st.sys.SetShape(id, drawable.Particles{List: list}))
	}
}

func steadyTarget(st *stage, p drawable.Props) (drawable.ID, func(int)) {
	target, layer := st.target(24, 16, blue)
	child := st.sprite(layer, drawable.Props{Image: p.Image})
	p.Image = target
	return st.sprite(top, p), func(tick int) { st.move(child, float64(tick), 0) }
}

func steadyEdits(st *stage, p drawable.Props) (drawable.ID, func(int)) {
	p.Image = st.image(numbered(16, 16))
	patch := filled(4, 4, red).RGBA
	return st.sprite(top, p), func(tick int) { st.must(st.sys.UpdateImage(p.Image, image.Pt(tick, tick), patch)) }
}

func steadyViews(st *stage, p drawable.Props) (drawable.ID, func(int)) {
	st.look(drawable.View{Snap: true}, drawable.View{Viewport: rect(0, 0, 40, 30), Zoom: drawable.Times(0.5), Rotation: 10})
	return st.sprite(top, p), nil
}

// period is the number of frames after which a feature's motion repeats.
const period = 8

// play fills the screen with count of the feature, and returns a function that
// moves them and the camera and draws the next frame. Two periods have been drawn.
func (f feature) play(st *stage, count int) (next func()) {
	var movers []func(tick int)
	f.props.Image = st.image(numbered(16, 16).fill(rect(0, 0, 4, 4), transparent))
	if f.add == nil {
		f.add = asShape(nil)
	}
	st.look(drawable.View{})
	for i := range count {
		x, y := i*53%st.screen.Width, i*29%st.screen.Height
		id, more := f.add(st, f.props)
		movers = append(movers, func(tick int) { st.move(id, float64(x+tick*(i%3)), float64(y)) })
		if more != nil {
			movers = append(movers, more)
		}
	}
	next = func() {
		st.frames++
		for _, move := range movers {
			move(st.frames % period)
		}
		st.screen.Views[0].Center = st.from(float64(st.frames%period/2), 0)
		frame, err := st.sys.Frame(st.screen)
		st.must(err)
		st.paint(frame)
	}
	for range 2 * period {
		next()
	}
	return next
}

func steadyChecks() []check {
	var checks []check
	for _, f := range features() {
		checks = append(checks, check{f.name, func(s *subject) {
			s.mustKeepWork()
			st := s.stage(160, 96, black)
			next := f.play(st, 12)
			st.draw()
			if n := testing.AllocsPerRun(4, func() {
				for range period {
					next()
				}
			}); n != 0 {
				s.Errorf("%v allocations in %d steady frames, want 0", n, period)
			}
		}})
	}
	return checks
}

// Benchmark times whole frames of each feature in motion, from the first push to
// finished pixels, at a small and a large size. It calls newRenderer as [Run] does.
func Benchmark(b *testing.B, newRenderer func(b *testing.B) render.Renderer) {
	b.Helper()
	for _, f := range features() {
		for _, size := range []struct{ count, width, height int }{{20, 320, 200}, {2000, 1920, 1080}} {
			b.Run(fmt.Sprintf("%s/%d", f.name, size.count), func(b *testing.B) {
				s := newSubject(b, newRenderer(b), Options{})
				next, corner := f.play(s.stage(size.width, size.height, black), size.count), image.NewRGBA(rect(0, 0, 1, 1))
				b.ReportAllocs()
				for b.Loop() {
					next()
					s.must(s.r.Read(corner)) // a GPU has finished only once it can be read
				}
			})
		}
	}
}
