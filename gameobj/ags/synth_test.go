package ags

// This file writes the small projects that the other tests read.

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// pack joins fields in little-endian order. An int stands for one byte.
func pack(fields ...any) []byte {
	out := []byte{}
	for _, field := range fields {
		switch field := field.(type) {
		case int:
			out = append(out, byte(field))
		case string:
			out = append(out, field...)
		default:
			var err error
			out, err = binary.Append(out, binary.LittleEndian, field)
			if err != nil {
				panic(err)
			}
		}
	}
	return out
}

func zeros(n int) []byte            { return make([]byte, n) }
func prefixed(data []byte) []byte   { return pack(int32(len(data)), data) }
func padded(s string, n int) []byte { return pack(s, zeros(n-len(s))) }

func packRLE(pix []byte, unit int) (out []byte) {
	for len(pix) > 0 {
		n := 1
		for n < 128 && bytes.HasPrefix(pix[n*unit:], pix[:unit]) {
			n++
		}
		out, pix = append(out, pack(1-n, pix[:unit])...), pix[n*unit:]
	}
	return out
}

func packLZW(data []byte) (out []byte) {
	flagsAt := 0
	for at, item := 0, 0; at < len(data); item++ {
		if item%8 == 0 {
			flagsAt, out = len(out), append(out, 0)
		}
		length, distance := 0, 0
		for d := 1; d <= min(at, 32); d++ {
			n := 0
			for n < 18 && at+n < len(data) && data[at+n] == data[at+n-d] {
				n++
			}
			if n > length {
				length, distance = n, d
			}
		}
		if length < 3 {
			out, at = append(out, data[at]), at+1
			continue
		}
		out[flagsAt] |= 1 << (item % 8)
		out, at = append(out, pack(uint16((length-3)<<12|(distance-1)))...), at+length
	}
	return out
}

func packDeflate(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	if _, err := w.Write(data); err != nil || w.Close() != nil {
		panic("cannot deflate into memory")
	}
	return out.Bytes()
}

var (
	red     = color.NRGBA{255, 0, 0, 255}
	teal    = color.NRGBA{0, 130, 132, 255} // exact in RGB565
	magenta = color.NRGBA{255, 0, 255, 255}
)

// storedPixels gives the colour key, red and teal in each depth.
var storedPixels = map[int][3][]byte{
	1: {{0}, {1}, {200}},
	2: {pack(uint16(0xF81F)), pack(uint16(0xF800)), pack(uint16(0x0410))},
	3: {{255, 0, 255}, {0, 0, 255}, {132, 130, 0}},
	4: {{255, 0, 255, 0}, {0, 0, 255, 255}, {132, 130, 0, 255}},
}

// The test picture, as indices into storedPixels. A run crosses a row's end.
const pictureWidth, pictureHeight = 6, 4

var picture = []byte{
	0, 1, 2, 1, 1, 1,
	1, 1, 0, 0, 2, 2,
	0, 1, 2, 1, 1, 1,
	2, 2, 2, 2, 2, 0,
}

func storedPicture(depth int) (pix []byte) {
	for _, index := range picture {
		pix = append(pix, storedPixels[depth][index]...)
	}
	return pix
}

func checkPicture(t *testing.T, got image.Image, colors ...color.NRGBA) {
	t.Helper()
	equal(t, "bounds", got.Bounds(), image.Rect(0, 0, pictureWidth, pictureHeight))
	for i, index := range picture {
		x, y := i%pictureWidth, i/pictureWidth
		if c := color.NRGBAModel.Convert(got.At(x, y)); c != colors[index] {
			t.Fatalf("pixel %d,%d is %v, want %v", x, y, c, colors[index])
		}
	}
}

// A spriteFormat is one way to store sprites.
type spriteFormat struct {
	version, depth, compression int
	indexed                     bool
}

