package scene_test

import (
	"fmt"
	"image/color"
	"os"
	"strings"
	"testing"

	d "github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestEffectsMatchTheGoAPI(t *testing.T) {
	black, matrix := d.RGB(0, 0, 0), d.ColorMatrix{{1: 1}, {0: 0.5, 4: 0.25}, {2: -1}, {3: 1}}
	for text, effect := range map[string]d.Effect{
		`"sigma": 2.5, "kind": "blur"`:                                          d.Blur{Sigma: 2.5},
		`"kind": "shadow", "offset": [4, -3], "sigma": 1, "color": "#10203040"`: d.Shadow{OffsetX: 4, OffsetY: -3, Sigma: 1, Color: d.RGBA(16, 32, 48, 64)},
		`"kind": "shadow"`: d.Shadow{Color: black},
		`"kind": "glow", "sigma": 3, "color": "#ffff00"`: d.Glow{Sigma: 3, Color: d.RGB(255, 255, 0)},
		`"kind": "outline"`: d.Outline{Width: 1, Color: black},
		`"kind": "outline", "width": 2, "color": "#ffffff"`:                                            d.Outline{Width: 2},
		`"kind": "color-matrix", "matrix": [0,1,0,0,0, 0.5,0,0,0,0.25, 0,0,-1,0,0, 0,0,0,1,0]`:         matrix,
		`"kind": "color-matrix", "matrix": [[0,1,0,0,0], [0.5,0,0,0,0.25], [0,0,-1,0,0], [0,0,0,1,0]]`: matrix,
		`"kind": "palette-swap", "colors": [["#ff0000", "#00ff0080"]]`:                                 d.PaletteSwap{{From: d.RGB(255, 0, 0), To: d.RGBA(0, 255, 0, 128)}},
	} {
		frames := strings.ReplaceAll(`{"set": [{"name": "layer", "effects": LIST}, {"name": "sprite", "effects": LIST, "backdrop": LIST}]},
			{"set": [{"name": "layer", "effects": []}, {"name": "sprite", "effects": null}, {"name": "top", "effects": LIST}],
			"views": [{"effects": LIST}, {"viewport": [0, 0, 17, 30], "layers": [], "backdrop": LIST}]}`, "LIST", "[{"+text+"}]")
		sys := d.NewSystem()
		player, screen := play(t, writeScene(t, fmt.Sprintf(stageText, frames)), sys)
		list := []d.Effect{effect}
		got := [][]d.Effect{
			sys.Effects(player.ID("layer")), sys.Effects(player.ID("sprite")), sys.Backdrop(player.ID("sprite")),
			sys.Effects(player.ID("top")), screen.Views[0].Effects, screen.Views[1].Backdrop,
		}
		if want := [][]d.Effect{nil, nil, list, list, list, list}; fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
		screen.Views[0].Effects = []d.Effect{&d.Outline{Width: 2}}
		wantCaptured(t, sys, screen)
	}
}

func TestBadEffectsNameTheirCause(t *testing.T) {
	for list, want := range map[string]string{
		`{"kind": "blur", "sigma": 1}`:                                             "effects: want an array, not an object",
		`[{"sigma": 1}]`:                                                           `effects[0]: an effect needs "kind"`,
		`[{"kind": "bloom"}]`:                                                      `want one of blur, shadow, glow, outline, color-matrix, palette-swap, not "bloom"`,
		`[{"kind": "blur"}]`:                                                       `an effect of kind blur needs "sigma"`,
		`[{"kind": "blur", "radius": 1}]`:                                          `an effect has no field "radius"`,
		`[{"kind": "blur", "sigma": -1}]`:                                          "effects[0].sigma: -1 is negative",
		`[{"offset": [1, 1], "kind": "glow"}]`:                                     `an effect of kind glow has no field "offset"`,
		`[{"matrix": [1, 0]}]`:                                                     "there are only 2",
		`[{"matrix": [[1, 0, 0, 0]]}]`:                                             "this row has 4",
		`[{"matrix": [1e9]}]`:                                                      "is outside",
		`[{"colors": [["#ff0000"]]}]`:                                              "want [from, to]",
		`[{"colors": [["#ff000080", "#000000"]]}]`:                                 "must be opaque",
		`[{"matrix": [` + strings.Repeat("0, ", 20) + `0]}]`:                       "there are too many",
		`[` + strings.Repeat(`{"kind": "outline"}, `, 17) + `1]`:                   "over the limit of 16 effects",
		`[{"colors": [` + strings.Repeat(`["#000000", "#000000"], `, 257) + `1]}]`: "over the limit of 256 colours",
	} {
		path := writeScene(t, `{"size": [4, 4], "drawables": [{"group": true, "effects": `+list+`}]}`)
		_, err := scene.Open(path)
		wantError(t, err, path, want)
	}
}

func TestCaptureRandomEffects(t *testing.T) {
	for seed := range uint64(3) {
		random := rendertest.Random{Seed: seed, Width: 56, Height: 40, Effects: true}.New()
		for range 20 {
			must(random.Next())
		}
		wantCaptured(t, random.System, random.Screen)
	}
}

func TestManualEffectsExample(t *testing.T) {
	_, text, _ := strings.Cut(string(must(os.ReadFile("../../docs/scene-file.md"))), "## Effects")
	_, text, _ = strings.Cut(text, "```json")
	text, _, _ = strings.Cut(text, "```")
	shot := lastPicture(t, writeScene(t, text))
	if got, want := shot.RGBAAt(19, 30), (color.RGBA{R: 255, G: 255, B: 255, A: 255}); got != want {
		t.Errorf("the outline is %v, want %v", got, want)
	}
	if got := shot.RGBAAt(60, 30); got.G > 160 {
		t.Errorf("behind the pane the outline is still %v", got)
	}
}
