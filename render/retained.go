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
	switch {
	case region.Empty(), r.holds(f, p.Version, region):
	case r.holds(f, p.Since, region):
		for _, d := range p.Damage {
			if part := d.Intersect(region); !part.Empty() {
				stale = append(stale, part)
			}
		}
	default:
		stale = append(stale, region)
	}
	*r = Retained{f.System, p.Version, region}
	return stale
}

// Stale returns the rectangle round all that Refresh would append, and records nothing.
func (r *Retained) Stale(f *Frame, p *Pass, region image.Rectangle) image.Rectangle {
	region = region.Intersect(p.Bounds)
	if r.holds(f, p.Version, region) {
		return image.Rectangle{}
	}
	if !r.holds(f, p.Since, region) {
		return region
	}
	var all image.Rectangle
	for _, d := range p.Damage {
		all = all.Union(d.Intersect(region))
	}
	return all
}

// Scroll takes the place of Refresh if it returns true. The caller must then move
// its picture by p.Scroll, and draw p.ScrollDamage.
func (r *Retained) Scroll(f *Frame, p *Pass, region image.Rectangle) bool {
	if p.Scroll == (image.Point{}) || p.Since == p.Version || !p.Bounds.In(region) || !r.holds(f, p.Since, p.Bounds) {
		return false
	}
	r.version = p.Version
	return true
}

func (r *Retained) holds(f *Frame, version uint64, region image.Rectangle) bool {
	return r.system == f.System && r.version == version && version != 0 && region.In(r.region)
}
