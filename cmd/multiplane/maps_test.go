package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet/aseprite"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/drawable/tilemap/ldtk"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func premultiplied(img image.Image) *image.RGBA {
	out := image.NewRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
	return out
}

// premultipliedToNearest rounds as the renderers do. The standard library rounds down.
func premultipliedToNearest(img image.Image) *image.RGBA {
	out := image.NewRGBA(img.Bounds())
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			c := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
			scaled := func(channel uint8) uint8 { return uint8(math.Round(float64(channel) * float64(c.A) / 255)) }
			out.SetRGBA(x, y, color.RGBA{scaled(c.R), scaled(c.G), scaled(c.B), c.A})
		}
	}
	return out
}

// differing counts the pixels, outside the excused boxes, that are further apart than the tolerance.
func differing(t *testing.T, got, want *image.RGBA, tolerance int, excused []image.Rectangle) (count int) {
	t.Helper()
	if got.Rect != want.Rect {
		t.Fatalf("the picture is %v, want %v", got.Rect, want.Rect)
	}
	for _, box := range excused {
		draw.Draw(got, box, want, box.Min, draw.Src)
	}
	for i := 0; i < len(got.Pix); i += 4 {
		for c := i; c < i+4; c++ {
			if d := int(got.Pix[c]) - int(want.Pix[c]); max(d, -d) > tolerance {
				count++
				break
			}
		}
	}
	return count
}

// editorsMarks returns boxes round what Tiled 1.8's rasterizer draws in a way of its own: the
// outlines of shapes, text in the system's font, and objects from .tx templates, which it
// cannot read and draws as outlines.
func editorsMarks(t *testing.T, path string) (boxes []image.Rectangle) {
	m, err := readMap(path, tiledFile, "")
	must(t, err)
	text, err := os.ReadFile(path)
	must(t, err)
	for _, l := range m.Layers {
		for _, o := range l.Objects {
			fromTemplate := regexp.MustCompile(`<object id="` + o.Key + `" template="[^"]*\.tx"`).Match(text)
			if o.Shape == tilemap.TileShape && !fromTemplate {
				continue
			}
			// These hold a marker's pin, and the square that stands for a shape with no size.
			corners := []tilemap.Point{{X: -10, Y: -32}, {X: 10, Y: 10}}
			corners = append(corners, o.Points...)
			corners = append(corners, tilemap.Point{X: o.Width}, tilemap.Point{Y: o.Height}, tilemap.Point{X: o.Width, Y: o.Height})
			corners = append(corners, tilemap.Point{Y: -o.OriginY * o.Height})
			sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
			var box image.Rectangle
			for _, c := range corners {
				at := image.Pt(int(l.X+o.X+c.X*cos-c.Y*sin), int(l.Y+o.Y+c.X*sin+c.Y*cos)).Sub(m.Bounds.Min)
				const pen = 6
				box = box.Union(image.Rectangle{Min: at, Max: at}.Inset(-pen))
			}
			boxes = append(boxes, box)
		}
	}
	return boxes
}

func onBothRenderers(t *testing.T, test func(t *testing.T, flag string)) {
	t.Run("software", func(t *testing.T) { test(t, "--renderer=software") })
	t.Run("opengl", func(t *testing.T) {
		needGL(t)
		test(t, "--renderer=opengl")
	})
}

func TestTiledMapsMatchTheirEditor(t *testing.T) {
	root := testenv.Data(t, "data", "tiled")
	var maps []string
	must(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if stem, ok := strings.CutSuffix(path, ".expected.png"); ok {
			for _, pattern := range []string{".tm[xj]", ".json"} {
				found, _ := filepath.Glob(stem + pattern)
				maps = append(maps, found...)
			}
		}
		return err
	}))
	if len(maps) < 28 {
		t.Fatalf("found only %d maps", len(maps))
	}
	// In these, turned or scaled tiles put the centres of so many pixels on the very edge of a texel.
	onEdges := map[string]int{"test_hexagonal_tile_60x60x30.tmx": 4, "orthogonal-complex.tmj": 1, "sandbox.tmx": 33}
	onBothRenderers(t, func(t *testing.T, renderer string) {
		for _, path := range maps {
			// These are one huge map in several encodings, which make no difference to a renderer.
			if strings.Contains(path, "tiled_base64") && !strings.Contains(path, "infinite") && strings.HasSuffix(renderer, "opengl") {
				continue
			}
			got := premultiplied(readPNG(t, saved(t, "render", path, renderer)))
			want := premultiplied(readPNG(t, strings.TrimSuffix(path, filepath.Ext(path))+".expected.png"))
			if n := differing(t, got, want, 2, editorsMarks(t, path)); n > onEdges[filepath.Base(path)] {
				t.Errorf("%s: %d pixels differ", path, n)
			}
		}
	})
}

