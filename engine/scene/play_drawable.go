package scene

import (
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"slices"
)

func (p *Player) pushEntries(list *entries, acquiring bool) {
	edits := list.edits
	for i := 0; i < len(list.list) && p.err == nil; i++ {
		if e := &list.list[i]; acquiring {
			p.acquire(e, i, edits[:e.edits], list)
		} else {
			p.set(p.id(e.name), e, edits[:e.edits], list)
		}
		edits = edits[list.list[i].edits:]
	}
}

func (p *Player) acquire(e *entry, index int, edits []edit, list *entries) {
	if p.sys.Alive(p.ids[e.name.name]) {
		p.fail(e.name.at, "another drawable is already named %s", p.scene.drawableNames.quoted(e.name.name))
		return
	}
	var id drawable.ID
	if e.group {
		id = p.sys.AcquireGroup()
	} else {
		id = p.sys.Acquire()
	}
	p.set(id, e, edits, list)
	if p.err != nil {
		return
	}
	if e.name.name != 0 {
		p.ids[e.name.name] = id
	}
	for len(p.origins) <= id.Slot() {
		p.origins = append(p.origins, origin{})
	}
	p.origins[id.Slot()] = origin{id, e.line, uint32(p.next), uint32(index)}
}

func (p *Player) set(id drawable.ID, e *entry, edits []edit, list *entries) {
	props, err := p.sys.Props(id)
	p.check(e.at, err)
	if err != nil {
		return
	}
	var parent, newShape, cells *edit
	regroup := false
	for i := range edits {
		switch change := &edits[i]; {
		case change.field == parentField:
			parent = change
		case change.field == shapeField:
			newShape = change
		case change.field == cellsField:
			cells = change
		case change.field == materialField:
			p.check(change.at, p.sys.SetMaterial(id, p.material(change.reference())))
		case change.field == effectsField:
			p.check(change.at, p.sys.SetEffects(id, list.effects[change.n]...))
		case change.field == backdropField:
			p.check(change.at, p.sys.SetBackdrop(id, list.effects[change.n]...))
		case change.field >= clipField:
			regroup = true
		default:
			p.editProps(id, &props, change)
		}
	}
	p.check(e.at, p.sys.Set(id, props))

	// Only a group at the top level may be a layer, so it gets there before it
	// becomes one and leaves after it has stopped being one.
	if parent != nil && parent.n == 0 {
		p.check(parent.at, p.sys.SetParent(id, drawable.ID{}))
	}
	if regroup {
		p.setGroup(id, e, edits)
	}
	if parent != nil && parent.n != 0 {
		p.check(parent.at, p.sys.SetParent(id, p.group(parent.reference())))
	}
	if newShape != nil {
		p.check(newShape.at, p.setShape(id, &p.scene.shapes[newShape.n]))
	}
	if cells != nil {
		for _, c := range p.scene.cellEdits[cells.n] {
			c.tile.Image = p.image(c.image)
			p.check(c.at, p.sys.SetTile(id, c.cell.X, c.cell.Y, c.tile))
		}
	}
}

func (p *Player) editProps(id drawable.ID, props *drawable.Props, e *edit) {
	switch e.field {
	case imageField:
		if _, isGroup := p.sys.Group(id); isGroup {
			p.fail(e.at, "a group cannot have an image")
		}
		props.Image = p.image(e.reference())
	case positionField:
		props.X, props.Y = e.x, e.y
	case originField:
		props.OriginX, props.OriginY = e.x, e.y
	case scaleField:
		props.ScaleX, props.ScaleY = drawable.Times(e.x), drawable.Times(e.y)
	case rotationField:
		props.Rotation = e.x
	case pivotField:
		props.PivotX, props.PivotY = e.x, e.y
	case flipField:
		props.Flip = drawable.Flip(e.n)
	case zField:
		props.Z = e.x
	case tieField:
		props.Tie = int32(e.x)
	case opacityField:
		props.Opacity = drawable.Times(e.x)
	case colorField:
		props.Color = multiplier(e.color)
	case flashField:
		props.Flash = e.color
	case tintField:
		props.Tint = drawable.Tint{R: e.color.R, G: e.color.G, B: e.color.B, Amount: uint8(e.x), Dim: uint8(e.y)}
	case lightField:
		props.Light = int8(e.x)
	case blendField:
		props.Blend = render.Blend(e.n)
	case filterField:
		props.Filter = drawable.Filter(e.n)
	case hiddenField:
		props.Hidden = e.on
	case antialiasField:
		props.Antialias = e.on
	case passthroughField:
		props.Passthrough = e.on
	}
}

func (p *Player) setGroup(id drawable.ID, owner *entry, edits []edit) {
	g, isGroup := p.sys.Group(id)
	for i := range edits {
		e := &edits[i]
		if e.field >= clipField && !isGroup {
			p.fail(e.at, "only a group has this field")
		}
		switch e.field {
		case clipField:
			g.Clip = p.scene.clips[e.n]
		case maskField:
			g.Mask = p.image(e.reference())
		case maskPositionField:
			g.MaskX, g.MaskY = e.x, e.y
		case composeField:
			g.Compose = drawable.Compose(e.n)
		case marginField:
			g.Margin = uint16(e.x)
		case flattenField:
			g.Flatten = e.on
		case parallaxField:
			g.ParallaxX, g.ParallaxY = drawable.Times(e.x), drawable.Times(e.y)
		case fixedField:
			g.Fixed = e.on
		case offstageField:
			g.Offstage = e.on
		}
	}
	p.check(owner.at, p.sys.SetGroup(id, g))
}

func (p *Player) setShape(id drawable.ID, s *shape) error {
	switch parts := s.Shape.(type) {
	case drawable.Tiles:
		p.tiles = append(p.tiles[:0], parts.Cells...)
		for i, ref := range s.images {
			p.tiles[i].Image = p.image(ref)
		}
		parts.Cells = p.tiles
		return p.sys.SetShape(id, parts)
	case drawable.TileMap:
		parts.Palette = slices.Clone(parts.Palette)
		for i, ref := range s.images {
			parts.Palette[i].Image = p.image(ref)
		}
		return p.sys.SetShape(id, parts)
	case drawable.Particles:
		p.particles = append(p.particles[:0], parts.List...)
		for i, ref := range s.images {
			p.particles[i].Image = p.image(ref)
		}
		return p.sys.SetShape(id, drawable.Particles{List: p.particles})
	case drawable.Geometry:
		return p.sys.SetShape(id, p.geometries.find(p, s.geometry))
	}
	return p.sys.SetShape(id, s.Shape)
}
