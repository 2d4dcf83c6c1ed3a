package workload

import (
	"errors"
	"image"
	"slices"

	"golang.org/x/image/draw"

	"github.com/multiplane2d/multiplane/render"
)

// GoDraw draws a main workload with image/draw and x/image/draw, keeping to the
// image types that they have fast paths for.
type GoDraw struct {
	*Plan
	picture *image.RGBA
	flat    *image.Alpha
}

// NewGoDraw returns a GoDraw, or [errors.ErrUnsupported] for a feature and for
// additive blending, which those packages lack.
func NewGoDraw(s *Scene) (*GoDraw, error) {
	plan, err := NewPlan(s)
	if err != nil || s.Feature || slices.Contains(plan.Blends, render.Add) {
		return nil, errors.ErrUnsupported
	}
	return &GoDraw{Plan: plan, picture: s.NewPicture(), flat: image.NewAlpha(image.Rectangle{Max: s.Size})}, nil
}

// Draw draws the frame that was prepared.
func (g *GoDraw) Draw() {
	for _, op := range g.Ops() {
		source, from := g.Surfaces[op.Image].RGBA, image.Pt(int(op.SrcX), int(op.SrcY))
		switch {
		case op.Kind == Warp && op.Linear:
			draw.ApproxBiLinear.Transform(g.picture, g.Transforms[op.Transform].Forward, source, source.Rect, draw.Over, nil)
		case op.Kind == Warp:
			draw.NearestNeighbor.Transform(g.picture, g.Transforms[op.Transform].Forward, source, source.Rect, draw.Over, nil)
		case op.Blend == render.Copy:
			draw.Draw(g.picture, op.Rect(), source, from, draw.Src)
		case op.Color == render.White:
			draw.Draw(g.picture, op.Rect(), source, from, draw.Over)
		default:
			draw.DrawMask(g.picture, op.Rect(), source, from, g.mask(uint8(op.Color.Alpha())), image.Point{}, draw.Over)
		}
	}
}

// mask returns a flat mask as an *image.Alpha. That has a fast path with an
// *image.RGBA source, which an *image.Uniform does not.
func (g *GoDraw) mask(opacity uint8) *image.Alpha {
	if g.flat.Pix[0] != opacity {
		for i := range g.flat.Pix {
			g.flat.Pix[i] = opacity
		}
	}
	return g.flat
}

// Read copies the picture last drawn into one made by [Scene.NewPicture].
func (g *GoDraw) Read(dst *image.RGBA) { copy(dst.Pix, g.picture.Pix) }
