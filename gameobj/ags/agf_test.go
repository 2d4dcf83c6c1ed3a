package ags

import (
	"image"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestGame(t *testing.T) {
	p := ags3Files().open(t)
	equal(t, "settings", []any{p.Name, p.Width, p.Height, p.AGS4, p.TicksPerSecond, p.Player}, []any{"Café", 320, 200, false, 40, 1})
	equal(t, "the player", p.Characters[p.Player], Character{
		Name: "cZoe", RealName: "Zoë", Room: 1, NormalView: 4, AnimationDelay: 2, MovementSpeed: 3, MovementSpeedY: 3, SpeechDelay: 5, IdleDelay: 7, IdleAfter: 20, DiagonalLoops: true, StepsWithFrames: true,
		Placement: Placement{
			X: 3, Y: 4, Anchor: Anchor{0.25, 0.5}, Offset: image.Pt(-1, 2), Visible: true, Opacity: 247,
			Blend: render.LinearBurn, Clickable: true, UsesAreaScaling: true, UsesRegionLighting: true,
		},
	})
	equal(t, "default anchor", p.Characters[0].Anchor, Anchor{0.5, 1})
	equal(t, "views", p.Views, map[int]View{4: {Name: "Walk", Loops: []Loop{
		{RunNextLoop: true, Frames: []Frame{{Sprite: 2, Delay: 3, FlipX: true}, {FlipY: true, Offset: image.Pt(1, -2)}}},
		{},
	}}})
}

func TestEditorVersions(t *testing.T) {
	for version, want := range map[string]bool{"": false, "3.4.1": false, "3.99.110.0": true, "4.00.00.29": true} {
		equal(t, "AGS4 for "+version, ags3Files().edit("Game.agf", "3.6.1.24", version).open(t).AGS4, want)
	}
}

func TestResolutionOfOlderEditors(t *testing.T) {
	p := ags3Files().edit("Game.agf", "<CustomResolution>320,200</CustomResolution>", "<Resolution>R640x480</Resolution>").open(t)
	equal(t, "size", image.Pt(p.Width, p.Height), image.Pt(640, 480))
}

func TestXMLAsPeopleSaveIt(t *testing.T) {
	original := ags4Files().open(t)
	for name, saved := range map[string]struct {
		declared string
		encoding encoding.Encoding
	}{
		"UTF-8":                      {"utf-8", unicode.UTF8},
		"UTF-8 BOM":                  {"utf-8", unicode.UTF8BOM},
		"UTF-8 BOM, old declaration": {"Windows-1252", unicode.UTF8BOM},
		"UTF-16 LE":                  {"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		"UTF-16 BE, old declaration": {"utf-8", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		"Windows-1252":               {"Windows-1252", charmap.Windows1252},
	} {
		t.Run(name, func(t *testing.T) {
			project := ags4Files()
			for _, file := range []string{"Game.agf", "Rooms/1/data.xml"} {
				text := strings.NewReplacer("utf-8", saved.declared, "\n", "\r\n").Replace(string(project[file]))
				project[file] = must(saved.encoding.NewEncoder().Bytes([]byte(text)))(t)
			}
			p := project.open(t)
			equal(t, "name", p.Name, original.Name)
			equal(t, "characters", p.Characters, original.Characters)
			equal(t, "room", must(p.Room(1))(t), must(original.Room(1))(t))
		})
	}
}
