package drawable

import (
	"image"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/spatial"
	"github.com/multiplane2d/multiplane/drawable/internal/zorder"
	"github.com/multiplane2d/multiplane/render"
)

// level is one group on the way down from a camera to a drawable.
type level struct {
	slot  uint32
	depth int
	scope scope // of its children
	// shown is the pixels on which the group shows. It is the scope's clip, unless a margin widens that.
	shown image.Rectangle
	// A composed group is drawn on a surface of its own, which is then multiplied by paint.
	composed bool
	paint    render.Pixel
	margin   int

	region      spatial.Region
	regionKnown bool
}

// visitor is what a descent does with the drawables that it reaches.
type visitor interface {
	// leaf takes a sprite or a shape, which is a child of the given level.
	leaf(slot uint32, at *level) error
	// group takes a group in which something may show. It visits the children that it wants.
	group(inner *level) error
}

// descent goes down through the groups for one camera. Frames, hit tests and explanations
// all use it, which is why they agree.
type descent struct {
	model  *model
	culler *culler
	// withMargins makes it reach past the screen for the shaders of groups that have a margin.
	withMargins bool

	screen image.Rectangle
	view   View
	// wanted is the pixels that matter to the visitor, or empty if all do.
	wanted image.Rectangle

	levels []*level   // by depth, reused
	lists  [][]uint32 // by depth, reused
	found  search
}

func (d *descent) init(m *model, c *culler, withMargins bool) {
	d.model, d.culler, d.withMargins = m, c, withMargins
}

// aim turns to one view of a screen, and returns its top level.
func (d *descent) aim(screen *Screen, view int, wanted image.Rectangle) *level {
	d.screen, d.view, d.wanted = screen.bounds(), screen.view(view), wanted
	top := d.level(0)
	*top = level{slot: root, scope: d.layerScope(&Group{}), paint: render.White}
	top.shown = top.scope.clip
	return top
}

// currentView returns the view that the descent was last aimed with.
func (d *descent) currentView() *View { return &d.view }

func (d *descent) level(depth int) *level {
	for depth >= len(d.levels) {
		d.levels = append(d.levels, &level{})
		d.lists = append(d.lists, nil)
	}
	return d.levels[depth]
}

// layerScope returns the scope that a layer's own position counts in.
func (d *descent) layerScope(layer *Group) scope {
	sc := scope{
		space:  d.view.space(d.screen, layer),
		clip:   d.view.viewport(d.screen).Intersect(d.screen),
		snap:   d.view.Snap,
		factor: render.White,
	}
	sc.offsetX, sc.offsetY = offsetFollowing(&sc.space)
	return sc
}

// offsetFollowing returns the pixel of a space's own (0, 0), wrapped round to 32 bits.
func offsetFollowing(space *geom.Space) (x, y int32) {
	const fitsInt64 = 1 << 62
	if zero := space.ToScreen(geom.Vec{}); math.Abs(zero.X)+math.Abs(zero.Y) < fitsInt64 {
		return int32(int64(geom.FirstPixel(zero.X))), int32(int64(geom.FirstPixel(zero.Y)))
	}
	return 0, 0
}

// shows reports whether the view's choice of layers takes in a drawable at the top level.
func (d *descent) shows(slot uint32) bool {
	v := &d.view
	if !d.model.slots.summary(slot).has(isGroup) {
		return v.Layers == nil
	}
	id := d.model.slots.id(slot)
	switch {
	case slices.Contains(v.Except, id):
		return false
	case slices.Contains(v.Also, id):
		return true
	case v.Layers == nil:
		return !d.model.tree.settings(slot).Offstage
	}
	return slices.Contains(v.Layers, id)
}

// namesLayers reports whether a level's only children that can show are those of appendLayers.
// Such a view does not look at the rest of the top level, so many render targets cost no more each than one.
func (d *descent) namesLayers(l *level) bool { return l.slot == root && d.view.Layers != nil }

// appendLayers appends the slots of the layers that the view names, once each.
func (d *descent) appendLayers(list []uint32) []uint32 {
	start := len(list)
	for _, ids := range [...][]ID{d.view.Layers, d.view.Also} {
		for _, id := range ids {
			if d.model.tree.isLayer(id) {
				list = append(list, id.slot())
			}
		}
	}
	slices.Sort(list[start:])
	return list[:start+len(slices.Compact(list[start:]))]
}

// region returns the part of a level's space in which a child may matter.
func (d *descent) region(l *level) *spatial.Region {
	if l.regionKnown {
		return &l.region
	}
	seen := geom.AreaOf(l.scope.clip).Padded(1)
	if !d.wanted.Empty() {
		// Only the centres of the pixels count, and rounding moves an edge by far less than this leaves.
		seen = geom.AreaOf(d.wanted).Padded(-3.0 / 8)
	}
	if d.withMargins {
		seen = seen.Padded(float64(d.model.tree.marginReach()))
	}
	l.region = spatial.Region{Area: l.scope.space.Under(seen), Spread: spread(l.scope.space.M)}
	if d.withMargins {
		// Searches rule most sprites out by their images alone.
		l.region.Area = l.region.Area.Padded(d.model.tree.spriteReach())
	}
	if !geom.Finite(l.region.Spread) {
		l.region = spatial.Region{Area: geom.Everywhere()}
	}
	l.regionKnown = true
	return &l.region
}

// spread returns the [spatial.Region.Spread] of a space. It takes a unit square to its
// upright box on the screen and back, and sees how much it grew on each side.
func spread(m geom.Matrix) float64 {
	if m.Upright() {
		return 0
	}
	box := m.Abs().Apply(geom.V(1, 1))
	inverse := geom.Matrix{XX: m.YY, XY: m.XY, YX: m.YX, YY: m.XX}.Abs()
	back := inverse.Apply(box)
	return max(max(back.X, back.Y)/math.Abs(m.Determinant())-1, 0) / 2
}

