package workload

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"path"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// Workload is a named recipe for a scene.
type Workload struct {
	Name string
	// Feature marks a workload that times one feature of the drawing model. The
	// others use only sprites that are blended normally or added.
	Feature bool
	build   func(*builder)
}

// Options vary a workload. The zero value gives the standard one.
type Options struct {
	Seed uint64
	// Size takes the place of 1280x720, and Sprite that of 32x32. Workloads with
	// other sizes change in proportion.
	Size, Sprite image.Point
	// Count multiplies the number of sprites. The default is 1.
	Count float64
	// Art, from [LoadArt], takes the place of the generated sprites. Each workload
	// picks the pieces nearest to its own size, and draws them at theirs.
	Art []*image.RGBA
}

// Limits that keep the largest workload within what a system and a screen can hold.
const (
	minSide, maxSide = 16, render.MaxOutputSide / 2
	maxSpriteSide    = 256
	maxCount         = 100
)

// Check reports options that no scene can be built with.
func (o Options) Check() error {
	within := func(p image.Point, low, high int) bool {
		return p == image.Point{} || min(p.X, p.Y) >= low && max(p.X, p.Y) <= high
	}
	switch {
	case !within(o.Size, minSide, maxSide):
		return fmt.Errorf("size %dx%d: each side must be %d to %d", o.Size.X, o.Size.Y, minSide, maxSide)
	case !within(o.Sprite, 1, maxSpriteSide):
		return fmt.Errorf("sprite size %dx%d: each side must be 1 to %d", o.Sprite.X, o.Sprite.Y, maxSpriteSide)
	case !(o.Count >= 0 && o.Count <= maxCount):
		return fmt.Errorf("count %v: must be 0 to %d times the standard", o.Count, maxCount)
	}
	return nil
}

// New builds the workload's scene, at frame 0.
func (w Workload) New(o Options) (*Scene, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	o.Sprite, o.Count = cmp.Or(o.Sprite, image.Pt(32, 32)), cmp.Or(o.Count, 1)
	b := builder{
		Scene:   &Scene{Workload: w, Size: cmp.Or(o.Size, image.Pt(1280, 720))},
		options: o,
		random:  rand.New(rand.NewPCG(o.Seed, 0)),
	}
	w.build(&b)
	b.finish()
	return b.Scene, nil
}

// All returns the main workloads and then the features.
func All() []Workload { return append(Main(), Features()...) }

// Select returns the workloads that the patterns name, in their order. A pattern
// is "main", "features", a name, a feature without its size, or a glob such as
// "blend-*/large".
func Select(patterns ...string) ([]Workload, error) {
	var chosen []Workload
	for _, pattern := range patterns {
		matched := slices.DeleteFunc(All(), func(w Workload) bool { return !w.matches(pattern) })
		if len(matched) == 0 {
			return nil, fmt.Errorf("no workload matches %q", pattern)
		}
		chosen = append(chosen, matched...)
	}
	return chosen, nil
}

func (w Workload) matches(pattern string) bool {
	if pattern == "main" || pattern == "features" {
		return w.Feature == (pattern == "features")
	}
	// A malformed pattern matches nothing, which Select reports.
	whole, _ := path.Match(pattern, w.Name)
	feature, _ := path.Match(pattern, path.Dir(w.Name))
	return whole || w.Feature && feature
}
