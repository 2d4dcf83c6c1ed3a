package render

import "image"

// Retained remembers what a surface that is kept between frames holds, and so
// knows how much of a pass must be drawn on it. The zero value holds nothing.
type Retained struct {
	system, version uint64
	region          image.Rectangle
}

// Refresh appends to stale the parts of region that differ from pass p of frame
// f, and records that the caller is about to draw them. They do not overlap.
func (r *Retained) Refresh(stale []image.Rectangle, f *Frame, p *Pass, region image.Rectangle) []image.Rectangle {
	region = region.Intersect(p.Bounds)
	held := *r
	*r = Retained{f.System, p.Version, region}
	usable := held.system == f.System && held.version != 0 && region.In(held.region)
	switch {
	case region.Empty(), usable && held.version == p.Version:
	case usable && held.version == p.Since:
		for _, d := range p.Damage {
			if d = d.Intersect(region); !d.Empty() {
				stale = append(stale, d)
			}
		}
	default:
		stale = append(stale, region)
	}
	return stale
}
