package scene_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	d "github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestCaptureRandomScenes(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rendertest.Random{Seed: seed, Shift: int64(seed%2) << 34, Shaders: seed >= 22}.New()
			for frame := range 25 {
				must(random.Next())
				if frame%12 == 0 {
					wantCaptured(t, random.System, random.Screen)
				}
			}
		})
	}
}

func TestCaptureKeepsEveryPixelValue(t *testing.T) {
	all := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for a := range 256 {
		for c := range a + 1 {
			all.SetRGBA(c, a, color.RGBA{R: uint8(c), G: uint8(a - c), B: uint8(c / 2), A: uint8(a)})
		}
	}
	sys := d.NewSystem()
	check(sys.Set(sys.Acquire(), d.Props{Image: must(sys.AddImage(all))}))
	wantClose(t, lastPicture(t, wantCaptured(t, sys, d.Screen{Width: 256, Height: 256})), all, 0)
}

func TestCaptureKeepsEveryBitOfProps(t *testing.T) {
	want := d.Props{
		X: 1.0 / 3, Y: math.MaxFloat64, Z: math.SmallestNonzeroFloat64, OriginX: math.Nextafter(0.5, 1), OriginY: -1e21,
		ScaleX: d.Times(math.Pi), ScaleY: d.Times(1e-7), Rotation: 1<<53 + 2, PivotX: math.E, PivotY: -math.Phi,
		Opacity: d.Times(math.Nextafter(1, 0)), Tie: math.MaxInt32, Passthrough: true, Light: 7, Tint: d.Tint{R: 1, Dim: 2},
	}
	sys, again := d.NewSystem(), d.NewSystem()
	id := sys.Acquire()
	check(sys.Set(id, want))
	player, _ := play(t, wantCaptured(t, sys, d.Screen{Width: 1, Height: 1}), again)
	if got := must(again.Props(player.ID(id.String()))); got != want {
		t.Errorf("props came back as\n%+v\nwant\n%+v", got, want)
	}
}

func TestCaptureAwkwardSystems(t *testing.T) {
	for name, spoil := range map[string]func(s *stage){
		"a parent acquired after its children": func(s *stage) {
			between := s.add(d.Props{Image: s.art, X: 15, Y: 11})
			group := s.AcquireGroup()
			s.add(d.Props{Image: s.red, X: 11, Y: 8})
			check(s.SetParent(between, group))
			check(s.SetParent(s.top, group))
			check(s.SetParent(s.layer, group))
		},
		"ties after a slot is reused": func(s *stage) {
			check(s.Release(s.layer))
			s.add(d.Props{Image: s.art, X: 15, Y: 11})
		},
		"props that cannot be drawn": func(s *stage) {
			_ = s.Set(s.layer, d.Props{Rotation: math.NaN()})
			_ = s.Set(s.Acquire(), d.Props{Image: s.art, Filter: 9, Blend: 99})
			s.screen.Views = []d.View{{}, {Layers: []d.ID{s.layer}}}
		},
		"values that the system holds to a range": func(s *stage) {
			s.edit(s.sprite, func(p *d.Props) { p.Opacity = d.Times(7) })
			s.add(d.Props{Image: s.art, Opacity: d.Times(-1)})
			group := s.AcquireGroup()
			check(s.Set(group, d.Props{Image: s.art}))
			check(s.SetGroup(group, d.Group{Clip: d.ClipTo(30, 30, -30, -30)}))
			check(s.SetParent(s.top, group))
			s.screen.Views = []d.View{{}, {Viewport: image.Rectangle{Min: image.Pt(30, 30)}, Zoom: d.Times(2)}}
		},
		"a released image on a mesh, a mask and a particle": func(s *stage) {
			check(s.SetShape(s.top, triangle(9)))
			check(s.SetGroup(s.layer, d.Group{Mask: s.red}))
			check(s.SetShape(s.add(d.Props{Image: s.art}), d.Particles{List: []d.Particle{{Image: s.red}, {X: 20}}}))
			check(s.ReleaseImage(s.red))
		},
		"bad particles in a group that copies": func(s *stage) {
			s.edit(s.layer, func(p *d.Props) { p.Blend = render.Copy })
			check(s.SetShape(s.sprite, d.Particles{List: []d.Particle{
				{}, {X: math.Inf(1)}, {X: -9, Rotation: math.NaN()}, {X: 12, Opacity: d.Times(math.NaN())}, {Y: 12, Blend: 99},
			}}))
		},
		"released materials in a group that copies, and on a view and the screen": func(s *stage) {
			gone, blind := s.wash(), s.wash()
			check(s.SetImageParam(blind, "stamp", s.red))
			s.edit(s.layer, func(p *d.Props) { p.Blend = render.Copy })
			mesh := s.add(d.Props{X: 25, Y: 20})
			check(errors.Join(s.SetShape(mesh, triangle(9)), s.SetParent(mesh, s.layer), s.SetMaterial(mesh, blind), s.SetMaterial(s.sprite, gone)))
			s.screen.Material, s.screen.Views = blind, []d.View{{Material: gone}}
			check(errors.Join(s.ReleaseMaterial(gone), s.ReleaseImage(s.red)))
		},
		"a target that only a material names, with a material that reads it": func(s *stage) {
			inner, outer := s.wash(), s.wash()
			target := must(s.AddTarget(d.Screen{Width: 20, Height: 15, Views: []d.View{{Material: inner, Layers: []d.ID{s.layer}}}}))
			check(errors.Join(s.SetImageParam(inner, "stamp", target), s.SetImageParam(outer, "stamp", target), s.SetMaterial(s.top, outer)))
		},
		"text that is not UTF-8": func(s *stage) {
			mesh := triangle(9)
			mesh.Attributes = []d.Attribute{{Name: "\xfe", Values: make([]float32, 3)}, {Name: "\xff", Values: make([]float32, 3)}}
			check(s.SetShape(s.top, mesh))
			check(s.SetMaterial(s.top, must(s.AddMaterial(must(render.NewShader("// caf\xe9 \"\\\r\n\r\n"+washGLSL))))))
		},
		"sub-images cut by a smaller whole": func(s *stage) {
			s.add(d.Props{Image: must(s.SubImage(s.art, image.Rect(2, 1, 8, 6)))})
			s.add(d.Props{Image: must(s.SubImage(s.art, image.Rect(6, 5, 8, 6)))})
			check(s.ReplaceImage(s.art, art().SubImage(image.Rect(1, 1, 6, 5))))
			check(s.ReplaceImage(s.red, &image.RGBA{}))
		},
		"layers that are released, nested or no groups": func(s *stage) {
			gone, nested := s.AcquireGroup(), s.AcquireGroup()
			check(s.Release(gone))
			check(s.SetParent(nested, s.layer))
			s.screen.Views = []d.View{{Layers: []d.ID{gone, nested, s.top}}, {Layers: []d.ID{gone, s.layer}, Zoom: d.Times(2)}}
		},
		"a target that shows part of itself": func(s *stage) {
			target := must(s.AddTarget(d.Screen{Width: 25, Height: 20}))
			s.add(d.Props{Image: must(s.SubImage(target, image.Rect(10, 8, 22, 17)))})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage()
			spoil(s)
			wantCaptured(t, s.System, s.screen)
		})
	}
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		files[path] = ""
		if entry.Type().IsRegular() {
			files[path] = string(must(os.ReadFile(path)))
		}
		return err
	}))
	return files
}

