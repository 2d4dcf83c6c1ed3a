package ags

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/render"
)

// readRoomFolder reads a room of AGS 4: data.xml and a PNG for each picture.
func (p *Project) readRoomFolder(dir string) (*Room, error) {
	data, err := parseFile(p.fsys, finder.In(p.fsys, dir, "data.xml"), maxXMLBytes, parseRoomData)
	if err != nil {
		return nil, err
	}
	room := data.room

	for i := range data.backgroundCount {
		name := finder.In(p.fsys, dir, fmt.Sprintf("background%d.png", i))
		picture, err := parseFile(p.fsys, name, maxFileBytes, decodePNG)
		if err != nil {
			return nil, err
		}
		if colors, ok := paletteOf(picture); ok && i == 0 {
			room.palette = p.palette.inRoom(colors)
		}
		room.addBackground(withoutAlpha(picture))
	}

	var masks roomMasks
	for _, file := range []struct {
		name string
		mask *bitmap
	}{
		{"walkbehinds.png", &masks.walkBehinds},
		{"walkableareas.png", &masks.walkable},
		{"regions.png", &masks.regions},
		{"hotspots.png", &masks.hotspots},
	} {
		*file.mask, err = parseFile(p.fsys, finder.In(p.fsys, dir, file.name), maxFileBytes, decodeMaskPNG)
		if err != nil {
			return nil, err
		}
	}
	room.complete(masks)
	return room, nil
}

// roomData is what data.xml holds: a room without its pictures.
type roomData struct {
	room            *Room
	backgroundCount int
}

func parseRoomData(data []byte) (roomData, error) {
	root, err := parseXML(data, "Room", "Interactions")
	if err != nil {
		return roomData{}, err
	}
	var v values
	room := &Room{
		ShowsPlayer:        v.bool(root, "ShowPlayerCharacter", true),
		AnimatesBackground: v.bool(root, "BackgroundAnimationEnabled", true),
		BackgroundDelay:    v.int(root, "BackgroundAnimationDelay", 5),
		MaskResolution:     v.intIn(root, "MaskResolution", 1, 1, render.MaxImageSide),
		Edges: image.Rectangle{
			Min: image.Pt(v.int(root, "LeftEdgeX", 0), v.int(root, "TopEdgeY", 0)),
			Max: image.Pt(v.int(root, "RightEdgeX", 0), v.int(root, "BottomEdgeY", 0)),
		},
	}
	for _, e := range root.child("Objects").items("RoomObject") {
		room.Objects = append(room.Objects, Object{
			Name:        e.string("Name"),
			Description: e.string("Description"),
			Sprite:      v.int(e, "Image", 0),
			Placement:   v.placement(e, objectAnchor),
		})
	}
	for _, e := range root.child("Hotspots").items("RoomHotspot") {
		room.Hotspots = append(room.Hotspots, Hotspot{Name: e.string("Name"), Description: e.string("Description"), WalkTo: v.point(e, "WalkToPoint")})
	}
	for _, e := range root.child("WalkBehinds").items("RoomWalkBehind") {
		room.WalkBehindBaselines = append(room.WalkBehindBaselines, v.int(e, "Baseline", 0))
	}
	for _, e := range root.child("WalkableAreas").items("RoomWalkableArea") {
		room.WalkableAreas = append(room.WalkableAreas, v.walkableArea(e))
	}
	for _, e := range root.child("Regions").items("RoomRegion") {
		room.Regions = append(room.Regions, v.region(e))
	}
	backgroundCount := v.intIn(root, "BackgroundCount", 1, 1, maxBackgrounds)
	return roomData{room, backgroundCount}, v.err
}

func (v *values) walkableArea(e *element) WalkableArea {
	top, bottom := "ScalingLevel", "ScalingLevel"
	if v.bool(e, "UseContinuousScaling", false) {
		top, bottom = "MinScalingLevel", "MaxScalingLevel"
	}
	return WalkableArea{TopZoom: v.int(e, top, 100), BottomZoom: v.int(e, bottom, 100)}
}

func (v *values) region(e *element) Region {
	if !v.bool(e, "UseColourTint", false) {
		return litRegion(v.intIn(e, "LightLevel", 100, 0, 200) - 100)
	}
	tint := v.color(e, "RedTint", "GreenTint", "BlueTint")
	return tintedRegion(tint, v.int(e, "TintSaturation", 50), v.int(e, "TintLuminance", 100))
}
