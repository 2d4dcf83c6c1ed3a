package ags

import (
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/render/testenv"
)

func openGame(t testing.TB, name string) *Project {
	t.Helper()
	return must(Open(os.DirFS(testenv.Data(t, "data", "ags", name))))(t)
}

func TestEveryGameDecodes(t *testing.T) {
	for name, rooms := range map[string][]int{
		"9verb": {1, 2}, "autotest363": {1, 2, 3}, "autotest4": {1}, "rellax": {1, 2}, "tumbleweed": {1, 2},
		"krokus": {1, 5, 10, 11, 12, 20, 22, 30, 300, 302, 303},
	} {
		t.Run(name, func(t *testing.T) {
			p := openGame(t, name)
			equal(t, "rooms", p.Rooms(), rooms)
			equal(t, "AGS4", p.AGS4, name == "autotest4")
			checkPromises(t, p)
			room := must(p.Room(1))(t)
			for _, slot := range p.Sprites() {
				if must(p.Sprite(slot, room))(t).Rect.Empty() {
					t.Errorf("sprite %d is empty", slot)
				}
			}
			if len(p.Views[p.Characters[p.Player].NormalView].Loops) == 0 {
				t.Error("the player has no loops")
			}
		})
	}
}

// The checksums in these tests come from a separate decoder and cover the
// unpacked bytes in their stored depth.

func TestSpriteChecksums(t *testing.T) {
	type summary struct {
		sprites int
		crc     uint32
	}
	for name, want := range map[string]summary{
		"tumbleweed": {231, 0xb3e0b442}, "autotest4": {48, 0xca61d06c}, "krokus": {643, 0x60f9d703}, "9verb": {250, 0xc6691114},
	} {
		p := openGame(t, name)
		var got summary
		for _, slot := range p.Sprites() {
			stored := must(p.sprites.bitmap(p.sprites.records[slot]))(t)
			got = summary{got.sprites + 1, crc32.Update(got.crc, crc32.IEEETable, stored.pix)}
		}
		equal(t, name, got, want)
	}
}

func TestRoomChecksums(t *testing.T) {
	type summary struct {
		background, walkBehinds uint32
		sprite, x, y            int
	}
	for name, game := range map[string]struct {
		storedAlpha byte
		want        summary
	}{
		"tumbleweed":  {255, summary{0x498ac415, 0xe0d17a11, 79, 174, 107}},
		"autotest363": {0, summary{0x69ff78a6, 0x7dc291ab, 0, 296, 21}},
	} {
		room := must(openGame(t, name).Room(1))(t)
		var stored []byte
		for rgba := range slices.Chunk(room.Backgrounds[0].Pix, 4) {
			stored = append(stored, rgba[2], rgba[1], rgba[0], game.storedAlpha)
		}
		object := room.Objects[0]
		equal(t, name, summary{crc32.ChecksumIEEE(stored), crc32.ChecksumIEEE(room.WalkBehindMask.Pix), object.Sprite, object.X, object.Y}, game.want)
	}
}

func TestOneRoomSavedInBothForms(t *testing.T) {
	compiled, folder := must(openGame(t, "autotest363").Room(1))(t), must(openGame(t, "autotest4").Room(1))(t)
	equal(t, "same background", slices.Equal(folder.Backgrounds[0].Pix, compiled.Backgrounds[0].Pix), true)
	equal(t, "same walkable mask", slices.Equal(folder.WalkableMask.Pix, compiled.WalkableMask.Pix), true)
	equal(t, "walkable areas", folder.WalkableAreas, compiled.WalkableAreas)
	equal(t, "regions", folder.Regions, compiled.Regions)
	equal(t, "first object", folder.Objects[0], compiled.Objects[0])
}
