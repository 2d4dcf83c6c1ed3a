package ags

import "testing"

func TestAimNames(t *testing.T) {
	for _, project := range []files{ags3Files(), ags4Files()} {
		s := stage(t, project.open(t), 1)
		count := func() map[string]int {
			equal(t, "update", s.Update(0), nil)
			counts := map[string]int{}
			for i := range 6 * 4 {
				counts[s.At(float64(i%6), float64(i/6)).Name]++
			}
			return counts
		}
		key := s.Objects[0]
		key.Hidden = true
		equal(t, "one cell of the mask, in the screen's corner", count(), map[string]int{"": 20, "Café": 4})

		key.Hidden, key.Baseline, key.X, key.Y = false, 100, 0, 4
		if counts := count(); counts["Brass key"] == 0 || counts["Café"] == 4 {
			t.Errorf("with the key over the hotspot: %v", counts)
		}
		key.Passthrough = true
		equal(t, "through a key that cannot be clicked", count()["Café"], 4)
	}
}

func TestCodePages(t *testing.T) {
	hotspot := func(f files) string { return must(f.open(t).Room(1))(t).Hotspots[1].Description }
	cyrillic := ags3Files().edit(agfName, "utf-8", "windows-1251")
	equal(t, "in the game's code page", hotspot(cyrillic), "Cafй")

	room := cyrillic[crmName]
	options := pack(int32(1), prefixed([]byte("textencoding")), prefixed([]byte("1253")))
	block := pack(blockNamed, []byte("ext_sopts"), zeros(7), int64(len(options)), options, blockEnd)
	equal(t, "in the room's own", hotspot(cyrillic.with(crmName, append(room[:len(room)-1], block...))), "Cafι")
}

func TestRoomsInUTF8(t *testing.T) {
	p := ags3Files().open(t)
	p.textEncoding = must(parseGame([]byte(`<AGSEditorDocument><Game><Settings><CustomResolution>9,9</CustomResolution>
		<GameTextEncoding>utf-8</GameTextEncoding></Settings></Game></AGSEditorDocument>`)))(t).textEncoding
	equal(t, "a Windows-1252 letter", must(p.Room(1))(t).Hotspots[1].Description, "Caf\uFFFD")
}
