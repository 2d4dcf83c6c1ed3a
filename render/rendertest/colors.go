package rendertest

import (
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func colorChecks() []check {
	checks := []check{
		{"KnownBlends", knownBlends},
		{"Tint", tint},
		{"Light", light},
		{"Flash", flash},
		{"ColorAndOpacity", colorAndOpacity},
		{"EffectsApplyInOrder", effectsApplyInOrder},
		{"ZeroScaleOrOpacityVanishes", zeroVanishes},
	}
	for mode := range render.Blend(render.BlendCount) {
		checks = append(checks, check{"Blend/" + mode.String(), func(s *subject) { blendMode(s, mode) }})
	}
	return checks
}

// swatchCount is the number of swatches: twelve colours at each of eight alphas.
const swatchCount = 96

func swatch(i int) color.RGBA {
	levels := [...]uint8{0, 255, 128, 127, 1, 254, 63, 64, 30, 100, 180, 220}
	alphas := [...]uint8{255, 0, 128, 1, 254, 37, 90, 200}
	// Each channel meets every level, and the three differ.
	straight := color.NRGBA{levels[i%12], levels[(i+1)%12], levels[(5*i+7)%12], alphas[i/12]}
	r, g, b, a := render.Premultiply(straight).Channels()
	return color.RGBA{uint8(r), uint8(g), uint8(b), uint8(a)}
}

func swatches(at func(x, y int) color.RGBA) sketch {
	return filled(swatchCount, swatchCount, transparent).paint(rect(0, 0, swatchCount, swatchCount), at)
}

// blendMode draws every swatch over every other, as a sprite, as solid rectangles
// and as a group. The backdrop is drawn on clear pixels, which rounds nothing.
func blendMode(s *subject, mode render.Blend) {
	st := s.stage(swatchCount, swatchCount, transparent)
	st.sprite(top, drawable.Props{Image: st.image(swatches(func(_, y int) color.RGBA { return swatch(y) }))})
	source := st.image(swatches(func(x, _ int) color.RGBA { return swatch(x) }))
	want := swatches(func(x, y int) color.RGBA { return blended(mode, realOf(swatch(x)), realOf(swatch(y))).rounded() })
	hardware := s.inexact()
	draw := func(as string) {
		f := st.frame()
		reference := st.reference(f)
		st.same(reference, want.RGBA, within(1), "the reference, as %s, against the formula", as)
		st.same(st.shoot(f), reference, within(hardware), "as %s", as)
	}
	id := st.sprite(top, drawable.Props{Image: source, Blend: mode})
	draw("a sprite")

	group := st.group(top, drawable.Props{Blend: mode}, drawable.Group{})
	st.set(id, drawable.Props{Image: source})
	st.must(st.sys.SetParent(id, group))
	draw("a group")

	st.must(st.sys.Release(group))
	for x := range swatchCount {
		c := toNRGBA(filled(1, 1, swatch(x)).RGBA).NRGBAAt(0, 0)
		st.shape(top, drawable.Props{X: float64(x), Color: drawable.RGBA(c.R, c.G, c.B, c.A), Blend: mode}, drawable.Rect{Width: 1, Height: swatchCount})
		if c.A == 0 { // A drawable that is faded out is not drawn, in any mode.
			want.paint(rect(x, 0, 1, swatchCount), func(_, y int) color.RGBA { return swatch(y) })
		}
	}
	draw("rectangles")
}

func knownBlends(s *subject) {
	st := s.stage(4, 4, color.RGBA{50, 150, 50, 255})
	id := st.block(top, rect(0, 0, 4, 4), color.RGBA{200, 100, 50, 255})
	for _, known := range []struct {
		mode render.Blend
		want color.RGBA
	}{
		{render.Multiply, color.RGBA{39, 59, 10, 255}},
		{render.Difference, color.RGBA{150, 50, 0, 255}},
		{render.Add, color.RGBA{250, 250, 100, 255}},
		{render.Subtract, color.RGBA{0, 50, 0, 255}},
		{render.Erase, transparent},
	} {
		st.edit(id, func(p *drawable.Props) { p.Blend = known.mode })
		st.expect(filled(4, 4, known.want))
	}
}

// effects draws the swatches once for each of looks, a row each, on clear pixels.
// Each rounding on the way may cost half a step.
func effects(s *subject, roundings int, looks []drawable.Props) {
	st := s.stage(swatchCount, len(looks), transparent)
	img := st.image(swatches(func(x, _ int) color.RGBA { return swatch(x) }).SubImage(rect(0, 0, swatchCount, 1)))
	want := st.blank().paint(st.blank().Rect, func(x, y int) color.RGBA { return styled(realOf(swatch(x)), looks[y]).rounded() })
	ids := make([]drawable.ID, len(looks))
	for y, p := range looks {
		p.Image, p.Y = img, float64(y)
		ids[y] = st.sprite(top, p)
	}
	st.expectNear(want, (roundings+1)/2)

	for y, p := range looks {
		st.set(ids[y], drawable.Props{Image: img, Y: float64(y)})
		st.must(st.sys.SetParent(ids[y], st.group(top, p, drawable.Group{})))
	}
	st.expectNear(want, (roundings+1)/2)
}

func tint(s *subject) {
	var looks []drawable.Props
	for _, c := range []color.RGBA{red, white, black, {0, 0, 40, 255}, {200, 131, 17, 255}} {
		for _, amount := range []uint8{1, 33, 99, 100} {
			for _, dim := range []uint8{0, 1, 41, 100} {
				// The light must be ignored.
				looks = append(looks, drawable.Props{Tint: drawable.Tint{R: c.R, G: c.G, B: c.B, Amount: amount, Dim: dim}, Light: 50})
			}
		}
	}
	effects(s, 4, looks)
}

func light(s *subject) {
	var looks []drawable.Props
	for _, level := range []int8{-100, -99, -50, -13, -1, 0, 1, 13, 50, 99, 100} {
		looks = append(looks, drawable.Props{Light: level})
	}
	effects(s, 2, looks)
}

func flash(s *subject) {
	var looks []drawable.Props
	for _, amount := range []uint8{0, 1, 64, 127, 128, 254, 255} {
		looks = append(looks, drawable.Props{Flash: color.NRGBA{255, 255, 255, amount}}, drawable.Props{Flash: color.NRGBA{10, 200, 99, amount}})
	}
	effects(s, 2, looks)
}

func colorAndOpacity(s *subject) {
	var looks []drawable.Props
	for _, opacity := range []float64{-1, 0, 0.002, 0.25, 0.5, 0.998, 1, 7} {
		for _, c := range []drawable.Color{{}, drawable.RGB(255, 128, 0), drawable.RGBA(40, 220, 130, 99)} {
			looks = append(looks, drawable.Props{Color: c, Opacity: drawable.Times(opacity)})
		}
	}
	effects(s, 3, looks)
}

func effectsApplyInOrder(s *subject) {
	all := drawable.Props{Light: -60, Flash: color.NRGBA{255, 40, 255, 100}, Color: drawable.RGB(90, 255, 200), Opacity: drawable.Times(0.8)}
	tinted := all
	tinted.Tint = drawable.Tint{G: 255, B: 80, Amount: 70, Dim: 10}
	effects(s, 4, []drawable.Props{all, tinted})
}

func zeroVanishes(s *subject) {
	st := s.stage(8, 8, black)
	img, id := st.image(filled(8, 8, red)), st.sys.Acquire()
	zero := drawable.Times(0)
	for _, p := range []drawable.Props{{ScaleX: zero}, {ScaleY: zero, Rotation: 30}, {Opacity: zero}, {Hidden: true}} {
		st.set(id, drawable.Props{Image: img})
		st.expect(filled(8, 8, red))
		p.Image = img
		st.set(id, p)
		st.expect(st.blank())
	}
}