// jobOn returns a job that draws on the renderer that a flag names.
func jobOn(renderer string) renderJob {
	choice := engine.Choice(strings.TrimPrefix(renderer, "--renderer="))
	return renderJob{options: &engine.Options{Host: window.Offscreen{}, Renderer: choice}}
}

// matchLayers draws only the named layers of a level, and compares them with an exported picture.
func matchLayers(t *testing.T, renderer string, m *tilemap.Map, exported string, layers ...string) {
	t.Helper()
	part := *m
	part.Layers = nil
	for _, name := range layers {
		layer := *m.Layer(name)
		part.Layers = append(part.Layers, &layer)
	}
	encoded, _, err := jobOn(renderer).drawMap(&part)
	must(t, err)
	got, err := png.Decode(bytes.NewReader(encoded))
	must(t, err)
	if n := differing(t, premultiplied(got), premultiplied(readPNG(t, exported)), 0, nil); n > 0 {
		t.Errorf("%s: %d pixels differ", exported, n)
	}
}

func TestLevelsMatchTheirEditor(t *testing.T) {
	project := testenv.Data(t, "data", "ldtk", "level-backgrounds", "levelBgs")
	onBothRenderers(t, func(t *testing.T, renderer string) {
		for _, level := range []string{"Level_0", "Level_1", "Level_2", "Level_3"} {
			stem := filepath.Join(project, "png", level)
			want := premultiplied(readPNG(t, stem+"_bg.png"))
			draw.Draw(want, want.Rect, readPNG(t, stem+"__Collisions.png"), image.Point{}, draw.Over)
			args := []string{"render", project + ".ldtk", renderer}
			if level != "Level_0" { // The first level is the default.
				args = append(args, "--level", level)
			}
			if n := differing(t, premultiplied(readPNG(t, saved(t, args...))), want, 0, nil); n > 0 {
				t.Errorf("%s: %d pixels differ", level, n)
			}

			m, err := readMap(project+".ldtk", ldtkFile, level)
			must(t, err)
			background := []string{ldtk.ColorLayer}
			if m.Layer(ldtk.ImageLayer) != nil {
				background = append(background, ldtk.ImageLayer)
			}
			matchLayers(t, renderer, m, stem+"_bg.png", background...)
			matchLayers(t, renderer, m, stem+"__Collisions.png", "Collisions")
		}
	})
}

func TestALevelMatchesItsSimplifiedExport(t *testing.T) {
	project := testenv.Data(t, "data", "ldtk", "simplified-export", "world-simplified")
	exports := filepath.Join(project, "simplified", "Level_0")
	onBothRenderers(t, func(t *testing.T, renderer string) {
		m, err := readMap(project+".ldtk", ldtkFile, "")
		must(t, err)
		matchLayers(t, renderer, m, filepath.Join(exports, "Tiles.png"), "Tiles")
		// LDtk left the background image out of its composite.
		matchLayers(t, renderer, m, filepath.Join(exports, "_composite.png"), ldtk.ColorLayer, "Tiles")

		// The level scales its image to fit, but LDtk exported the image's corner at full size.
		// The loader follows the level, so this picture matches only with the scale undone.
		background := m.Layer(ldtk.ImageLayer)
		size := background.Backdrop.Picture.Pixels.Bounds().Size()
		background.Backdrop.Width, background.Backdrop.Height = float64(size.X), float64(size.Y)
		matchLayers(t, renderer, m, filepath.Join(exports, "_bg.png"), ldtk.ColorLayer, ldtk.ImageLayer)
	})
}

