package rendertest

import (
	"image"
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func groupChecks() []check {
	return []check{
		{"TransformsNest", transformsNest},
		{"ZIsLocal", zIsLocal},
		{"ClipsNest", clipsNest},
		{"TurnedClipsNest", turnedClipsNest},
		{"OpacityFadesTheWhole", opacityFadesTheWhole},
		{"OnlyComposedGroupsIsolate", onlyComposedGroupsIsolate},
		{"CopyCoversTheBoxRoundTheChildren", copyCoversTheBox},
		{"Mask", mask},
		{"ComposedStaysSharp", composedStaysSharp},
		{"DeepNesting", deepNesting},
	}
}

func transformsNest(s *subject) {
	st := s.stage(40, 40, black)
	outer := st.group(top, drawable.Props{X: 30, Y: 4, Rotation: 90}, drawable.Group{})
	inner := st.group(outer, scaledBy(drawable.Props{X: 2, Y: 3}, 2), drawable.Group{})
	id := st.sprite(inner, drawable.Props{Image: st.image(numbered(4, 3)), X: 1, Y: 2})
	st.expect(st.blank().paint(rect(17, 8, 6, 8), func(x, y int) color.RGBA { return numberedAt(y/2, 2-x/2) }))
	st.must(st.sys.SetParent(inner, top))
	st.expect(st.blank().paint(rect(4, 7, 8, 6), enlarged(2)))
	st.edit(inner, func(p *drawable.Props) { p.Hidden = true })
	st.expect(st.blank())
	st.must(st.sys.SetParent(id, top))
	st.expect(st.blank().paste(1, 2, numbered(4, 3)))
}

func zIsLocal(s *subject) {
	st := s.stage(4, 4, black)
	group := st.group(top, drawable.Props{Z: -1}, drawable.Group{})
	st.edit(st.block(group, rect(0, 0, 4, 4), red), func(p *drawable.Props) { p.Z = 100 })
	st.block(top, rect(0, 0, 4, 4), blue)
	st.expect(filled(4, 4, blue))
	st.set(group, drawable.Props{Z: 1})
	st.expect(filled(4, 4, red))
	st.must(st.sys.Release(group))
	st.expect(filled(4, 4, blue))
}

func clipsNest(s *subject) {
	st := s.stage(240, 240, black)
	outer := st.group(top, drawable.Props{}, drawable.Group{Clip: drawable.ClipTo(10, 10, 100, 100)})
	overlapping := drawable.Group{Clip: drawable.ClipTo(60, 60, 100, 100)}
	inner := st.group(outer, drawable.Props{}, overlapping)
	child := st.block(inner, rect(0, 0, 240, 240), red)
	st.block(outer, rect(0, 0, 20, 20), blue)
	st.expect(st.blank().fill(rect(60, 60, 50, 50), red).fill(rect(10, 10, 10, 10), blue))
	st.expectHit(100, 100, child)
	st.expectHit(120, 120, drawable.ID{})

	st.must(st.sys.SetGroup(inner, drawable.Group{Clip: drawable.ClipTo(200, 200, 100, 100)}))
	st.expect(st.blank().fill(rect(10, 10, 10, 10), blue))
	st.expectHit(100, 100, drawable.ID{})

	st.must(st.sys.SetGroup(inner, overlapping))
	st.set(outer, scaledBy(drawable.Props{}, 2))
	st.expect(st.blank().fill(rect(120, 120, 100, 100), red).fill(rect(20, 20, 20, 20), blue))
	st.expectHit(100, 100, drawable.ID{})
	st.expectHit(200, 200, child)
}

func turnedClipsNest(s *subject) {
	st := s.stage(52, 40, black)
	outer := st.group(top, drawable.Props{}, drawable.Group{Clip: drawable.ClipTo(0, 0, 40, 22)})
	inner := st.group(outer, drawable.Props{}, drawable.Group{Clip: drawable.ClipTo(0, 0, 40, 22)})
	st.shape(inner, drawable.Props{X: -99, Y: -99}, drawable.Rect{Width: 300, Height: 300})
	for angle := 10.0; angle < 360; angle += 37 {
		p := drawable.Props{X: 6, Y: 9, PivotX: 20, PivotY: 11, Rotation: angle}
		st.set(outer, p)
		st.set(inner, drawable.Props{PivotX: 20, PivotY: 11, Rotation: 50})
		first := placement{size: image.Pt(40, 22), props: p}.model(image.Pt(52, 40))
		p.Rotation += 50
		second := placement{size: image.Pt(40, 22), props: p}.model(image.Pt(52, 40))
		st.expect(st.blank().paint(rect(0, 0, 52, 40), func(x, y int) color.RGBA {
			inFirst, _ := first.covers(x, y)
			if inSecond, _ := second.covers(x, y); inFirst && inSecond {
				return white
			}
			return black
		}))
	}
}

func opacityFadesTheWhole(s *subject) {
	st := s.stage(40, 40, white)
	group := st.group(top, drawable.Props{Opacity: drawable.Times(0.5)}, drawable.Group{})
	st.block(group, rect(0, 0, 20, 20), red)
	over := st.block(group, rect(0, 0, 20, 20), blue)
	for _, at := range []int{10, 11, 19, 3} {
		st.move(over, float64(at), float64(at))
		st.expectNear(st.blank().fill(rect(0, 0, 20, 20), color.RGBA{255, 128, 128, 255}).fill(rect(at, at, 20, 20), color.RGBA{128, 128, 255, 255}), 1)
	}
	st.set(group, drawable.Props{})
	st.expect(st.blank().fill(rect(0, 0, 20, 20), red).fill(rect(3, 3, 20, 20), blue))
}

// multiplyOverHalf fills parent's left half with grey, and multiplies red over all of it.
func (st *stage) multiplyOverHalf(parent drawable.ID) {
	st.block(parent, rect(0, 0, 16, 16), grey)
	st.edit(st.block(parent, rect(0, 0, 32, 16), red), func(p *drawable.Props) { p.Blend = render.Multiply })
}

func onlyComposedGroupsIsolate(s *subject) {
	st := s.stage(32, 16, green)
	group := st.group(top, drawable.Props{}, drawable.Group{})
	st.multiplyOverHalf(group)
	st.expect(filled(32, 16, black).fill(rect(0, 0, 16, 16), color.RGBA{128, 0, 0, 255}))
	st.set(group, drawable.Props{Opacity: drawable.Times(0.5)})
	st.expect(filled(32, 16, color.RGBA{128, 127, 0, 255}).fill(rect(0, 0, 16, 16), color.RGBA{64, 127, 0, 255}))
}

func copyCoversTheBox(s *subject) {
	st := s.stage(20, 20, green)
	group := st.group(top, drawable.Props{Blend: render.Copy}, drawable.Group{})
	st.block(group, rect(2, 3, 4, 4), red)
	corner := st.block(group, rect(0, 0, 4, 4), blue)
	for _, at := range []int{12, 8, 30} {
		st.move(corner, float64(at), float64(at))
		st.expect(st.blank().fill(image.Rect(2, 3, at+4, at+4), transparent).fill(rect(2, 3, 4, 4), red).fill(rect(at, at, 4, 4), blue))
	}
}

func mask(s *subject) {
	st := s.stage(32, 32, blue)
	// Only the mask's alpha counts, never its colour.
	img := st.image(filled(6, 4, green).fill(rect(2, 0, 2, 4), color.RGBA{A: 128}).fill(rect(4, 0, 1, 4), transparent))
	group := st.group(top, drawable.Props{X: 1}, drawable.Group{Mask: img, MaskX: 3, MaskY: 2})
	st.block(group, rect(0, 0, 32, 32), red)
	want := func(x, y, scale int) sketch {
		return st.blank().fill(rect(x, y, 6*scale, 4*scale), red).
			fill(rect(x+2*scale, y, 2*scale, 4*scale), color.RGBA{128, 0, 127, 255}).fill(rect(x+4*scale, y, scale, 4*scale), blue)
	}
	st.expect(want(4, 2, 1))
	st.set(group, scaledBy(drawable.Props{X: 1}, 3))
	st.expect(want(10, 6, 3))
	st.must(st.sys.UpdateImage(img, image.Point{}, filled(1, 1, transparent)))
	st.expect(want(10, 6, 3).fill(rect(10, 6, 3, 3), blue))
}

func composedStaysSharp(s *subject) {
	st := s.stage(32, 32, black)
	group := st.group(top, drawable.Props{Blend: render.Lighten}, drawable.Group{})
	st.sprite(group, scaledBy(drawable.Props{Image: st.image(numbered(32, 32))}, 1.0/1024))
	// At this zoom the whole group would fill no memory there is.
	st.shape(group, drawable.Props{X: -500, Y: -500, Z: -1}, drawable.Rect{Width: 1000, Height: 1000})
	st.look(drawable.View{Center: drawable.At(1.0/64, 1.0/64), Zoom: drawable.Times(1024)})
	st.expect(numbered(32, 32))
	st.expectRepainted(2 * 32 * 32)
}

func deepNesting(s *subject) {
	st := s.stage(drawable.MaxGroupDepth+4, 4, black)
	parent := top
	for range drawable.MaxGroupDepth {
		parent = st.group(parent, drawable.Props{X: 1, Blend: render.Lighten}, drawable.Group{})
	}
	id := st.block(parent, rect(0, 0, 2, 2), red)
	st.expect(st.blank().fill(rect(drawable.MaxGroupDepth, 0, 2, 2), red))
	st.move(id, 1, 2)
	st.expect(st.blank().fill(rect(drawable.MaxGroupDepth+1, 2, 2, 2), red))
}
