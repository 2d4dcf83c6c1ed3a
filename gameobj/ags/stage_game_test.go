package ags

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/gif"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

const tick = time.Second / 40

func stage(t testing.TB, p *Project, room int) *Stage {
	t.Helper()
	s := must(p.Stage(drawable.NewSystem(), room))(t)
	t.Cleanup(s.Close)
	return s
}

func screenOf(t testing.TB, s *Stage) *image.RGBA {
	t.Helper()
	must(0, s.Update(0))(t)
	sys, screen := s.Scene()
	return shoot(t, sys, screen)
}

func TestStartingRoom(t *testing.T) {
	p := openGame(t, "krokus")
	for start, want := range map[int]int{22: 22, 77: 1} {
		p.Characters[p.Player].Room = start
		equal(t, "room", p.StartingRoom(), want)
	}
}

func TestRoomsKeepTheirState(t *testing.T) {
	s := stage(t, openGame(t, "tumbleweed"), 1)
	x, y := s.Player.X, s.Player.Y
	s.Objects[0].X += 20
	s.Room.Areas[1].Closed = true
	equal(t, "add", s.Room.Add(&gameobj.Overlay{Text: "mine"}), nil)
	before := screenOf(t, s)
	equal(t, "there", s.ChangeRoom(2, 100, 100), nil)
	equal(t, "the player's room", s.RoomOf(s.Player), 2)
	screenOf(t, s)
	if s.ChangeRoom(77, 0, 0) == nil || s.RoomNumber() != 2 {
		t.Error("a room that does not exist was entered")
	}
	equal(t, "back", s.ChangeRoom(1, x, y), nil)
	_, count := difference(before, screenOf(t, s))
	equal(t, "pixels changed, and the area", []any{count, s.Room.Areas[1].Closed}, []any{0, true})
}

func TestRestoreInAnotherRun(t *testing.T) {
	p := openGame(t, "tumbleweed")
	first, second := stage(t, p, 1), stage(t, p, 2)
	first.Objects[0].Image = first.Sprite(p.Sprites()[5])
	first.Carried, first.Held = first.Items[:2], first.Items[1]
	first.Player.WalkTo(60, 150)
	first.Say(first.Player, "On my way.")
	for range 17 {
		equal(t, "update", first.Update(tick), nil)
	}
	var state State
	equal(t, "decoding", json.Unmarshal(must(json.Marshal(first.State()))(t), &state), nil)
	equal(t, "restore", second.Restore(state), nil)
	equal(t, "walking, and the item held", []any{second.Player.Walking(), second.Held}, []any{true, second.Items[1]})
	for range 60 {
		if !bytes.Equal(screenOf(t, first).Pix, screenOf(t, second).Pix) {
			t.Fatal("the restored game differs")
		}
		equal(t, "update", []error{first.Update(tick), second.Update(tick)}, []error{nil, nil})
	}
	if stage(t, openGame(t, "krokus"), 1).Restore(state) == nil {
		t.Error("another project took the state")
	}
}

func TestEveryGUIAndFontDraws(t *testing.T) {
	for _, name := range []string{"9verb", "autotest363", "autotest4", "krokus", "rellax", "tumbleweed"} {
		p := openGame(t, name)
		s := stage(t, p, p.StartingRoom())
		for _, g := range s.GUIs {
			if g != nil {
				g.Hidden = false
			}
		}
		s.Say(nil, "A message")
		s.Say(s.Player, "A line")
		screenOf(t, s)
		equal(t, name+": allocations", testing.AllocsPerRun(5, func() { _ = s.Update(tick) }), 0)
		for id := range p.ui.fonts {
			f := must(s.fonts.font(id))(t)
			if g := f.glyph('A'); g.mask == nil || bytes.IndexByte(g.mask.Pix, 255) < 0 || f.height < 5 {
				t.Errorf("%s: font %d has no A", name, id)
			}
		}
	}
}

// This font's strokes lie across pixels. The counts are FreeType's, with hinting off.
func TestThinStrokesAreKept(t *testing.T) {
	f := must(openGame(t, "9verb").readFont(0))(t)
	for letter, want := range map[rune]int{'k': 12, 'w': 19, '!': 5, 'i': 9} {
		equal(t, "pixels in "+string(letter), bytes.Count(f.glyph(letter).mask.Pix, []byte{255}), want)
	}
}

