package ags

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
)

// The sizes of AGS's own tables.
const (
	maxAreas    = 16 // of walk-behinds, walkable areas and regions, each
	maxHotspots = 50
	maxObjects  = 256
)

const (
	objectNotClickable       = 0x01
	objectIgnoresWalkBehinds = 0x02
	objectUsesRegionLighting = 0x08
	objectUsesAreaScaling    = 0x10
	objectSolid              = 0x20
)

// readMain reads the main block. Few of its parts state their length, so even
// those that drawing has no use for are walked field by field.
func (r *crmReader) readMain() {
	r.depth = r.count(max(1, r.i32()), 4, "bytes a pixel")
	r.room.WalkBehindBaselines = r.i16s(r.count(r.i16(), maxAreas, "walk-behinds"))
	r.readHotspots()
	if r.i32() != 0 {
		r.fail(errors.New("polygon areas are not supported"))
	}
	edges := &r.room.Edges
	edges.Min.Y, edges.Max.Y, edges.Min.X, edges.Max.X = r.i16(), r.i16(), r.i16(), r.i16()
	r.readObjects()
	r.take64(28 * int64(r.i32())) // variables
	regions := r.count(r.i32(), maxAreas, "regions")
	r.skipEventTables(1 + len(r.room.Hotspots) + len(r.room.Objects) + regions)
	for i := range r.room.Objects {
		r.room.Objects[i].Baseline = max(0, r.i32())
	}
	r.take(4) // the room's size, which the background gives more reliably
	r.readObjectFlags()
	r.readMaskResolution()
	r.readWalkableAreas()
	r.readOptions()
	r.skipMessages()
	r.take(244 * r.i16()) // animations
	r.take(32)            // the player's view in each area
	r.readRegions(regions)
	r.readBackground(false)
	r.masks.regions = r.readMask()
	r.masks.walkable = r.readMask()
	r.masks.walkBehinds = r.readMask()
	r.masks.hotspots = r.readMask()
	if len(r.rest) > 0 {
		r.fail(fmt.Errorf("%d unexpected bytes after the masks", len(r.rest)))
	}
}

func (r *crmReader) i16s(count int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = r.i16()
	}
	return numbers
}

func (r *crmReader) readHotspots() {
	hotspots := make([]Hotspot, r.count(r.i32(), maxHotspots, "hotspots"))
	for i := range hotspots {
		hotspots[i].WalkTo = image.Pt(r.i16(), r.i16())
	}
	for i := range hotspots {
		if r.version >= crmPrefixedNames {
			hotspots[i].Description = string(r.prefixed())
		} else {
			hotspots[i].Description = string(r.zeroTerminated())
		}
	}
	for i := range hotspots {
		hotspots[i].Name = r.name(scriptNameBytes)
	}
	r.room.Hotspots = hotspots
}

func (r *crmReader) readObjects() {
	for range r.count(r.u16(), maxObjects, "objects") {
		object := Object{Sprite: r.u16(), Placement: Placement{Anchor: objectAnchor, Opacity: 255}}
		object.X, object.Y = r.i16(), r.i16()
		r.take(2)
		object.Visible = r.i16() != 0
		r.room.Objects = append(r.room.Objects, object)
	}
}

func (r *crmReader) skipEventTables(tables int) {
	for range tables {
		for events := r.u32(); events > 0 && r.err == nil; events-- {
			r.zeroTerminated()
		}
	}
}

func (r *crmReader) readObjectFlags() {
	for i := range r.room.Objects {
		object, flags := &r.room.Objects[i], r.u16()
		object.Clickable = flags&objectNotClickable == 0
		object.IgnoresWalkBehinds = flags&objectIgnoresWalkBehinds != 0
		object.UsesRegionLighting = flags&objectUsesRegionLighting != 0
		object.UsesAreaScaling = flags&objectUsesAreaScaling != 0
		object.Solid = flags&objectSolid != 0
	}
}

func (r *crmReader) readMaskResolution() {
	resolution := r.i16()
	if resolution < 1 {
		r.fail(fmt.Errorf("invalid mask resolution %d", resolution))
	}
	// In older versions the same field is also the room's resolution class.
	if r.version < crmMaskResolution && r.project.scalePercent(resolutionClass(resolution)) != 100 {
		r.fail(errors.New("made for a game of another resolution; rescaling a room is not supported"))
	}
	r.room.MaskResolution = resolution
}

func (r *crmReader) readWalkableAreas() {
	const sameAsFar = -10000
	count := r.count(r.i32(), maxAreas, "walkable areas")
	far := r.i16s(count)
	r.take(2 * count) // the player's view
	near := r.i16s(count)
	r.take(4 * count) // top and bottom rows, which measureWalkableAreas finds
	for i := range count {
		if near[i] == sameAsFar {
			near[i] = far[i]
		}
		r.room.WalkableAreas = append(r.room.WalkableAreas, WalkableArea{TopZoom: 100 + far[i], BottomZoom: 100 + near[i]})
	}
}

func (r *crmReader) readOptions() {
	const backgroundLocked = 0x01
	r.take(11 + 2) // password, music, whether saving is allowed
	r.room.ShowsPlayer = r.u8() == 0
	r.take(2) // the player's view, volume
	r.room.AnimatesBackground = r.u8()&backgroundLocked == 0
	r.take(4)
}

func (r *crmReader) skipMessages() {
	count := r.count(r.i16(), math.MaxInt16, "messages")
	r.take(4 + 2*count) // game id, display options
	for range count {
		r.prefixed()
	}
}

func (r *crmReader) readRegions(count int) {
	for _, light := range r.i16s(count) {
		r.room.Regions = append(r.room.Regions, r.region(light, r.u32()))
	}
}

// region decodes a light and tint pair. With a tint, light is one of its
// parameters, and which one depends on the version.
func (r *crmReader) region(light int, packed uint32) Region {
	tint := color.NRGBA{R: uint8(packed), G: uint8(packed >> 8), B: uint8(packed >> 16), A: 255}
	switch saturation := int(packed >> 24); {
	case r.version >= crmTintLuminance && saturation > 0:
		// AGS stores percent*25/10, rounded down. Rounding up undoes that.
		return tintedRegion(tint, saturation, (light*10+24)/25)
	case r.version < crmTintLuminance && packed>>31 != 0:
		if light <= 0 {
			light = 50
		}
		return tintedRegion(tint, light, 100)
	}
	return litRegion(light)
}
