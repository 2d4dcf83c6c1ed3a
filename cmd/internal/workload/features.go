package workload

import (
	"image"
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// A feature fills a scene with n things of a size.
type feature func(b *builder, n int, size image.Point)

// Features returns two workloads for each feature of the drawing model.
// NAME/small has many little things and shows what each one costs, and
// NAME/large has a few big ones and shows what each pixel costs.
func Features() []Workload {
	var list []Workload
	add := func(name string, f feature) {
		list = append(list,
			Workload{name + "/small", true, func(b *builder) { f(b, b.count(2000), b.sized(16, 16)) }},
			Workload{name + "/large", true, func(b *builder) { f(b, b.count(24), b.sized(256, 256)) }})
	}
	add("flip", looking(drawable.Props{Flip: drawable.FlipX}, drawable.Props{Flip: drawable.FlipY}, drawable.Props{Flip: drawable.FlipXY}))
	add("scale", scaling(drawable.Nearest))
	add("linear", scaling(drawable.Linear))
	add("rotation", turning(drawable.Nearest))
	add("linear-rotation", turning(drawable.Linear))
	add("opacity", looking(drawable.Props{Opacity: drawable.Times(0.6)}))
	add("color", looking(drawable.Props{Color: drawable.RGB(255, 140, 60)}))
	for mode := range render.Blend(render.BlendCount) {
		add("blend-"+mode.String(), looking(drawable.Props{Blend: mode}))
	}
	add("tint", looking(drawable.Props{Tint: drawable.Tint{R: 40, G: 90, B: 255, Amount: 60, Dim: 10}}))
	add("light", looking(drawable.Props{Light: 40}, drawable.Props{Light: -40}))
	add("flash", looking(drawable.Props{Flash: color.NRGBA{R: 255, G: 240, B: 200, A: 128}}))
	add("group", rigidGroups)
	add("composed-group", grouped(func(_ *builder, g *group, _ *motion) { g.opacity = drawable.Times(0.6) }))
	add("clip", grouped(func(_ *builder, g *group, _ *motion) { g.clipped = true }))
	add("turned-clip", grouped(func(b *builder, g *group, m *motion) { g.clipped = true; b.turn(m) }))
	add("mask", masked)
	add("target", grouped(func(_ *builder, g *group, _ *motion) { g.target = true }))
	add("parallax", parallax)
	add("views", splitScreen)
	add("image-update", imageUpdates)
	add("rect", rects)
	add("line", lines)
	add("nine-slice", nineSlices)
	add("repeat", repeats)
	add("tiles", func(b *builder, _ int, size image.Point) { b.addTileMap(size, 4) })
	add("particles", func(b *builder, n int, size image.Point) { b.spread(n, size); b.particles = true })
	add("mesh", meshes(drawable.Color{}))
	add("mesh-colors", meshes(drawable.RGBA(255, 80, 0, 200)))
	return append(list,
		Workload{"present/small", true, func(b *builder) { b.Window, b.Size = b.Size, b.Size.Div(4) }},
		Workload{"present/large", true, func(b *builder) { b.Window, b.warped = b.Size.Mul(3).Div(2), true }})
}

// featureStyles adds the styles of a feature, which with no looks are plain.
func (b *builder) featureStyles(size image.Point, looks ...drawable.Props) []int {
	if len(looks) == 0 {
		looks = []drawable.Props{{}}
	}
	return b.addStyles(b.pictures(8, size), looks...)
}

func (b *builder) spread(n int, size image.Point, looks ...drawable.Props) []motion {
	return b.scatter(n, b.featureStyles(size, looks...), b.screen())
}

func looking(looks ...drawable.Props) feature {
	return func(b *builder, n int, size image.Point) { b.spread(n, size, looks...) }
}

// scaling changes every scale in every frame, so that no prepared pixels can serve.
func scaling(filter drawable.Filter) feature {
	return func(b *builder, n int, size image.Point) {
		motions := b.spread(n, size, centered(filter))
		for i := range motions {
			motions[i].percent = wave{low: 60, span: 90, phase: b.random.IntN(180), speed: 1}
		}
		b.warped = true
	}
}

func turning(filter drawable.Filter) feature {
	return func(b *builder, n int, size image.Point) {
		motions := b.spread(n, size, centered(filter))
		for i := range motions {
			b.turn(&motions[i])
		}
	}
}

// grouped deals the sprites out to moving groups. They move inside those too, so
// that each is composed again in every frame.
func grouped(configure func(*builder, *group, *motion)) feature {
	const members = 8
	return func(b *builder, n int, size image.Point) {
		styles := b.featureStyles(size)
		for _, st := range b.styles {
			size = larger(size, st.extent)
		}
		for range max(1, n/members) {
			g := group{size: size.Mul(2)}
			m := b.wander(b.screen(), g.size)
			configure(b, &g, &m)
			area := image.Rectangle{Max: g.size}
			if g.clipped {
				area = area.Inset(-size.X / 2)
			}
			b.addGroup(g, m, members, styles, area)
		}
	}
}

func rigidGroups(b *builder, n int, size image.Point) {
	grouped(func(*builder, *group, *motion) {})(b, n, size)
	b.freeze()
}

func masked(b *builder, n int, size image.Point) {
	var mask *image.RGBA
	grouped(func(b *builder, g *group, _ *motion) {
		if mask == nil {
			mask = disc(g.size, b.hue())
		}
		g.mask = mask
	})(b, n, size)
}

func parallax(b *builder, n int, size image.Point) {
	styles, area := b.featureStyles(size), image.Rectangle{Max: b.Size.Mul(5).Div(4)}
	for _, rate := range []float64{0.25, 0.5, 1, 1.5} {
		// The layer is shifted by as much as its rate moves the middle of the screen.
		shift := func(side int) wave { return wave{low: int((rate - 1) * float64(side) / 2)} }
		b.addGroup(group{parallax: drawable.Times(rate)}, motion{x: shift(b.Size.X), y: shift(b.Size.Y)}, (n+2)/3, styles, area)
	}
	b.freeze()
	b.addView(b.screen(), area)
}

func splitScreen(b *builder, n int, size image.Point) {
	b.spread(n, size)
	mid := b.Size.Div(2)
	for _, corner := range []image.Point{{}, {X: b.Size.X}, {Y: b.Size.Y}, b.Size} {
		b.addView(image.Rectangle{Min: corner, Max: mid}.Canon(), b.screen())
	}
}

func imageUpdates(b *builder, n int, size image.Point) {
	b.scatter(n, b.addStyles(b.pictures(min(n, 256), size), drawable.Props{}), b.screen())
	for range 7 {
		b.patches = append(b.patches, texture(size.Div(2), b.hue()))
	}
}
