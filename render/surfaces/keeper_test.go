package surfaces_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/surfaces"
)

// Every surface in these tests is counted as this many bytes.
const surfaceBytes = 4 * (48 + 16) * 10

var bounds = image.Rect(0, 0, 48, 10)

// frameOf returns a frame in which target i+1 shows the targets in shows[i]. The
// last list is the screen's. Image 0 stands for a quad that reads no target.
func frameOf(version uint64, shows ...[]uint32) *render.Frame {
	f := &render.Frame{System: 1, Region: bounds, Images: make([]render.Image, len(shows))}
	for i, images := range shows {
		p := render.Pass{Target: uint32((i + 1) % len(shows)), Bounds: bounds, Version: version}
		f.Images[p.Target].Version = version
		for n, img := range images {
			if n%3 == 0 {
				p.Batches = append(p.Batches, render.Batch{})
			}
			b := &p.Batches[len(p.Batches)-1]
			b.Quads, b.Boxes = append(b.Quads, uint32(len(f.Quads))), append(b.Boxes, render.BoxOf(bounds))
			f.Quads = append(f.Quads, render.Quad{Image: img})
		}
		f.Passes = append(f.Passes, p)
	}
	return f
}

// model is a renderer whose pictures are hashes of all that was drawn on them, in order.
type model struct {
	frame       *render.Frame
	surfaces    map[uint32]*modelSurface
	peak, draws int // the most targets held at once, and the passes repainted
	err         error
}

type modelSurface struct {
	held    render.Retained
	picture uint64
}

func newModel() *model { return &model{surfaces: map[uint32]*modelSurface{0: {}}} }

func (m *model) Drop(target uint32) { delete(m.surfaces, target) }

func (m *model) Stale(p *render.Pass) image.Rectangle {
	if s := m.surfaces[p.Target]; s != nil {
		return s.held.Stale(m.frame, p, bounds)
	}
	return bounds
}

func (m *model) Draw(p *render.Pass) error {
	if m.Stale(p).Empty() {
		return nil
	}
	return m.DrawPiece(&surfaces.Piece{Pass: *p, First: true})
}

func (m *model) DrawPiece(piece *surfaces.Piece) error {
	p := &piece.Pass
	if piece.First {
		m.surfaces[p.Target] = &modelSurface{picture: p.Version + uint64(p.Target)}
		m.surfaces[p.Target].held.Refresh(nil, m.frame, p, bounds)
		m.peak, m.draws = max(m.peak, len(m.surfaces)-1), m.draws+1
	}
	dst := m.surfaces[p.Target]
	for _, b := range p.Batches {
		for _, quad := range b.Quads {
			dst.picture = dst.picture*31 + uint64(quad)
			if img := m.frame.Quads[quad].Image; img != 0 {
				dst.picture = dst.picture*31 + m.surfaces[img].picture
			}
		}
	}
	return m.err
}

// draw fails unless the screen is as if every pass had been drawn in order.
func (m *model) draw(t *testing.T, k *surfaces.Keeper, f *render.Frame) {
	t.Helper()
	m.frame, m.draws = f, 0
	if err := k.Draw(f, m); err != nil {
		t.Fatal(err)
	}
	want := newModel()
	want.frame = f
	for i := range f.Passes {
		_ = want.Draw(&f.Passes[i])
	}
	if m.surfaces[0].picture != want.surfaces[0].picture {
		t.Fatal("the budget changed the picture")
	}
	if held := int64(len(m.surfaces)-1) * surfaceBytes; k.Bytes() != held {
		t.Fatalf("the keeper counts %d bytes, and the renderer holds %d", k.Bytes(), held)
	}
}

// siblings returns n targets that the screen shows in turn.
func siblings(n int) [][]uint32 {
	shows := make([][]uint32, n+1)
	for i := range n {
		shows[n] = append(shows[n], 0, uint32(i+1))
	}
	return shows
}