// exportedImages adds to sys the images that stand side by side in the picture that Aseprite
// exported under a name, and returns them.
func exportedImages(t *testing.T, sys *drawable.System, fsys fs.FS, name string) (images []drawable.Image) {
	if name == "tileset" || name == "tileset_1" {
		sprite, err := aseprite.Open(fsys, "tileset.aseprite")
		must(t, err)
		column, err := sprite.Tileset(0)
		must(t, err)
		var picture image.Image = column
		if side := column.Rect.Dx(); name == "tileset_1" {
			picture = column.SubImage(image.Rect(0, side, side, 2*side))
		}
		added, err := sys.AddImage(picture)
		must(t, err)
		return []drawable.Image{added}
	}
	var options aseprite.Options
	name, layer, oneLayer := strings.Cut(name, "_map")
	if oneLayer {
		options.Layers = []string{"Tilemap " + layer}
	}
	name, number, oneFrame := strings.Cut(name, "_0")
	loaded, err := options.Load(sys, fsys, name+".aseprite")
	must(t, err)
	for i, frame := range loaded.Frames {
		if !oneFrame || strconv.Itoa(i+1) == number {
			images = append(images, frame.Image)
		}
	}
	return images
}

// The render command saves a frame without a renderer, so this draws the sheets as a game would.
func TestSpritesMatchTheirEditor(t *testing.T) {
	root := testenv.Data(t, "data", "aseprite")
	fsys := os.DirFS(root)
	names, err := fs.Glob(fsys, "*.png")
	must(t, err)
	if len(names) == 0 {
		t.Fatal("there are no pictures")
	}
	onBothRenderers(t, func(t *testing.T, renderer string) {
		for _, name := range names {
			want := premultipliedToNearest(readPNG(t, filepath.Join(root, name)))
			game := still{drawable.NewSystem(), drawable.Screen{Width: want.Rect.Dx(), Height: want.Rect.Dy()}}
			images := exportedImages(t, game.sys, fsys, strings.TrimSuffix(name, ".png"))
			for i, img := range images {
				x := i * want.Rect.Dx() / len(images)
				must(t, game.sys.Set(game.sys.Acquire(), drawable.Props{Image: img, X: float64(x)}))
			}
			e, err := engine.New(game, *jobOn(renderer).options)
			must(t, err)
			must(t, e.Step(1))
			got, err := e.Screenshot()
			must(t, err)
			must(t, e.Close())
			if n := differing(t, got, want, 0, nil); n > 0 {
				t.Errorf("%s: %d pixels differ", name, n)
			}
		}
	})
}

func TestRenderAnAsepriteFrame(t *testing.T) {
	root := testenv.Data(t, "data", "aseprite")
	for want, args := range map[string][]string{
		"blend_multiply.png":     {"blend_multiply.aseprite"},
		"layers_and_tags_03.png": {"layers_and_tags.aseprite", "--frame", "2"},
	} {
		got := readPNG(t, saved(t, append([]string{"render", filepath.Join(root, args[0])}, args[1:]...)...))
		if n := differing(t, premultiplied(got), premultiplied(readPNG(t, filepath.Join(root, want))), 0, nil); n > 0 {
			t.Errorf("%q: %d pixels differ", args, n)
		}
	}
	out := filepath.Join(t.TempDir(), "out.png")
	fails(t, 1, []string{"render", filepath.Join(root, "indexed.aseprite"), "--frame", "99", "-o", out}, root, "99")
}

// oneTileMap has two cells, of which the first holds the tile with the given number.
func oneTileMap(gid string) string {
	return `{"tilewidth": 4, "tileheight": 4, "width": 2, "height": 1, "layers": [{"type": "tilelayer", "data": [` + gid + `, 0]}],
		"tilesets": [{"firstgid": 1, "image": "..\\Art\\tiles.png", "tilewidth": 4, "tileheight": 4}]}`
}