func spriteFormats() (formats []spriteFormat) {
	for version, compressions := range map[int][]int{4: {0}, 5: {1}, 6: {0, 1}, 10: {0, 1}, 11: {0, 1}, 12: {0, 1, 2, 3}} {
		for _, compression := range compressions {
			for depth := 1; depth <= 4; depth++ {
				if depth != 3 || compression != compressionRLE {
					formats = append(formats, spriteFormat{version, depth, compression, false})
				}
				if version == 12 && depth > 1 {
					formats = append(formats, spriteFormat{version, depth, compression, true})
				}
			}
		}
	}
	slices.SortFunc(formats, func(a, b spriteFormat) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return formats
}

func (f spriteFormat) header(highestSlot int32) []byte {
	out := pack(uint16(f.version), " Sprite File ")
	switch f.version {
	case 4:
		return pack(out, zeros(768), uint16(highestSlot))
	case 5:
		return pack(out, uint16(highestSlot))
	case 6, 10:
		return pack(out, f.compression, int32(77), uint16(highestSlot))
	case 11:
		return pack(out, f.compression, int32(77), highestSlot)
	}
	return pack(out, 0, int32(77), highestSlot, zeros(4)) // each record overrides this compression
}

// file holds the test picture in slots 0 and 2.
func (f spriteFormat) file() []byte {
	data, unit, storage, colors := storedPicture(f.depth), f.depth, 0, []byte{}
	if f.indexed {
		entries := storedPixels[f.depth]
		data, unit, storage, colors = picture, 1, map[int]int{2: 34, 3: 32, 4: 33}[f.depth], slices.Concat(entries[:]...)
	}
	switch f.compression {
	case compressionRLE:
		data = packRLE(data, unit)
	case compressionLZW:
		data = packLZW(data)
	case compressionDeflate:
		data = packDeflate(data)
	}
	if f.version == 12 || f.compression != compressionNone {
		data = prefixed(data)
	}
	record := pack(f.depth, storage)
	if f.version == 12 {
		record = pack(record, 2, f.compression)
	}
	record = pack(record, int16(pictureWidth), int16(pictureHeight), colors, data)
	return pack(f.header(2), record, zeros(2), record)
}

var plainSprites = spriteFormat{version: 12, depth: 4}

// oneSprite makes a set whose only sprite has the given data, valid or not.
func oneSprite(depth, compression int, width, height int16, data []byte) []byte {
	return pack(plainSprites.header(0), depth, 0, 0, compression, width, height, prefixed(data))
}

// The test room's masks. All but the walk-behinds are at half resolution.
var (
	walkBehindIDs = picture
	walkableIDs   = []byte{0, 1, 1, 2, 1, 0}
	regionIDs     = []byte{1, 2, 0, 0, 0, 4}
	hotspotIDs    = []byte{0, 0, 0, 0, 1, 0}
)

// A roomFormat is one way to store the test room as a .crm file.
type roomFormat struct {
	version, depth int

	background, hotspotMask []byte // if not nil, these replace the valid ones
}

var plainRoom = roomFormat{version: 33, depth: 4}

func roomFormats() (formats []roomFormat) {
	for _, version := range []int{29, 30, 31, 32, 33, 36306} {
		for depth := 1; depth <= 4; depth++ {
			formats = append(formats, roomFormat{version: version, depth: depth})
		}
	}
	return formats
}

// packedImage has a palette in which only entry 200 is not black.
func packedImage(entry200 []byte, rowBytes, height int, pix []byte) []byte {
	colors := zeros(1024)
	copy(colors[4*200:], entry200)
	unpacked := pack(int32(rowBytes), int32(height), pix)
	return pack(colors, int32(len(unpacked)), prefixed(packLZW(unpacked)))
}

func packedMask(width int, ids []byte) []byte {
	return pack(int16(width), int16(len(ids)/width), packRLE(ids, 1), zeros(768))
}

func (f roomFormat) name(s string) []byte { return f.text(s, 20) }

func (f roomFormat) text(s string, oldSize int) []byte {
	if f.version >= 31 {
		return prefixed([]byte(s))
	}
	return padded(s, oldSize)
}

func (f roomFormat) block(id int, body []byte) []byte {
	if f.version >= 32 {
		return pack(id, int64(len(body)), body)
	}
	return pack(id, prefixed(body))
}

func (f roomFormat) frame(entry200 ...byte) []byte {
	return packedImage(entry200, pictureWidth*f.depth, pictureHeight, storedPicture(f.depth))
}

func (f roomFormat) mainBlock() []byte {
	none, description := pack(0), pack("Caf\xe9", 0)
	if f.version >= 31 {
		none, description = prefixed(nil), prefixed([]byte("Caf\xe9"))
	}
	tintLight, tint := int16(187), uint32(40<<24|0x1E140A)
	if f.version < 30 {
		tintLight, tint = 40, 1<<31|0x1E140A
	}
	if f.background == nil {
		f.background = f.frame(0, 32, 63)
	}
	if f.hotspotMask == nil {
		f.hotspotMask = packedMask(3, hotspotIDs)
	}
	return pack(
		int32(f.depth), int16(2), []int16{0, 3},
		int32(2), zeros(8), none, description, f.name(""), f.name("hDoor"),
		int32(0), zeros(8),
		uint16(2), []int16{2, -1, 4, 0, 1}, []int16{0, 5, 3, 0, 0}, // objects
		int32(1), zeros(28), int32(3),
		int32(2), "room_Load", 0, 0, zeros(4*(2+2+3)), // event tables
		[]int32{-1, 9}, []int16{6, 4}, []uint16{0x18, 0x21}, int16(2),
		int32(3), []int16{0, -50, 20}, zeros(6), []int16{-10000, 10, -10000}, zeros(12), // walkable areas
		zeros(13), 1, zeros(7), // options
		int16(1), zeros(4+2), prefixed([]byte("message")), int16(1), zeros(244+32),
		[]int16{0, tintLight, -30}, []uint32{0, tint, 0},
		f.background,
		packedMask(3, regionIDs), packedMask(3, walkableIDs), packedMask(6, walkBehindIDs), f.hotspotMask,
	)
}

func (f roomFormat) file() []byte {
	out := pack(uint16(f.version),
		f.block(1, f.mainBlock()),
		f.block(7, []byte("compiled script")),
		f.block(5, pack(2, f.text("Brass key", 30), f.text("", 30))),
		f.block(9, pack(2, f.name("oKey"), f.name("oGhost"))),
		f.block(6, pack(3, 7, 0, 1, 0, f.frame(63, 63, 63), f.frame(63, 63, 63))),
	)
	if f.version == 36306 {
		out = pack(out, 0, padded("ext_sopts", 16), int64(4), zeros(4),
			0, padded("v363_objects", 16), int64(36), int32(2), []int16{0, 0}, zeros(12), []int16{125, 11}, zeros(12))
	}
	return pack(out, 255)
}

const roomXML = `<?xml version="1.0" encoding="utf-8"?>
<Room Version="4.0.0.27">
<BackgroundCount>3</BackgroundCount><BackgroundAnimationDelay>7</BackgroundAnimationDelay>
<MaskResolution>2</MaskResolution><ShowPlayerCharacter>False</ShowPlayerCharacter>
<Objects>
  <RoomObject><Name>oKey</Name><Description>Brass key</Description><Image>2</Image><StartX>-1</StartX><StartY>4</StartY></RoomObject>
  <RoomObject><Name>oGhost</Name><StartX>5</StartX><StartY>3</StartY><Baseline>11</Baseline>
    <Enabled>False</Enabled><Transparency>50</Transparency><Clickable>False</Clickable><Solid>True</Solid>
    <UseRoomAreaScaling>False</UseRoomAreaScaling><UseRoomAreaLighting>False</UseRoomAreaLighting></RoomObject>
</Objects>
<Hotspots><RoomHotspot/><RoomHotspot><Name>hDoor</Name><Description>Café</Description></RoomHotspot></Hotspots>
<WalkBehinds><RoomWalkBehind/><RoomWalkBehind><Baseline>3</Baseline></RoomWalkBehind></WalkBehinds>
<WalkableAreas><RoomWalkableArea/>
  <RoomWalkableArea><UseContinuousScaling>True</UseContinuousScaling>
    <MinScalingLevel>50</MinScalingLevel><MaxScalingLevel>110</MaxScalingLevel></RoomWalkableArea>
  <RoomWalkableArea><ScalingLevel>120</ScalingLevel><MinScalingLevel>5</MinScalingLevel></RoomWalkableArea>
</WalkableAreas>
<Regions><RoomRegion/>
  <RoomRegion><UseColourTint>True</UseColourTint><RedTint>10</RedTint><GreenTint>20</GreenTint><BlueTint>30</BlueTint>
    <TintSaturation>40</TintSaturation><TintLuminance>75</TintLuminance></RoomRegion>
  <RoomRegion><LightLevel>70</LightLevel><RedTint>99</RedTint></RoomRegion>
</Regions>
</Room>`

const gameXML = `<?xml version="1.0" encoding="utf-8"?>
<AGSEditorDocument EditorVersion="3.6.1.24">
<Game>
<Settings><GameName>Café</GameName><CustomResolution>320,200</CustomResolution>
  <AllowRelativeAssetResolutions>False</AllowRelativeAssetResolutions></Settings>
<GUIs><View>0</View></GUIs>
<Characters><CharacterFolder>
  <SubFolders><CharacterFolder><Characters>
    <Character><ID>1</ID><ScriptName>cZoe</ScriptName><RealName>Zoë</RealName><StartingRoom>1</StartingRoom>
      <StartX>3</StartX><StartY>4</StartY><NormalView>4</NormalView><AnimationDelay>2</AnimationDelay>
      <BlendMode>Burn</BlendMode><Transparency>1</Transparency>
      <GraphicAnchor>0.25, 0.5</GraphicAnchor><GraphicOffset>-1,2</GraphicOffset></Character>
  </Characters></CharacterFolder></SubFolders>
  <Characters><Character><ID>0</ID></Character></Characters>
</CharacterFolder></Characters>
<PlayerCharacter>1</PlayerCharacter>
<Palette>
  <PaletteEntry Index="0" Type="Gamewide" Red="255" Green="0" Blue="255"/>
  <PaletteEntry Index="1" Type="Gamewide" Red="255" Green="0" Blue="0"/>
  <PaletteEntry Index="200" Type="Background" Red="0" Green="130" Blue="132"/>
</Palette>
<Sprites><SpriteFolder><Sprites>
  <Sprite Slot="0" Resolution="Real" AlphaChannel="False"/>
</Sprites></SpriteFolder></Sprites>
<Views><ViewFolder><Views><View><ID>4</ID><Name>Walk</Name><Loops>
  <Loop><ID>1</ID><Frames/></Loop>
  <Loop><ID>0</ID><RunNextLoop>True</RunNextLoop><Frames>
    <ViewFrame><ID>1</ID><Flip>Vertical</Flip><XOffset>1</XOffset><YOffset>-2</YOffset></ViewFrame>
    <ViewFrame><ID>0</ID><Image>2</Image><Delay>3</Delay><Flipped>True</Flipped></ViewFrame>
  </Frames></Loop>
</Loops></View></Views></ViewFolder></Views>
</Game>
</AGSEditorDocument>`

// files is a project on its way to being opened.
type files map[string][]byte

func ags3Files() files {
	return files{"Game.agf": []byte(gameXML), "acsprset.spr": plainSprites.file(), "room1.crm": plainRoom.file()}
}

func ags4Files() files {
	background := bitmap{pictureWidth, pictureHeight, 4, storedPicture(4)}.toOpaque(nil)
	background.Pix[3] = 0 // to be ignored
	frame := encodePNG((*image.NRGBA)(background))
	return files{
		"Game.agf": []byte(gameXML), "acsprset.spr": plainSprites.file(),
		"Rooms/1/data.xml":          []byte(roomXML),
		"Rooms/1/background0.png":   frame,
		"Rooms/1/background1.png":   frame,
		"Rooms/1/background2.png":   frame,
		"Rooms/1/walkbehinds.png":   maskPNG(6, walkBehindIDs),
		"Rooms/1/walkableareas.png": maskPNG(3, walkableIDs),
		"Rooms/1/regions.png":       maskPNG(3, regionIDs),
		"Rooms/1/hotspots.png":      maskPNG(3, hotspotIDs),
	}.edit("Game.agf", "3.6.1.24", "4.00.00.29")
}

func encodePNG(picture image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func maskPNG(width int, ids []byte) []byte {
	allRed := slices.Repeat(color.Palette{red}, 16) // so that only the indices tell areas apart
	return encodePNG(&image.Paletted{Pix: ids, Stride: width, Rect: image.Rect(0, 0, width, len(ids)/width), Palette: allRed})
}

// with sets a file's contents, or removes it if they are nil.
func (f files) with(name string, data []byte) files {
	f[name] = data
	if data == nil {
		delete(f, name)
	}
	return f
}

func (f files) edit(name, from, to string) files {
	if !bytes.Contains(f[name], []byte(from)) {
		panic("nothing to replace: " + from)
	}
	return f.with(name, bytes.ReplaceAll(f[name], []byte(from), []byte(to)))
}

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, data := range f {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

// must is for calls that have to succeed for the test to go on: must(f())(t).
func must[T any](result T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

func (f files) open(t testing.TB) *Project {
	t.Helper()
	return must(Open(f.fs()))(t)
}

// readAll decodes everything in the project and returns the first error.
func (f files) readAll() error {
	p, err := Open(f.fs())
	if err != nil {
		return err
	}
	for _, number := range p.Rooms() {
		if _, err := p.Room(number); err != nil {
			return err
		}
	}
	for _, slot := range p.Sprites() {
		if _, err := p.Sprite(slot, nil); err != nil {
			return err
		}
	}
	return nil
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// checkError wants one line that starts with the file's name and gives the cause.
func checkError(t *testing.T, err error, file, cause string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want %s: ...%s...", file, cause)
	}
	if text := err.Error(); !strings.HasPrefix(text, file+": ") || !strings.Contains(text, cause) || strings.ContainsAny(text, "\r\n") {
		t.Fatalf("error is %q, want one line like %s: ...%s...", text, file, cause)
	}
}
