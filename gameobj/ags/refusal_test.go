package ags

import (
	"errors"
	"hash/crc32"
	"image"
	"io/fs"
	"math"
	"math/bits"
	"runtime"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

const (
	agfName = "Game.agf"
	sprName = "acsprset.spr"
	crmName = "room1.crm"
	xmlName = "Rooms/1/data.xml"
	pngName = "Rooms/1/background0.png"
)

// projectWith returns a valid project but for the given file.
func projectWith(name string, data []byte) files {
	if strings.HasPrefix(name, "Rooms/") {
		return ags4Files().with(name, data)
	}
	return ags3Files().with(name, data)
}

func replaced(text, from, to string) []byte { return []byte(strings.Replace(text, from, to, 1)) }

func TestBadFiles(t *testing.T) {
	badChecksum := packDeflate(zeros(4))
	badChecksum[len(badChecksum)-1]++
	main := plainRoom.mainBlock()
	room := func(blocks ...any) []byte { return pack(uint16(33), pack(blocks...), 255) }
	for _, c := range []struct {
		file  string
		data  []byte
		cause string
	}{
		{agfName, plainSprites.file(), "not readable as XML"},
		{agfName, []byte("some notes"), "no <AGSEditorDocument>"},
		{agfName, []byte("<html></html>"), "root element is <html>"},
		{agfName, []byte("<AGSEditorDocument/>"), "no <Settings>"},
		{agfName, replaced(gameXML, "utf-8", "klingon"), "klingon"},
		{agfName, replaced(gameXML, "é", "\xe9"), "line 4: invalid UTF-8"},
		{agfName, replaced(gameXML, "</GUIs>", "</GUI>"), "line 6: unexpected </GUI>"},
		{agfName, replaced(gameXML, "<StartX>3", "<StartX>3\n.5"), `line 10: StartX is "3\n.5", want a whole number`},
		{agfName, replaced(gameXML, "Burn", "Melt"), "want one of Add, Burn"},
		{agfName, replaced(gameXML, "0.25, 0.5", "NaN, 1"), "GraphicAnchor"},
		{agfName, replaced(gameXML, "320,200", ""), "CustomResolution"},
		{agfName, replaced(gameXML, "320,200", "0,200"), "invalid image size 0x200"},
		{agfName, replaced(gameXML, "<ID>1", "<ID>7"), "without gaps"},
		{agfName, replaced(gameXML, "<ID>4", "<ID>0"), "a number from 1"},
		{agfName, replaced(gameXML, "Character>1", "Character>2"), "from 0 to 1"},
		{agfName, replaced(gameXML, `Index="200"`, `Index="256"`), "from 0 to 255"},

		{sprName, []byte(gameXML), "not an AGS sprite set"},
		{sprName, spriteFormat{version: 13}.header(0), "version 13"},
		{sprName, plainSprites.header(-2), "invalid highest sprite slot"},
		{sprName, oneSprite(5, compressionNone, 1, 1, zeros(5)), "invalid depth"},
		{sprName, oneSprite(4, compressionNone, -1, 1, zeros(4)), "invalid image size"},
		{sprName, oneSprite(4, compressionNone, 2, 1, zeros(4)), "needs 8"},
		{sprName, oneSprite(4, 9, 1, 1, zeros(4)), "unknown compression 9"},
		{sprName, oneSprite(1, compressionRLE, 2, 1, pack(-2, 7)), "past the end"},
		{sprName, oneSprite(1, compressionRLE, 4, 1, pack(-2, 7)), "cut off"},
		{sprName, oneSprite(1, compressionLZW, 16, 1, pack(1, uint16(0))), "before the start"},
		{sprName, oneSprite(1, compressionLZW, 16, 1, pack(2, 7, uint16(0xF000))), "past the end"},
		{sprName, oneSprite(1, compressionLZW, 16, 1, pack(0, 7, 7)), "cut off"},
		{sprName, oneSprite(4, compressionDeflate, 1, 1, badChecksum), "checksum"},
		{sprName, oneSprite(4, compressionDeflate, 1, 1, packDeflate(zeros(5))), "past the end"},
		{sprName, pack(plainSprites.header(0), 4, 34, 0, 0, []int16{1, 1}), "storage format 34"},
		{sprName, pack(plainSprites.header(0), 4, 33, 0, 0, []int16{1, 1}, zeros(4), prefixed([]byte{1})), "colour 1 in a palette of 1"},

		{crmName, []byte(gameXML), "not an AGS 3 room"},
		{crmName, roomFormat{version: 28, depth: 1}.file(), "before AGS 3.0.3"},
		{crmName, room(), "main block is missing"},
		{crmName, room(plainRoom.block(6, zeros(2))), "out of order"},
		{crmName, room(plainRoom.block(1, main), plainRoom.block(1, main)), "out of order"},
		{crmName, room(plainRoom.block(1, pack(main, 0))), "1 unexpected bytes"},
		{crmName, room(plainRoom.block(1, pack(int32(4), int16(17)))), "17 walk-behinds, the limit is 16"},
		{crmName, room(plainRoom.block(1, main), plainRoom.block(6, pack(6))), "6 backgrounds, the limit is 5"},
		{crmName, room(plainRoom.block(1, main), plainRoom.block(9, pack(1))), "1 names for 2 objects"},
		{crmName, room(7, int64(-1)), "invalid length"},
		{crmName, roomFormat{version: 33, depth: 4, background: packedImage(nil, 8, 2, zeros(8))}.file(), "do not make 2 rows"},

		{xmlName, []byte(gameXML), "not <Room>"},
		{xmlName, replaced(roomXML, "Resolution>2", "Resolution>0"), "MaskResolution"},
		{pngName, []byte(gameXML), "not a PNG"},
		{"Rooms/1/regions.png", encodePNG(image.NewGray(image.Rect(0, 0, 3, 2))), "indexed-colour"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			checkError(t, projectWith(c.file, c.data).readAll(), c.file, c.cause)
		})
	}
}

