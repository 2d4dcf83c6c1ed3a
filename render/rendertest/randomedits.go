package rendertest

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// crowdSize is enough children for a group to index those that rest.
const crowdSize = 140

func (s *Scene) populate() {
	s.screen.Background = s.background()
	for range 6 {
		s.addImage()
	}
	s.addSubImage()
	if s.oneIn(2) {
		s.editViews()
	}
	if s.oneIn(2) {
		s.addBackdrop()
	}
	for range s.between(1, 5) {
		s.addGroup()
	}
	for range s.IntN(3) {
		s.addTarget()
	}
	for range s.between(10, 30) {
		s.addLeaf()
	}
	for range 8 {
		s.editMaterials()
	}
	if s.oneIn(2) {
		s.addCrowd()
	}
	if s.oneIn(4) {
		s.addPile()
	}
}

// beginSpell chooses what happens for the next few frames. Caches fill during
// the quiet spells, and so have something to get wrong in the busy ones.
func (s *Scene) beginSpell() {
	s.spellLeft = s.between(2, 7)
	if s.oneIn(12) {
		s.spellLeft = 20
	}
	walk, scroll := s.walk(), s.scroll()
	s.spell = pick(s.dice, func() {}, walk, walk, scroll, func() { walk(); scroll() }, s.edit, s.edit, s.edit, s.editMuch, s.editMuch)
}

// walk returns a spell in which a few drawables move steadily.
func (s *Scene) walk() func() {
	var walkers []*node
	for range min(len(s.nodes), pick(s.dice, 1, 3, 30, 200)) {
		walkers = append(walkers, pick(s.dice, s.nodes...))
	}
	dx, dy := s.coordinate(-3, 3), float64(s.between(-2, 2))
	return func() {
		for _, n := range walkers {
			n.props.X += dx
			n.props.Y += dy
			if p := s.shiftedProps(n); n.id.Slot()%2 == 0 || math.IsNaN(p.Z) {
				s.push(n)
			} else {
				s.check(s.System.Move(n.id, p.X, p.Y, p.Z))
			}
		}
	}
}

// scroll returns a spell in which the first camera pans, back toward the start if it has strayed.
func (s *Scene) scroll() func() {
	x, y := s.focus()
	dx, dy := s.coordinate(-9, 9), float64(s.between(-5, 5))
	if math.Abs(float64(x)) > float64(s.random.Width) {
		dx = math.Copysign(dx, float64(-x))
	}
	if math.Abs(float64(y)) > float64(s.random.Height) {
		dy = math.Copysign(dy, float64(-y))
	}
	return func() {
		if len(s.screen.Views) == 0 {
			s.screen.Views = []drawable.View{{}}
		}
		x, y := centerOf(s.screen, s.screen.Views[0])
		s.screen.Views[0].Center = drawable.At(x+dx, y+dy)
	}
}

func (s *Scene) editMuch() {
	for range s.between(3, 12) {
		s.edit()
	}
}

func (s *Scene) edit() {
	edits := []struct {
		weight int
		do     func()
	}{
		{14, s.addLeaf}, {3, s.addGroup}, {8, s.release}, {7, s.reparent},
		{30, s.editProps}, {4, s.restyle}, {6, s.editShape}, {8, s.editTile}, {7, s.editGroup}, {1, s.pushAll},
		{3, s.addImage}, {2, s.addSubImage}, {7, s.updateImage}, {4, s.replaceImage}, {1, s.releaseImage},
		{1, s.addTarget}, {2, s.editTarget}, {1, s.snapshot},
		{4, s.editViews}, {1, s.editScreen},
		{3, s.editGeometry}, {12, s.editMaterials},
		{1, s.addCrowd}, {1, s.addPile}, {1, s.addBackdrop}, {1, s.letTimePass}, {3, s.reachFromAfar},
	}
	total := 0
	for _, e := range edits {
		total += e.weight
	}
	roll := s.IntN(total)
	for _, e := range edits {
		roll -= e.weight
		if roll < 0 {
			e.do()
			return
		}
	}
}