// blockFont has letters of 3 by 2 pixels, with the right column clear.
func blockFont() []byte {
	const letter = len(wfnSignature) + 2
	return pack([]byte(wfnSignature), uint16(letter+6), []uint16{3, 2}, []byte{0xC0, 0xC0}, bytes.Repeat(pack(uint16(letter)), 128))
}

const guiXML = `<GUIs><GUIMain><NormalGUI><ID>0</ID><Name>gBar</Name><Width>40</Width><Height>20</Height>
	<BackgroundColor>4</BackgroundColor></NormalGUI><Controls>
	<GUIButton><Name>bGo</Name><Left>2</Left><Top>2</Top><Width>14</Width><Height>10</Height><Text>ab</Text>
	<TextAlignment>MiddleCenter</TextAlignment><ClickAction>SetCursorMode</ClickAction><NewModeNumber>2</NewModeNumber></GUIButton>
	<GUISlider><Left>20</Left><Width>18</Width><Height>6</Height></GUISlider>
	<GUILabel><Top>14</Top><Width>9</Width><Height>6</Height><Text>@GAMENAME@</Text></GUILabel>
	</Controls></GUIMain></GUIs>`

func guiFiles() files {
	return ags3Files().edit(agfName, "<Game>", "<Game>"+guiXML).with("AGSFNT0.WFN", blockFont())
}

func TestButtonAsAGSDrawsIt(t *testing.T) {
	s := stage(t, guiFiles().open(t), 1)
	grey, white, dark, black := color.RGBA{160, 160, 160, 255}, color.RGBA{255, 255, 255, 255}, color.RGBA{80, 80, 80, 255}, color.RGBA{A: 255}
	img := screenOf(t, s)
	for at, want := range map[image.Point]color.RGBA{
		{0, 0}: black, {1, 1}: {160, 0, 0, 255}, {2, 2}: white, {15, 11}: dark, {5, 6}: grey, {6, 6}: black, {8, 6}: grey, {10, 7}: black,
	} {
		equal(t, at.String(), img.RGBAAt(at.X, at.Y), want)
	}
	s.Point(gameobj.Pointer{X: 12, Y: 9, Inside: true, Down: true})
	s.Cursor.Hidden = true
	equal(t, "the pressed corner", screenOf(t, s).RGBAAt(2, 2), dark)
	aim := s.Point(gameobj.Pointer{X: 12, Y: 9, Inside: true})
	equal(t, "the click", []any{aim.Clicked, aim.Over, s.CursorMode}, []any{true, s.Control("bGo"), 2})
}

func TestOutlineFontKeepsInStep(t *testing.T) {
	p := guiFiles().with("agsfnt1.ttf", goregular.TTF).open(t)
	p.ui.fonts[0] = fontInfo{scale: 1, outlineFont: 1}
	equal(t, "width", must(newFontCache(p).font(0))(t).under.plainWidth("Wim"), 9)
}

func TestWrapping(t *testing.T) {
	p := guiFiles().open(t)
	f := must(p.readFont(0))(t)
	equal(t, "at spaces", f.wrap("ab cd ef", 16), []string{"ab cd", "ef"})
	equal(t, "a line as wide as the box", f.wrap("ab cd ef", 15), []string{"ab", "cd", "ef"})
	equal(t, "at brackets", f.wrap(p.plainText(`a[b\[`), 99), []string{"a", "b["})
	equal(t, "with no room", len(f.wrap("ab", 2)), 0)
}

func TestSpritesFromSourceImages(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 3, 1))
	for x, c := range []color.NRGBA{{G: 9, A: 255}, {B: 9, A: 255}, red} {
		picture.SetNRGBA(x, 0, c)
	}
	listed := `<Sprites><Sprite Slot="2" Width="2" Height="1"><Source><FileName>C:\Art\Key.png</FileName><OffsetX>1</OffsetX>
		<ImportMethod>TopLeft</ImportMethod></Source></Sprite><Sprite Slot="3"/></Sprites></Game>`
	p := ags3Files().with(sprName, nil).with("art/key.png", encodePNG(picture)).
		with(agfName, []byte(`<AGSEditorDocument><Game><Settings><CustomResolution>9,9</CustomResolution></Settings>`+listed+`</AGSEditorDocument>`)).open(t)
	equal(t, "slots", [][]int{p.Sprites(), p.MissingSprites()}, [][]int{{2}, {3}})
	sprite := must(p.Sprite(2, nil))(t)
	equal(t, "pixels", []color.NRGBA{sprite.NRGBAAt(0, 0), sprite.NRGBAAt(1, 0)}, []color.NRGBA{{}, red})
	screenOf(t, stage(t, p, 1))
}

