package ags

import (
	"fmt"
	"image"
	"image/color"
	"slices"
)

const maxBackgrounds = 5

// A Room is a background with the objects and areas laid over it.
type Room struct {
	Number        int
	Width, Height int
	ShowsPlayer   bool

	// Backgrounds holds one to five opaque frames, each of the room's size.
	Backgrounds        []*image.RGBA
	AnimatesBackground bool // there are several frames and they cycle
	BackgroundDelay    int  // ticks between frames

	Objects []Object // by id

	// A mask's pixels are area ids, with 0 for no area. WalkBehindMask has
	// the room's size. In the other three, the room's x, y is found at
	// x/MaskResolution, y/MaskResolution.
	WalkBehindMask, WalkableMask, RegionMask, HotspotMask *image.Gray
	MaskResolution                                        int

	// Each of these has an entry for every id in its mask, and for 0.
	WalkBehindBaselines []int // a walk-behind hides sprites that sort strictly lower
	WalkableAreas       []WalkableArea
	Regions             []Region

	palette *palette // for 8-bit sprites; nil if the room brings no colours
}

// An Object is a sprite that belongs to one room.
type Object struct {
	Name   string // in scripts, such as "oDoor"; may be empty
	Sprite int    // slot
	Placement
	IgnoresWalkBehinds bool
}

// A WalkableArea scales what stands on it. The zoom goes evenly from TopZoom
// at row Top to BottomZoom at row Bottom; in a uniform area the two are equal.
type WalkableArea struct {
	TopZoom, BottomZoom int // percent
	Top, Bottom         int // its first and last rows in the mask; 0 if it has none
}

// A Region tints or lights what stands on it, never both. The zero Region
// does neither.
type Region struct {
	Tint       color.NRGBA // opaque, or zero without a tint
	Saturation int         // how much of the tint to mix in: 1..100, or 0 without a tint
	Luminance  int         // of the tint, 0..100; 100 keeps the sprite's brightness
	Light      int         // -100..100; 0 changes nothing
}

func tintedRegion(tint color.NRGBA, saturation, luminance int) Region {
	if saturation <= 0 || tint.R|tint.G|tint.B == 0 { // AGS ignores a black tint
		return Region{}
	}
	return Region{Tint: tint, Saturation: min(saturation, 100), Luminance: min(max(luminance, 0), 100)}
}

func litRegion(light int) Region {
	return Region{Light: min(max(light, -100), 100)}
}

// addBackground appends a frame. The first one sets the room's size.
func (r *Room) addBackground(frame *image.RGBA) error {
	width, height := frame.Rect.Dx(), frame.Rect.Dy()
	if len(r.Backgrounds) == 0 {
		r.Width, r.Height = width, height
	} else if width != r.Width || height != r.Height {
		return fmt.Errorf("background %d is %dx%d, but the room is %dx%d", len(r.Backgrounds), width, height, r.Width, r.Height)
	}
	r.Backgrounds = append(r.Backgrounds, frame)
	return nil
}

// roomMasks holds a room's masks as they are stored.
type roomMasks struct{ walkBehinds, walkable, regions, hotspots bitmap }

// complete takes a room whose backgrounds and area tables have been read, in
// either form, and establishes what the Room type promises.
func (r *Room) complete(masks roomMasks) {
	r.AnimatesBackground = r.AnimatesBackground && len(r.Backgrounds) > 1

	r.WalkBehindMask = masks.walkBehinds.stretched(r.Width, r.Height).toMask()
	r.WalkableMask = masks.walkable.toMask()
	r.RegionMask = masks.regions.toMask()
	r.HotspotMask = masks.hotspots.toMask()

	r.WalkBehindBaselines = coverIDs(r.WalkBehindBaselines, r.WalkBehindMask, 0)
	r.WalkableAreas = coverIDs(r.WalkableAreas, r.WalkableMask, WalkableArea{TopZoom: 100, BottomZoom: 100})
	r.Regions = coverIDs(r.Regions, r.RegionMask, Region{})
	r.measureWalkableAreas()
}

// coverIDs extends a table so that any pixel of mask can index it.
func coverIDs[T any](table []T, mask *image.Gray, neutral T) []T {
	for highest := int(slices.Max(mask.Pix)); len(table) <= highest; {
		table = append(table, neutral)
	}
	return table
}

// measureWalkableAreas finds the rows from the mask, because room folders do
// not store them.
func (r *Room) measureWalkableAreas() {
	var seen [256]bool
	for y := range r.WalkableMask.Rect.Dy() {
		previous := -1
		for _, id := range r.WalkableMask.Pix[y*r.WalkableMask.Stride:][:r.WalkableMask.Rect.Dx()] {
			if int(id) == previous {
				continue
			}
			previous = int(id)
			if !seen[id] {
				seen[id], r.WalkableAreas[id].Top = true, y
			}
			r.WalkableAreas[id].Bottom = y
		}
	}
}
