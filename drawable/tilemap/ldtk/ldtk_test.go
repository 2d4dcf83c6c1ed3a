package ldtk_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/drawable/tilemap/ldtk"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

// sheet is 10 by 8, so its tiles of 4 pixels are cut at the right. Each pixel differs, and some are clear.
func sheet() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 10, 8))
	for i := range 80 {
		if i%3 != 0 {
			img.SetNRGBA(i%10, i/10, color.NRGBA{uint8(i * 3), uint8(255 - i), 0, 255})
		}
	}
	return img
}

func project(level string) string {
	return `{"jsonVersion": "1.5.3", "defs": {"tilesets": [{"uid": 1, "identifier": "Set", "relPath": "set.png", "tileGridSize": 4, "pxWid": 10, "pxHei": 8,
		"customData": [{"tileId": 1, "data": "lava"}], "enumTags": [{"enumValueId": "Hot", "tileIds": [1]}]}]},
		"worlds": [{"identifier": "W", "worldLayout": "LinearHorizontal", "levels": [{"identifier": "A", "pxWid": 5, "pxHei": 9},
		{"identifier": "B", "iid": "b-b", "pxWid": 24, "pxHei": 20, "worldX": -1, ` + level + `}]}]}`
}

func tileLayer(tiles string) string {
	return `"layerInstances": [{"__identifier": "T", "__type": "AutoLayer", "__gridSize": 4, "__tilesetDefUid": 1, "autoLayerTiles": [` + tiles + `]}]`
}

func folder(text string) fstest.MapFS {
	var encoded bytes.Buffer
	must(0, png.Encode(&encoded, sheet()))
	return fstest.MapFS{"a.ldtk": {Data: []byte(text)}, "set.png": {Data: encoded.Bytes()}}
}

func shoot(sys *drawable.System, m *tilemap.Map) *image.RGBA {
	frame := must(sys.Frame(drawable.Screen{Width: m.Bounds.Dx(), Height: m.Bounds.Dy()}))
	return must(render.Screenshot(software.Options{Plain: true}.New(), frame))
}

func TestStackedTilesKeepTheirOrder(t *testing.T) {
	art := sheet()
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		want := image.NewRGBA(image.Rect(0, 0, 24, 20))
		var tiles []string
		for range 80 {
			at, src, flips := image.Pt(random.IntN(28)-3, random.IntN(24)-3), image.Pt(random.IntN(3), random.IntN(2)).Mul(4), random.IntN(4)
			tiles = append(tiles, fmt.Sprintf(`{"px": [%d, %d], "src": [%d, %d], "f": %d}`, at.X, at.Y, src.X, src.Y, flips))
			for i := range 16 {
				x, y := i%4, i/4
				c := art.NRGBAAt(src.X+x, src.Y+y)
				if flips%2 == 1 {
					x = 3 - x
				}
				if flips/2 == 1 {
					y = 3 - y
				}
				if c.A != 0 {
					want.Set(at.X+x, at.Y+y, c)
				}
			}
		}
		sys := drawable.NewSystem()
		m := must(ldtk.Load(sys, folder(project(tileLayer(strings.Join(tiles, ",")))), "a.ldtk", "B"))
		if !bytes.Equal(shoot(sys, m).Pix, want.Pix) {
			t.Fatalf("seed %d: the pictures differ", seed)
		}
	}
}

func TestWorldsAndTileData(t *testing.T) {
	p := must(ldtk.Open(folder(project(tileLayer(`{"px": [4, 0], "src": [0, 0]}, {"px": [4, 0], "src": [4, 0], "a": 0.5}`))), "A.LDTK"))
	equal(t, "the second level", p.Levels[1], ldtk.Level{Name: "B", IID: "b-b", World: "W", Bounds: image.Rect(5, 0, 29, 20)})
	m := must(p.Read("b-b"))
	top := m.Tile(m.Layer("T").At(1, 0))
	equal(t, "the tile on top", fmt.Sprint(m.X, top.ID, top.Opacity, top.Properties["Hot"].Bool, top.Properties["data"].String), "5 1 0.5 truelava")
}

func TestLevelsShareTheirTileset(t *testing.T) {
	fsys, sys := folder(project(tileLayer(`{"px": [4, 0], "src": [4, 0]}`))), drawable.NewSystem()
	p := must(ldtk.Open(fsys, "a.ldtk"))
	first := must(p.Read("B"))
	delete(fsys, "set.png")
	second := must(p.Read("B"))
	equal(t, "the files", second.Files, first.Files)
	must(0, first.Show(sys, tilemap.Options{}))
	want := shoot(sys, first)
	must(0, second.Show(sys, tilemap.Options{}))
	equal(t, "images, which are the picture and a tile for each level", len(sys.Images()), 3)
	first.Release()
	equal(t, "the picture of the level that stays", shoot(sys, second).Pix, want.Pix)
	equal(t, "its images", len(sys.Images()), 2)
	second.Release()
	equal(t, "images at last", len(sys.Images()), 0)
}

// BenchmarkWorld shows 40 levels that have one large tileset.
func BenchmarkWorld(b *testing.B) {
	var large bytes.Buffer
	must(0, png.Encode(&large, image.NewNRGBA(image.Rect(0, 0, 1024, 1024))))
	fsys := folder(project(tileLayer(`{"px": [4, 0], "src": [4, 0]}`)))
	fsys["set.png"].Data = large.Bytes()
	b.ReportAllocs()
	for b.Loop() {
		p, sys := must(ldtk.Open(fsys, "a.ldtk")), drawable.NewSystem()
		for range 40 {
			must(0, must(p.Read("B")).Show(sys, tilemap.Options{}))
		}
	}
}