func TestASourceImageIsReadOnceForAllItsSprites(t *testing.T) {
	fsys := gifFiles(twoFrames(t)).edit(agfName, "</Sprites>", `<Sprite Slot="3"><Source><FileName>a.gif</FileName></Source></Sprite></Sprites>`).fs()
	p := must(Open(fsys))(t)
	must(p.Sprite(2, nil))(t)
	fsys["a.gif"].Data = nil
	for slot, want := range map[int]color.NRGBA{2: {A: 255}, 3: red} {
		equal(t, "the second pixel", must(p.Sprite(slot, nil))(t).NRGBAAt(1, 0), want)
	}
}

func TestBackgroundOfAnotherSize(t *testing.T) {
	room := must(ags4Files().with("Rooms/1/background1.png", maskPNG(3, regionIDs)).open(t).Room(1))(t)
	frame := room.Backgrounds[1]
	equal(t, "frame", []any{frame.Rect, frame.RGBAAt(0, 0), frame.RGBAAt(5, 3)}, []any{room.Backgrounds[0].Rect, color.RGBA(red), color.RGBA{A: 255}})
}

func TestSpeedFollowsTheMask(t *testing.T) {
	equal(t, "in AGS 3", stage(t, ags3Files().open(t), 1).Room.Pace.Value(), 2)
	equal(t, "in AGS 4", stage(t, ags4Files().open(t), 1).Room.Pace.Value(), 1)
}

// showAll stages a project and paints all that it can. Errors are fine, and panics are not.
func showAll(project files) {
	p, err := Open(project.fs())
	if err != nil {
		return
	}
	s, err := p.Stage(drawable.NewSystem(), 1)
	if err != nil {
		return
	}
	s.Say(s.Player, "Zoë says hello")
	s.Say(nil, "A message")
	s.Offer("Yes", "No")
	_ = s.Update(tick)
	s.Close()
}

func FuzzFont(f *testing.F) {
	f.Add(blockFont())
	f.Fuzz(func(_ *testing.T, data []byte) { showAll(guiFiles().with("AGSFNT0.WFN", data)) })
}

func FuzzOutlineFont(f *testing.F) {
	f.Add(goregular.TTF)
	f.Fuzz(func(_ *testing.T, data []byte) { showAll(guiFiles().with("agsfnt0.ttf", data)) })
}

func FuzzInterface(f *testing.F) {
	f.Add(guiXML)
	f.Fuzz(func(_ *testing.T, xml string) { showAll(guiFiles().edit(agfName, guiXML, xml)) })
}

// gifFiles is a project whose sprite 2 is the second frame of a GIF.
func gifFiles(animation []byte) files {
	return ags3Files().with(sprName, nil).with("a.gif", animation).with(agfName, []byte(`<AGSEditorDocument><Game>
		<Settings><CustomResolution>9,9</CustomResolution></Settings>
		<Sprites><Sprite Slot="2"><Source><FileName>a.gif</FileName><Frame>1</Frame></Source></Sprite></Sprites></Game></AGSEditorDocument>`))
}

// twoFrames is two red pixels, of which the second frame paints one black.
func twoFrames(t testing.TB) []byte {
	colors := color.Palette{red, color.Black}
	first, second := image.NewPaletted(image.Rect(0, 0, 2, 1), colors), image.NewPaletted(image.Rect(1, 0, 2, 1), colors)
	second.Pix[0] = 1
	var data bytes.Buffer
	must(0, gif.EncodeAll(&data, &gif.GIF{Image: []*image.Paletted{first, second}, Delay: []int{0, 0}}))(t)
	return data.Bytes()
}

func TestSpriteFromALaterFrame(t *testing.T) {
	sprite := must(gifFiles(twoFrames(t)).open(t).Sprite(2, nil))(t)
	equal(t, "pixels", []color.NRGBA{sprite.NRGBAAt(0, 0), sprite.NRGBAAt(1, 0)}, []color.NRGBA{red, {A: 255}})
}

func FuzzSourceImage(f *testing.F) {
	f.Add(twoFrames(f))
	f.Fuzz(func(_ *testing.T, data []byte) { showAll(gifFiles(data)) })
}
