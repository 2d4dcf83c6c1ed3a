package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// A quad's filter stops at the edge of its texels, which would show as a seam between cells.
// So a filtered cell is drawn from a bordered copy: its texels as they lie in the grid, with
// one more all round from the cells beside it.

// Cells smaller than this on the screen, in pixels, have no border. It is one of the picture rules.
const smallestBordered = 2

// Nor has an image with a longer side than this, whose copy some GPUs could not hold.
const largestBordered = 4094

// neighborhood is what a cell and the eight round it show, by row and then by column.
// One that shows nothing has the zero Texture.
type neighborhood [3][3]quad.Texture

// borderStore keeps the bordered copies that a frame's quads show.
type borderStore interface {
	// bordered returns the image and the texels of the copy for a part of the drawable.
	bordered(part int, n *neighborhood) (img uint32, src render.Box)
}

// seams is what the resolver needs to filter across the cells of one grid.
type seams struct {
	on bool
	// With no store, a copy lasts only while its quad is being sent, which suits a sink that looks at pixels.
	store borderStore

	around neighborhood
	middle image.Point // the cell that around is for, if known is set
	known  bool

	scratch    []render.Pixel
	scratchOf  neighborhood
	useScratch bool
}

// beginSeams decides whether the grid in hand is filtered across its cells.
func (r *resolver) beginSeams() {
	g, s := &r.grid, &r.grid.seams
	s.store, s.known, s.scratchOf = nil, false, neighborhood{}
	across, down := g.own.M.Apply(geom.V(g.columns.size, 0)), g.own.M.Apply(geom.V(0, g.rows.size))
	// The slack keeps rounding from deciding differently at each angle.
	const least = smallestBordered * smallestBordered * (1 - 1e-9)
	s.on = g.filtered && r.maker.Features&render.Custom == 0 && min(across.Dot(across), down.Dot(down)) >= least
}

// keepBordersIn has the grid in hand put its bordered copies in a store.
func (r *resolver) keepBordersIn(store borderStore) { r.grid.seams.store = store }

// pixelsOf returns the texels that a quad samples, and their stride, to the sink that it is being sent to.
func (r *resolver) pixelsOf(q *render.Quad) (pix []render.Pixel, stride int) {
	if pix, stride := r.scratchBorder(); pix != nil {
		return pix, stride
	}
	return r.model.resources.imageTable().Pixels(q.Image)
}

// scratchBorder returns the texels of the quad that is being sent, if they are a copy that is in no image.
func (r *resolver) scratchBorder() (pix []render.Pixel, stride int) {
	s := &r.grid.seams
	if !s.useScratch {
		return nil, 0
	}
	size := s.scratchOf.size()
	return s.scratch[:size.X*size.Y], size.X
}

func (r *resolver) canBorder(t quad.Texture) bool {
	return r.maker.Features&render.Linear != 0 && max(t.Src.Dx(), t.Src.Dy()) <= largestBordered && r.hasPixels(t)
}

func (r *resolver) hasPixels(t quad.Texture) bool {
	return !r.model.resources.imageTable().At(t.Image).IsTarget()
}

// sendSeamlessTile sends a tile that fills its cell, mixed at its edges with those beside it.
func (r *resolver) sendSeamlessTile(part int, cell image.Point, a geom.Area, t quad.Texture) {
	if !r.maker.Rect(&r.quad, &r.detail, a, t, t.All()) {
		return
	}
	// A tile whose texels lie just on the pixels has become a plain copy.
	if r.quad.Features&render.Linear == 0 || !r.canBorder(t) {
		r.send(part, true)
		return
	}
	r.lookAround(cell)
	copied := r.bordered(part)
	r.sendRect(part, a, copied, copied.All().Padded(-1))
	r.grid.seams.useScratch = false
}

// sendSeamlessRepeat sends the texels uv of one cell of a repeat, over the area a of that cell.
func (r *resolver) sendSeamlessRepeat(part int, cell, a, uv geom.Area) {
	g := &r.grid
	row := [3]quad.Texture{g.block, g.block, g.block}
	g.seams.around = neighborhood{row, row, row}
	t := r.bordered(0)
	// The border is left off at the repeat's own edges, or a strip's top would show its bottom.
	border := geom.V(1, 1)
	if cell.X0 <= g.whole.X0 {
		t.Src.X0, border.X = t.Src.X0+1, 0
	}
	if cell.Y0 <= g.whole.Y0 {
		t.Src.Y0, border.Y = t.Src.Y0+1, 0
	}
	if cell.X1 >= g.whole.X1 {
		t.Src.X1--
	}
	if cell.Y1 >= g.whole.Y1 {
		t.Src.Y1--
	}
	r.sendRect(part, a, t, uv.Moved(border))
	g.seams.useScratch = false
}

