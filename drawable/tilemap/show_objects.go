package tilemap

import (
	"cmp"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

func (s *showing) addObjects(l *Layer) error {
	for _, o := range l.Objects {
		p := drawable.Props{X: o.X, Y: o.Y, Rotation: o.Rotation, Opacity: o.Opacity, Hidden: o.Hidden}
		if l.ByY && s.AsExported {
			p.Z = o.ExportZ
		} else if l.ByY {
			p.Z = o.Y
		}
		var err error
		switch tile := s.m.Tile(o.Cell); {
		case o.Shape == TileShape && tile != nil:
			err = s.addTileObject(l, o, tile, p)
		case o.Shape == TextShape && o.Text != nil:
			err = s.addText(l, o, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *showing) addTileObject(l *Layer, o *Object, tile *Tile, p drawable.Props) (err error) {
	if p.Rotation == 0 {
		// It is the corner that may lie between two pixels.
		left, top := p.X-float64(o.OriginX*o.Width), p.Y-float64(o.OriginY*o.Height)
		p.X += pastHalf(left) - left
		p.Y += pastHalf(top) - top
	}
	if o.Cell&Transpose == 0 {
		p.Flip = o.Cell.flip()
	}
	o.ID, err = s.add(l, p)
	if err != nil {
		return err
	}
	if a := s.animationOf(tile); a != nil {
		a.objects = append(a.objects, o)
	}
	return s.dress(o, tile.frameAt(s.now))
}

// dress gives an object's drawable the image of a tile, at the object's size.
func (s *showing) dress(o *Object, tile *Tile) error {
	if tile.Rect.Empty() || o.Width <= 0 || o.Height <= 0 {
		return nil
	}
	img, err := s.image(tile)
	if err != nil {
		return err
	}
	p, err := s.sys.Props(o.ID)
	if err != nil {
		return err
	}
	b := tile.within(o.Width, o.Height)
	if o.Cell&Transpose == 0 {
		p.Image = img
		p.ScaleX, p.ScaleY = drawable.Times(b.width/float64(tile.Rect.Dx())), drawable.Times(b.height/float64(tile.Rect.Dy()))
	} else {
		// A sprite cannot be transposed, and a single cell of tiles can.
		b = b.transposed(o.Width, o.Height)
		cell := drawable.Tile{Image: img, Transpose: true, Flip: o.Cell.flip()}
		err = s.sys.SetShape(o.ID, drawable.Tiles{Columns: 1, CellWidth: b.width, CellHeight: b.height, Cells: []drawable.Tile{cell}})
	}
	p.OriginX, p.OriginY = (float64(o.OriginX*o.Width)-b.x)/b.width, (float64(o.OriginY*o.Height)-b.y)/b.height
	return cmp.Or(err, s.sys.Set(o.ID, p))
}

// addText adds a group that cuts the text to the object's box, as the editor does.
func (s *showing) addText(l *Layer, o *Object, p drawable.Props) error {
	o.ID = s.sys.AddGroup(l.ID, p)
	group := drawable.Group{Compose: drawable.ComposeNever, Clip: drawable.ClipTo(0, 0, o.Width, o.Height)}
	t := s.texts.New()
	if err := cmp.Or(s.sys.SetGroup(o.ID, group), s.sys.SetParent(t.ID(), o.ID), t.Set(o.Text.String, o.Text.Style)); err != nil {
		return err
	}
	_, height := t.Size()
	return t.Place(drawable.Props{Y: math.Round((o.Height - height) * o.Text.Down), Filter: s.Filter})
}

func (s *showing) sortObjects(l *Layer) error {
	for _, o := range l.Objects {
		if p, err := s.sys.Props(o.ID); err == nil {
			if err := s.sys.Move(o.ID, p.X, p.Y, o.Y+float64((1-o.OriginY)*o.Height)); err != nil {
				return err
			}
		}
	}
	return nil
}
