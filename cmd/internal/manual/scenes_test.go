//go:build !js

package manual

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/manual/markdown"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestEverySceneDraws(t *testing.T) {
	for _, blocks := range blocksIn(t, "json") {
		parts := assumedScene(t)
		for _, b := range blocks {
			last, err := draw(t.TempDir(), parts.complete(t, b))
			if err != nil {
				t.Errorf("%v: %v", b, err)
			} else if b.Picture != "" {
				rendertest.AssertImage(t, last, filepath.Join(checkout, b.Picture))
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
		if _, err := draw(t.TempDir(), assumedScene(t).complete(t, markdown.Block{Text: text})); err == nil {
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
	text, err := os.ReadFile("testdata/assumed.json")
	check(t, err)
	parts := new(sceneParts)
	check(t, json.Unmarshal(text, parts))
	return parts
}

// complete returns the block if it is a whole scene. Otherwise it adds the block to the parts, and returns those.
func (p *sceneParts) complete(t *testing.T, b markdown.Block) []byte {
	text := []byte(b.Text)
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

// draw saves a scene in dir, draws its frames and returns the last. Each must show something, and skip nothing.
func draw(dir string, text []byte) (last *image.RGBA, err error) {
	path := filepath.Join(dir, "scene.json")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return nil, err
	}
	shots, err := DrawScene(path)
	for i, shot := range shots {
		const pixelBytes = 4
		last = shot.Picture
		switch {
		case len(shot.Faults) > 0:
			return nil, fmt.Errorf("frame %d leaves out %v", i, shot.Faults)
		case bytes.Equal(last.Pix, bytes.Repeat(last.Pix[:pixelBytes], len(last.Pix)/pixelBytes)):
			return nil, fmt.Errorf("frame %d is all one colour", i)
		}
	}
	return last, err
}
