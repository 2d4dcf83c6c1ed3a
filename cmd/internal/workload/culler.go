package workload

import (
	"cmp"
	"image"
	"slices"
)

// culler finds what a camera sees of a y-sorted world, as a careful user of an
// immediate-mode library would: the still sprites are sorted once, so a frame
// searches for their visible rows and sorts only the moving ones that show.
type culler struct {
	scene          *Scene
	still          []sprite
	reach          image.Point // the size of the largest sprite
	moving, merged []sprite
}

func byY(a, b sprite) int { return cmp.Compare(a.y, b.y) }

func newCuller(s *Scene) *culler {
	c := &culler{scene: s, still: slices.Clone(s.sprites[:s.still])}
	slices.SortStableFunc(c.still, byY)
	for _, st := range s.styles {
		c.reach = larger(c.reach, st.extent)
	}
	return c
}

// visible returns the sprites in or near v, back to front.
func (c *culler) visible(v *view) []sprite {
	left, top := v.x-float64(c.reach.X), v.y-float64(c.reach.Y)
	right, bottom := v.x+float64(v.viewport.Dx()), v.y+float64(v.viewport.Dy())
	near := func(sp *sprite) bool { return sp.x > left && sp.x < right && sp.y > top && sp.y < bottom }

	c.moving, c.merged = c.moving[:0], c.merged[:0]
	for i := c.scene.still; i < len(c.scene.sprites); i++ {
		if sp := &c.scene.sprites[i]; near(sp) {
			c.moving = append(c.moving, *sp)
		}
	}
	slices.SortStableFunc(c.moving, byY)

	moving := c.moving
	first, _ := slices.BinarySearchFunc(c.still, sprite{pose: pose{y: top}}, byY)
	for i := first; i < len(c.still) && c.still[i].y < bottom; i++ {
		if sp := &c.still[i]; near(sp) {
			for len(moving) > 0 && moving[0].y < sp.y {
				c.merged, moving = append(c.merged, moving[0]), moving[1:]
			}
			c.merged = append(c.merged, *sp)
		}
	}
	c.merged = append(c.merged, moving...)
	return c.merged
}
