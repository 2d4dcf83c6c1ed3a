package aseprite

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"
)

// painter follows one plan.
type painter struct {
	file     *File
	plan     *plan
	unpacker unpacker
	row      []byte // of straight colours, as wide as the frame
}

// flatten draws the layers of a frame on one picture.
func (f *File) flatten(p *plan) (*image.NRGBA, error) {
	canvas := image.NewNRGBA(image.Rectangle{Max: f.size})
	if c := p.ground; c.A != 0 {
		for to := range slices.Chunk(canvas.Pix, len(pixel{})) {
			*(*pixel)(to) = pixel{c.R, c.G, c.B, c.A}
		}
	}
	painter := painter{file: f, plan: p, row: make([]byte, canvas.Stride)}
	if err := painter.paintSteps(canvas, nil); err != nil {
		return nil, fmt.Errorf("frame %d: %w", p.frame, err)
	}
	return canvas, nil
}

// paintSteps draws what a composed group holds, or with nil what the frame does.
func (p *painter) paintSteps(canvas *image.NRGBA, group *layer) error {
	for _, c := range p.plan.steps[group] {
		if err := p.paintStep(canvas, c); err != nil {
			return fmt.Errorf("layer %.200q: %w", c.layer.name, err)
		}
	}
	return nil
}

func (p *painter) paintStep(canvas *image.NRGBA, c cel) error {
	b, err := p.file.blenderOf(c)
	switch {
	case err != nil:
		return err
	case c.grid == nil:
		return p.paintGroup(canvas, c.layer, b)
	case c.grid.tiles != nil:
		return p.paintTilemap(canvas, c, b)
	}
	return p.paintPixels(canvas, c, b)
}

func (p *painter) paintGroup(canvas *image.NRGBA, group *layer, b blender) error {
	own := image.NewNRGBA(canvas.Rect)
	if err := p.paintSteps(own, group); err != nil {
		return err
	}
	b.blendRow(canvas.Pix, own.Pix)
	return nil
}

func (p *painter) paintPixels(canvas *image.NRGBA, c cel, b blender) error {
	shown := image.Rectangle{Max: c.grid.size}.Add(c.at).Intersect(canvas.Rect)
	pixelBytes := p.file.mode.bytes()
	return p.unpacker.eachRow(c.grid, pixelBytes, func(y int, stored []byte) {
		y += c.at.Y
		if y < shown.Min.Y || y >= shown.Max.Y {
			return
		}
		stored = stored[(shown.Min.X-c.at.X)*pixelBytes : (shown.Max.X-c.at.X)*pixelBytes]
		p.paintStored(canvas, image.Pt(shown.Min.X, y), stored, b)
	})
}

// paintStored draws pixels in the file's colour mode along a row of the canvas.
func (p *painter) paintStored(canvas *image.NRGBA, at image.Point, stored []byte, b blender) {
	colors := p.row[:len(stored)/p.file.mode.bytes()*len(pixel{})]
	p.file.expand(colors, stored, p.plan.palette)
	b.blendRow(canvas.Pix[canvas.PixOffset(at.X, at.Y):], colors)
}

func (p *painter) paintTilemap(canvas *image.NRGBA, c cel, b blender) error {
	set, err := p.file.tileset(c.layer.tileset)
	if err != nil {
		return err
	}
	// Leaving out the columns and rows past the canvas also keeps positions within 32 bits.
	room := canvas.Rect.Max.Sub(c.at)
	columns := min(c.grid.size.X, room.X/set.tileSize.X+1)
	rows := room.Y/set.tileSize.Y + 1
	return p.unpacker.eachRow(c.grid, tileBytes, func(y int, entries []byte) {
		for x := 0; x < columns && y < rows; x++ {
			t, ok := set.tile(binary.LittleEndian.Uint32(entries[x*tileBytes:]), c.grid.tiles)
			if ok {
				p.paintTile(canvas, c.at.Add(image.Pt(x*set.tileSize.X, y*set.tileSize.Y)), set, t, b)
			}
		}
	})
}

func (p *painter) paintTile(canvas *image.NRGBA, corner image.Point, set *tileset, t tile, b blender) {
	shown := image.Rectangle{Max: set.tileSize}.Add(corner).Intersect(canvas.Rect)
	pixelBytes := p.file.mode.bytes()
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			at := image.Pt(x, y)
			if i, ok := set.source(t, at.Sub(corner)); ok {
				p.paintStored(canvas, at, set.pixels[i*pixelBytes:][:pixelBytes], b)
			}
		}
	}
}
