package gameobj

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// MaxWalkBehindPixels is the most pixels in the boxes round a room's
// walk-behinds, counted for every frame of the background. Without it, a small
// mask of scattered areas could ask for hundreds of copies of the background.
const MaxWalkBehindPixels = 1 << 27

// scenePart is the background or a piece cut from it.
type scenePart struct {
	id     drawable.ID
	area   uint8
	box    image.Rectangle
	frames []drawable.Image
}

// build gives the room its background and walk-behinds.
func (r *Room) build(backgrounds []image.Image, mask *grid) error {
	var pixels int64
	for area, cells := range mask.boxes() {
		if area == 0 || cells.Empty() {
			continue
		}
		box := mask.pixelsOf(cells, r.size)
		r.walkBehinds = append(r.walkBehinds, scenePart{area: uint8(area), box: box})
		r.Baselines[area] = float64(box.Max.Y)
		pixels += int64(box.Dx()*box.Dy()) * int64(len(backgrounds))
	}
	if pixels > MaxWalkBehindPixels {
		return fmt.Errorf("the walk-behinds span %d pixels, which is %w of %d", pixels, render.ErrLimit, MaxWalkBehindPixels)
	}

	clip := drawable.ClipTo(0, 0, float64(r.size.X), float64(r.size.Y))
	if err := r.sys.SetGroup(r.layer, drawable.Group{Clip: clip}); err != nil {
		return err
	}
	if err := r.fill(&r.backdrop, backgrounds, func(whole image.Image) image.Image { return whole }); err != nil {
		return err
	}
	for i := range r.walkBehinds {
		part := &r.walkBehinds[i]
		if err := r.fill(part, backgrounds, func(whole image.Image) image.Image { return part.cut(whole, mask) }); err != nil {
			return err
		}
	}
	return r.updateScenery(0)
}

// fill gives a part its drawable, and its picture for each frame of the background.
func (r *Room) fill(part *scenePart, backgrounds []image.Image, picture func(image.Image) image.Image) (err error) {
	part.frames = make([]drawable.Image, len(backgrounds))
	for i, whole := range backgrounds {
		part.frames[i], err = r.AddImage(picture(whole))
		if err != nil {
			return err
		}
	}
	part.id, err = r.Acquire()
	return err
}

// cut returns the part's box of a background, clear outside the part's area.
func (p *scenePart) cut(background image.Image, mask *grid) image.Image {
	piece := image.NewRGBA(p.box)
	draw.Draw(piece, p.box, background, background.Bounds().Min.Add(p.box.Min), draw.Src)
	for y := p.box.Min.Y; y < p.box.Max.Y; y++ {
		for x := p.box.Min.X; x < p.box.Max.X; x++ {
			if mask.at(image.Pt(x, y)) != p.area {
				clear(piece.Pix[piece.PixOffset(x, y):][:4])
			}
		}
	}
	return piece
}

func (r *Room) updateScenery(dt time.Duration) error {
	count := len(r.backdrop.frames)
	if each := r.BackgroundDuration; each > 0 {
		r.shown += dt
		r.Background += int(r.shown / each % time.Duration(count))
		r.shown %= each
	}
	r.Background = (r.Background%count + count) % count

	err := r.sys.Set(r.backdrop.id, drawable.Props{Image: r.backdrop.frames[r.Background], Z: -math.MaxFloat32})
	for i := range r.walkBehinds {
		part := &r.walkBehinds[i]
		at := vecOf(part.box.Min)
		props := drawable.Props{Image: part.frames[r.Background], X: at.x, Y: at.y, Z: r.Baselines[part.area], Tie: tieWalkBehind}
		if fault := r.sys.Set(part.id, props); fault != nil {
			err = cmp.Or(err, fmt.Errorf("walk-behind %d: %w", part.area, fault))
		}
	}
	return err
}