func (s *Scene) push(n *node) { s.check(setProps(s.System, n.id, s.shiftedProps(n))) }

// setProps accepts the refusal of the one kind of faulty Props that scenes make.
func setProps(sys *drawable.System, id drawable.ID, p drawable.Props) error {
	err := sys.Set(id, p)
	if math.IsNaN(p.Z) && errors.Is(err, drawable.ErrInvalid) {
		return nil
	}
	return err
}

func (s *Scene) pushAll() {
	for _, n := range s.nodes {
		s.push(n)
	}
}

func (n *node) handle() drawable.ID {
	if n == nil {
		return drawable.ID{}
	}
	return n.id
}

func (n *node) inside(group *node) bool { return n != nil && (n == group || n.parent.inside(group)) }

func isGroup(n *node) bool { return n.group != nil }
func anyNode(*node) bool   { return true }

// choose returns one of the items that suit, or nil.
func choose[T any](d dice, from []*T, suits func(*T) bool) *T {
	suitable := slices.DeleteFunc(slices.Clone(from), func(item *T) bool { return !suits(item) })
	if len(suitable) == 0 {
		return nil
	}
	return pick(d, suitable...)
}

// someNode favours groups and shapes, which a crowd of sprites would otherwise swamp.
func (s *Scene) someNode() *node {
	if s.oneIn(3) {
		return choose(s.dice, s.nodes, func(n *node) bool { return n.group != nil || n.shape != nil })
	}
	return choose(s.dice, s.nodes, anyNode)
}

func (s *Scene) someParent() *node {
	if s.oneIn(2) {
		return nil
	}
	return choose(s.dice, s.nodes, isGroup)
}

func (s *Scene) add(n *node) *node {
	if n.group != nil {
		n.id = s.System.AcquireGroup()
		s.check(s.System.SetGroup(n.id, *n.group))
	} else {
		n.id = s.System.Acquire()
		s.check(s.System.SetShape(n.id, n.shape))
	}
	s.check(s.System.SetParent(n.id, n.parent.handle()))
	s.push(n)
	s.nodes = append(s.nodes, n)
	return n
}

func (s *Scene) addLeaf() {
	n := &node{parent: s.someParent(), props: s.leafProps()}
	if s.oneIn(3) {
		n.shape = s.shape()
	}
	s.add(n)
}

func (s *Scene) addGroup() {
	parent := s.someParent()
	n := s.add(&node{parent: parent, props: s.groupProps(), group: s.group(parent == nil)})
	for range s.IntN(4) {
		s.add(&node{parent: n, props: s.leafProps()})
	}
}

func (s *Scene) addBackdrop() {
	w, h := s.random.Width, s.random.Height
	n := &node{props: drawable.Props{Z: -9}}
	if s.oneIn(2) {
		n.props.Image = s.addPixels(s.pixels(w+s.IntN(w), h+s.IntN(h), opaque))
	} else {
		n.props.Image, n.props.X, n.props.Y = s.someImage(), float64(-2*w), float64(-2*h)
		n.shape = drawable.Repeat{Width: float64(5 * w), Height: float64(5 * h)}
	}
	s.add(n)
}

// addCrowd scatters one large group over many screens.
func (s *Scene) addCrowd() {
	if len(s.nodes) > 2*crowdSize {
		return
	}
	parent, w, h := s.someParent(), s.random.Width, s.random.Height
	for range crowdSize {
		p := drawable.Props{Image: s.someImage(), Z: s.depth()}
		if s.oneIn(5) {
			p = s.leafProps()
		}
		p.X, p.Y = s.coordinate(-2*w, 3*w), s.coordinate(-2*h, 3*h)
		s.add(&node{parent: parent, props: p})
	}
}

// reachFromAfar gives a drawable that has been walking out of sight a shape that reaches the camera.
func (s *Scene) reachFromAfar() {
	x, y := s.focus()
	n := choose(s.dice, s.nodes, func(n *node) bool { return n.group == nil && n.props.X < float64(x-s.random.Width) })
	if n == nil {
		return
	}
	n.shape = drawable.Line{X1: float64(x) - n.props.X, Y1: float64(y) - n.props.Y, Thickness: drawable.Times(3)}
	s.check(s.System.SetShape(n.id, n.shape))
}