// workOnAMap moves to a folder with maps/a.json, whose tiles 1 and 2 are red and blue.
func workOnAMap(t *testing.T) {
	tiles := image.NewRGBA(image.Rect(0, 0, 8, 4))
	draw.Draw(tiles, tiles.Rect, image.NewUniform(color.RGBA{B: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(tiles, image.Rect(0, 0, 4, 4), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	must(t, png.Encode(&encoded, tiles))
	workIn(t, map[string]string{
		"maps/a.json": oneTileMap("1"), "art/tiles.png": encoded.String(), "maps/cut.json": oneTileMap("1")[:60],
		"maps/lost.tmj": strings.Replace(oneTileMap("1"), "tiles.png", "gone.png", 1), "maps/odd.tmj": oneTileMap("9"),
		"b.json":     `{"jsonVersion": "1.5.3", "levels": [{"identifier": "Cave", "pxWid": 3, "pxHei": 2, "__bgColor": "#00ff00"}]}`,
		"scene.json": movingScene,
	})
}

func TestRenderTellsFilesApartAndSaysWhatIsWrong(t *testing.T) {
	workOnAMap(t)
	if got := premultiplied(readPNG(t, saved(t, "render", "maps/a.json"))); got.RGBAAt(3, 3).R != 255 || got.RGBAAt(4, 0).A != 0 {
		t.Errorf("the map is %v", got.Pix)
	}
	if got := premultiplied(readPNG(t, saved(t, "render", "b.json"))); got.Rect.Dx() != 3 || got.RGBAAt(2, 1).G != 255 {
		t.Errorf("the level is %v", got.Pix)
	}
	fails(t, 1, []string{"render", "maps/cut.json", "-o", "x.png"}, "multiplane: maps/cut.json: the file is cut off")
	fails(t, 1, []string{"render", "maps/lost.tmj", "-o", "x.png"}, "maps/lost.tmj", "gone.png")
	fails(t, 1, []string{"render", "b.json", "--level", "Sky", "-o", "x.png"}, "b.json", `"Sky"`, "Cave")
	fails(t, 2, []string{"render", "maps/a.json", "--level", "Sky", "-o", "x.png"}, "--level does not apply to a Tiled map")
	fails(t, 2, []string{"render", "maps/a.json", "-o", "art/tiles.png"}, "would overwrite")
	fails(t, 1, []string{"view", "maps/none.tmx"}, "maps/none.tmx")
	if _, err := os.Stat("x.png"); err == nil {
		t.Error("a failure left a file behind")
	}
	fails(t, 0, []string{"render", "maps/odd.tmj", "-o", "x.png"}, "warning", "no tile 8")
}

func TestViewPansZoomsAndFollowsTheFile(t *testing.T) {
	workOnAMap(t)
	var complaints strings.Builder
	v := &viewer{console: console{err: &complaints}, size: image.Pt(16, 8), source: exhibitSource{path: "maps/a.json", kind: tiledFile}}
	must(t, v.load(0))
	e, err := engine.New(v, engine.Options{Renderer: engine.Software})
	must(t, err)
	defer e.Close()
	expect := func(what string, steps, x int, want color.RGBA) {
		t.Helper()
		must(t, e.Step(steps))
		shot, err := e.Screenshot()
		must(t, err)
		if got := shot.RGBAAt(x, 4); got != want {
			t.Errorf("%s: pixel %d is %v, want %v", what, x, got, want)
		}
	}
	red, blue, grey := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}, color.RGBA{64, 64, 64, 255}
	expect("fitted", 1, 7, red)
	expect("fitted", 1, 8, grey)

	e.Input.MoveMouse(2, 4, true)
	e.Input.Press(engine.MouseLeft)
	must(t, e.Step(1))
	e.Input.MoveMouse(6, 4, true)
	expect("dragged", 1, 11, red)
	e.Input.Release(engine.MouseLeft)
	e.Input.Scroll(0, 4)
	expect("zoomed out about the pointer", 2, 8, red)
	expect("zoomed out about the pointer", 1, 9, grey)

	must(t, os.WriteFile("maps/a.json", []byte(oneTileMap("2")[:40]), 0o644))
	expect("half saved", 200, 8, red)
	if got := complaints.String(); got != "multiplane: maps/a.json: the file is cut off\n" {
		t.Errorf("it said %q", got)
	}
	must(t, os.WriteFile("maps/a.json", []byte(oneTileMap("2")), 0o644))
	expect("saved", 70, 8, blue)

	v.source, v.moved = exhibitSource{path: "scene.json", kind: sceneFile}, false
	must(t, v.load(e.Time()))
	expect("a scene's last frame", 9, 9, color.RGBA{255, 255, 255, 255})
}
