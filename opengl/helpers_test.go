//go:build cgo || js

package opengl_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tiny makes the smallest of scenes need several tiles, layers, calls and pieces.
var tiny = opengl.Options{MaxTextureSide: 100, MaxBufferTexels: 200, TextureBudget: 64 << 10}

func nudge(p *drawable.Props) { p.X = float64(int(p.X) ^ 1) }

// stage is a system and a renderer, for tests that go frame by frame.
type stage struct {
	*drawable.System
	t      testing.TB
	r      *opengl.Renderer
	screen drawable.Screen
	rng    *rand.Rand
	frame  *render.Frame
	props  drawable.Props // being edited; a local would be allocated
}

func newStage(t testing.TB, o opengl.Options, width, height int) *stage {
	t.Helper()
	return &stage{
		System: drawable.NewSystem(), t: t, r: newRenderer(t, o), rng: rand.New(rand.NewPCG(1, 2)),
		screen: drawable.Screen{Width: width, Height: height, Background: color.NRGBA{R: 30, G: 60, B: 90, A: 255}},
	}
}

// noise returns an opaque picture in which a misplaced texel shows.
func (s *stage) noise(width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = 255
		if i%4 != 3 {
			img.Pix[i] = uint8(s.rng.Uint32())
		}
	}
	return img
}

func (s *stage) image(width, height int) drawable.Image {
	s.t.Helper()
	return s.upload(s.noise(width, height))
}

// disc returns noise whose corners are clear.
func (s *stage) disc(side int) *image.RGBA {
	img := s.noise(side, side)
	for y := range side {
		for x := range side {
			if dx, dy := 2*x+1-side, 2*y+1-side; dx*dx+dy*dy > side*side {
				img.SetRGBA(x, y, color.RGBA{})
			}
		}
	}
	return img
}

func (s *stage) upload(img image.Image) drawable.Image {
	s.t.Helper()
	h, err := s.AddImage(img)
	check(s.t, err)
	return h
}

func (s *stage) add(p drawable.Props) drawable.ID {
	s.t.Helper()
	id := s.Acquire()
	check(s.t, s.Set(id, p))
	return id
}

func (s *stage) edit(id drawable.ID, change func(*drawable.Props)) {
	s.t.Helper()
	var err error
	s.props, err = s.Props(id)
	check(s.t, err)
	change(&s.props)
	check(s.t, s.Set(id, s.props))
}

// scatter adds n small sprites of 64 images, with the given modes at random.
func (s *stage) scatter(n int, modes ...render.Blend) []drawable.ID {
	var images [64]drawable.Image
	for i := range images {
		images[i] = s.image(12, 12)
	}
	ids := make([]drawable.ID, n)
	for i := range ids {
		ids[i] = s.add(drawable.Props{
			Image: images[i%len(images)], Blend: modes[s.rng.IntN(len(modes))],
			X: float64(s.rng.IntN(s.screen.Width - 32)), Y: float64(s.rng.IntN(s.screen.Height - 32)),
		})
	}
	return ids
}

// fadedGroups adds n half-opaque groups of two sprites, and returns one sprite of each.
func (s *stage) fadedGroups(n, side int) (children []drawable.ID) {
	sprite := s.image(side, side)
	for range n {
		group := s.AcquireGroup()
		x, y := s.rng.IntN(s.screen.Width-side), s.rng.IntN(s.screen.Height-side)
		check(s.t, s.Set(group, drawable.Props{X: float64(x), Y: float64(y), Opacity: drawable.Times(0.5)}))
		check(s.t, s.SetParent(s.add(drawable.Props{Image: sprite}), group))
		child := s.add(drawable.Props{Image: sprite, X: 2, Y: 3})
		check(s.t, s.SetParent(child, group))
		children = append(children, child)
	}
	return children
}

func (s *stage) draw() opengl.Stats {
	s.t.Helper()
	var err error
	s.frame, err = s.Frame(s.screen)
	check(s.t, err)
	brief, err := s.r.Draw(s.frame)
	check(s.t, err)
	stats := s.r.Stats()
	b := stats.Breaks
	if breaks := b.Target + b.Background + b.Blend + b.Backdrop + b.Buffer + b.Shader + b.Command; brief != stats.Stats || breaks != max(brief.DrawCalls-1, 0) {
		s.t.Fatalf("Draw gave %+v, which does not agree with %+v", brief, stats)
	}
	return stats
}

// drawLike draws, and holds the picture to the reference.
func (s *stage) drawLike(tolerance int) opengl.Stats {
	s.t.Helper()
	stats := s.draw()
	got := image.NewRGBA(s.frame.Region)
	check(s.t, s.r.Read(got))
	want, err := render.Screenshot(software.Options{Plain: true}.New(), s.frame)
	check(s.t, err)
	compare(s.t, got, want, tolerance)
	return stats
}

func compare(t testing.TB, got, want *image.RGBA, tolerance int) {
	t.Helper()
	for i, w := range want.Pix {
		if d := int(got.Pix[i]) - int(w); max(d, -d) > tolerance {
			x, y := want.Rect.Min.X+i%want.Stride/4, want.Rect.Min.Y+i/want.Stride
			t.Fatalf("pixel (%d, %d) is %v, want %v within %d", x, y, got.At(x, y), want.At(x, y), tolerance)
		}
	}
}
