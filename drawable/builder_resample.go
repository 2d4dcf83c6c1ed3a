package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// targetCopies is the copies of render targets at other sizes, for mipmaps and the crisp filter.
// Only a renderer has a target's pixels, so each copy is a pass of one quad.
type targetCopies struct {
	byKey      map[targetCopyKey]*targetCopy
	all, spare []*targetCopy

	maker  quad.Maker
	quad   render.Quad
	detail render.Detail
}

// targetCopyKey includes the canvas that shows the copy, among whose passes it is listed.
type targetCopyKey struct {
	canvas, target uint32
	src            render.Box
	size           image.Point
}

type targetCopy struct {
	composition
	key  targetCopyKey
	seen uint64 // the build
}

func (s *targetCopies) find(key targetCopyKey) *targetCopy {
	c := s.byKey[key]
	if c != nil {
		return c
	}
	c = takeSpare(&s.spare)
	if s.byKey == nil {
		s.byKey = map[targetCopyKey]*targetCopy{}
	}
	c.key, c.seen = key, 0
	s.byKey[key] = c
	s.all = append(s.all, c)
	return c
}

// dropUnseen frees the copies that a build has not listed.
func (s *targetCopies) dropUnseen(build uint64, states *stateStore) {
	s.all = slices.DeleteFunc(s.all, func(c *targetCopy) bool {
		if c.seen == build {
			return false
		}
		states.clearComposition(&c.composition)
		delete(s.byKey, c.key)
		s.spare = append(s.spare, c)
		return true
	})
}

// resampleTarget lists the passes that copy the texels t of a render target at another size, and
// returns the slot of the result. It returns false if showing the target would feed it back.
func (w *walker) resampleTarget(t quad.Texture, size image.Point) (uint32, bool) {
	if w.feedsBack(t.Image) {
		return 0, false
	}
	w.out.dependent = true
	c := w.targetCopies.find(targetCopyKey{w.onto.image, t.Image, t.Src, size})
	if c.seen == w.number {
		return c.image, true
	}
	c.seen = w.number

	// The linear filter halves a level, and the nearest one repeats texels.
	whole := t.Src.Rect().Size()
	from, filter := images.LevelAbove(whole, size), render.Linear
	if level := image.Pt(min(size.X, whole.X), min(size.Y, whole.Y)); level != size {
		from, filter = level, 0
	}
	if from != whole {
		slot, _ := w.resampleTarget(t, from)
		t = resampled(t, slot, from)
	}
	w.listTargetCopy(c, t, filter)
	return c.image, true
}

func (w *walker) listTargetCopy(c *targetCopy, source quad.Texture, filter render.Features) {
	s, bounds := &w.targetCopies, image.Rectangle{Max: c.key.size}
	s.maker.Style = quad.Style{Color: render.White, Features: filter}
	s.maker.Window = quad.Window{Clip: bounds, Wanted: bounds}
	s.maker.Pose.M, s.maker.Parent.M = geom.Identity(), geom.Identity()
	s.maker.Rect(&s.quad, &s.detail, geom.AreaOf(bounds), source, source.All())
	w.uses = w.uses.with(uses{features: s.quad.Features})

	fresh := w.states.useComposition(&c.composition)
	w.quads.Put(c.self, &s.quad, &s.detail, fresh)
	c.pass.Start(w.number)
	c.pass.Batch(&render.Batch{Clip: bounds})
	c.pass.Add(c.self, render.BoxOf(bounds))
	w.finishComposition(&c.composition, bounds, 0)
}
