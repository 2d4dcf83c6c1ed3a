//go:build cgo && blend2d

package main

import (
	"image"
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/software"
)

// multiplane pushes whole Props, and any new shape, builds the frame and draws it.
type multiplane struct {
	sys      *drawable.System
	renderer *software.Renderer
	ids      []drawable.ID
	contours drawable.Contours
}

func newMultiplane() *multiplane {
	return &multiplane{sys: drawable.NewSystem(), renderer: software.New()}
}

func (m *multiplane) draw(s *scene) error {
	for i := range s.paths {
		p, fresh := &s.paths[i], i == len(m.ids)
		if fresh {
			m.ids = append(m.ids, m.sys.Acquire())
		}
		if fresh || s.reshapes {
			m.setShape(m.ids[i], p)
		}
		_ = m.sys.Set(m.ids[i], drawable.Props{X: p.x, Y: p.y, Rotation: p.degrees}) // An error reaches Faults.
	}
	f, err := m.sys.Frame(drawable.Screen{Width: width, Height: height, Background: color.NRGBA{A: 255}})
	if err != nil {
		return err
	}
	if faults := m.sys.Faults(); len(faults) > 0 {
		return faults[0]
	}
	_, err = m.renderer.Draw(f)
	return err
}

func (m *multiplane) setShape(id drawable.ID, p *path) {
	c, at := &m.contours, &p.points
	c.Reset()
	c.MoveTo(at[0][0], at[0][1])
	for i := 1; p.kind == star && i < starCorners; i++ {
		c.LineTo(at[i][0], at[i][1])
	}
	for i := 1; p.kind != star && i < len(at); i += 3 {
		c.CubicTo(at[i][0], at[i][1], at[i+1][0], at[i+1][1], at[i+2][0], at[i+2][1])
	}
	c.Close()
	ink := drawable.RGB(uint8(p.color>>16), uint8(p.color>>8), uint8(p.color))
	shape := drawable.Path{Contours: *c, Fill: ink}
	if p.kind == strokedOval {
		shape = drawable.Path{Contours: *c, Stroke: ink, Width: drawable.Times(strokeWidth), Join: drawable.RoundJoin}
	}
	_ = m.sys.SetShape(id, shape) // An error reaches Faults.
}

func (m *multiplane) picture() (*image.RGBA, error) {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	return img, m.renderer.Read(img)
}

func (m *multiplane) close() { _ = m.renderer.Close() }
