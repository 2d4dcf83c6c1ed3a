package drawable_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

// inquiry is a red 8x8 sprite at (10, 10), in a group, in a layer.
type inquiry struct {
	rig
	screen               screen
	layer, inner, sprite id
	picture              drawable.Image
}

func newInquiry(t *testing.T) *inquiry {
	q := &inquiry{rig: newRig(t), screen: screen{Width: 40, Height: 30}}
	q.layer = q.group(id{}, props{}, drawable.Group{})
	q.inner = q.group(q.layer, props{}, drawable.Group{})
	q.picture = q.block(8, image.Rect(0, 0, 8, 8))
	q.sprite = q.rig.sprite(q.inner, props{X: 10, Y: 10, Image: q.picture})
	return q
}

// block returns a square image that is clear outside solid.
func (q *inquiry) block(side int, solid image.Rectangle) drawable.Image {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(img, solid, image.NewUniform(red), image.Point{}, draw.Src)
	return q.image(img)
}

func (q *inquiry) wall(parent id, p props) id {
	return q.shape(parent, p, drawable.Rect{Width: 40, Height: 30})
}

func TestExplain(t *testing.T) {
	type arrange func(q *inquiry) (by id)
	own := func(change func(*props)) arrange {
		return func(q *inquiry) id { q.edit(q.sprite, change); return q.sprite }
	}
	layer := func(change func(*props)) arrange {
		return func(q *inquiry) id { q.edit(q.layer, change); return q.layer }
	}
	harmless := func(do func(q *inquiry)) arrange { return func(q *inquiry) id { do(q); return q.sprite } }
	grouped := func(g func(q *inquiry) drawable.Group) arrange {
		return func(q *inquiry) id { q.ok(q.SetGroup(q.layer, g(q))); return q.layer }
	}
	for _, c := range []struct {
		name    string
		want    drawable.Cause
		arrange arrange
	}{
		{"as it is", drawable.Visible, harmless(func(*inquiry) {})},
		{"released with its group", drawable.Stale, harmless(func(q *inquiry) { q.ok(q.Release(q.layer)) })},
		{"NaN", drawable.Faulty, harmless(func(q *inquiry) { _ = q.Set(q.sprite, props{X: math.NaN()}) })},
		{"NaN above", drawable.Faulty, func(q *inquiry) id { _ = q.Set(q.inner, props{Z: math.NaN()}); return q.inner }},
		{"no screen", drawable.Faulty, harmless(func(q *inquiry) { q.screen.Width = -1 })},
		{"hidden", drawable.Hidden, own(func(p *props) { p.Hidden = true })},
		{"hidden above", drawable.Hidden, layer(func(p *props) { p.Hidden = true })},
		{"clear colour", drawable.ZeroOpacity, own(func(p *props) { p.Color = drawable.RGBA(9, 9, 9, 0) })},
		{"faded above", drawable.ZeroOpacity, layer(func(p *props) { p.Opacity = times(0.001) })},
		{"flat", drawable.ZeroScale, own(func(p *props) { p.ScaleY = times(0) })},
		{"flat above", drawable.ZeroScale, layer(func(p *props) { p.ScaleX = times(0) })},
		{"no image", drawable.NoImage, own(func(p *props) { p.Image = drawable.Image{} })},
		{"released image", drawable.ReleasedImage, harmless(func(q *inquiry) { q.ok(q.ReleaseImage(q.picture)) })},
		{"released image of a shape", drawable.ReleasedImage, harmless(func(q *inquiry) {
			q.ok(q.SetShape(q.sprite, drawable.Repeat{Width: 9, Height: 9}))
			q.ok(q.ReleaseImage(q.picture))
		})},
		{"released mask", drawable.ReleasedImage, func(q *inquiry) id {
			mask := q.block(40, image.Rect(0, 0, 40, 40))
			q.ok(q.SetGroup(q.layer, drawable.Group{Mask: mask}))
			q.ok(q.ReleaseImage(mask))
			return q.layer
		}},
		{"no particles", drawable.Empty, harmless(func(q *inquiry) { q.ok(q.SetShape(q.sprite, drawable.Particles{})) })},
		{"offstage", drawable.Offstage, grouped(func(*inquiry) drawable.Group { return drawable.Group{Offstage: true} })},
		{"other layers", drawable.NotInLayers, func(q *inquiry) id { q.screen.Views = []view{{Layers: []id{}}}; return q.layer }},
		{"just off the edge", drawable.OffCamera, own(func(p *props) { p.X = -8 })},
		{"one column in", drawable.Visible, own(func(p *props) { p.X = -7 })},
		{"the nearer of two views", drawable.OffCamera, harmless(func(q *inquiry) {
			q.screen.Views = []view{{Layers: []id{}}, {Center: drawable.At(900, 0)}}
		})},
		{"in the second view", drawable.Visible, harmless(func(q *inquiry) { q.screen.Views = []view{{Center: drawable.At(900, 0)}, {}} })},
		{"tiny", drawable.NoPixel, own(func(p *props) { p.ScaleX = times(0.01) })},
		{"blank", drawable.ClearPixels, harmless(func(q *inquiry) { q.ok(q.ReplaceImage(q.picture, image.NewRGBA(image.Rect(0, 0, 8, 8)))) })},
		{"clipped", drawable.Clipped, grouped(func(*inquiry) drawable.Group { return drawable.Group{Clip: drawable.ClipTo(0, 0, 10, 30)} })},
		{"empty clip", drawable.Clipped, grouped(func(*inquiry) drawable.Group { return drawable.Group{Clip: drawable.ClipTo(0, 0, 0, 0)} })},
		{"masked", drawable.Masked, grouped(func(q *inquiry) drawable.Group { return drawable.Group{Mask: q.block(40, image.Rect(18, 0, 40, 40))} })},
		{"beside the mask", drawable.Masked, grouped(func(q *inquiry) drawable.Group { return drawable.Group{Mask: q.picture} })},
		{"covered", drawable.Covered, func(q *inquiry) id { return q.wall(id{}, props{}) }},
		{"covered by two", drawable.Covered, func(q *inquiry) id { q.wall(id{}, props{X: 14}); return q.wall(id{}, props{X: -26}) }},
		{"covered inside a faded layer", drawable.Covered, func(q *inquiry) id {
			q.edit(q.layer, func(p *props) { p.Opacity = times(0.5) })
			return q.wall(q.layer, props{})
		}},
		{"covered by a later view", drawable.Covered, func(q *inquiry) id {
			front := q.group(id{}, props{Z: -1}, drawable.Group{Offstage: true})
			q.screen.Views = []view{{}, {Layers: []id{front}}}
			return q.wall(front, props{})
		}},
		{"before a wall", drawable.Visible, harmless(func(q *inquiry) { q.wall(id{}, props{Z: -1}) })},
		{"behind glass", drawable.Visible, harmless(func(q *inquiry) { q.wall(id{}, props{Opacity: times(0.9)}) })},
		{"behind a faded layer", drawable.Visible, harmless(func(q *inquiry) { q.wall(q.group(id{}, props{Opacity: times(0.9)}, drawable.Group{}), props{}) })},
		{"behind an added wall", drawable.Visible, harmless(func(q *inquiry) { q.wall(id{}, props{Blend: render.Add}) })},
		{"through a hole", drawable.Visible, harmless(func(q *inquiry) {
			dark := q.group(id{}, props{Color: drawable.RGB(0, 0, 0)}, drawable.Group{})
			q.wall(dark, props{})
			q.rig.sprite(dark, props{X: 15, Y: 15, Image: q.picture, Blend: render.Erase})
		})},
	} {
		t.Run(c.name, func(t *testing.T) {
			q := newInquiry(t)
			by := c.arrange(q)
			if got := q.Explain(q.screen, q.sprite); got.Cause != c.want || got.By != by || got.ID != q.sprite {
				t.Errorf("%v; want %v, by %v", got, c.want, by)
			}
		})
	}
}

