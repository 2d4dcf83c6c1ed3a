//go:build cgo

package main

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/gameobj/ags"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func TestEveryFontAndGUIOnBothRenderers(t *testing.T) {
	needGL(t)
	software, openGL := photographer(t, engine.Software), photographer(t, engine.OpenGL)
	for name, fonts := range map[string]int{"9verb": 3, "autotest363": 3, "autotest4": 3, "krokus": 10, "rellax": 3, "tumbleweed": 5} {
		project, err := ags.Open(os.DirFS(testenv.Data(t, "data", "ags", name)))
		must(t, err)
		stage, err := project.Stage(drawable.NewSystem(), project.StartingRoom())
		must(t, err)
		compare := func(what string) *image.RGBA {
			must(t, stage.Update(0))
			got, want := openGL(stage), software(stage)
			const rounding = 2 // of one translucent draw
			if n := differing(t, got, want, rounding, nil); n > 0 {
				t.Errorf("%s, %s: %d pixels differ", name, what, n)
			}
			return got
		}

		for _, gui := range stage.GUIs {
			if gui != nil {
				gui.Hidden = true
			}
		}
		for id, gui := range stage.GUIs {
			if gui != nil {
				gui.Hidden = false
				compare(fmt.Sprint("GUI ", id))
				gui.Hidden = true
			}
		}

		bare := compare("no text")
		line := &gameobj.Overlay{X: 4, Y: 4, Text: "Quick wafting zephyrs, 0123!"}
		line.Style.Color = drawable.RGB(255, 255, 0)
		must(t, stage.Add(line))
		for id := range fonts {
			line.Style.Font, err = project.Font(id)
			must(t, err)
			if bytes.Equal(compare(fmt.Sprint("font ", id)).Pix, bare.Pix) {
				t.Errorf("%s: font %d draws nothing", name, id)
			}
		}
		stage.Close()
	}
}

// photographer returns a function that draws a stage's screen on one renderer.
func photographer(t *testing.T, choice engine.Choice) func(*ags.Stage) *image.RGBA {
	r, err := engine.Options{Renderer: choice, Host: window.Offscreen{}}.NewRenderer()
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	return func(stage *ags.Stage) *image.RGBA {
		sys, screen := stage.Scene()
		frame, err := sys.Frame(screen)
		must(t, err)
		shot, err := render.Screenshot(r.Renderer, frame)
		must(t, err)
		return shot
	}
}
