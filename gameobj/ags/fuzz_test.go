package ags

import (
	"image"
	"maps"
	"slices"
	"testing"
)

// fuzzFile varies one file of a project. Whatever it holds, reading must end
// in a one-line error that names it, or in a result that keeps its promises.
func fuzzFile(f *testing.F, base files, name string) {
	f.Add(base[name])
	f.Fuzz(func(t *testing.T, data []byte) {
		project := maps.Clone(base)
		project[name] = data
		if err := project.readAll(); err != nil {
			checkError(t, err, name, "")
			return
		}
		checkPromises(t, project.open(t))
	})
}

func checkPromises(t *testing.T, p *Project) {
	t.Helper()
	if p.Player >= len(p.Characters) {
		t.Errorf("player %d of %d characters", p.Player, len(p.Characters))
	}
	for _, number := range p.Rooms() {
		room := must(p.Room(number))(t)
		bounds := image.Rect(0, 0, room.Width, room.Height)
		for _, frame := range room.Backgrounds {
			equal(t, "background bounds", frame.Rect, bounds)
			equal(t, "background is opaque", frame.Opaque(), true)
		}
		equal(t, "walk-behind bounds", room.WalkBehindMask.Rect, bounds)
		for mask, entries := range map[*image.Gray]int{
			room.WalkBehindMask: len(room.WalkBehindBaselines),
			room.WalkableMask:   len(room.WalkableAreas),
			room.RegionMask:     len(room.Regions),
		} {
			if id := int(slices.Max(mask.Pix)); id >= entries {
				t.Errorf("room %d: a mask has id %d, its table %d entries", number, id, entries)
			}
		}
	}
}

func FuzzSpriteSet(f *testing.F) {
	for _, format := range spriteFormats() {
		f.Add(format.file())
	}
	fuzzFile(f, ags3Files().with(agfName, []byte(smallGameXML)).with(crmName, nil), sprName)
}

func FuzzCompiledRoom(f *testing.F) {
	for _, format := range roomFormats() {
		f.Add(format.file())
	}
	fuzzFile(f, ags3Files().with(agfName, []byte(smallGameXML)), crmName)
}

func FuzzGame(f *testing.F) {
	f.Add([]byte(smallGameXML))
	f.Add(replaced(gameXML, "utf-8", "Windows-1252"))
	f.Add([]byte("\uFEFF" + gameXML))
	fuzzFile(f, ags3Files(), agfName)
}

func FuzzRoomData(f *testing.F) {
	project := ags4Files()
	// With all five frames present, no BackgroundCount can blame another file.
	project["Rooms/1/background3.png"], project["Rooms/1/background4.png"] = project[pngName], project[pngName]
	fuzzFile(f, project, xmlName)
}