// addPile heaps up sprites, most of which hide each other.
func (s *Scene) addPile() {
	if len(s.nodes) > 2*crowdSize {
		return
	}
	parent := s.someParent()
	img := s.addPixels(s.pixels(s.between(20, 70), s.between(16, 40), s.coverage()))
	x, y := s.focus()
	for range s.between(15, 40) {
		p := drawable.Props{Image: img, Z: s.depth(), X: float64(x - s.IntN(50)), Y: float64(y - s.IntN(30))}
		if s.oneIn(4) {
			s.editLook(&p)
		}
		s.add(&node{parent: parent, props: p})
	}
}

func (s *Scene) release() {
	if gone := s.someNode(); gone != nil {
		s.check(s.System.Release(gone.id))
		s.nodes = slices.DeleteFunc(s.nodes, func(n *node) bool { return n.inside(gone) })
	}
}

func (s *Scene) reparent() {
	n, parent := s.someNode(), s.someParent()
	if n == nil || parent.inside(n) {
		return
	}
	if n.group != nil {
		n.group.ParallaxX, n.group.ParallaxY = drawable.Factor{}, drawable.Factor{}
		n.group.Fixed, n.group.Offstage = false, false
		s.check(s.System.SetGroup(n.id, *n.group))
	}
	n.parent = parent
	s.check(s.System.SetParent(n.id, parent.handle()))
	s.push(n)
}

func (s *Scene) editProps() {
	if n := s.someNode(); n != nil {
		pick(s.dice, s.editPlace, s.editPlace, s.editPose, s.editLook)(&n.props)
		s.push(n)
	}
}

func (s *Scene) restyle() {
	if n := s.someNode(); n != nil {
		n.props = s.leafProps()
		if n.group != nil {
			n.props = s.groupProps()
		}
		s.push(n)
	}
}

func (s *Scene) editShape() {
	n := s.someNode()
	if n == nil || n.group != nil {
		return
	}
	switch shape := n.shape.(type) {
	case drawable.Particles:
		list := shape.List[:s.between(len(shape.List)/2, len(shape.List))]
		n.shape = drawable.Particles{List: append(list, s.particle(), s.particle())}
	default:
		n.shape = s.shape()
		if s.oneIn(4) {
			n.shape = nil
		}
	}
	s.check(s.System.SetShape(n.id, n.shape))
}

func (s *Scene) editTile() {
	n := choose(s.dice, s.nodes, func(n *node) bool { _, ok := n.shape.(drawable.Tiles); return ok })
	if n == nil {
		return
	}
	tiles := n.shape.(drawable.Tiles)
	i := s.IntN(len(tiles.Cells))
	tiles.Cells[i] = s.tile()
	s.check(s.System.SetTile(n.id, i%tiles.Columns, i/tiles.Columns, tiles.Cells[i]))
}

func (s *Scene) editGroup() {
	if n := choose(s.dice, s.nodes, isGroup); n != nil {
		n.group = s.group(n.parent == nil)
		s.check(s.System.SetGroup(n.id, *n.group))
		n.shape = nil
		if !s.random.CutOut && s.oneIn(4) {
			n.shape = s.clipPath()
		}
		s.check(s.System.SetShape(n.id, n.shape))
		s.push(n)
	}
}

func (s *Scene) editViews() { s.screen.Views = s.views(s.screen) }

func (s *Scene) editScreen() {
	if s.oneIn(2) {
		s.screen.Background = s.background()
	} else {
		s.screen.Width, s.screen.Height = max(1, s.random.Width-s.IntN(20)), max(1, s.random.Height-s.IntN(20))
	}
}

// letTimePass builds enough frames for even restless drawables to be put to rest.
func (s *Scene) letTimePass() {
	for range 70 {
		s.screen.Background.R ^= 1
		s.frame()
	}
}

