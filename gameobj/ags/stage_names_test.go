package ags

import (
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

func TestNameAt(t *testing.T) {
	for _, project := range []files{ags3Files(), ags4Files()} {
		sys := drawable.NewSystem()
		s := must(project.open(t).Stage(sys, 1))(t)
		screen := drawable.Screen{Width: 12, Height: 8, Views: []drawable.View{{Center: drawable.At(3, 2), Zoom: drawable.Times(2)}}}
		count := func() map[string]int {
			equal(t, "update", s.Room.Update(0), nil)
			counts := map[string]int{}
			for i := range 12 * 8 {
				counts[s.NameAt(screen, float64(i%12), float64(i/12))]++
			}
			return counts
		}
		key := s.Objects[0]
		key.Hidden = true
		equal(t, "one cell of the mask, at twice the size", count(), map[string]int{"": 80, "Café": 16})
		equal(t, "the hotspot's corner", s.NameAt(screen, 4, 4), "Café")

		key.Hidden, key.Baseline, key.X, key.Y = false, 100, 0, 4
		if counts := count(); counts["Brass key"] == 0 || counts["Café"] == 16 {
			t.Errorf("with the key over the hotspot: %v", counts)
		}
		key.Passthrough = true
		equal(t, "through a key that cannot be clicked", count()["Café"], 16)

		panel := sys.Acquire()
		equal(t, "panel", sys.SetShape(panel, drawable.Rect{Width: 6, Height: 4}), nil)
		equal(t, "under a panel", count(), map[string]int{"": 96})
	}
}

func TestRoomsInUTF8(t *testing.T) {
	p := ags3Files().open(t)
	p.textEncoding = must(parseGame([]byte(`<AGSEditorDocument><Game><Settings><CustomResolution>9,9</CustomResolution>
		<GameTextEncoding>utf-8</GameTextEncoding></Settings></Game></AGSEditorDocument>`)))(t).textEncoding
	equal(t, "a Windows-1252 letter", must(p.Room(1))(t).Hotspots[1].Description, "Caf\uFFFD")
}
