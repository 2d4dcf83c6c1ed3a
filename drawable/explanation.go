package drawable

import (
	"fmt"
	"image"
	"strings"
)

// Cause is why a drawable cannot be seen.
type Cause uint8

// The causes, in the order in which [System.Explain] looks for them.
const (
	Visible       Cause = iota
	Stale               // released or never acquired
	Faulty              // its props, material or geometry, or the screen, cannot be drawn
	Hidden              // Props.Hidden
	ZeroOpacity         // of Props.Opacity or Props.Color
	ZeroScale           // Props.ScaleX or Props.ScaleY
	NoImage             // a sprite with the zero Image
	ReleasedImage       // its image or mask
	Empty               // a group with no children, a shape with no parts, an image with no size
	Offstage            // Group.Offstage, and no view names the layer
	NotInLayers         // every view's Layers or Except leave it out
	OffCamera           // outside every viewport
	NoPixel             // in view, but between the centres of pixels
	ClearPixels         // all of it that is in view is clear
	Clipped             // Group.Clip
	Masked              // Group.Mask
	Covered             // behind opaque pixels
)

func (c Cause) String() string {
	words := [...]string{
		Visible: "visible", Stale: "released or never acquired", Faulty: "faulty", Hidden: "hidden",
		ZeroOpacity: "at zero opacity", ZeroScale: "at zero scale", NoImage: "without an image",
		ReleasedImage: "using a released image", Empty: "empty", Offstage: "offstage",
		NotInLayers: "in no view's layers", OffCamera: "off camera", NoPixel: "over the centre of no pixel",
		ClearPixels: "clear wherever it is in view", Clipped: "clipped away", Masked: "masked away", Covered: "covered",
	}
	if int(c) >= len(words) {
		return fmt.Sprintf("cause %d", c)
	}
	return words[c]
}

// Explanation says whether a drawable can be seen, and if not, why.
type Explanation struct {
	ID    ID
	Cause Cause
	// By is the drawable to look at: ID itself, a group that holds it, what covers it
	// or, for a group of which no child shows, one of the children.
	By ID
	// Err has the details of Faulty and ReleasedImage.
	Err error
}

func (e Explanation) String() string {
	text := fmt.Sprintf("%v is %v", e.ID, e.Cause)
	if e.By != e.ID && e.Cause >= Clipped {
		text += fmt.Sprintf(" by %v", e.By)
	} else if e.By != e.ID {
		text = fmt.Sprintf("%v is not visible: %v is %v", e.ID, e.By, e.Cause)
	}
	if e.Err != nil {
		text += ": " + e.Err.Error()
	}
	return text
}

// Drawn is a sprite or a shape as one view draws it.
type Drawn struct {
	ID   ID
	View int // index into the screen's Views
	// Bounds is the box round its pixels on the screen, after clipping.
	Bounds image.Rectangle
	// Parts counts its tiles, particles, slices or triangles that are in view.
	Parts int
}

// DrawList is what a screen draws, back to front.
type DrawList []Drawn

// String gives a line for each entry.
func (l DrawList) String() string {
	var text strings.Builder
	for _, d := range l {
		fmt.Fprintf(&text, "view %d: %v at %v, parts %d\n", d.View, d.ID, d.Bounds, d.Parts)
	}
	return text.String()
}
