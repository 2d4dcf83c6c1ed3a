package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// laidTiles holds the texels of the regular tiles in view, each as it lies in its cell.
type laidTiles struct {
	resolver *resolver
	grid     *grid
	table    *images.Table

	example quad.Texture // It has the size of them all, and is neither flipped nor transposed.
	size    image.Point
	texels  []render.Pixel
	room    int // the most texels that are worth copying

	known []laidTile // by the slot of the image, and then by orientation
	round uint64     // counts the pictures
}

type laidTile struct {
	image Image
	round uint64
	place int32 // of its first texel
}

// A tile at either of these places reads as clear.
const (
	emptyTile int32 = iota
	irregularTile
)

func isRegular(place int32) bool { return place > irregularTile }

// begin makes the first tile in view the example. It returns false if there is none, or it is too large.
func (t *laidTiles) begin(r *resolver, g *grid, table *images.Table) bool {
	t.resolver, t.grid, t.table = r, g, table
	t.round++
	// A cell's quad costs as much as copying some tens of texels.
	const texelsPerCell, leastRoom, mostRoom = 16, 1 << 12, 1 << 22
	t.room = int(min(leastRoom+float64(texelsPerCell*g.inClip), mostRoom))
	for row := range g.rows.len() {
		for column := range g.columns.len() {
			tile := g.tileAt(int(g.columns.number(column)), int(g.rows.number(row)))
			if tile == nil {
				continue
			}
			if texture, ok := t.textureOf(tile); ok {
				laid := lay(&texture, table)
				t.size = image.Pt(laid.width, laid.height)
				t.example = quad.Texture{Image: texture.Image, Src: render.BoxOf(image.Rectangle{Max: t.size})}
				t.texels = t.texels[:0]
				return t.add(int(irregularTile) + laid.width*laid.height)
			}
		}
	}
	return false
}

// add appends so many clear texels, unless there is no room.
func (t *laidTiles) add(count int) bool {
	if count > t.room-len(t.texels) {
		return false
	}
	t.texels = grow.To(t.texels, len(t.texels)+count)
	return true
}

// textureOf returns false for a tile that cannot be regular, whatever its size.
func (t *laidTiles) textureOf(tile *Tile) (quad.Texture, bool) {
	// Only a bordered copy is transposed before it is sampled. Otherwise the filter mixes in another order.
	if e := t.table.Find(tile.Image.handle); e == nil || !e.HasPixels() || tile.Transpose && !t.grid.seams.on {
		return quad.Texture{}, false
	}
	return t.resolver.tileTexture(tile, geom.V(t.grid.columns.size, t.grid.rows.size))
}

// orientations is the ways in which a tile can be flipped and transposed.
const orientations = 8

// find returns the place of a tile's first texel, and the flip that its texels still lack.
func (t *laidTiles) find(given *Tile) (place int32, flip Flip) {
	tile := *given
	if !t.grid.seams.on {
		flip, tile.Flip = tile.Flip&FlipXY, 0
	}
	index := int(tile.Image.handle.Slot())*orientations + int(tile.Flip&FlipXY)
	if tile.Transpose {
		index += orientations / 2
	}
	if index >= len(t.known) || t.known[index].round != t.round || t.known[index].image != tile.Image {
		texture, ok := t.textureOf(&tile)
		if !ok {
			return irregularTile, 0
		}
		t.known = grow.To(t.known, index+1)
		t.known[index] = laidTile{tile.Image, t.round, t.copy(&texture)}
	}
	return t.known[index].place, flip
}

func (t *laidTiles) copy(texture *quad.Texture) (place int32) {
	laid, first := lay(texture, t.table), len(t.texels)
	if image.Pt(laid.width, laid.height) != t.size || !t.add(laid.width*laid.height) {
		return irregularTile
	}
	laid.copyTo(t.texels[first:], laid.width)
	return int32(first)
}
