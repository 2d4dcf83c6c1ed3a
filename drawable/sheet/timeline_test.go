package sheet_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
)

// loadNamed loads a frame for each of the comma-separated parts, which stand for ? in pattern.
func loadNamed(pattern, parts, meta string) (*sheet.Sheet, error) {
	var frames []string
	for part := range strings.SplitSeq(parts, ",") {
		frames = append(frames, fmt.Sprintf("%q: %s", strings.Replace(pattern, "?", part, 1), cell))
	}
	return sheet.Load(drawable.NewSystem(), folder(`{"frames": {`+strings.Join(frames, ",")+`}, "meta": {`+meta+`}}`), "a.json")
}

func TestTagsCountTheSpritesFrames(t *testing.T) {
	const (
		tags    = `"frameTags": [{"name": "idle", "from": 0, "to": 1}, {"name": "walk", "from": 2, "to": 4}, {"name": "hit 2", "from": 5, "to": 5}]`
		usual   = "hero 2 ?.aseprite"
		refused = "do not say which"
	)
	for _, c := range []struct {
		what, pattern, parts string
		want                 string // the indices of each tag's frames, or an error
	}{
		{"whole", usual, "0,1,2,3,4,5", "01 234 5"},
		{"whole, from 1", usual, "1,2,3,4,5,6", "01 234 5"},
		{"whole, unnumbered", "?", "a,b,c,d,e,f", "01 234 5"},
		{"whole, by tag", "?.aseprite", "idle 0,idle 1,walk 0,walk 1,walk 2,hit 2 0", "01 234 5"},
		{"whole, with its keys reordered", usual, "5,0,1,4,3,2", "12 543 0"},
		{"ignore empty", usual, "0,2,4,5", "0 12 3"},
		{"ignore empty, with untagged frames", usual, "0,2,4,5,6,7,8", "0 12 3"},
		{"the first is empty", usual, "1,2,3,4,5", "0 123 4"},
		{"one tag, with the sprite's numbers", usual, "2,3,4", "- 012 -"},
		{"the first tag", usual, "0,1", "01 - -"},
		{"one tag by name", "hero #walk ?.aseprite", "0,1,2", "- 012 -"},
		{"one frame by name", "hero #?.aseprite", "hit 2", "- - 0"},
		{"split tags", "hero #?.ase", "idle 0,idle 1,walk 0,walk 2,hit 2", "01 23 4"},
		{"split layers", "hero ?.ase", "(a) 0,(a) 3,(a) 5,(b) 0,(b) 1,(b) 2", "0 1 2"},
		{"split grid", usual, "0,0,2,2,5,5", "01 23 45"},
		{"custom", "hero_?", "000,002,003,005", "0 12 3"},
		{"custom, from 1", "hero_?", "1,3,4,6", "0 12 3"},
		{"custom, from who knows where", "hero_?", "4,6,7", refused},
		{"one tag, renumbered", usual, "0,1,2", refused},
		{"a range, renumbered", usual, "0,1,2,3", refused},
		{"unnumbered", "?", "a,b,c,d,e", refused},
		{"two sprites", "?.ase", "a 0,a 1,a 2,b 0,b 1,b 2", "several sprites"},
	} {
		s, err := loadNamed(c.pattern, c.parts, tags)
		if err != nil {
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: %v", c.what, err)
			}
			continue
		}
		if got := tagged(s); got != c.want {
			t.Errorf("%s: the tags play %s, want %s", c.what, got, c.want)
		}
	}
}

func tagged(s *sheet.Sheet) string {
	var all []string
	for _, a := range s.Animations {
		indices := "-"
		if n := len(a.Frames()); n > 0 {
			indices = played(a, sheet.DefaultDuration, n)
		}
		all = append(all, indices)
	}
	return strings.Join(all, " ")
}

func TestTagsOfOlderVersionsCountTheExportedFrames(t *testing.T) {
	for version, want := range map[string]string{"1.2.34.1-x64": "12", "1.3-beta14": "12", "1.2.35": "1", "1.3.2": "1"} {
		s := must(loadNamed("a ?.ase", "0,2,3", `"version": "`+version+`", "frameTags": [{"from": 1, "to": 2}]`))
		if got := tagged(s); got != want {
			t.Errorf("in %s the tag plays %s, want %s", version, got, want)
		}
	}
}

func TestEmptyFramesAtTheEndShortenTheLastTag(t *testing.T) {
	s := must(loadNamed("a ?.ase", "0,1,2", `"frameTags": [{"to": 0}, {"from": 1, "to": 5}]`))
	if got := tagged(s); got != "0 12" {
		t.Errorf("the tags play %s", got)
	}
}

func TestSliceKeysCountTheSpritesFrames(t *testing.T) {
	s := must(loadNamed("a ?.ase", "0,4", `"slices": [{"name": "s", "keys": [{"frame": 0, "bounds": {"x": 1}}, {"frame": 3, "bounds": {"x": 2}}]}]`))
	if got := must(s.Slice("s", 1)).Bounds.Min.X; got != 2 {
		t.Errorf("the sprite's frame 4 has the key at x=%d", got)
	}
}

func TestFramesCutFromALargerPicture(t *testing.T) {
	const place = `"frame": {"x": 3, "y": 1, "w": 8, "h": 4}, "sourceSize": {"w": 8, "h": 4}, "spriteSourceSize": {"x": 16, "y": 2, "w": 8, "h": 4}`
	for fields, origin := range map[string][2]float64{
		`"trimmed": false, "pivot": {"x": -0.5, "y": 1}`: {-0.5, 1}, // Crop, keep position
		`"trimmed": false`:                 {-2, -0.5}, // the same, without pivots
		`"trimmed": true, "duration": 100`: {0, 0},     // Split Grid
	} {
		sys := drawable.NewSystem()
		f := must(sheet.Load(sys, folder(`{"frames": [{`+place+`, `+fields+`}]}`), "a.json")).Frames[0]
		wantSame(t, fields, must(sys.Pixels(f.Image)), pixelsOf(art(32, 32).SubImage(image.Rect(3, 1, 11, 5))))
		if got := [2]float64{f.OriginX, f.OriginY}; got != origin {
			t.Errorf("%s: the origin is %v, want %v", fields, got, origin)
		}
	}
}
