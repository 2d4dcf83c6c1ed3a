package drawable_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// Short names for what nearly every test spells out.
type (
	id     = drawable.ID
	props  = drawable.Props
	screen = drawable.Screen
	view   = drawable.View
)

var (
	red   = color.NRGBA{R: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
	times = drawable.Times
)

// rig is a system whose errors fail the test.
type rig struct {
	*drawable.System
	tb testing.TB
}

func newRig(tb testing.TB) rig { return rig{drawable.NewSystem(), tb} }

func (r rig) ok(err error) {
	if err != nil {
		r.tb.Helper()
		r.tb.Fatal(err)
	}
}

func (r rig) image(img image.Image) drawable.Image {
	h, err := r.AddImage(img)
	r.ok(err)
	return h
}

func (r rig) part(h drawable.Image, rect image.Rectangle) drawable.Image {
	h, err := r.SubImage(h, rect)
	r.ok(err)
	return h
}

func (r rig) target(s screen) drawable.Image {
	h, err := r.AddTarget(s)
	r.ok(err)
	return h
}

func (r rig) sprite(parent id, p props) id {
	d := r.Acquire()
	r.ok(r.SetParent(d, parent))
	r.ok(r.Set(d, p))
	return d
}

func (r rig) shape(parent id, p props, s drawable.Shape) id {
	d := r.sprite(parent, p)
	r.ok(r.SetShape(d, s))
	return d
}

func (r rig) group(parent id, p props, g drawable.Group) id {
	d := r.AcquireGroup()
	r.ok(r.SetParent(d, parent))
	r.ok(r.Set(d, p))
	r.ok(r.SetGroup(d, g))
	return d
}

func (r rig) edit(d id, change func(*props)) {
	p, err := r.Props(d)
	r.ok(err)
	change(&p)
	r.ok(r.Set(d, p))
}

func (r rig) frame(s screen) *render.Frame {
	f, err := r.Frame(s)
	r.ok(err)
	return f
}

func (r rig) draw(f *render.Frame) *image.RGBA {
	shot, err := render.Screenshot(software.Options{Plain: true}.New(), f)
	r.ok(err)
	return shot
}

func (r rig) shot(s screen) *image.RGBA { return r.draw(r.frame(s)) }

// quick draws f with the renderer that games use, since the reference is slow at shaders and large pictures.
func (r rig) quick(f *render.Frame) *image.RGBA {
	renderer := software.New()
	defer renderer.Close()
	r.wellFormed(f)
	return must(render.Screenshot(renderer, f))
}

func (r rig) quickShot(s screen) *image.RGBA { return r.quick(r.frame(s)) }

func (r rig) shader(source string) drawable.Material {
	return must(r.AddMaterial(must(render.NewShader(source))))
}

// crowd fills a group with enough drawables, far off screen, for it to keep an
// index. They are of many sizes, since a search takes all of a nearly empty grid.
func (r rig) crowd(parent id) {
	for i := range 200 {
		r.shape(parent, props{X: 5000, Y: 5000}, drawable.Rect{Width: float64(int(1) << (i % 8)), Height: 1})
	}
}

// rebuild makes n frames that are built afresh, with no change to the picture.
func (r rig) rebuild(s screen, n int) {
	for range n {
		r.ok(r.Release(r.Acquire()))
		r.frame(s)
	}
}

func (r rig) refuses(err, kind error, mention string) {
	r.tb.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), mention) {
		r.tb.Errorf("got error %v, want one that is %q and mentions %q", err, kind, mention)
	}
}

// second returns the error of a call that also has a value.
func second(_ any, err error) error { return err }

func looking(width, height int, views ...view) screen {
	return screen{Width: width, Height: height, Views: views}
}

func filled(width, height int, c color.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

// chart returns an opaque image whose red and green say which texel it is.
func chart(width, height int, blue uint8) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, color.NRGBA{R: uint8(x), G: uint8(y), B: blue, A: 255})
		}
	}
	return img
}

// punched returns img with about a third of its texels clear.
func punched(img *image.NRGBA) *image.NRGBA {
	for i := 0; i < len(img.Pix)/4; i++ {
		if i*i/5%3 == 1 {
			img.Pix[4*i+3] = 0
		}
	}
	return img
}

