//go:build cgo

package opengl_test

import (
	"errors"
	"image"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

func TestOnlyAPatchIsSent(t *testing.T) {
	s := newStage(t, opengl.Options{}, 300, 200)
	img := s.image(300, 200)
	s.add(drawable.Props{Image: img})
	s.draw()
	check(t, s.UpdateImage(img, image.Pt(13, 29), s.noise(21, 10)))
	if got := s.drawLike(0).Uploads.Images; got != 4*21*10 {
		t.Errorf("sent %d bytes for a patch of 21x10", got)
	}
	check(t, s.UpdateImage(img, image.Pt(1, 2), s.noise(8, 8)))
	check(t, s.UpdateImage(img, image.Pt(290, 190), s.noise(8, 8)))
	if got := s.drawLike(0).Uploads.Images; got != 2*4*8*8 {
		t.Errorf("sent %d bytes for two patches of 8x8", got)
	}
	// So tall a patch goes as whole rows.
	check(t, s.UpdateImage(img, image.Pt(50, 21), s.noise(200, 150)))
	if got := s.drawLike(0); got.Uploads.Images != 4*300*150 || got.Writes > 8 {
		t.Errorf("a patch of 200x150 took %+v", got)
	}
}

func TestPicturesOverTheTextureLimit(t *testing.T) {
	s := newStage(t, opengl.Options{MaxTextureSide: 64}, 200, 150)
	group := s.AcquireGroup()
	check(t, s.Set(group, drawable.Props{Blend: render.Copy}))
	id := s.add(drawable.Props{Image: s.image(301, 203), X: -20, Y: -40, Rotation: 10, Filter: drawable.Linear})
	check(t, s.SetParent(id, group))
	if got := s.drawLike(0); got.Breaks != (opengl.Breaks{Target: got.DrawCalls - 1}) || got.DrawCalls < 3*4*3 {
		t.Errorf("%+v, want each tile of the group drawn and stored, and each of the screen drawn", got.Breaks)
	}
}

func TestTheAtlasGrowsWithoutSendingAgain(t *testing.T) {
	s := newStage(t, opengl.Options{MaxTextureSide: 512}, 200, 150)
	for i := range 12 {
		s.add(drawable.Props{Image: s.image(250, 250), X: float64(15 * i)})
		s.screen.Background.R++
		if got := s.drawLike(0).Uploads.Images; got != 4*250*250 {
			t.Fatalf("image %d: sent %d bytes", i, got)
		}
	}
}

func TestTheBudgetEvictsTheLongestUnused(t *testing.T) {
	const side, each = 128, 4 * 128 * 128
	s := newStage(t, opengl.Options{TextureBudget: 4 * each}, side, side)
	var images [8]drawable.Image
	for i := range images {
		images[i] = s.image(side, side)
	}
	id := s.Acquire()
	for step, c := range []struct{ show, sent int }{{0, each}, {1, each}, {2, each}, {3, each}, {0, 0}, {4, each}, {0, 0}, {2, 0}, {1, each}} {
		check(t, s.Set(id, drawable.Props{Image: images[c.show]}))
		if got := s.drawLike(0); got.Uploads.Images != c.sent || got.Memory.Atlas > 4*each {
			t.Fatalf("step %d: %+v, want %d bytes sent within the budget", step, got, c.sent)
		}
	}

	// What is left is in scraps, none large enough.
	check(t, s.Set(id, drawable.Props{Image: images[0]}))
	large := s.add(drawable.Props{Image: s.image(3*side, side), X: 50})
	if got := s.drawLike(0).Memory.Atlas; got > 4*each {
		t.Errorf("a frame that fits the budget made an atlas of %d bytes", got)
	}

	s.edit(large, func(p *drawable.Props) { p.Image = s.image(6*side, side) })
	s.drawLike(0)
	check(t, s.Release(large))
	for range 100 {
		s.edit(id, nudge)
		s.draw()
	}
	if got := s.drawLike(0).Memory.Atlas; got > 4*each {
		t.Errorf("long after the frame that was over the budget, the atlas is %d bytes", got)
	}
}

func TestAFrameThatCannotFitCostsOnlyItself(t *testing.T) {
	s := newStage(t, opengl.Options{MaxTextureSide: 64}, 64, 64)
	var layers int32
	gl.GetIntegerv(gl.MAX_ARRAY_TEXTURE_LAYERS, &layers)
	huge, err := s.AddImage(image.NewAlpha(image.Rect(0, 0, 64*64, int(layers)+1)))
	check(t, err)
	s.scatter(10, render.Normal)
	s.draw()
	id := s.add(drawable.Props{Image: huge})
	f, err := s.Frame(s.screen)
	check(t, err)
	if _, err := s.r.Draw(f); !errors.Is(err, render.ErrLimit) {
		t.Errorf("got %v, want an error about the limit", err)
	}
	check(t, s.Release(id))
	s.drawLike(0)
}

// objects counts the objects of a young context, whose names are all small.
func objects() (n int) {
	for name := range uint32(1 << 12) {
		for _, is := range []func(uint32) bool{gl.IsTexture, gl.IsBuffer, gl.IsFramebuffer, gl.IsRenderbuffer, gl.IsVertexArray, gl.IsProgram, gl.IsShader} {
			if is(name) {
				n++
			}
		}
	}
	return n
}

func TestEverythingIsGivenBack(t *testing.T) {
	for _, exclusive := range []bool{false, true} {
		s := newStage(t, opengl.Options{Exclusive: exclusive}, 200, 150)
		s.add(drawable.Props{Image: s.image(9, 9)})
		visit := func() (opengl.Memory, int) {
			group := s.AcquireGroup()
			check(t, s.Set(group, drawable.Props{Blend: render.Overlay}))
			var images []drawable.Image
			for range 20 {
				images = append(images, s.image(50+s.rng.IntN(200), 50+s.rng.IntN(200)))
				check(t, s.SetParent(s.add(drawable.Props{Image: images[len(images)-1]}), group))
			}
			s.drawLike(2)
			check(t, s.Release(group))
			for _, img := range images {
				check(t, s.ReleaseImage(img))
			}
			return s.drawLike(0).Memory, objects()
		}
		start := s.draw().Memory
		first, firstObjects := visit()
		if first.Atlas != start.Atlas || first.Images != start.Images {
			t.Errorf("memory went from %+v to %+v", start, first)
		}
		for range 3 {
			if got, n := visit(); got != first || n != firstObjects {
				t.Errorf("%+v in %d objects, after %+v in %d", got, n, first, firstObjects)
			}
		}
		check(t, s.r.Close())
		if n := objects(); n != 0 {
			t.Errorf("%d objects outlive Close", n)
		}
	}
}

// The budget holds about two of the groups, so passes are drawn in pieces, at each level.
func TestGroupsOverTheBudgetLookTheSame(t *testing.T) {
	var pictures []*image.RGBA
	for _, budget := range []int{0, 64 << 10} {
		s := newStage(t, opengl.Options{TextureBudget: budget}, 120, 90)
		children := s.fadedGroups(12, 50)
		outer := s.AcquireGroup()
		check(t, s.Set(outer, drawable.Props{Opacity: drawable.Times(0.8)}))
		for _, child := range s.fadedGroups(6, 50) {
			check(t, s.SetParent(s.Parent(child), outer))
			children = append(children, child)
		}
		s.draw()
		for _, child := range children[6:] {
			s.edit(child, nudge)
		}
		if got := s.drawLike(8); got.DrawCalls > 10 != (budget > 0) {
			t.Errorf("with a budget of %d the frame took %d calls", budget, got.DrawCalls)
		}
		pictures = append(pictures, image.NewRGBA(s.frame.Region))
		check(t, s.r.Read(pictures[len(pictures)-1]))
	}
	compare(t, pictures[1], pictures[0], 0)
}
