package kernel

import "github.com/multiplane2d/multiplane/render"

// Sprite is a rectangle of a surface and what to paint it with. The sprite kernels
// go through a list of them in one call.
type Sprite struct {
	Box    render.Box
	Texels *Texels
}

// Texels is the source of the sprites that share it.
type Texels struct {
	Pix    []render.Pixel
	Stride uint32
	// X and Y are the texel at the corner of a sprite's Box.
	X, Y uint32

	// Listed is 1 if the sprite kernels can paint with these texels, and otherwise 0.
	// The fields below matter only then. Op is Copy only if all the texels are opaque.
	Listed uint32
	Op     Op
	// Covering is all ones, or 0 for Add, whose alpha takes nothing from the pixel below.
	Covering uint32
	// Closing is 0xffff if the solid pixels of Planes hide what is below, and otherwise 0.
	Closing uint32
	// PlaneY is the row of Planes that stands for row Y.
	PlaneY uint32
	Planes *Planes
}

// Note is what the vector kernels work out once for a sprite, and not for each of its runs.
type Note struct {
	Address          uintptr // of the texel at the window's first pixel, which may be outside Pix
	Stride, Covering uint32
}

// The size of the largest sprite that may be listed. Wider ones are quicker with
// the rect kernels, which go row by row.
const (
	MaxSpriteWidth  = 79
	MaxSpriteHeight = 256
)

// SpriteRuns is the room in Runs that ScanSprites needs for one sprite.
const SpriteRuns = (MaxSpriteWidth/Width+2)*MaxRows + Width

// FullPlanes returns planes in which each pixel of any listed sprite is visible and solid.
func FullPlanes() *Planes {
	words := make([]uint32, MaxSpriteHeight+Width)
	for i := range words {
		words[i] = ^uint32(0)
	}
	return &Planes{Visible: words, Solid: words}
}

// Cut sets the job's rectangle to the part of box in the window, and reports whether there is any.
func (j *Job) Cut(box render.Box) bool {
	x, y := max(int(box.X0), j.Left), max(int(box.Y0), j.Top)
	j.X, j.Y = x-j.Origin, y-j.Top
	j.W, j.H = min(int(box.X1), j.Right)-x, min(int(box.Y1), j.Bottom)-y
	return j.W > 0 && j.H > 0
}

// offset returns how far the window's pixel (x, y) is from the corner of a sprite.
func (j *Job) offset(s *Sprite, x, y int) (dx, dy int) {
	return j.Origin + x - int(s.Box.X0), j.Top + y - int(s.Box.Y0)
}

// PlaneWordAt is [Planes.Find] for a sprite's texel at the window's pixel (x, y).
func (j *Job) PlaneWordAt(planes *Planes, s *Sprite, x, y int) (at int, shift uint32) {
	dx, dy := j.offset(s, x, y)
	return planes.Find(int(s.Texels.X)+dx, int(s.Texels.Y)+dy)
}

// TexelAt returns the index of a sprite's texel at the window's pixel (x, y).
func (j *Job) TexelAt(s *Sprite, x, y int) int {
	dx, dy := j.offset(s, x, y)
	return (int(s.Texels.Y)+dy)*int(s.Texels.Stride) + int(s.Texels.X) + dx
}

func drawSprites(j *Job) {
	for ; j.SpriteAt < len(j.Sprites); j.SpriteAt++ {
		s := &j.Sprites[j.SpriteAt]
		t := s.Texels
		if t.Listed == 0 {
			return
		}
		if !j.Cut(s.Box) {
			continue
		}
		dst, src := j.Y*j.DstStride+j.X, j.TexelAt(s, j.X, j.Y)
		for range j.H {
			t.Op.apply(j.Dst[dst:][:j.W], t.Pix[src:][:j.W])
			dst += j.DstStride
			src += int(t.Stride)
		}
	}
}

func scanSprites(j *Job) {
	runs := j.Runs[:j.RunAt]
	for ; j.SpriteAt > 0 && len(runs) <= len(j.Runs)-SpriteRuns; j.SpriteAt-- {
		s := &j.Sprites[j.SpriteAt-1]
		t := s.Texels
		if t.Listed == 0 {
			break
		}
		if !j.Cut(s.Box) {
			continue
		}
		first := len(runs)
		for column := j.X / Width; column*Width < j.X+j.W; column++ {
			dx, dy := j.offset(s, column*Width, j.Y)
			at, shift := t.Planes.Find(int(t.X)+dx, int(t.PlaneY)+dy)
			runs = j.scanColumn(runs, column, spanMask(j.X, j.X+j.W, column), t.Closing, t.Planes.Visible[at:], t.Planes.Solid[at:], shift)
		}
		for i := range j.Owners[first:len(runs)] {
			j.Owners[first+i] = uint32(j.SpriteAt - 1)
		}
	}
	j.Count = len(runs) - j.RunAt
}

func paintSprites(j *Job) {
	runs, owners := j.runs(), j.Owners[j.RunAt:][:j.Count]
	for end := len(runs); end > 0; {
		owner, start := owners[end-1], end-1
		for start > 0 && owners[start-1] == owner {
			start--
		}
		s := &j.Sprites[owner]
		j.paintRuns(s.Texels.Op.Mode(), runs[start:end], s.Texels.Pix, j.TexelAt(s, 0, 0), int(s.Texels.Stride))
		end = start
	}
}

// paintRuns takes the texel for the window's first pixel from src[srcAt], which need not exist.
func (j *Job) paintRuns(mode render.Blend, runs []Run, src []render.Pixel, srcAt, stride int) {
	for _, r := range runs {
		dst, at := j.Dst[r.y()*j.DstStride+r.x():], srcAt+r.y()*stride+r.x()
		for x, n := range r.stretches {
			blendPixels(mode, dst[x:][:n], src[at+x:][:n])
		}
	}
}
