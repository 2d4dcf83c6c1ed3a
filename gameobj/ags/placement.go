package ags

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// A Placement is how a character or an object stands in its room at the start.
type Placement struct {
	X, Y     int
	Baseline int // the depth to sort by, or 0 to sort by Y

	// Anchor is the point of the scaled sprite that stands on X, Y; see
	// [Project.AGS4]. Offset moves the sprite from there, before scaling.
	Anchor Anchor
	Offset image.Point

	Visible bool
	Opacity uint8 // 255 is opaque
	Blend   render.Blend

	Clickable          bool
	Solid              bool
	UsesAreaScaling    bool
	UsesRegionLighting bool
}

// An Anchor is a point of a sprite, from 0, 0 at its top left to 1, 1.
type Anchor struct{ X, Y float64 }

var (
	objectAnchor    = Anchor{0, 1}
	characterAnchor = Anchor{0.5, 1}
)

var blends = map[string]render.Blend{
	"Normal": render.Normal, "Add": render.Add, "Darken": render.Darken, "Lighten": render.Lighten,
	"Multiply": render.Multiply, "Screen": render.Screen, "Burn": render.LinearBurn,
	"Subtract": render.Subtract, "Exclusion": render.Exclusion, "Dodge": render.ColorDodge,
	"Copy": render.Copy, "CopyRGB": render.CopyRGB, "CopyAlpha": render.CopyAlpha,
}

func (v *values) placement(e *element, anchor Anchor) Placement {
	return Placement{
		X:                  v.int(e, "StartX", 0),
		Y:                  v.int(e, "StartY", 0),
		Baseline:           max(0, v.int(e, "Baseline", 0)),
		Anchor:             v.anchor(e, "GraphicAnchor", anchor),
		Offset:             v.point(e, "GraphicOffset"),
		Visible:            v.bool(e, "Visible", true) && v.bool(e, "Enabled", true),
		Opacity:            opacityOfPercent(v.intIn(e, "Transparency", 0, 0, 100)),
		Blend:              choice(v, e, "BlendMode", render.Normal, blends),
		Clickable:          v.bool(e, "Clickable", true),
		Solid:              v.bool(e, "Solid", false),
		UsesAreaScaling:    v.bool(e, "UseRoomAreaScaling", true),
		UsesRegionLighting: v.bool(e, "UseRoomAreaLighting", true),
	}
}

// opacityOfPercent converts a transparency of 0..100 as AGS rounds it.
func opacityOfPercent(transparency int) uint8 {
	if transparency == 0 {
		return 255
	}
	return uint8((100 - transparency) * 25 / 10)
}

// opacityOfStored converts the transparency in a compiled room, which is an
// alpha with its two ends swapped.
func opacityOfStored(transparency uint8) uint8 {
	if transparency == 0 || transparency == 255 {
		return 255 - transparency
	}
	return transparency
}
