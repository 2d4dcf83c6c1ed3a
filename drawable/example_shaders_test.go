package drawable_test

import (
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// One shader paints silhouettes. Each material gives it another colour.
func ExampleMaterial() {
	silhouette := must(render.NewShader(`
		uniform vec3 ink;
		vec4 shade(Fragment f) { return vec4(ink, 1) * f.color.a; }`))

	sys := drawable.NewSystem()
	hero := art(sys, ".Y.", "BWB")
	for i, ink := range [][]float64{{1, 0, 0}, {0, 1, 0}} {
		id, material := sys.Acquire(), must(sys.AddMaterial(silhouette))
		check(sys.SetParam(material, "ink", ink...))
		check(sys.Set(id, drawable.Props{Image: hero, X: float64(4 * i)}))
		check(sys.SetMaterial(id, material))
	}

	show(sys, drawable.Screen{Width: 7, Height: 2})
	// Output:
	// .R...G.
	// RRR.GGG
}

// A group's shader reads the picture of its children. The margin leaves room for a shadow.
func ExampleGroup_margin() {
	shadow := must(render.NewShader(`
		vec4 shade(Fragment f) {
			return f.color.a > 0.0 ? f.color : texel(f.source, ivec2(f.uv) - 1).a * vec4(0, 0, 1, 1);
		}`))

	sys := drawable.NewSystem()
	sign, board := sys.AcquireGroup(), sys.Acquire()
	check(sys.SetGroup(sign, drawable.Group{Margin: 1}))
	check(sys.SetMaterial(sign, must(sys.AddMaterial(shadow))))
	check(sys.SetParent(board, sign))
	check(sys.Set(board, drawable.Props{Image: art(sys, "YYY", "YYY"), X: 1, Y: 1}))

	show(sys, drawable.Screen{Width: 6, Height: 4})
	// Output:
	// ......
	// .YYY..
	// .YYYB.
	// ..BBB.
}

// Two flags share one geometry, so replacing it changes both.
func ExampleGeometry() {
	pennant := func(length float64) drawable.Mesh {
		return drawable.Mesh{Vertices: []drawable.Vertex{{}, {X: length}, {Y: 2}}}
	}
	sys := drawable.NewSystem()
	cloth := must(sys.AddGeometry(pennant(3)))
	for i, c := range []drawable.Color{drawable.RGB(255, 0, 0), drawable.RGB(0, 0, 255)} {
		flag := sys.Acquire()
		check(sys.Set(flag, drawable.Props{X: float64(5 * i), Color: c}))
		check(sys.SetShape(flag, cloth))
	}

	show(sys, drawable.Screen{Width: 10, Height: 2})
	check(sys.ReplaceGeometry(cloth, pennant(5)))
	show(sys, drawable.Screen{Width: 10, Height: 2})
	// Output:
	// RR...BB...
	// R....B....
	// RRRR.BBBB.
	// R....B....
}

// The boxes of these stripes overlap, but their pixels never do. Flatten says so, and a
// GPU may then draw both stripes and then both glints. The picture is the same.
func ExampleGroup_flatten() {
	sys := drawable.NewSystem()
	stripe, glint := art(sys, "RR..", ".RR.", "..RR"), art(sys, "G")
	for i := range 2 {
		widget := sys.AcquireGroup()
		check(sys.Set(widget, drawable.Props{X: float64(3 * i)}))
		check(sys.SetGroup(widget, drawable.Group{Flatten: true}))
		for _, p := range []drawable.Props{{Image: stripe}, {Image: glint, X: 1, Y: 1, Blend: render.Difference}} {
			part := sys.Acquire()
			check(sys.SetParent(part, widget))
			check(sys.Set(part, p))
		}
	}

	show(sys, drawable.Screen{Width: 7, Height: 3})
	// Output:
	// RR.RR..
	// .YR.YR.
	// ..RR.RR
}
