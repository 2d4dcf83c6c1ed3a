package aseprite

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
)

// plan is what to draw for one frame, or for several that look the same.
type plan struct {
	frame   int // the first to have it
	palette *palette
	ground  color.NRGBA
	// steps lists, in order, what is drawn on each composed group, and under nil on the frame.
	// A group stands there as a cel with no grid.
	steps map[*layer][]cel
}

// look is equal for two frames if they are made of the same cels.
type look struct {
	palette *palette
	cels    string
}

// plan returns a plan for each frame from first up to end. It checks the limits, so
// that nothing is drawn for a sheet that would be refused.
func (f *File) plan(first, end int, options Options) ([]*plan, error) {
	shown, err := f.choose(options)
	if err != nil {
		return nil, err
	}
	var plans []*plan
	var layerPixels int64
	known := map[look]*plan{}
	for i := first; i < end; i++ {
		cels := slices.DeleteFunc(slices.Clone(f.frames[i].cels), func(c cel) bool { return !shown[c.layer.index] })
		key := f.lookOf(cels, f.frames[i].palette)
		if known[key] == nil {
			known[key] = f.newPlan(i, cels, shown)
			layerPixels += f.cost(known[key])
		}
		switch {
		case int64(len(known))*area(f.size) > MaxPixels:
			return nil, overLimit("the number of pixels in the frames", MaxPixels)
		case layerPixels > MaxLayerPixels:
			return nil, overLimit("the number of pixels in the layers of the frames", MaxLayerPixels)
		}
		plans = append(plans, known[key])
	}
	return plans, nil
}

func (f *File) lookOf(cels []cel, colors *palette) look {
	var text []byte
	for _, c := range cels {
		text = fmt.Appendln(text, c.layer.index, c.grid.frame, c.at.X, c.at.Y, c.opacity, c.zIndex)
	}
	if f.mode != indexed {
		colors = nil
	}
	return look{colors, string(text)}
}

func (f *File) newPlan(frame int, cels []cel, shown []bool) *plan {
	p := &plan{frame: frame, palette: f.frames[frame].palette, steps: map[*layer][]cel{}}
	// On a background, the palette's clear entry is a colour like any other.
	if f.mode == indexed && len(f.layers) > 0 && f.layers[0].is(backgroundLayer) && shown[0] {
		p.ground = p.palette[f.clearIndex]
	}
	for _, c := range cels {
		p.add(c)
	}
	for _, steps := range p.steps {
		slices.SortStableFunc(steps, compareDepth)
	}
	return p
}

// add lists a cel, and the groups round it that were empty until now.
func (p *plan) add(c cel) {
	group := c.layer.composedIn
	if group != nil && len(p.steps[group]) == 0 {
		p.add(cel{layer: group, opacity: opaque})
	}
	p.steps[group] = append(p.steps[group], c)
}

// compareDepth puts the background first. A z-index moves any other cel past as many layers.
func compareDepth(a, b cel) int {
	return cmp.Or(
		cmp.Compare(b.layer.flags&backgroundLayer, a.layer.flags&backgroundLayer),
		cmp.Compare(a.layer.rank+a.zIndex, b.layer.rank+b.zIndex),
		cmp.Compare(a.zIndex, b.zIndex),
	)
}

// cost returns the most pixels that following a plan unpacks and blends.
func (f *File) cost(p *plan) (pixels int64) {
	// overhead stands for the work of starting on a step, so that tiny ones count too.
	const overhead = 256
	for _, steps := range p.steps {
		for _, c := range steps {
			pixels += overhead
			if c.grid != nil {
				pixels += area(c.grid.size)
			}
			if c.grid == nil || c.grid.tiles != nil {
				pixels += area(f.size)
			}
		}
	}
	return pixels
}