func (s *Scene) addPixels(pix *image.RGBA) drawable.Image {
	h, err := s.System.AddImage(pix)
	s.check(err)
	s.pictures = append(s.pictures, &picture{handle: h, pix: pix})
	return h
}

func (s *Scene) addImage() { s.addPixels(s.sprite()) }

func (s *Scene) addSubImage() {
	of := pick(s.dice, s.pictures...)
	if b := of.bounds(); !b.Empty() {
		x, y := s.IntN(b.Dx()), s.IntN(b.Dy())
		part := image.Rect(x, y, s.between(x+1, b.Dx()), s.between(y+1, b.Dy()))
		h, err := s.System.SubImage(of.handle, part)
		s.check(err)
		s.pictures = append(s.pictures, &picture{handle: h, parent: of, part: part})
	}
}

func (p *picture) owner() *picture {
	if p.parent != nil {
		return p.parent.owner()
	}
	return p
}

func (p *picture) within(other *picture) bool {
	return p != nil && (p == other || p.parent.within(other))
}

func (s *Scene) updateImage() {
	p := choose(s.dice, s.pictures, func(p *picture) bool { return p.owner().pix != nil })
	if p == nil {
		return
	}
	b := p.bounds()
	patch := s.pixels(s.between(1, 12), s.between(1, 12), s.coverage())
	at := image.Pt(s.between(-3, b.Dx()), s.between(-3, b.Dy()))
	s.check(s.System.UpdateImage(p.handle, at, patch))
	draw.Draw(p.owner().pix.SubImage(b).(*image.RGBA), patch.Rect.Add(at).Add(b.Min), patch, image.Point{}, draw.Src)
}

func (s *Scene) replaceImage() {
	p, pix := pick(s.dice, s.pictures...), s.sprite()
	if b := p.bounds(); s.oneIn(2) {
		pix = s.pixels(b.Dx(), b.Dy(), s.coverage())
	}
	s.check(s.System.ReplaceImage(p.handle, pix))
	*p = picture{handle: p.handle, pix: pix}
}

func (s *Scene) releaseImage() {
	gone := pick(s.dice, s.pictures...)
	s.check(s.System.ReleaseImage(gone.handle))
	s.pictures = slices.DeleteFunc(s.pictures, func(p *picture) bool { return p.within(gone) })
	s.addImage()
}

// addTarget adds a render target, a layer for it to show, and a sprite that shows it.
func (s *Scene) addTarget() {
	layer := s.add(&node{group: &drawable.Group{Offstage: true}})
	for range s.between(1, 5) {
		p := s.leafProps()
		p.X, p.Y = s.coordinate(-5, 30), s.coordinate(-5, 30)
		s.add(&node{parent: layer, props: p})
	}
	screen := s.targetScreen()
	screen.Views = []drawable.View{{Layers: []drawable.ID{layer.id}}}
	h, err := s.System.AddTarget(s.shiftedScreen(screen))
	s.check(err)
	s.pictures = append(s.pictures, &picture{handle: h, target: &screen})
	p := s.leafProps()
	p.Image = h
	s.add(&node{parent: s.someParent(), props: p})
}

func isTarget(p *picture) bool { return p.target != nil }

func (s *Scene) editTarget() {
	p := choose(s.dice, s.pictures, isTarget)
	if p == nil || s.oneIn(8) {
		p = pick(s.dice, s.pictures...)
	}
	screen := s.targetScreen()
	screen.Views = s.views(screen)
	if p.target != nil && !s.oneIn(4) {
		screen.Views = p.target.Views
	}
	s.check(s.System.SetTarget(p.handle, s.shiftedScreen(screen)))
	*p = picture{handle: p.handle, target: &screen}
}

func (s *Scene) snapshot() {
	p := choose(s.dice, s.pictures, isTarget)
	if p == nil {
		return
	}
	r := newReference()
	s.check(s.System.Snapshot(p.handle, r))
	s.check(r.Close())
	if pix, err := s.System.Pixels(p.handle); err == nil {
		*p = picture{handle: p.handle, pix: pix}
	} else {
		s.check(err)
	}
}