// lookAround finds the neighborhood of a cell. Most of it is that of the cell to its left.
func (r *resolver) lookAround(cell image.Point) {
	s := &r.grid.seams
	fresh := 0
	if s.known && cell == s.middle.Add(image.Pt(1, 0)) {
		fresh = 2
		for y := range s.around {
			copy(s.around[y][:], s.around[y][1:])
		}
	}
	s.middle, s.known = cell, true
	features := r.maker.Features // Choosing a neighbour's texels may change the filter.
	for y := range s.around {
		for x := fresh; x < len(s.around[y]); x++ {
			t, ok := r.cellTexture(float64(cell.X+x-1), float64(cell.Y+y-1))
			if !ok || !r.hasPixels(t) {
				t = quad.Texture{}
			}
			s.around[y][x] = t
		}
	}
	r.maker.Features = features
}

// bordered returns the copy for the neighborhood in hand.
func (r *resolver) bordered(part int) quad.Texture {
	s := &r.grid.seams
	if s.store != nil {
		img, src := s.store.bordered(part, &s.around)
		return quad.Texture{Image: img, Src: src}
	}
	size := s.around.size()
	if s.scratchOf != s.around {
		s.scratch, s.scratchOf = grow.To(s.scratch, size.X*size.Y), s.around
		s.around.paint(s.scratch, size.X, r.model.resources.imageTable())
	}
	s.useScratch = true
	return quad.Texture{Image: s.around[1][1].Image, Src: render.BoxOf(image.Rectangle{Max: size})}
}

// size returns that of the bordered copy.
func (n *neighborhood) size() image.Point {
	t := &n[1][1]
	if t.Transpose {
		return image.Pt(t.Src.Dy()+2, t.Src.Dx()+2)
	}
	return image.Pt(t.Src.Dx()+2, t.Src.Dy()+2)
}

// laidTexels is a texture as it lies in its cell, flipped and transposed.
type laidTexels struct {
	pix                 []render.Pixel
	first, across, down int // the index of its top left texel, and the steps from there
	width, height       int
}

func lay(t *quad.Texture, table *images.Table) laidTexels {
	pix, stride := table.Pixels(t.Image)
	l := laidTexels{pix, int(t.Src.Y0)*stride + int(t.Src.X0), 1, stride, t.Src.Dx(), t.Src.Dy()}
	if t.Transpose {
		l.across, l.down, l.width, l.height = l.down, l.across, l.height, l.width
	}
	if t.Flip&quad.FlipX != 0 {
		l.first, l.across = l.first+(l.width-1)*l.across, -l.across
	}
	if t.Flip&quad.FlipY != 0 {
		l.first, l.down = l.first+(l.height-1)*l.down, -l.down
	}
	return l
}

func (l *laidTexels) at(x, y int) render.Pixel { return l.pix[l.first+x*l.across+y*l.down] }

func (l *laidTexels) copyTo(out []render.Pixel, stride int) {
	for y := range l.height {
		row := out[y*stride:][:l.width]
		for x := range row {
			row[x] = l.at(x, y)
		}
	}
}

// matching returns the texel of so many that lies beside texel i of a side of another length.
func matching(i, length, texels int) int {
	if length == texels {
		return i
	}
	return (2*i + 1) * texels / (2 * length)
}

// paint writes the bordered copy. Beside a cell that shows nothing the border repeats the
// middle cell's own edge, which so stays as hard as a sprite's.
func (n *neighborhood) paint(out []render.Pixel, stride int, table *images.Table) {
	own := lay(&n[1][1], table)
	own.copyTo(out[stride+1:], stride)
	// Side 0 is the left or the top, and side 1 the right or the bottom.
	for side := range 2 {
		source, edge := own, side*(own.width-1)
		if t := &n[1][2*side]; t.Image != 0 {
			source = lay(t, table)
			edge = (1 - side) * (source.width - 1)
		}
		for y := range own.height {
			out[(y+1)*stride+side*(own.width+1)] = source.at(edge, matching(y, own.height, source.height))
		}

		source, edge = own, side*(own.height-1)
		if t := &n[2*side][1]; t.Image != 0 {
			source = lay(t, table)
			edge = (1 - side) * (source.height - 1)
		}
		for x := range own.width {
			out[side*(own.height+1)*stride+x+1] = source.at(matching(x, own.width, source.width), edge)
		}
	}
	for sideY := range 2 {
		for sideX := range 2 {
			n.paintCorner(out, stride, sideX, sideY, table)
		}
	}
}

func (n *neighborhood) paintCorner(out []render.Pixel, stride, sideX, sideY int, table *images.Table) {
	size := n.size()
	corner := sideY*(size.Y-1)*stride + sideX*(size.X-1)
	// These are the border's texels next to the corner, from the cell beside and the one above or below.
	fromBeside, fromAbove := out[corner+(1-2*sideY)*stride], out[corner+1-2*sideX]
	switch diagonal := &n[2*sideY][2*sideX]; {
	case n[1][2*sideX].Image == 0:
		out[corner] = fromAbove
	case n[2*sideY][1].Image == 0:
		out[corner] = fromBeside
	case diagonal.Image == 0:
		const half = 128
		out[corner] = render.Lerp(fromBeside, fromAbove, half)
	default:
		l := lay(diagonal, table)
		out[corner] = l.at((1-sideX)*(l.width-1), (1-sideY)*(l.height-1))
	}
}