func TestMemoryAndWorkAreBounded(t *testing.T) {
	const n, room = 100, 10
	chain, comb, shared, twice := make([][]uint32, n), make([][]uint32, n), make([][]uint32, n), siblings(n)
	for i := uint32(1); i < n; i++ {
		chain[i] = []uint32{0, i}
		shared[i] = []uint32{i, i - min(i, 20)}
		if i%2 == 1 && i > 1 {
			comb[i] = []uint32{i, i - 1} // a leaf, and then all the rest
		}
	}
	twice[n] = slices.Repeat(twice[n], 2)
	alternating := siblings(n)
	alternating[n] = append(alternating[n], slices.Repeat([]uint32{50, 51}, 1000)...)
	for _, c := range []struct {
		name        string
		shows       [][]uint32
		peak, draws int
	}{
		{"siblings", siblings(n), room, n + 1},
		{"chain", chain, room, n},
		{"comb", comb, room, n},
		{"each shown twice", twice, room, 2*n + 1},
		{"alternating", alternating, room, n + 3},
		{"shared at every level", shared, n, 3 * n},
	} {
		m, k := newModel(), &surfaces.Keeper{Budget: room * surfaceBytes}
		for version := range uint64(3) {
			m.draw(t, k, frameOf(1+version, c.shows...))
			if m.peak > c.peak || m.draws > c.draws {
				t.Errorf("%s: %d surfaces and %d draws, want at most %d and %d", c.name, m.peak, m.draws, c.peak, c.draws)
			}
		}
		m.draw(t, k, frameOf(3, c.shows...))
		if m.draws != 0 {
			t.Errorf("%s: a still frame drew %d passes", c.name, m.draws)
		}
	}
}

func TestWhatFitsIsNotDrawnAgain(t *testing.T) {
	m, k, f := newModel(), &surfaces.Keeper{Budget: 10 * surfaceBytes}, frameOf(1, siblings(12)...)
	for range 3 {
		f.Screen().Version++
		m.draw(t, k, f)
	}
	if m.draws > 4 {
		t.Errorf("%d passes were drawn, want the screen and 3 of the 12 targets", m.draws)
	}
}

func TestTargetsShownInTurnAreDropped(t *testing.T) {
	m, k, all := newModel(), &surfaces.Keeper{Budget: 10 * surfaceBytes}, frameOf(1, siblings(50)...)
	show := func(passes ...render.Pass) {
		f := *all
		f.Passes = append(passes, render.Pass{Bounds: bounds, Version: 1})
		m.draw(t, k, &f)
	}
	for _, p := range all.Passes[:50] {
		show(p)
	}
	if m.peak != 10 || m.surfaces[41] == nil {
		t.Errorf("%d surfaces were held, want the latest 10", m.peak)
	}
	all.Images[45].Version, all.Releases = 0, 1
	show()
	if m.surfaces[45] != nil || len(m.surfaces) != 10 {
		t.Error("a release did not drop just its own surface")
	}
	for range 700 {
		show()
	}
	if k.Bytes() != 0 {
		t.Errorf("%d bytes stay long after they were shown", k.Bytes())
	}
}

func TestRandomFramesKeepTheirPictures(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		m, k := newModel(), &surfaces.Keeper{Budget: 1 + rng.IntN(12*surfaceBytes)}
		for version := range uint64(5) {
			shows := make([][]uint32, 1+rng.IntN(20))
			for i := range shows {
				for range rng.IntN(6) {
					shows[i] = append(shows[i], uint32(rng.IntN(i+1)))
				}
			}
			f := frameOf(1+version, shows...)
			f.Releases = version
			m.draw(t, k, f)
		}
	}
}

func TestAnErrorStopsTheFrame(t *testing.T) {
	for _, budget := range []int{1, 0} {
		m, k := newModel(), &surfaces.Keeper{Budget: budget}
		m.frame, m.err = frameOf(1, siblings(5)...), errors.New("lost")
		if err := k.Draw(m.frame, m); !errors.Is(err, m.err) || m.draws != 1 {
			t.Errorf("budget %d: got %v after %d draws", budget, err, m.draws)
		}
	}
}