func TestRoomThatNeedsRescalingIsRefused(t *testing.T) {
	project := ags3Files().edit(agfName, "Resolutions>False", "Resolutions>True")
	equal(t, "error where the field is only a divisor", project.readAll(), nil)
	checkError(t, project.with(crmName, roomFormat{version: 31, depth: 2}.file()).readAll(), crmName, "another resolution")
}

func TestMissingFiles(t *testing.T) {
	for name := range ags4Files() {
		if name == sprName {
			continue // the sprites then come from their source images
		}
		err := ags4Files().with(name, nil).readAll()
		checkError(t, err, name, "does not exist")
		equal(t, "matches fs.ErrNotExist", errors.Is(err, fs.ErrNotExist), true)
	}
	checkError(t, ags3Files().with(sprName, nil).with(sprName+"/inside", zeros(1)).readAll(), sprName, "not a regular file")
}

func TestEveryTruncationIsAnError(t *testing.T) {
	check := func(project files, name string) {
		whole := project[name]
		for length := range whole {
			checkError(t, project.with(name, whole[:length]).readAll(), name, "")
		}
		project[name] = whole
	}
	for _, name := range []string{agfName, xmlName, pngName, "Rooms/1/regions.png"} {
		check(ags4Files(), name)
	}

	// Listing the last sprite makes a cut between two records detectable.
	project := ags3Files().with(agfName, []byte(smallGameXML))
	for _, format := range spriteFormats() {
		if format.depth == 2 {
			check(project.with(sprName, format.file()), sprName)
		}
	}
	for _, version := range []int{29, 36306} {
		check(project.with(crmName, roomFormat{version: version, depth: 1}.file()), crmName)
	}

	main := plainRoom.mainBlock()
	for length := range main {
		cut := pack(uint16(33), plainRoom.block(1, main[:length]), 255)
		checkError(t, project.with(crmName, cut).readAll(), crmName, "block 1")
	}
}

// smallGameXML keeps the tests that open a project thousands of times quick.
const smallGameXML = `<AGSEditorDocument><Game><Settings><CustomResolution>640,400</CustomResolution></Settings>` +
	`<Sprites><Sprite Slot="2"/></Sprites></Game></AGSEditorDocument>`

// pngClaiming returns a tiny PNG whose header states another size.
func pngClaiming(width, height uint32) []byte {
	data := encodePNG(image.NewNRGBA(image.Rect(0, 0, 1, 1)))
	copy(data[16:], pack(bits.ReverseBytes32(width), bits.ReverseBytes32(height)))
	copy(data[29:], pack(bits.ReverseBytes32(crc32.ChecksumIEEE(data[12:29]))))
	return data
}

func TestHugeClaimsTakeNoMemory(t *testing.T) {
	room := func(background, mask []byte) []byte { return roomFormat{33, 4, background, mask}.file() }
	for _, c := range []struct {
		file  string
		data  []byte
		limit string
	}{
		{agfName, replaced(gameXML, "320,200", "40000,200"), "32767 a side"},
		{agfName, []byte("<AGSEditorDocument>" + strings.Repeat("<a>", 1000)), "256 nested"},
		{sprName, plainSprites.header(math.MaxInt32), "16777216 slots"},
		{sprName, oneSprite(4, compressionRLE, 32767, 32767, zeros(10)), "134217728 pixels"},
		{sprName, oneSprite(4, compressionRLE, 10000, 10000, zeros(10)), "10 packed bytes is 1280"},
		{sprName, oneSprite(4, compressionLZW, 10000, 10000, zeros(10)), "10 packed bytes is 90"},
		{sprName, oneSprite(4, compressionDeflate, 10000, 10000, zeros(10)), "10 packed bytes is 10320"},
		{sprName, pack(plainSprites.header(0), 4, 0, 0, 0, []int16{1, 1}, uint32(math.MaxUint32)), "1024 MiB"},
		{crmName, room(pack(zeros(1024), uint32(math.MaxUint32), prefixed(zeros(10))), nil), "134217728 pixels"},
		{crmName, room(pack(zeros(1024), uint32(400e6), prefixed(zeros(10))), nil), "10 packed bytes"},
		{crmName, room(packedImage(nil, 4, 40000, nil), nil), "32767 a side"},
		{crmName, room(nil, pack([]int16{32767, 32767})), "134217728 pixels"},
		{crmName, room(nil, pack([]int16{10000, 10000}, zeros(10))), "10 packed bytes"},
		{pngName, pngClaiming(40000, 1), "32767 a side"},
		{pngName, pngClaiming(12000, 12000), "134217728 pixels"},
		{pngName, pngClaiming(10000, 10000), "packed bytes"},
		{"Rooms/1/hotspots.png", pngClaiming(10000, 10000), "packed bytes"},
	} {
		t.Run(c.file+" "+c.limit, func(t *testing.T) {
			project := projectWith(c.file, c.data)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := project.readAll()
			runtime.ReadMemStats(&after)
			checkError(t, err, c.file, c.limit)
			equal(t, "matches ErrLimit", errors.Is(err, render.ErrLimit), true)
			if taken := after.TotalAlloc - before.TotalAlloc; taken > 1<<20 {
				t.Errorf("took %d bytes", taken)
			}
		})
	}
}

func TestOversizedFileIsNotRead(t *testing.T) {
	_, err := parseFile(files{agfName: zeros(1<<20 + 1)}.fs(), agfName, 1<<20, parseGame)
	checkError(t, err, agfName, "over the limit of 1 MiB")
}
