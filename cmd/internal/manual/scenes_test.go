//go:build !js

package manual

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func TestEverySceneDraws(t *testing.T) {
	for _, blocks := range pagesWith(t, "json") {
		parts := assumedScene(t)
		for _, b := range blocks {
			if err := draw(t.TempDir(), parts.complete(t, b)); err != nil {
				t.Errorf("%v: %v", b, err)
			}
		}
	}
}

func TestWrongScenesAreFound(t *testing.T) {
	for name, text := range map[string]string{
		"an unknown field": `{"image": "grass", "colour": "#ffffff"}`,
		"an unknown name":  `{"set": [{"name": "nobody", "z": 1}]}`,
		"an empty picture": `{"image": "grass", "position": [-500, 0]}`,
		"a skipped drawable": `{"size": [8, 8], "images": {"a": {"fill": "#ffffff", "size": [4, 4]}}, "drawables": [
			{"image": "a"}, {"image": "a", "shape": {"kind": "nine-slice", "size": [8, 8], "borders": [9, 9, 9, 9]}}]}`,
	} {
		if draw(t.TempDir(), assumedScene(t).complete(t, block{text: text})) == nil {
			t.Errorf("a scene with %s passed", name)
		}
	}
}

// sceneParts collects the drawables and frames that a page shows on their own.
type sceneParts struct {
	Size      json.RawMessage   `json:"size"`
	Images    json.RawMessage   `json:"images"`
	Drawables []json.RawMessage `json:"drawables,omitempty"`
	Frames    []json.RawMessage `json:"frames,omitempty"`
}

func assumedScene(t *testing.T) *sceneParts {
	text, err := os.ReadFile("testdata/assumed/scene.json")
	check(t, err)
	parts := new(sceneParts)
	check(t, json.Unmarshal(text, parts))
	return parts
}

// complete returns the block if it is a whole scene. Otherwise it adds the block to the parts, and returns those.
func (p *sceneParts) complete(t *testing.T, b block) []byte {
	text := []byte(b.text)
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(text, &fields); err != nil {
		t.Fatalf("%v: %v", b, err)
	}
	switch {
	case fields["size"] != nil:
		return text
	case fields["image"] != nil, fields["shape"] != nil, fields["group"] != nil:
		p.Drawables = append(p.Drawables, text)
	default:
		p.Frames = append(p.Frames, text)
	}
	whole, err := json.Marshal(p)
	check(t, err)
	return whole
}

// draw saves a scene in dir and draws its frames. Each must show something, and skip nothing.
func draw(dir string, text []byte) error {
	path := filepath.Join(dir, "scene.json")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return err
	}
	s, err := scene.Open(path)
	if err != nil {
		return err
	}
	renderer := software.New()
	defer renderer.Close()
	sys := drawable.NewSystem()
	player := s.Play(sys)
	for i := range s.Frames() {
		screen, err := player.Step()
		if err != nil {
			return err
		}
		if err := drawFrame(renderer, sys, screen); err != nil {
			return fmt.Errorf("frame %d: %w", i, err)
		}
	}
	return nil
}

func drawFrame(renderer render.Renderer, sys *drawable.System, screen drawable.Screen) error {
	frame, err := sys.Frame(screen)
	if err != nil {
		return err
	}
	if faults := sys.Faults(); len(faults) > 0 {
		return fmt.Errorf("not drawn: %v", faults)
	}
	shot, err := render.Screenshot(renderer, frame)
	if err != nil {
		return err
	}
	const pixelBytes = 4
	if bytes.Equal(shot.Pix, bytes.Repeat(shot.Pix[:pixelBytes], len(shot.Pix)/pixelBytes)) {
		return errors.New("the picture is all one colour")
	}
	return nil
}
