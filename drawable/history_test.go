package drawable_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// history edits a world that is much larger than its screen, at random. Two with
// the same seed make the same edits.
type history struct {
	rig
	*rand.Rand
	home           float64 // the middle of the world
	screen         screen
	eyes           [2][2]float64
	images         []drawable.Image
	groups, leaves []id
	layer          id // what the render target shows
}

func newHistory(t *testing.T, o drawable.Options, seed uint64) *history {
	h := &history{rig: rig{o.NewSystem(), t}, Rand: rand.New(rand.NewPCG(seed, 1))}
	h.home = []float64{0, -300_000, 1 << 40}[seed%3]
	h.screen = looking(96, 64, view{}, view{Viewport: image.Rect(60, 30, 110, 60)})
	h.layer = h.group(id{}, props{}, drawable.Group{Offstage: true})
	sheet := h.image(chart(24, 20, 9))
	h.images = []drawable.Image{
		sheet, h.part(sheet, image.Rect(2, 3, 14, 12)), h.image(punched(chart(9, 7, 99))), h.image(chart(70, 66, 200)),
		h.target(looking(20, 16, view{Layers: []id{h.layer}})),
	}
	h.leaves = append(h.leaves, h.sprite(h.layer, props{Image: sheet}))
	h.groups = []id{
		h.group(id{}, props{X: h.home, Y: h.home}, drawable.Group{}),
		h.group(id{}, props{X: h.home / 2, Y: h.home}, drawable.Group{ParallaxX: times(0.5)}),
	}
	for range 900 {
		h.add()
	}
	return h
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func (h *history) oneIn(n int) bool { return h.IntN(n) == 0 }

func (h *history) within(reach float64) float64 { return math.Round((h.Float64()*2-1)*reach*4) / 4 }

// props returns some for a child of parent.
func (h *history) props(parent id) props {
	p := props{X: h.within(30), Y: h.within(30), Z: float64(h.IntN(9)), Image: pick(h.Rand, h.images...), Hidden: h.oneIn(20)}
	if parent == (id{}) || slices.Contains(h.groups[:2], parent) {
		p.X, p.Y = h.within(500), h.within(300)
	}
	if h.oneIn(10) {
		p.X += math.Ldexp(1, 17+h.IntN(4)) // the same cell number, once it has wrapped
	}
	if parent == (id{}) {
		p.X, p.Y = p.X+h.home, p.Y+h.home
	}
	if h.oneIn(3) {
		p.Rotation, p.ScaleX, p.OriginX, p.PivotY = pick(h.Rand, 0, 90, 33.0), times(pick(h.Rand, 1, -2, 0.5)), 0.5, h.within(9)
		p.Flip, p.Filter = drawable.Flip(h.IntN(4)), drawable.Filter(h.IntN(3))
		p.Antialias = h.oneIn(4)
	}
	if h.oneIn(4) {
		p.Opacity, p.Light = times(pick(h.Rand, 0, 0.5, 1)), pick[int8](h.Rand, 0, 40)
		p.Blend = pick(h.Rand, render.Normal, render.Normal, render.Add, render.Multiply, render.Copy)
	}
	return p
}

func (h *history) shape() drawable.Shape {
	w, img := 20+h.within(19), pick(h.Rand, h.images...)
	return pick[drawable.Shape](h.Rand, nil,
		drawable.Rect{Width: w, Height: 9},
		drawable.Line{X0: -w, Y1: h.within(40), Thickness: times(2)},
		drawable.Path{Contours: drawable.Ring(0, 0, 5, pick(h.Rand, 12, w, 9*w)), Fill: drawable.RGBA(200, 9, 9, 200)},
		drawable.NineSlice{Width: w, Height: 30, Left: 2, Top: 1, Right: 2, Bottom: 3},
		drawable.Repeat{Width: 4 * w, Height: 20, OffsetX: h.within(99)},
		tiles(5, 3, math.Ceil(w/3), img),
		drawable.Particles{List: []drawable.Particle{{X: h.within(60)}, {Y: h.within(60), Image: img, Rotation: w}}},
		drawable.Mesh{Vertices: []drawable.Vertex{{X: -w}, {X: w, U: 9}, {Y: h.within(50), V: 9, Color: drawable.RGB(9, 200, 9)}}},
	)
}

func (h *history) settings() (g drawable.Group) {
	if h.oneIn(3) {
		g.Clip = drawable.ClipTo(h.within(20)-20, h.within(20)-20, 45, 40)
	}
	if h.oneIn(4) {
		g.Mask, g.MaskX = pick(h.Rand, h.images...), h.within(20)
	}
	return g
}

func (h *history) parent() id {
	if parent := pick(h.Rand, id{}, id{}, h.groups[0], h.groups[1], pick(h.Rand, h.groups...)); h.Alive(parent) {
		return parent
	}
	return id{}
}

func (h *history) add() {
	switch parent := h.parent(); h.IntN(16) {
	case 0:
		h.groups = append(h.groups, h.group(parent, h.props(parent), h.settings()))
	case 1, 2, 3:
		h.leaves = append(h.leaves, h.rig.shape(parent, h.props(parent), h.shape()))
	default:
		h.leaves = append(h.leaves, h.sprite(parent, h.props(parent)))
	}
}

// change makes one edit. Those that name a released drawable or make a cycle are
// refused, alike in both systems.
func (h *history) change() {
	leaf, group, img := pick(h.Rand, h.leaves...), pick(h.Rand, h.groups[2:]...), pick(h.Rand, h.images[:4]...)
	d := pick(h.Rand, leaf, leaf, group)
	if hit, ok := h.Hit(h.screen, float64(h.IntN(96)), float64(h.IntN(64)), drawable.ByBox); ok && h.oneIn(2) {
		leaf, d = hit.ID, hit.ID
		if parent := h.Parent(d); slices.Contains(h.groups[2:], parent) && h.oneIn(2) {
			d, group = parent, parent
		}
	}
	p, _ := h.Props(d)
	switch h.IntN(14) {
	case 0:
		h.add()
	case 1:
		_ = h.Release(d)
	case 2:
		_ = h.SetParent(d, pick(h.Rand, h.parent(), h.layer))
	case 3:
		_ = h.SetShape(leaf, h.shape())
	case 4:
		_ = h.SetGroup(group, h.settings())
		_ = h.SetShape(group, pick[drawable.Shape](h.Rand, nil, drawable.Path{Contours: drawable.Circle(0, 0, pick(h.Rand, 20.0, 140)), Fill: drawable.Color{}}))
	case 5:
		_ = h.SetTile(leaf, h.IntN(5), h.IntN(3), drawable.Tile{Image: img})
	case 6:
		h.ok(h.UpdateImage(img, image.Pt(h.IntN(12)-2, h.IntN(12)-2), chart(5, 4, uint8(h.Uint32()))))
	case 7:
		if h.oneIn(3) {
			h.ok(h.ReplaceImage(img, chart(pick(h.Rand, 12, 24, 90), pick(h.Rand, 9, 20), uint8(h.Uint32()))))
		}
	case 8:
		_ = h.Set(d, h.props(h.Parent(d)))
	case 9:
		p.Z = float64(h.IntN(9))
		_ = h.Set(d, p)
	case 10:
		p.Opacity = times(pick(h.Rand, 0.3, 0.6, 1))
		_ = h.Set(d, p)
	default:
		p.X += h.within(pick(h.Rand, 3.0, 200))
		_ = h.Set(d, p)
	}
}

func (h *history) step() {
	for range h.IntN(5) {
		h.change()
	}
	for i := range h.screen.Views {
		v, eye := &h.screen.Views[i], &h.eyes[i]
		switch h.IntN(16) {
		case 0:
			*eye = [2]float64{h.within(500), h.within(300)}
		case 1:
			v.Zoom, v.Rotation, v.Snap = times(pick(h.Rand, 1, 1, 2, 0.4)), pick(h.Rand, 0, 0, 0, 90, 20.0), h.oneIn(2)
		case 2:
			v.Layers = pick(h.Rand, nil, nil, nil, h.groups[:1])
		case 3, 4:
			eye[0] += h.within(40)
		}
		v.Center = drawable.At(h.home+eye[0], h.home+eye[1])
	}
}

// witness remembers one frame, to hold the next to what it says about it.
type witness struct {
	system   uint64
	version  uint64
	shot     *image.RGBA
	quads    map[uint32]placed
	versions []uint32
	images   []render.Image
}

func (w *witness) check(r rig, f *render.Frame) {
	r.tb.Helper()
	now := witness{f.System, f.Screen().Version, r.draw(f), map[uint32]placed{}, slices.Clone(f.Versions), slices.Clone(f.Images)}
	defer func() { *w = now }()
	for _, p := range f.Passes {
		for _, b := range p.Batches {
			for _, i := range b.Quads {
				now.quads[i] = stored(f, i)
			}
		}
	}
	for i := range now.images {
		now.images[i].Pix = slices.Clone(now.images[i].Pix)
	}
	if w.system != f.System {
		return
	}
	for i, q := range now.quads {
		if old, ok := w.quads[i]; ok && old != q && w.versions[i] == f.Versions[i] {
			r.tb.Fatalf("frame %d: quad %d changed and its version did not", f.Seq, i)
		}
	}
	for i, old := range w.images {
		img := now.images[i]
		if img.Pix == nil || img.Version != old.Version && (img.Since != old.Version || img.Since == 0) {
			continue
		}
		for j := range img.Pix {
			if at := image.Pt(j%img.Width, j/img.Width); img.Pix[j] != old.Pix[j] && (img.Version == old.Version || !at.In(img.Changed)) {
				r.tb.Fatalf("frame %d: image %d changed at %v unannounced", f.Seq, i, at)
			}
		}
	}
	if p := f.Screen(); p.Since == w.version {
		for at := range points(p.Bounds) {
			if now.shot.RGBAAt(at.X, at.Y) != w.shot.RGBAAt(at.X, at.Y) && (p.Version == p.Since || !slices.ContainsFunc(p.Damage, at.In)) {
				r.tb.Fatalf("frame %d: pixel %v changed outside the damage %v", f.Seq, at, p.Damage)
			}
		}
	}
}

// Over a long history, the index, the short cuts and the caches change nothing
// that is listed, drawn or hit, and all that a frame says about the last one is true.
func TestHistoryEqualsPlainSystem(t *testing.T) {
	seeds := uint64(10)
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			tuned, plain := newHistory(t, drawable.Options{}, seed), newHistory(t, drawable.Options{Plain: true}, seed)
			if seed%2 == 1 {
				tuned.WrapIn(40)
			}
			var w witness
			var last *render.Frame
			fewest, systems := math.MaxInt, map[uint64]bool{}
			for step := range 150 {
				tuned.step()
				plain.step()
				if step%5 == 1 && !bytes.Equal(tuned.draw(last).Pix, w.shot.Pix) {
					t.Fatalf("step %d: edits changed the frame before them", step)
				}
				f, want := tuned.frame(tuned.screen), plain.frame(plain.screen)
				tuned.wellFormed(f)
				same := slices.Equal(listing(f), listing(want)) && f.Drawn == want.Drawn && f.Culled == want.Culled && f.Requires == want.Requires
				// Baked grids and bordered cells lie in images that are laid out as their history has it.
				if taken := tuned.Shortcuts(); !same && taken["baked"]+taken["borderedGrids"] == 0 {
					t.Fatalf("step %d: the frame has %d drawables and differs from the plain one's %d", step, f.Drawn, want.Drawn)
				}
				w.check(tuned.rig, f)
				if (step%5 == 0 || !same) && !bytes.Equal(w.shot.Pix, plain.draw(want).Pix) {
					t.Fatalf("step %d: the picture differs from the plain system's", step)
				}
				hits := func(h *history) string { return fmt.Sprint(h.AppendHits(nil, h.screen, 70, 40, drawable.ByPixel)) }
				if got, want := hits(tuned), hits(plain); got != want {
					t.Fatalf("step %d: hits %v, want %v", step, got, want)
				}
				last, fewest, systems[f.System] = f, min(fewest, tuned.Movers(id{})), true
			}
			if fewest > plain.Movers(id{})/3 {
				t.Errorf("never fewer than %d of %d drawables were listed: the index was not in use", fewest, plain.Movers(id{}))
			}
			if want := 1 + int(seed%2); len(systems) != want {
				t.Errorf("frames came from %d systems, want %d", len(systems), want)
			}
		})
	}
}