func TestTheSamples(t *testing.T) {
	fsys := os.DirFS(testenv.Data(t, "data", "ldtk", "samples"))
	for _, name := range must(fs.Glob(fsys, "*.ldtk")) {
		p := must(ldtk.Open(fsys, name))
		for _, level := range p.Levels {
			m := must(p.Read(level.IID))
			equal(t, name+"'s warnings", m.Warnings, nil)
			must(0, m.Show(drawable.NewSystem(), tilemap.Options{}))
		}
	}

	m := must(must(ldtk.Open(fsys, "Test_file_for_API_showing_all_features.ldtk")).Read(""))
	entity := m.Layer("Entities").Objects[0]
	fields := entity.Properties
	equal(t, "the entity", fmt.Sprint(entity.Name, entity.X, entity.Y, entity.OriginX, entity.Width), "EntityFieldsTest152 312 0.5 32")
	equal(t, "its float", fields["Float"].Number, 1.5)
	equal(t, "its colour", fields["Color"].Color, color.NRGBA{0xd1, 0x81, 0xe8, 0xff})
	equal(t, "its point", fields["Point"].Members["cy"].Int(), 17)
	equal(t, "its last enum", fields["Array_Enum"].List[2], tilemap.Value{Type: "LocalEnum.SomeEnum", String: "C"})
	equal(t, "a value's name", m.Layer("IntGrid_with_rules").ValueNames[1], "walls")
}

func TestIntGridsMatchTheirExport(t *testing.T) {
	fsys := os.DirFS(testenv.Data(t, "data", "ldtk"))
	for project, exports := range map[string]string{
		"level-backgrounds/levelBgs.ldtk":         "level-backgrounds/levelBgs/png/%s__Collisions-int.png",
		"simplified-export/world-simplified.ldtk": "simplified-export/world-simplified/simplified/%s/Collisions-int.png",
	} {
		p := must(ldtk.Open(fsys, project))
		for _, level := range p.Levels {
			name := fmt.Sprintf(exports, level.Name)
			l := must(p.Read(level.Name)).Layer("Collisions")
			exported := must(png.Decode(bytes.NewReader(must(fs.ReadFile(fsys, name)))))
			want := image.NewAlpha(exported.Bounds())
			draw.Draw(want, want.Rect, exported, image.Point{}, draw.Src)
			equal(t, "the size", image.Pt(l.Columns, l.Rows), want.Rect.Size())
			for i, alpha := range want.Pix {
				equal(t, fmt.Sprint(name, " cell ", i), l.Value(i%l.Columns, i/l.Columns) != 0, alpha != 0)
			}
		}
	}
}

func badFiles() map[string]string {
	good := project(tileLayer(`{"px": [0, 0], "src": [0, 0]}`))
	return map[string]string{
		"no JSON object":                    "<map/>",
		`it has no "jsonVersion"`:           `{"tilewidth": 8}`,
		"the file is cut off":               good[:len(good)/2],
		"line 4: /worlds/0/levels/1/pxWid":  strings.Replace(good, `"pxWid": 24`, `"pxWid": "wide"`, 1),
		`layer "T": image "gone.png"`:       strings.Replace(good, "set.png", "gone.png", 1),
		`level "B": "B.ldtkl": file does`:   project(`"externalRelPath": "B.ldtkl"`),
		"its tileset is not in the project": strings.Replace(good, `"uid": 1`, `"uid": 2`, 1),
		"the place of a tile is over the":   project(tileLayer(`{"px": [1e300, 0], "src": [0, 0]}`)),
		"it has 1 values":                   project(`"layerInstances": [{"__type": "IntGrid", "__gridSize": 4, "__cWid": 2, "__cHei": 2, "intGridCsv": [1]}]`),
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	for want, text := range badFiles() {
		_, err := ldtk.Load(drawable.NewSystem(), folder(text), "a.ldtk", "B")
		if err == nil || !strings.HasPrefix(err.Error(), "a.ldtk: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	fields := must(json.Marshal([]map[string]any{{"__identifier": "f", "__type": "Array<Point>", "__value": []any{map[string]int{"cx": 1}}}}))
	f.Add(project(`"__bgColor": "#102030", "bgRelPath": "set.png", "bgPos": "Repeat", "fieldInstances": ` + string(fields) + `, "layerInstances": [
		{"__type": "Entities", "__gridSize": 4, "entityInstances": [{"px": [1, 2], "__tile": {"tilesetUid": 1, "x": 2, "y": 0, "w": 8, "h": 8}}]}]`))
	f.Add(project(tileLayer(`{"px": [1, 0], "src": [8, 4], "f": 3, "a": 0.5}`)))
	for _, text := range badFiles() {
		f.Add(text)
	}
	fsys := folder("")
	f.Fuzz(func(t *testing.T, text string) {
		fsys["a.ldtk"].Data = []byte(text)
		sys := drawable.NewSystem()
		if m, err := ldtk.Load(sys, fsys, "a.ldtk", "B"); err == nil {
			must(sys.Frame(drawable.Screen{Width: 32, Height: 32}))
			m.Release()
		}
		if len(sys.IDs())+len(sys.Images()) > 0 {
			t.Error("something was left behind")
		}
	})
}
