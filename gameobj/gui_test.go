package gameobj_test

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/gameobj"
)

func TestGUIFadesAsOnePieceAndClips(t *testing.T) {
	s := newShow(t)
	label := gameobj.NewLabel(image.Rect(10, 10, 90, 20), "")
	label.Panel, label.Z = fill(blue), -1
	gui := s.gui(image.Rect(20, 20, 60, 60), fill(red), label)
	equal(t, "the control", boxOf(s.after(0), blue), image.Rect(30, 30, 60, 40))
	equal(t, "its clipped part", s.At(70, 35).InRoom, true)
	gui.Opacity = drawable.Times(0.5)
	equal(t, "no red under the blue", s.after(0).RGBAAt(35, 35), color.RGBA{50, 50, 150, 255})

	s.Remove(gui)
	equal(t, "removed", count(s.after(0), grey), side*side)
	gui.Opacity = drawable.Factor{}
	check(t, s.Add(gui))
	equal(t, "added again", count(s.after(0), blue), 300)
	gui.Remove(label)
	equal(t, "without its control", count(s.after(0), red), 1600)
}

func TestPanels(t *testing.T) {
	s := newShow(t)
	frame := solid(6, 6, red)
	draw.Draw(frame, frame.Rect.Inset(2), image.NewUniform(blue), image.Point{}, draw.Src)
	img, err := s.Room().AddImage(frame)
	check(t, err)
	gui := s.gui(image.Rect(10, 10, 70, 40), gameobj.NewPanel(img, 2))
	equal(t, "the middle of a nine-slice", boxOf(s.after(0), blue), gui.Bounds.Inset(2))
	gui.Panel.Tiled = true
	equal(t, "tiled", count(s.after(0), blue), 10*5*4)
}

func TestLabelAlignsAndWraps(t *testing.T) {
	s := newShow(t)
	label := gameobj.NewLabel(image.Rect(10, 10, 70, 60), "HH")
	label.Style = crisp
	s.gui(s.Bounds(), gameobj.Panel{}, label)
	for align, want := range map[text.Align]int{text.Left: 17, text.Center: 40, text.Right: 63} {
		label.Style.Align = align
		box := boxOf(s.after(0), white)
		if off := box.Min.Add(box.Max).Div(2).Sub(image.Pt(want, 35)); !off.In(image.Rect(-1, -1, 2, 2)) {
			t.Errorf("aligned %v, the text is at %v", align, box)
		}
	}
	label.Text = "HHH HHH HHH HHH"
	if box := boxOf(s.after(0), white); !box.In(label.Bounds) || box.Dy() < 15 {
		t.Errorf("long text is at %v", box)
	}
}

func TestButton(t *testing.T) {
	s := newShow(t)
	b := gameobj.NewButton(image.Rect(0, 0, 40, 20), "H")
	b.Panel, b.Hover, b.Pressed = fill(red), fill(green), fill(blue)
	gui := s.gui(image.Rect(10, 10, 90, 90), gameobj.Panel{}, b)
	for _, step := range []struct {
		what          string
		x             float64
		down, clicked bool
		shows         color.RGBA
	}{
		{"away", 95, false, false, red}, {"over", 20, false, false, green}, {"pressed", 20, true, false, blue},
		{"dragged off", 95, true, false, red}, {"and back", 20, true, false, blue}, {"let go", 20, false, true, green},
		{"pressed again", 20, true, false, blue}, {"let go elsewhere", 95, false, false, red},
		{"pressed on the room", 95, true, true, red}, {"dragged on", 20, true, false, green}, {"let go there", 20, false, false, green},
	} {
		equal(t, step.what+": clicked", s.point(step.x, 15, step.down).Clicked, step.clicked)
		equal(t, step.what, s.after(0).RGBAAt(11, 11), step.shows)
	}
	for _, deafen := range []*bool{&b.Disabled, &gui.Disabled} {
		s.point(20, 15, true)
		*deafen = true
		equal(t, "disabled while held", s.point(20, 15, false), gameobj.Aim{Over: b})
		equal(t, "disabled", s.click(20, 15), gameobj.Aim{Over: b})
		equal(t, "its look", s.after(0).RGBAAt(11, 11), color.RGBA{150, 50, 50, 255})
		*deafen = false
	}
	s.point(20, 15, true)
	s.Remove(gui)
	equal(t, "removed while held", s.point(20, 15, false).Clicked, false)
}

