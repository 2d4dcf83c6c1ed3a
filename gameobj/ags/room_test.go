package ags

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
)

// roomBlue is entry 200 of the test room's palette.
var roomBlue = color.NRGBA{0, 130, 255, 255}

// wantRoom is the test room without its backgrounds.
func wantRoom() Room {
	mask := func(width int, ids []byte) *image.Gray {
		return &image.Gray{Pix: ids, Stride: width, Rect: image.Rect(0, 0, width, len(ids)/width)}
	}
	return Room{
		Number: 1, Width: 6, Height: 4, AnimatesBackground: true, BackgroundDelay: 7,
		Objects: []Object{
			{Name: "oKey", Description: "Brass key", Sprite: 2, Placement: Placement{
				X: -1, Y: 4, Anchor: Anchor{0, 1}, Visible: true, Opacity: 255,
				Clickable: true, UsesAreaScaling: true, UsesRegionLighting: true,
			}},
			{Name: "oGhost", Placement: Placement{
				X: 5, Y: 3, Baseline: 11, Anchor: Anchor{0, 1}, Opacity: 125, Solid: true,
			}},
		},
		Hotspots:       []Hotspot{{}, {Name: "hDoor", Description: "Café"}},
		WalkBehindMask: mask(6, walkBehindIDs), WalkableMask: mask(3, walkableIDs),
		RegionMask: mask(3, regionIDs), HotspotMask: mask(3, hotspotIDs), MaskResolution: 2,
		WalkBehindBaselines: []int{0, 3, 0},
		WalkableAreas:       []WalkableArea{{100, 100, 0, 1}, {50, 110, 0, 1}, {120, 120, 1, 1}},
		Regions: []Region{
			{}, {Tint: color.NRGBA{10, 20, 30, 255}, Saturation: 40, Luminance: 75}, {Light: -30}, {}, {},
		},
	}
}

func checkRoom(t *testing.T, got *Room, want Room, frameColors ...color.NRGBA) {
	t.Helper()
	if len(got.Backgrounds) != len(frameColors) {
		t.Fatalf("%d backgrounds, want %d", len(got.Backgrounds), len(frameColors))
	}
	for i, frame := range got.Backgrounds {
		checkPicture(t, frame, magenta, red, frameColors[i])
	}
	want.Backgrounds, want.palette = got.Backgrounds, got.palette
	equal(t, "room", *got, want)
}

func TestCompiledRoomFormats(t *testing.T) {
	for _, format := range roomFormats() {
		t.Run(fmt.Sprintf("version %d depth %d", format.version, format.depth), func(t *testing.T) {
			want := wantRoom()
			if format.version < 30 {
				want.Regions[1].Luminance = 100
			}
			if format.version < 36306 {
				want.Objects[1].Baseline, want.Objects[1].Opacity = 9, 255
			}
			frameColors := []color.NRGBA{teal, teal, teal}
			if format.depth == 1 { // only the last frame has a palette of its own
				frameColors = []color.NRGBA{roomBlue, roomBlue, {255, 255, 255, 255}}
			}
			p := ags3Files().with("room1.crm", format.file()).open(t)
			checkRoom(t, must(p.Room(1))(t), want, frameColors...)
		})
	}
}

func TestRoomFolder(t *testing.T) {
	checkRoom(t, must(ags4Files().open(t).Room(1))(t), wantRoom(), teal, teal, teal)
}

func TestBackgroundPNGKinds(t *testing.T) {
	bounds, grey := image.Rect(0, 0, pictureWidth, pictureHeight), color.RGBA{9, 9, 9, 255}
	deep, gray := image.NewNRGBA64(bounds), image.NewGray(bounds)
	deep.SetNRGBA64(0, 0, color.NRGBA64{0x0909, 0x0909, 0x0909, 0})
	gray.Set(0, 0, grey)
	for _, picture := range []image.Image{deep, gray, image.NewPaletted(bounds, color.Palette{color.NRGBA{9, 9, 9, 0}})} {
		p := ags4Files().with("Rooms/1/background0.png", encodePNG(picture)).open(t)
		equal(t, fmt.Sprintf("%T", picture), must(p.Room(1))(t).Backgrounds[0].RGBAAt(0, 0), grey)
	}
}

func TestSmallWalkBehindMaskIsStretched(t *testing.T) {
	p := ags4Files().with("Rooms/1/walkbehinds.png", maskPNG(2, []byte{1, 0, 0, 2})).open(t)
	equal(t, "mask", must(p.Room(1))(t).WalkBehindMask.Pix, []byte{
		1, 1, 1, 0, 0, 0,
		1, 1, 1, 0, 0, 0,
		0, 0, 0, 2, 2, 2,
		0, 0, 0, 2, 2, 2,
	})
}

func TestStoredRegions(t *testing.T) {
	for percent := range 101 {
		equal(t, "luminance", (&crmReader{version: 30}).region(percent*25/10, 50<<24|255).Luminance, percent)
	}
	equal(t, "black tint", (&crmReader{version: 30}).region(250, 50<<24), Region{})
	equal(t, "colour left over from a tint", (&crmReader{version: 30}).region(20, 255), Region{Light: 20})
	equal(t, "old tint without an amount", (&crmReader{version: 29}).region(0, 1<<31|255), Region{Tint: red, Saturation: 50, Luminance: 100})
}

func TestOpacity(t *testing.T) {
	for percent, want := range map[int]uint8{0: 255, 1: 247, 50: 125, 99: 2, 100: 0} {
		equal(t, "of a percentage", opacityOfPercent(percent), want)
	}
	for stored, want := range map[uint8]uint8{0: 255, 2: 2, 247: 247, 255: 0} {
		equal(t, "of a stored value", opacityOfStored(stored), want)
	}
}

func TestNamesInAnyCase(t *testing.T) {
	for _, project := range []files{ags3Files(), ags4Files()} {
		for _, change := range []func(string) string{strings.ToUpper, strings.ToLower} {
			renamed := files{}
			for name, data := range project {
				renamed[change(name)] = data
			}
			equal(t, "room", must(renamed.open(t).Room(1))(t), must(project.open(t).Room(1))(t))
		}
	}
}

func TestUnknownRoomListsTheOthers(t *testing.T) {
	project := ags3Files()
	for _, name := range []string{"Room20.crm", "room3.crm", "_blank.crm", "room4.asc", "room5.crm.user", "6", "Rooms/7/data.xml"} {
		project[name] = []byte{}
	}
	_, err := project.open(t).Room(2)
	checkError(t, err, "room2.crm", "rooms are 1, 3, 20")
	equal(t, "matches ErrNoRoom", errors.Is(err, ErrNoRoom), true)

	p := ags4Files().with("room2.crm", plainRoom.file()).open(t)
	_, err = p.Room(2)
	checkError(t, err, "Rooms/2", "no such room")
	equal(t, "rooms", p.Rooms(), []int{1})

	_, err = ags3Files().with("room1.crm", nil).open(t).Room(1)
	checkError(t, err, "room1.crm", "has no rooms")
}

func TestRowSpansFindALonePixelInALongRun(t *testing.T) {
	for x := range 30 {
		mask := image.NewGray(image.Rect(0, 0, 30, 4))
		mask.SetGray(x, 1, color.Gray{2})
		mask.SetGray(29-x, 2, color.Gray{2})
		equal(t, "spans", rowSpans(mask), []rowSpan{{0, 3, true}, {}, {1, 2, true}})
	}
}
