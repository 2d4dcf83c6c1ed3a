package ags

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
)

const maxBackgrounds = 5

// A Room is a background with the objects and areas laid over it.
type Room struct {
	Number        int
	Width, Height int
	ShowsPlayer   bool
	// Edges has the lines at which the player leaves the room.
	Edges image.Rectangle

	// Backgrounds holds one to five opaque frames, each of the room's size.
	Backgrounds        []*image.RGBA
	AnimatesBackground bool // there are several frames and they cycle
	BackgroundDelay    int  // ticks between frames

	Objects  []Object  // by id
	Hotspots []Hotspot // by id, with an entry for every id in HotspotMask; 0 is no hotspot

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
	Name        string // in scripts, such as "oDoor"; may be empty
	Description string // as the player sees it; may be empty
	Sprite      int    // slot
	Placement
	IgnoresWalkBehinds bool
}

// A Hotspot is a part of the background that the player can point at.
type Hotspot struct {
	Name        string      // in scripts, such as "hDoor"; may be empty
	Description string      // as the player sees it; may be empty
	WalkTo      image.Point // where to stand to use it, or zero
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

// addBackground appends a frame. The first one sets the room's size, and a later one
// of another size is cut to that, or padded with black.
func (r *Room) addBackground(frame *image.RGBA) {
	if len(r.Backgrounds) == 0 {
		r.Width, r.Height = frame.Rect.Dx(), frame.Rect.Dy()
	} else if box := r.Backgrounds[0].Rect; frame.Rect != box {
		fit := image.NewRGBA(box)
		draw.Draw(fit, box, image.Black, image.Point{}, draw.Src)
		draw.Draw(fit, box, frame, image.Point{}, draw.Src)
		frame = fit
	}
	r.Backgrounds = append(r.Backgrounds, frame)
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

	walkable := rowSpans(r.WalkableMask)
	r.WalkBehindBaselines = extended(r.WalkBehindBaselines, len(rowSpans(r.WalkBehindMask)), 0)
	r.WalkableAreas = extended(r.WalkableAreas, len(walkable), WalkableArea{TopZoom: 100, BottomZoom: 100})
	r.Regions = extended(r.Regions, len(rowSpans(r.RegionMask)), Region{})
	r.Hotspots = extended(r.Hotspots, len(rowSpans(r.HotspotMask)), Hotspot{})
	for id, span := range walkable { // room folders do not store these
		r.WalkableAreas[id].Top, r.WalkableAreas[id].Bottom = span.top, span.bottom
	}
}

func extended[T any](table []T, length int, neutral T) []T {
	for len(table) < length {
		table = append(table, neutral)
	}
	return table
}

type rowSpan struct {
	top, bottom int
	found       bool
}

// rowSpans returns the rows that each id occupies, up to the mask's highest id.
func rowSpans(mask *image.Gray) []rowSpan {
	var spans []rowSpan
	for y := range mask.Rect.Dy() {
		for row := mask.Pix[y*mask.Stride:][:mask.Rect.Dx()]; len(row) > 0; row = row[runLength(row):] {
			id := int(row[0])
			spans = extended(spans, id+1, rowSpan{})
			if !spans[id].found {
				spans[id] = rowSpan{top: y, found: true}
			}
			spans[id].bottom = y
		}
	}
	return spans
}

// runLength counts the leading bytes that equal the first. Masks are mostly
// long runs, so it compares eight at a time; see BenchmarkRoom.
func runLength(row []byte) int {
	n, eight := 1, uint64(row[0])*0x0101010101010101
	for n+8 <= len(row) && binary.LittleEndian.Uint64(row[n:]) == eight {
		n += 8
	}
	for n < len(row) && row[n] == row[0] {
		n++
	}
	return n
}