func tiles(columns, rows int, size float64, img drawable.Image) drawable.Tiles {
	cells := make([]drawable.Tile, columns*rows)
	for i := range cells {
		cells[i] = drawable.Tile{Image: img, Flip: drawable.Flip(i % 4), Transpose: i%7 == 3}
	}
	return drawable.Tiles{Columns: columns, CellWidth: size, CellHeight: size, Cells: cells}
}

// inked returns the box round the pixels that are not clear.
func inked(img *image.RGBA) (box image.Rectangle) {
	for p := range points(img.Rect) {
		if img.RGBAAt(p.X, p.Y).A != 0 {
			box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		}
	}
	return box
}

func points(r image.Rectangle) func(func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// placed is a quad as it is drawn, with nothing that depends on the system's history.
type placed struct {
	quad   render.Quad
	detail render.Detail
	box    render.Box
	pass   int
}

func listing(f *render.Frame) (list []placed) {
	for pass, p := range f.Passes {
		for _, b := range p.Batches {
			for i, index := range b.Quads {
				q := stored(f, index)
				q.box, q.pass = b.Boxes[i], pass
				q.quad.X, q.quad.Y = q.quad.X+b.OffsetX, q.quad.Y+b.OffsetY
				// A path that has moved keeps its 16 phases in one image, and those that change share pages.
				const pageWidth = 1040
				if img, src := &f.Images[q.quad.Image], q.quad.Src.Rect(); img.Height == 16*src.Dy() || img.Width == pageWidth {
					q.quad.Src = render.BoxOf(src.Sub(src.Min))
				}
				q.quad.Image = 0 // internal images are numbered as they are needed
				list = append(list, q)
			}
		}
	}
	return list
}

func stored(f *render.Frame, index uint32) placed {
	q := placed{quad: f.Quads[index]}
	if q.quad.Features&render.Detailed != 0 {
		q.detail = f.Details[index]
	}
	return q
}

// wellFormed checks the promises that renderers rely on to stay inside their memory.
func (r rig) wellFormed(f *render.Frame) {
	r.tb.Helper()
	drawn, listed := map[uint32]bool{}, map[uint32]bool{}
	for _, p := range f.Passes {
		if img := f.Images[p.Target]; img.Width != p.Bounds.Dx() || img.Height != p.Bounds.Dy() {
			r.tb.Fatalf("a pass of %v has a target of %dx%d", p.Bounds, img.Width, img.Height)
		}
		for i, d := range p.Damage {
			if d.Empty() || !d.In(p.Bounds) || slices.ContainsFunc(p.Damage[:i], d.Overlaps) {
				r.tb.Fatalf("damage %v is empty, overlaps or leaves %v", p.Damage, p.Bounds)
			}
		}
		for _, b := range p.Batches {
			if b.Rows != nil && len(b.Rows) != b.Clip.Dy() {
				r.tb.Fatalf("clip %v has %d rows", b.Clip, len(b.Rows))
			}
			for i, index := range b.Quads {
				q, box := stored(f, index), b.Boxes[i].Rect()
				size := image.Rect(0, 0, int(q.quad.W), int(q.quad.H))
				if box.Empty() || !box.In(p.Bounds) || box != size.Add(b.Anchor(&q.quad)).Intersect(b.Clip) || listed[index] {
					r.tb.Fatalf("quad %d, %+v, is listed twice or has a wrong box in a pass of %v", index, q, p.Bounds)
				}
				listed[index] = true
				if !samplesInside(&q, &f.Images[q.quad.Image], drawn[q.quad.Image]) {
					r.tb.Fatalf("quad %+v cannot be sampled", q)
				}
			}
		}
		drawn[p.Target] = true
	}
}

func samplesInside(q *placed, img *render.Image, drawn bool) bool {
	src := q.quad.Src.Rect()
	switch {
	case q.quad.Features&render.Solid != 0:
		return true
	case src.Empty() || !src.In(image.Rect(0, 0, img.Width, img.Height)) || !drawn && len(img.Pix) != img.Width*img.Height:
		return false
	case q.quad.Features&render.Meshed != 0:
		return q.detail.Mapping.Shift <= 19
	case q.quad.Features&render.Mapped != 0:
		return q.detail.Mapping.Shift >= 9 && q.detail.Mapping.Shift <= 30
	}
	return src.Size() == image.Pt(int(q.quad.W), int(q.quad.H))
}
