package workload

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Main returns the workloads that stand for whole games.
func Main() []Workload {
	return []Workload{
		{Name: "bunnies", build: crowd(1, drawable.Props{})},
		{Name: "translucent", build: crowd(1, drawable.Props{Opacity: drawable.Times(0.5)})},
		{Name: "rotozoom", build: rotozoom(drawable.Nearest)},
		{Name: "smooth", build: rotozoom(drawable.Linear)},
		{Name: "mixed", build: crowd(64, drawable.Props{}, drawable.Props{Blend: render.Add})},
		{Name: "room", build: room},
		{Name: "world", build: world},
		{Name: "sparse", build: sparse},
		{Name: "tilemap", build: func(b *builder) { b.addTileMap(b.sized(32, 32), 1) }},
	}
}

func crowd(images int, looks ...drawable.Props) func(*builder) {
	return func(b *builder) {
		b.scatter(b.count(10_000), b.addStyles(b.pictures(images, b.sized(32, 32)), looks...), b.screen())
	}
}

func centered(filter drawable.Filter) drawable.Props {
	return drawable.Props{OriginX: 0.5, OriginY: 0.5, Filter: filter}
}

func rotozoom(filter drawable.Filter) func(*builder) {
	return func(b *builder) {
		motions := b.scatter(b.count(2000), b.addStyles(b.pictures(1, b.sized(64, 64)), centered(filter)), b.screen())
		for i := range motions {
			b.turn(&motions[i])
			motions[i].percent = wave{low: 50 + b.random.IntN(151)}
		}
	}
}

func room(b *builder) {
	b.Size = b.Size.Mul(3).Div(2)
	b.scatter(b.count(200), b.addStyles(b.pictures(8, b.sized(128, 128)), drawable.Props{}), b.screen())
	b.freeze()
	b.scatter(b.count(5), b.addStyles(b.pictures(5, b.sized(128, 256)), drawable.Props{}), b.screen())
}

func world(b *builder) {
	side := max(16384*b.Size.X/1280, 2*b.Size.Y)
	area := image.Rect(0, 0, side, side)
	styles := b.addStyles(b.pictures(8, b.sized(32, 32)), drawable.Props{})
	b.scatter(b.count(100_000), styles, area)
	b.freeze()
	b.scatter(b.count(1000), styles, area)
	b.addView(b.screen(), area)
	b.ySorted = true
}

// sparse gives each sprite a cell of its own, so it has no more sprites than the
// screen has cells.
func sparse(b *builder) {
	styles := b.addStyles(b.pictures(8, b.sized(32, 32)), drawable.Props{})
	var cell image.Point
	for _, st := range b.styles {
		cell = larger(cell, st.extent.Mul(3).Div(2))
	}
	columns, rows := max(1, b.Size.X/cell.X), max(1, b.Size.Y/cell.Y)
	for _, i := range b.random.Perm(columns * rows)[:min(columns*rows, b.count(300))] {
		b.scatter(1, styles, image.Rectangle{Max: cell}.Add(image.Pt(i%columns*cell.X, i/columns*cell.Y)))
	}
}
