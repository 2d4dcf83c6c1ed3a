package workload

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func little(seed uint64) Options {
	return Options{Seed: seed, Size: image.Pt(161, 90), Sprite: image.Pt(13, 11), Count: 0.02}
}

func ourPicture(s *Scene, frame int) *image.RGBA {
	renderer := software.New()
	defer renderer.Close()
	player, picture := must(NewPlayer(s, renderer)), s.NewPicture()
	s.Seek(frame)
	must(player.Draw())
	must(0, player.Read(picture))
	return picture
}

func TestPicturesFollowSeedAndFrame(t *testing.T) {
	for _, w := range All() {
		t.Run(w.Name, func(t *testing.T) {
			s := must(w.New(little(1)))
			first := ourPicture(s, 5).Pix
			if !bytes.Equal(first, ourPicture(must(w.New(little(1))), 5).Pix) {
				t.Error("the same seed gives another picture")
			}
			if bytes.Equal(first, ourPicture(must(w.New(little(2))), 5).Pix) {
				t.Error("another seed gives the same picture")
			}
			if s.Window == (image.Point{}) && bytes.Equal(first, ourPicture(s, 6).Pix) {
				t.Error("nothing moves, so damage tracking would skip the work")
			}
		})
	}
}

func TestStandardCounts(t *testing.T) {
	want := map[string][2]int{
		"bunnies": {0, 10_000}, "translucent": {0, 10_000}, "rotozoom": {0, 2000}, "smooth": {0, 2000}, "mixed": {0, 10_000},
		"room": {200, 5}, "world": {100_000, 1000}, "sparse": {0, 300}, "tilemap": {2, 0},
	}
	for _, w := range Main() {
		if s := must(w.New(Options{})); [2]int{s.still, s.Moving()} != want[w.Name] {
			t.Errorf("%s has %d still and %d moving sprites, want %v", w.Name, s.still, s.Moving(), want[w.Name])
		}
	}
}

func TestSparseHasNoOverdraw(t *testing.T) {
	s := must(must(Select("sparse"))[0].New(Options{Count: 10}))
	plan := must(NewPlan(s))
	for frame := range 40 {
		s.Seek(frame)
		plan.Prepare()
		sprites := plan.Ops()[1:]
		for i, a := range sprites {
			if slices.ContainsFunc(sprites[:i], func(b Op) bool { return a.Rect().Overlaps(b.Rect()) }) {
				t.Fatalf("frame %d: sprite %d overlaps another", frame, i)
			}
		}
	}
}

func TestJudgePassesOnlyCompleteWork(t *testing.T) {
	for _, w := range Main() {
		t.Run(w.Name, func(t *testing.T) {
			s := must(w.New(Options{Size: image.Pt(320, 180), Count: 0.03}))
			peer, err := NewGoDraw(s)
			if errors.Is(err, errors.ErrUnsupported) && w.Name == "mixed" {
				return
			}
			judge := func(p Precision) error {
				picture := s.NewPicture()
				peer.Draw()
				peer.Read(picture)
				_, err := Judge(s, picture, p)
				return err
			}
			s.Seek(9)
			peer.Prepare()
			if err := judge(Subpixel); err != nil {
				t.Errorf("the whole frame: %v", err)
			}
			peer.culler, peer.ops = nil, peer.ops[:len(peer.ops)*9/10]
			if judge(WholePixel) == nil {
				t.Error("a frame without its last tenth passes")
			}
		})
	}
}

func TestSelect(t *testing.T) {
	for pattern, want := range map[string]int{"main": 9, "room": 1, "clip": 2, "clip/large": 1, "blend-*/small": 20, "blend-*": 40, "nothing": 0, "[": 0} {
		if got, err := Select(pattern); len(got) != want || (err != nil) != (want == 0) {
			t.Errorf("Select(%q) gives %d workloads and error %v, want %d", pattern, len(got), err, want)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, o := range []Options{{Count: -1}, {Count: math.NaN()}, {Count: 1e9}, {Size: image.Pt(1, 720)}, {Size: image.Pt(1e6, 720)}, {Sprite: image.Pt(0, 5)}} {
		if _, err := Main()[0].New(o); err == nil {
			t.Errorf("%+v is accepted", o)
		}
	}
}

func TestLoadArt(t *testing.T) {
	var file bytes.Buffer
	must(0, png.Encode(&file, texture(image.Pt(20, 10), 0)))
	picture := &fstest.MapFile{Data: file.Bytes()}
	text := func(s string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(s)} }

	var sizes []image.Point
	for _, img := range must(LoadArt(fstest.MapFS{
		"a.PNG": picture, "a.json": text("\ufeff" + `{"frames": [{"frame": {"x": 2, "w": 4, "h": 6}, "rotated": true}]}`),
		"b.png": picture, "b.sheet.json": text(`{"frames": {"one": {"frame": {"w": 3, "h": 5}}}, "meta": {"image": "b.png"}}`),
		"more/c.png": picture,
	})) {
		sizes = append(sizes, img.Rect.Size())
	}
	if want := []image.Point{{6, 4}, {3, 5}, {20, 10}}; !slices.Equal(sizes, want) {
		t.Errorf("sizes are %v, want %v", sizes, want)
	}
	for _, name := range []string{"cut.png", "cut.json", "Game.agf"} {
		if _, err := LoadArt(fstest.MapFS{name: text("{")}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("the error for a broken %s is %v", name, err)
		}
	}
}

func TestRealArtDrawsAlike(t *testing.T) {
	for _, folder := range []string{"sheets", "ags/tumbleweed"} {
		o := little(1)
		o.Art = must(LoadArt(os.DirFS(testenv.Data(t, "data", folder))))
		s := must(Main()[0].New(o))
		if len(s.images) < 8 {
			t.Errorf("%s gives %d images, want at least 8", folder, len(s.images))
		}
		peer := must(NewGoDraw(s))
		peer.Draw()
		if _, err := Judge(s, peer.picture, Subpixel); err != nil {
			t.Errorf("%s: %v", folder, err)
		}
	}
}