func TestExplainAGroup(t *testing.T) {
	q := newInquiry(t)
	want := func(text string) {
		t.Helper()
		if got := q.Explain(q.screen, q.layer).String(); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
	want("drawable 1.1 is visible")
	q.wall(id{}, props{})
	want("drawable 1.1 is covered by drawable 4.1")
	q.ok(q.ReleaseImage(q.picture))
	if e := q.Explain(q.screen, q.layer); e.By != q.sprite || !errors.Is(e.Err, drawable.ErrStale) {
		t.Error(e)
	}
	q.ok(q.Release(q.sprite))
	want("drawable 1.1 is not visible: drawable 2.1 is empty")
}

// In a scene of opaque things of distinct colours, one is visible exactly if its colour shows.
func TestExplainAgreesWithThePicture(t *testing.T) {
	causes := map[drawable.Cause]int{}
	for seed := range uint64(60) {
		q, random := newInquiry(t), rand.New(rand.NewPCG(seed, 1))
		place := func(reach float64) props {
			return props{X: random.Float64() * reach, Y: random.Float64() * reach, Z: float64(random.IntN(3)), Rotation: float64(random.IntN(2) * random.IntN(90))}
		}
		q.screen.Views = []view{{}, {Viewport: image.Rect(20, 10, 50, 30), Zoom: times(1.5)}}[:1+seed%2]
		clipped := q.group(id{}, place(9), drawable.Group{Clip: drawable.ClipTo(0, 0, 20, 20)})
		parents := []id{{}, clipped, q.group(clipped, place(9), drawable.Group{Mask: q.block(30, image.Rect(5, 5, 30, 12))})}
		var things []id
		for i := range 30 {
			p := place(40)
			p.Color = drawable.RGB(0, uint8(1+i), 0)
			things = append(things, q.shape(parents[i%3], p, drawable.Rect{Width: float64(1 + random.IntN(20)), Height: float64(1 + random.IntN(20))}))
		}
		shows, shot := map[color.RGBA]bool{}, q.shot(q.screen)
		for i := range 40 * 30 {
			shows[shot.RGBAAt(i%40, i/40)] = true
		}
		for i, thing := range things {
			e := q.Explain(q.screen, thing)
			causes[e.Cause]++
			if (e.Cause == drawable.Visible) != shows[color.RGBA{G: uint8(1 + i), A: 255}] {
				t.Errorf("seed %d: the picture denies that %v", seed, e)
			}
		}
	}
	for _, c := range []drawable.Cause{drawable.Visible, drawable.OffCamera, drawable.Clipped, drawable.Masked, drawable.Covered} {
		if causes[c] == 0 {
			t.Errorf("nothing was %v", c)
		}
	}
}

func TestAskingChangesNoFrame(t *testing.T) {
	for seed := range uint64(4) {
		asked, quiet := rendertest.Random{Seed: seed}.New(), rendertest.Random{Seed: seed}.New()
		r := newRig(t)
		for frame := range 25 {
			got, err := asked.Next()
			r.ok(err)
			want, err := quiet.Next()
			r.ok(err)
			if !slices.Equal(got.Screen().Damage, want.Screen().Damage) || !slices.Equal(r.draw(got).Pix, r.draw(want).Pix) {
				t.Fatalf("seed %d: frame %d differs", seed, frame)
			}
			asked.System.AppendDrawList(nil, asked.Screen)
			for _, d := range asked.System.IDs() {
				if d.Slot()%25 == frame {
					asked.System.Explain(asked.Screen, d)
				}
			}
		}
	}
}

func TestDrawList(t *testing.T) {
	q := newInquiry(t)
	q.shape(q.layer, props{Z: -1, Image: q.picture}, drawable.Particles{List: []drawable.Particle{{X: 2}, {X: 36, Y: 4}, {X: 90}}})
	q.wall(id{}, props{Hidden: true})
	q.wall(id{}, props{X: 500})
	q.screen.Views = []view{{}, {Viewport: image.Rect(20, 0, 40, 30), Center: drawable.At(20, 25)}}
	const want = `view 0: drawable 4.1 at (2,0)-(40,12), parts 2
view 0: drawable 3.1 at (10,10)-(18,18), parts 1
view 1: drawable 3.1 at (20,0)-(28,8), parts 1
`
	if got := q.AppendDrawList(nil, q.screen); got.String() != want || len(got) != q.frame(q.screen).Drawn {
		t.Errorf("got\n%vwant\n%s", got, want)
	}
}

func TestExplainMaterialsAndGeometry(t *testing.T) {
	r, s := newRig(t), looking(8, 8)
	want := func(s screen, d id, cause drawable.Cause, by id) {
		t.Helper()
		if e := r.Explain(s, d); e.Cause != cause || e.By != by {
			t.Errorf("%v, want %v by %v", e, cause, by)
		}
	}
	m, g := must(r.AddMaterial(r.dimmer())), must(r.AddGeometry(drawable.Mesh{Vertices: []drawable.Vertex{{}, {X: 8}, {Y: 8}}}))
	back, front := r.group(id{}, props{}, drawable.Group{}), r.group(id{}, props{}, drawable.Group{})
	mesh, wall := r.shape(back, props{}, g), r.shape(front, props{}, drawable.Rect{Width: 8, Height: 8})
	want(looking(8, 8, view{Layers: []id{back}}, view{Layers: []id{front}}), mesh, drawable.Covered, wall)
	want(looking(8, 8, view{Layers: []id{back}}, view{Layers: []id{front}, Material: m}), mesh, drawable.Visible, mesh)

	r.ok(r.SetMaterial(front, m))
	want(s, wall, drawable.Visible, wall)
	r.ok(r.ReleaseMaterial(m))
	r.ok(r.ReleaseGeometry(g))
	want(s, wall, drawable.Faulty, front)
	want(s, mesh, drawable.Faulty, mesh)
	if list := r.AppendDrawList(nil, s); len(list) != 0 {
		t.Errorf("the draw list is\n%v", list)
	}
}
