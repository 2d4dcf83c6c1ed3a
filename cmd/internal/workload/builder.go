package workload

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"

	"github.com/multiplane2d/multiplane/drawable"
)

// builder is the vocabulary that workloads are written in.
type builder struct {
	*Scene
	options Options
	random  *rand.Rand
	// One for each moving sprite, group and view. They get their poses at the
	// end, when the slices that hold those have stopped growing.
	spriteMotions, groupMotions, viewMotions []motion
	covered                                  bool // no backdrop could show
}

func (b *builder) finish() {
	if !b.covered {
		b.backdrop = texture(b.Size, b.hue())
	}
	bind := func(motions []motion, poseOf func(int) *pose) {
		for i, m := range motions {
			m.pose = poseOf(i)
			b.motions = append(b.motions, m)
		}
	}
	bind(b.spriteMotions, func(i int) *pose { return &b.sprites[b.still+i].pose })
	bind(b.groupMotions, func(i int) *pose { return &b.groups[i].pose })
	bind(b.viewMotions, func(i int) *pose { return &b.views[i].pose })
	b.Seek(0)
}

func (b *builder) count(standard int) int {
	return max(1, int(math.Round(float64(standard)*b.options.Count)))
}

// sized returns a standard sprite size as the options change it.
func (b *builder) sized(w, h int) image.Point {
	return image.Pt(max(4, w*b.options.Sprite.X/32), max(4, h*b.options.Sprite.Y/32))
}

func (b *builder) screen() image.Rectangle { return image.Rectangle{Max: b.Size} }
func (b *builder) hue() float64            { return b.random.Float64() }

// pictures returns n discs of a size, or the art that stands in for them.
func (b *builder) pictures(n int, size image.Point) []*image.RGBA {
	if len(b.options.Art) > 0 {
		return pickArt(b.options.Art, size, b.random)
	}
	discs := make([]*image.RGBA, n)
	for i := range discs {
		discs[i] = disc(size, b.hue())
	}
	return discs
}

// addStyles adds a style for each picture with each look, and returns their indices.
func (b *builder) addStyles(pictures []*image.RGBA, looks ...drawable.Props) []int {
	var added []int
	for _, picture := range pictures {
		for _, look := range looks {
			added = append(added, len(b.styles))
			b.styles = append(b.styles, style{image: len(b.images), look: look, extent: picture.Rect.Size()})
		}
		b.images = append(b.images, picture)
	}
	return added
}

// wander returns a motion that keeps something of a size inside area, and moves
// it in every frame.
func (b *builder) wander(area image.Rectangle, size image.Point) motion {
	along := func(low, span int) wave {
		span = max(span, 1)
		// An odd speed, so that a wave is seldom at the same place on both sides of a turn.
		return wave{low: low, span: span, phase: b.random.IntN(2 * span), speed: 1 + 2*b.random.IntN(2)}
	}
	return motion{x: along(area.Min.X, area.Dx()-size.X), y: along(area.Min.Y, area.Dy()-size.Y)}
}

// scatter adds n moving sprites inside area, and returns their motions.
func (b *builder) scatter(n int, styles []int, area image.Rectangle) []motion {
	first := len(b.spriteMotions)
	for range n {
		index := styles[b.random.IntN(len(styles))]
		st := &b.styles[index]
		origin := image.Pt(int(st.look.OriginX*float64(st.extent.X)), int(st.look.OriginY*float64(st.extent.Y)))
		b.sprites = append(b.sprites, sprite{style: index})
		b.spriteMotions = append(b.spriteMotions, b.wander(area.Add(origin), st.extent))
	}
	return b.spriteMotions[first:]
}

// freeze stops all the sprites added so far.
func (b *builder) freeze() {
	for i, m := range b.spriteMotions {
		b.sprites[b.still+i].pose = pose{x: m.x.at(0), y: m.y.at(0)}
	}
	b.still, b.spriteMotions = len(b.sprites), nil
}

// turn sets a motion spinning.
func (b *builder) turn(m *motion) {
	m.angle, m.spin = 360*b.random.Float64(), 0.5+2*b.random.Float64()
	b.warped = true
}

// addView adds a viewport whose camera scrolls over area.
func (b *builder) addView(viewport, area image.Rectangle) {
	b.views = append(b.views, view{viewport: viewport})
	b.viewMotions = append(b.viewMotions, b.wander(area, viewport.Size()))
}

// addGroup adds g with n sprites that move inside area.
func (b *builder) addGroup(g group, m motion, n int, styles []int, area image.Rectangle) {
	g.from = len(b.sprites)
	b.scatter(n, styles, area)
	g.to = len(b.sprites)
	b.groups, b.groupMotions = append(b.groups, g), append(b.groupMotions, m)
}

// addTileMap adds an opaque layer of tiles and one with gaps above it, under a
// scrolling camera. flips is how many of the four flips the cells use.
func (b *builder) addTileMap(cell image.Point, flips int) {
	const kinds, screens = 16, 4
	columns, rows := screens*b.Size.X/cell.X+1, screens*b.Size.Y/cell.Y+1
	pictures := b.pictures(kinds, cell)
	for _, ground := range []bool{true, false} {
		first := len(b.images)
		for i := range kinds {
			img, picture := blank(cell), pictures[i%len(pictures)]
			if ground {
				img = texture(cell, b.hue())
			} else {
				draw.Draw(img, img.Rect, picture, picture.Rect.Size().Sub(cell).Div(2), draw.Src)
			}
			b.images = append(b.images, img)
		}
		layer := &tileMap{columns: columns, cell: cell, cells: make([]tile, columns*rows)}
		for i := range layer.cells {
			layer.cells[i] = tile{image: first + b.random.IntN(kinds), flip: drawable.Flip(b.random.IntN(flips))}
			if !ground && b.random.IntN(4) > 0 {
				layer.cells[i].image = -1
			}
		}
		b.sprites = append(b.sprites, sprite{style: len(b.styles)})
		b.styles = append(b.styles, style{image: first, tiles: layer})
	}
	b.still, b.covered = len(b.sprites), true
	b.addView(b.screen(), image.Rectangle{Max: b.Size.Mul(screens)})
}