// child takes one child of a level to the visitor, unless it cannot show.
func (d *descent) child(slot uint32, at *level, v visitor) error {
	switch sum := d.model.slots.summary(slot); {
	case at.slot == root && !d.shows(slot):
		return nil
	case sum.has(faulty):
		return d.model.slots.fault(slot)
	case sum.has(skipped) || at.scope.paint(sum.factor) == 0:
		return nil
	case !sum.has(isGroup):
		return v.leaf(slot, at)
	case !d.culler.mayShow(slot, d.region(at)):
		return nil
	}
	inner := d.level(at.depth + 1)
	open, err := d.enter(inner, slot, at)
	if !open {
		return err
	}
	return v.group(inner)
}

// children takes the children of a level to the visitor, from back to front or the other
// way, until done returns true. It leaves faults for frames to report.
func (d *descent) children(at *level, v visitor, frontFirst bool, done func() bool) {
	d.level(at.depth)
	list := d.lists[at.depth][:0]
	switch {
	case d.namesLayers(at):
		list = d.appendLayers(list)
	case d.culler.worthSearching(at.slot):
		d.found.reset()
		d.culler.search(&d.found, at.slot, d.region(at))
		list = d.found.appendFound(list)
	default:
		list = append(list, d.model.tree.children(at.slot)...)
	}
	list = d.culler.keepTouching(list, d.region(at))
	d.lists[at.depth] = list

	tree := &d.model.tree
	// A hit test is usually done after the first few, and then the rest need no sorting.
	const few = 8
	for picked := 0; frontFirst && picked < few && len(list) > 0; picked++ {
		front := tree.front(list)
		slot := list[front]
		list[front] = list[len(list)-1]
		list = list[:len(list)-1]
		_ = d.child(slot, at, v)
		if done() {
			return
		}
	}
	slices.SortFunc(list, func(a, b uint32) int { return zorder.Compare(tree.key(a), tree.key(b)) })
	if frontFirst {
		slices.Reverse(list)
	}
	for _, slot := range list {
		if done() {
			return
		}
		_ = d.child(slot, at, v)
	}
}

// enter makes inner the level of a group, and reports whether anything in it can show.
func (d *descent) enter(inner *level, slot uint32, outer *level) (open bool, err error) {
	m := d.model
	sum, settings := m.slots.summary(slot), m.tree.settings(slot)
	inner.slot, inner.depth, inner.regionKnown = slot, outer.depth+1, false
	sc := &inner.scope
	*sc = outer.scope
	if settings.layerOnly() {
		*sc = d.layerScope(settings)
		sc.clip = outer.scope.clip // Effects may have widened it.
	}
	parent := sc.space
	var pose geom.Pose
	m.slots.setPose(&pose, slot, geom.Vec{}, sc.snap)
	sc.space, sc.turned = pose.Within(&parent), geom.Outline{}
	d.chooseComposing(inner, sum, settings)
	inner.shown = sc.clip
	sc.clip = d.widened(sc.clip, inner.margin)

	if sum.has(hasMaterial) {
		if err := m.resources.materialProblem(m.tree.material(slot), manyParts); err != nil {
			return false, err
		}
	}
	if sc.space.M.Determinant() == 0 {
		return false, nil
	}
	limit, err := m.limit(slot)
	if !m.slots.placement(slot).Blend.IgnoresClear() {
		// Such a mode changes what lies under clear pixels too, so the group needs an end.
		limit = limit.Intersect(m.paintedContents(slot, sc.snap))
	}
	if err != nil || limit.Empty() {
		return false, err
	}
	if limit == geom.Everywhere() {
		return true, nil
	}

	var corners [4]geom.Vec
	var cut geom.Outline
	pose.Corners(&corners, limit, &parent)
	reaches, overflows := cut.Trace(&corners, &sc.clip)
	if overflows {
		return false, errOverflow
	}
	if !reaches {
		return false, nil
	}
	sc.clip = sc.clip.Intersect(cut.Box())
	inner.shown = inner.shown.Intersect(cut.Box())
	if !cut.Upright() {
		sc.turned = cut
	}
	return !inner.shown.Empty(), nil
}

// chooseComposing decides whether a group has a surface, and where its colour and opacity apply.
func (d *descent) chooseComposing(l *level, sum summary, settings *Group) {
	factor := l.scope.paint(sum.factor)
	fading := l.scope.fading || d.model.slots.placement(l.slot).Opacity.Value() < 1
	if settings.Compose == ComposeNever {
		l.scope.factor, l.scope.fading = factor, fading
		factor, fading = render.White, false
	} else {
		l.scope.factor, l.scope.fading = render.White, false
	}
	l.paint = factor
	l.composed = settings.Compose == ComposeAlways || fading || factor != render.White || sum.has(recolored|hasMaterial) ||
		d.model.slots.placement(l.slot).Blend != render.Normal || settings.Mask != Image{} || d.model.resources.clipPath(l.slot) != nil
	l.margin = 0
	if d.withMargins && sum.has(hasMaterial) {
		l.margin = int(settings.Margin)
	}
}

// widened returns a clip with a margin round it, as far as the limits on a surface allow.
func (d *descent) widened(clip image.Rectangle, margin int) image.Rectangle {
	if margin == 0 {
		return clip
	}
	reach := min(MaxMarginReach, (render.MaxOutputSide-max(d.screen.Dx(), d.screen.Dy()))/2)
	return clip.Inset(-margin).Intersect(d.screen.Inset(-reach))
}
