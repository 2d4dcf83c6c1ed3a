package ags

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"testing"
)

func TestSpriteFormats(t *testing.T) {
	for _, format := range spriteFormats() {
		t.Run(fmt.Sprintf("%+v", format), func(t *testing.T) {
			p := ags3Files().with("acsprset.spr", format.file()).open(t)
			equal(t, "slots", p.Sprites(), []int{0, 2})
			for _, slot := range p.Sprites() {
				checkPicture(t, must(p.Sprite(slot, nil))(t), color.NRGBA{}, red, teal)
			}
		})
	}
}

func TestShortLZWSpriteIsStoredRaw(t *testing.T) {
	p := ags3Files().with("acsprset.spr", oneSprite(4, compressionLZW, 1, 1, pack(3, 2, 1, 255))).open(t)
	equal(t, "pixels", must(p.Sprite(0, nil))(t).Pix, []byte{1, 2, 3, 255})
}

func TestSpriteTransparency(t *testing.T) {
	const key, translucent, noAlpha = "\xff\x00\xff\x00", "\x03\x02\x01\x80", "\x03\x02\x01\x00"
	keyed, blended := pack(zeros(4), 1, 2, 3, 255), pack(zeros(4), 1, 2, 3, 128)
	for name, c := range map[string]struct {
		project files
		stored  string
		want    []byte
	}{
		"flag clear":              {ags3Files(), key + translucent, keyed},
		"flag set":                {ags3Files().edit("Game.agf", `Channel="False"`, `Channel="True"`), key + translucent, blended},
		"AGS 4 ignores the flag":  {ags4Files(), key + translucent, blended},
		"unlisted, with alpha":    {ags3Files().edit("Game.agf", "<Sprite ", "<Other "), key + translucent, blended},
		"unlisted, without alpha": {ags3Files().edit("Game.agf", "<Sprite ", "<Other "), key + noAlpha, keyed},
	} {
		p := c.project.with("acsprset.spr", oneSprite(4, compressionNone, 2, 1, []byte(c.stored))).open(t)
		equal(t, name, must(p.Sprite(0, nil))(t).Pix, c.want)
	}
}

func TestEightBitSpriteTakesColorsFromItsRoom(t *testing.T) {
	sprites := spriteFormat{version: 6, depth: 1}.file()
	p := ags3Files().with("acsprset.spr", sprites).open(t)
	checkPicture(t, must(p.Sprite(0, must(p.Room(1))(t)))(t), color.NRGBA{}, red, roomBlue)

	colors := make(color.Palette, 256)
	for i := range colors {
		colors[i] = roomBlue
	}
	background := image.NewPaletted(image.Rect(0, 0, pictureWidth, pictureHeight), colors)
	p = ags4Files().with("acsprset.spr", sprites).with("Rooms/1/background0.png", encodePNG(background)).open(t)
	checkPicture(t, must(p.Sprite(0, must(p.Room(1))(t)))(t), color.NRGBA{}, red, roomBlue)
}

func TestRelativeSpriteResolutions(t *testing.T) {
	for _, c := range []struct {
		allowed, game, class string
		size                 image.Point
		tealAt               image.Point
	}{
		{"True", "640,400", "LowRes", image.Pt(12, 8), image.Pt(5, 1)},
		{"True", "320,240", "HighRes", image.Pt(3, 2), image.Pt(1, 1)},
		{"True", "640,400", "HighRes", image.Pt(6, 4), image.Pt(2, 0)},
		{"False", "640,400", "LowRes", image.Pt(6, 4), image.Pt(2, 0)},
	} {
		p := ags3Files().edit("Game.agf", "Resolutions>False", "Resolutions>"+c.allowed).
			edit("Game.agf", "320,200", c.game).edit("Game.agf", `"Real"`, `"`+c.class+`"`).open(t)
		sprite := must(p.Sprite(0, nil))(t)
		equal(t, fmt.Sprint("size of ", c), sprite.Rect.Size(), c.size)
		equal(t, fmt.Sprint("colour in ", c), sprite.NRGBAAt(c.tealAt.X, c.tealAt.Y), teal)
	}
}

func TestEmptySlots(t *testing.T) {
	p := ags3Files().open(t)
	for _, slot := range []int{-1, 1, 3} {
		_, err := p.Sprite(slot, nil)
		checkError(t, err, "acsprset.spr", fmt.Sprintf("sprite %d: no such sprite", slot))
		equal(t, "matches ErrNoSprite", errors.Is(err, ErrNoSprite), true)
	}
}

func TestSpriteSetMayEndBeforeUnlistedSlots(t *testing.T) {
	records := plainSprites.file()[len(plainSprites.header(2)):]
	p := ags3Files().with("acsprset.spr", pack(plainSprites.header(500), records)).open(t)
	equal(t, "slots", p.Sprites(), []int{0, 2})
}

// streamFS hides random access, as the files of a zip archive do.
type streamFS struct{ fs.ReadDirFS }

func (s streamFS) Open(name string) (fs.File, error) {
	file, err := s.ReadDirFS.Open(name)
	return struct{ fs.File }{file}, err
}

func TestSpritesWithoutRandomAccess(t *testing.T) {
	p := must(Open(streamFS{ags3Files().fs()}))(t)
	checkPicture(t, must(p.Sprite(2, nil))(t), color.NRGBA{}, red, teal)
}

func TestSpriteSetLargerThanTheIndexWindow(t *testing.T) {
	const slots = 400
	set := plainSprites.header(slots - 1)
	for slot := range slots {
		height := 1 + slot*slot%300 // some records fit the window and some do not
		set = append(set, pack(4, 0, 0, 0, int16(20), int16(height), prefixed(pack(0, 0, slot, 255, zeros(80*height-4))))...)
	}
	p := ags3Files().with("acsprset.spr", set).open(t)
	for slot := range slots {
		equal(t, "first pixel", must(p.Sprite(slot, nil))(t).NRGBAAt(0, 0), color.NRGBA{uint8(slot), 0, 0, 255})
	}
}