func TestFailedCaptureLosesNothing(t *testing.T) {
	s := newStage()
	path := wantCaptured(t, s.System, s.screen)
	dir := filepath.Dir(path)
	folder, blocked := filepath.Join(dir, "shot.old"), filepath.Join(dir, "blocked.json")
	check(os.Mkdir(folder, 0o755))
	writeBeside(path, "blocked.images", []byte("a file where the folder would go"))
	before := contents(dir)

	check(s.ReplaceImage(s.red, flat(color.White, 2, 2)))
	command := must(s.AddCommand(func(image.Rectangle) {}))
	for _, c := range []struct {
		path   string
		screen d.Screen
		want   string
	}{
		{path, d.Screen{}, "has no picture"},
		{path, d.Screen{Width: 1 << 20, Height: 1}, "over the limit"},
		{path, d.Screen{Width: 1, Height: 1, Views: []d.View{{Rotation: math.NaN()}}}, "not finite"},
		{path, d.Screen{Width: 1, Height: 1, Views: []d.View{{Viewport: image.Rect(0, 0, math.MaxInt, 1)}}}, "over the limit"},
		{path, d.Screen{Width: 1, Height: 1, Material: command}, "material 1.1 is a command"},
		{folder, s.screen, "directory"}, // fails last, having written into shot.images
		{blocked, s.screen, "blocked.images"},
		{filepath.Join(dir, "lost", "shot.json"), s.screen, "shot.images"},
	} {
		wantError(t, scene.Capture(c.path, s.System, c.screen), c.path, c.want)
		if !reflect.DeepEqual(contents(dir), before) {
			t.Fatalf("failing with %q changed the folder", c.want)
		}
	}

	check(scene.Capture(path, s.System, s.screen))
	wantClose(t, lastPicture(t, path), picture(s.System, s.screen), 0)
}

func TestCapturingSmallImagesTakesLittleMemory(t *testing.T) {
	const images, halfAnEncoder = 500, 600 << 10
	sys := d.NewSystem()
	for range images {
		sys.Add(d.ID{}, d.Props{Image: must(sys.AddImage(art()))})
	}
	took := allocatedBy(func() { check(scene.Capture(writeScene(t, ""), sys, d.Screen{Width: 8, Height: 8})) })
	if took > images*halfAnEncoder {
		t.Errorf("it took %d bytes for each image", took/images)
	}
}

func TestCaptureMovesWithItsFolder(t *testing.T) {
	s := newStage()
	s.add(d.Props{Image: must(s.AddImage(art()))})
	must(s.AddImage(flat(color.White, 1, 1)))
	const name = "l'été 100%.v2.json"
	dir, moved := t.TempDir(), filepath.Join(t.TempDir(), "moved")
	check(scene.Capture(filepath.Join(dir, name), s.System, s.screen))
	check(os.Rename(dir, moved))
	wantClose(t, lastPicture(t, filepath.Join(moved, name)), picture(s.System, s.screen), 0)
	if n := len(must(os.ReadDir(filepath.Join(moved, "l'été 100%.v2.images")))); n != 2 {
		t.Errorf("%d image files, want 2: none for the unused image and one for the twins", n)
	}
}