func TestSlider(t *testing.T) {
	s := newShow(t)
	slider := gameobj.NewSlider(image.Rect(0, 0, 60, 10), 100, 200)
	slider.Panel, slider.Handle = fill(red), fill(blue)
	gui := s.gui(image.Rect(20, 20, 80, 80), gameobj.Panel{}, slider)
	equal(t, "the handle", boxOf(s.after(0), blue), image.Rect(20, 20, 30, 30))
	s.point(22, 25, true)
	equal(t, "taken hold of", slider.Value, 100)
	equal(t, "dragged off the rail", s.point(47, 95, true), gameobj.Aim{Over: slider})
	equal(t, "half way", slider.Value, 150)
	equal(t, "the handle half way", boxOf(s.after(0), blue), image.Rect(45, 20, 55, 30))
	equal(t, "the rail", count(s.after(0), red), 500)
	s.Point(gameobj.Pointer{X: 900, Y: 25, Down: true})
	equal(t, "dragged off the screen", slider.Value, 200)
	s.point(900, 25, false)
	s.point(30, 25, false)
	equal(t, "let go", slider.Value, 200)
	slider.Step = 25
	s.click(40, 25)
	equal(t, "a click on the rail, in steps", slider.Value, 125)

	gui.Rotation = 180
	check(t, s.Update(0))
	s.click(22, 75)
	equal(t, "upside down", slider.Value, 200)

	gui.Rotation, slider.Bounds = 0, image.Rect(0, 0, 10, 60)
	equal(t, "upright, at its most", boxOf(s.after(0), blue), image.Rect(20, 20, 30, 30))
	s.click(25, 78)
	equal(t, "upright, at the bottom", slider.Value, 100)
}

// On a loaded machine the last move and the release can come in one tick.
func TestSliderEndsWhereItIsLetGo(t *testing.T) {
	s := newShow(t)
	slider := gameobj.NewSlider(image.Rect(0, 0, 60, 10), 0, 50)
	s.gui(s.Bounds(), gameobj.Panel{}, slider)
	s.point(5, 5, true)
	s.point(30, 5, false)
	equal(t, "value", slider.Value, 25)
}

func TestList(t *testing.T) {
	s := newShow(t)
	list := gameobj.NewList(image.Rect(10, 10, 60, 40), slices.Repeat([]string{"H"}, 10_000)...)
	list.Style, list.RowHeight, list.Highlight = crisp, 12, fill(blue)
	s.gui(s.Bounds(), gameobj.Panel{}, list)
	if box := boxOf(s.after(0), white); !box.In(list.Bounds) || box.Dy() < 24 || len(s.sys.IDs()) > 30 {
		t.Errorf("the rows are at %v, with %d ids", box, len(s.sys.IDs()))
	}
	equal(t, "clicked", s.click(50, 23).Clicked, true)
	equal(t, "selected", list.Selected, 1)
	equal(t, "highlight", boxOf(s.after(0), blue), image.Rect(10, 22, 60, 34))
	s.Point(gameobj.Pointer{X: 50, Y: 23, Inside: true, Wheel: 1.5})
	equal(t, "scrolled", boxOf(s.after(0), blue), image.Rect(10, 10, 60, 16))
	list.Scroll = 1e9
	check(t, s.Update(0))
	s.click(50, 39)
	equal(t, "the last row", list.Selected, 9999)
	list.Items = list.Items[:1]
	equal(t, "a row that has just gone", s.click(50, 39).Clicked, false)
	equal(t, "scroll", list.Scroll, 0)
	if box := boxOf(s.after(0), white); !box.In(image.Rect(10, 10, 60, 22)) || box.Empty() {
		t.Errorf("the one row is at %v", box)
	}
}

func TestInventory(t *testing.T) {
	s := newShow(t)
	bag := gameobj.NewInventory(image.Rect(10, 10, 55, 40), image.Pt(20, 20))
	bag.Highlight = fill(white)
	for _, c := range []color.RGBA{red, black, green, black, blue} {
		bag.Add(&gameobj.Item{Name: "thing", Image: s.set().image(10, 10, c)})
	}
	first, third, last := bag.Items[0], bag.Items[2], bag.Items[4]
	s.gui(s.Bounds(), gameobj.Panel{}, bag)
	img := s.after(0)
	equal(t, "the first", boxOf(img, red), image.Rect(15, 15, 25, 25))
	equal(t, "the third, cut", boxOf(img, green), image.Rect(15, 35, 25, 40))
	equal(t, "the last", count(img, blue), 0)

	equal(t, "a click on what is cut away", s.click(20, 42).Item, nil)
	equal(t, "a click beside the columns", s.click(52, 20), gameobj.Aim{Over: bag})
	equal(t, "selected", bag.Selected, nil)
	equal(t, "a click on what shows", s.click(20, 37), gameobj.Aim{Over: bag, Name: "thing", Item: third, Clicked: true})
	equal(t, "highlight", boxOf(s.after(0), white), image.Rect(10, 30, 30, 40))
	s.click(20, 37)
	equal(t, "let go", bag.Selected, nil)

	s.Point(gameobj.Pointer{X: 20, Y: 20, Inside: true, Wheel: 9})
	equal(t, "scrolled to the end", boxOf(s.after(0), blue), image.Rect(15, 25, 25, 35))
	s.click(20, 30)
	equal(t, "selected there", bag.Selected, last)
	bag.Remove(last)
	bag.Add(first)
	equal(t, "selected after its removal", bag.Selected, nil)
	equal(t, "items", len(bag.Items), 4)
	equal(t, "the last, removed", count(s.after(0), blue), 0)
}
