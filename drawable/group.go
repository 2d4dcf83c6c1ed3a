package drawable

import "github.com/multiplane2d/multiplane/drawable/internal/geom"

// Group is what only groups have, beside their [Props].
//
// A group's transform and clip apply to its children, whose Z is local to it. It
// has no size, so its origin is its own (0, 0). It is either composed on its own and
// drawn as one image, or its children draw straight onto what lies below: see [Compose].
//
// A layer is a group at the top level.
//
// Flatten helps where the boxes of siblings overlap and their pixels do not, as with turned widgets.
// Each group's own parts keep their order. Keep such groups next to each other in the order, since
// nothing moves past a sibling that lacks it. The software renderer ignores it.
type Group struct {
	Clip Clip
	// Mask multiplies the group by an image's alpha, and hides all outside it. Its
	// top left corner is at MaskX, MaskY in the group's space.
	Mask         Image
	MaskX, MaskY float64
	Compose      Compose
	// Margin is the pixels added round the composed picture, for a shader that draws outside
	// it. The picture also holds what lies that far beyond the screen, up to [MaxMarginReach].
	Margin uint16
	// Flatten promises that the group overlaps no sibling that also has Flatten, so
	// that a GPU may draw their parts together without testing for that. If they do
	// overlap, they may be drawn there in the wrong order.
	Flatten bool

	// ParallaxX and ParallaxY draw a layer as if the camera's centre were that
	// many times what it is.
	ParallaxX, ParallaxY Factor
	// Fixed places a layer relative to the viewport, whatever the camera does.
	Fixed bool
	// Offstage keeps a layer out of every view that does not name it in Layers or Also.
	Offstage bool
}

// MaxMarginReach is the most pixels beyond the screen that the picture of a group with a Margin holds.
const MaxMarginReach = 1024

// Compose says when a group's children are drawn on a clear surface of their own, where they
// fade together and their blend modes see only each other. A group with a tint, a light, a
// flash, a blend mode, a mask, a material or effects needs that surface, whatever its Compose.
//
// The surface is at the screen's resolution, and only as large as the visible children. It is kept
// while they, the transform and the visible bounds stay the same, so fading a group, or panning behind
// a fixed one, does not compose it again.
type Compose uint8

const (
	// ComposeAuto composes a group while it has a colour, or an opacity below 1.
	ComposeAuto Compose = iota
	// ComposeAlways composes it at full opacity too, so that an Erase child cuts only its siblings.
	ComposeAlways
	// ComposeNever hands its opacity and its colour down to each child, so that an Add child
	// goes on lighting what lies below the group.
	ComposeNever
)

const layerProblem = "only a group at the top level can be fixed, offstage or have parallax"

// layerOnly reports whether g has a setting that only a layer may have.
func (g *Group) layerOnly() bool {
	return g.Fixed || g.Offstage || g.ParallaxX != Factor{} || g.ParallaxY != Factor{}
}

func (g *Group) problem() string {
	c := g.Clip
	switch {
	case !geom.AllFinite(c.x, c.y, c.width, c.height, g.MaskX, g.MaskY, g.ParallaxX.Value(), g.ParallaxY.Value()):
		return "its clip, mask position or parallax is not finite"
	case g.Compose > ComposeNever:
		return "unknown way to compose"
	}
	return ""
}

// maskArea returns the area of a mask of the given size.
func (g *Group) maskArea(size geom.Vec) geom.Area {
	corner := geom.V(g.MaskX, g.MaskY)
	return geom.Between(corner, corner.Plus(size))
}

// Clip is a rectangle in a group's own space, outside which nothing is drawn or
// hit but for the group's own effects. The zero Clip is none.
type Clip struct {
	x, y, width, height float64
	set                 bool
}

// ClipTo returns the Clip of the given rectangle. An empty one hides everything.
func ClipTo(x, y, width, height float64) Clip { return Clip{x, y, width, height, true} }

// Rect returns the rectangle, and false for the zero Clip.
func (c Clip) Rect() (x, y, width, height float64, ok bool) {
	return c.x, c.y, c.width, c.height, c.set
}

// area returns what the clip leaves.
func (c Clip) area() geom.Area {
	if !c.set {
		return geom.Everywhere()
	}
	return geom.Between(geom.V(c.x, c.y), geom.V(c.x+c.width, c.y+c.height))
}
