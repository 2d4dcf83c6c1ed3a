package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/drawable/tilemap/tiled"
	"github.com/multiplane2d/multiplane/render"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// folder holds text as maps/a.tmx, with a sheet of 16 by 16 tiles of 8 pixels, a tileset and a template.
func folder(text string) fstest.MapFS {
	var sheet bytes.Buffer
	must(0, png.Encode(&sheet, image.NewGray(image.Rect(0, 0, 128, 128))))
	return fstest.MapFS{
		"maps/a.tmx":    {Data: []byte(text)},
		"art/Sheet.png": {Data: sheet.Bytes()},
		"art/set.tsx": {Data: []byte(`<tileset name="set" tilewidth="8" tileheight="8"><image source="sheet.png"/>
			<tile id="1" type="wall"><properties><property name="hard" type="bool" value="true"/></properties>
			<objectgroup><object id="1" x="1" y="2"><polygon points="0,0 4,0 0,3.5"/></object></objectgroup>
			<animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation></tile></tileset>`)},
		"art/door.tx": {Data: []byte(`<template><tileset firstgid="7" source="set.tsx"/><object name="door" gid="2147483656" width="16" height="8">
			<properties><property name="key" value="red"/><property name="open" type="bool" value="false"/></properties></object></template>`)},
	}
}

func tmx(attributes, body string) string {
	return `<?xml version="1.0" encoding="UTF-8"?><map tilewidth="8" tileheight="8" ` + attributes + `>
		<tileset firstgid="1" source="..\art\set.tsx"/>` + body + `</map>`
}

const richTMX = `<group name="g" offsetx="3" opacity="0.5" parallaxx="0.5" tintcolor="#ff0000">
	<layer name="ground" width="2" height="1" offsetx="1" opacity="0.5" mode="multiply"><data encoding="csv">2,1073741825</data></layer></group>
	<objectgroup name="things" draworder="index">
	<object id="1" template="../art/door.tx" x="8" y="16"><properties><property name="open" type="bool" value="true"/></properties></object>
	<object id="2" name="Zoë" type="zone" x="1" y="2" width="3" height="4"><ellipse/><properties>
		<property name="n" type="int" value="-3"/><property name="c" type="color" value="#80102030"/>
		<property name="to" type="object" value="1"/><property name="say">two
lines</property><property name="loot" type="class" propertytype="Loot"><properties><property name="gold" type="float" value="1.5"/></properties></property>
		<property name="way" type="list"><item type="int" value="4"/></property></properties></object></objectgroup>`

const richJSON = `{"type": "map", "tilewidth": 8, "tileheight": 8, "width": 2, "height": 1, "tilesets": [{"firstgid": 1, "source": "../art/set.tsx"}],
	"layers": [{"type": "group", "name": "g", "offsetx": 3, "opacity": 0.5, "parallaxx": 0.5, "tintcolor": "#ff0000", "layers": [
	{"data": [2.0, 1073741825], "type": "tilelayer", "name": "ground", "width": 2, "height": 1, "offsetx": 1, "opacity": 0.5, "mode": "multiply"}]},
	{"type": "objectgroup", "name": "things", "draworder": "index", "objects": [
	{"id": 1, "template": "../art/door.tx", "x": 8, "y": 16, "properties": [{"name": "open", "type": "bool", "value": true}]},
	{"id": 2, "name": "Zoë", "type": "zone", "x": 1, "y": 2, "width": 3, "height": 4, "ellipse": true, "properties": [
	{"name": "n", "type": "int", "value": -3}, {"name": "c", "type": "color", "value": "#80102030"}, {"name": "to", "type": "object", "value": 1},
	{"name": "say", "type": "string", "value": "two\nlines"}, {"name": "loot", "type": "class", "propertytype": "Loot", "value": {"gold": 1.5}},
	{"name": "way", "type": "list", "value": [{"type": "int", "value": 4}]}]}]}]}`

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

func TestEveryFormGivesTheSameMap(t *testing.T) {
	plain := tmx(`width="2" height="1"`, richTMX)
	for form, text := range map[string]string{
		"TMX": plain, "JSON": richJSON, "JSON with a mark": "\ufeff" + richJSON, "CRLF": strings.ReplaceAll(plain, "\n", "\r\n"),
		"UTF-16":  must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(plain, "UTF-8", "UTF-16", 1))),
		"Latin-1": strings.NewReplacer("UTF-8", "ISO-8859-1", "ë", "\xeb").Replace(plain),
	} {
		t.Run(form, func(t *testing.T) {
			m := must(tiled.Read(folder(text), `MAPS\A.tmx`))
			equal(t, "warnings", m.Warnings, nil)
			equal(t, "bounds", m.Bounds, image.Rect(0, 0, 20, 8))
			equal(t, "files", m.Files, []string{"maps/a.tmx", "art/set.tsx", "art/Sheet.png", "art/door.tx"})

			ground := m.Layer("ground")
			equal(t, "its looks", []float64{ground.X, ground.Opacity.Value(), ground.Parallax.X.Value()}, []float64{4, 0.25, 0.5})
			equal(t, "its colour", ground.Color, drawable.RGB(255, 0, 0))
			equal(t, "its blend mode", ground.Blend, render.Multiply)
			equal(t, "its group", ground.Group, m.Layer("g"))
			equal(t, "its second cell", ground.At(ground.CellAt(12, 7)), 1|tilemap.FlipY)
			wall := m.Tile(ground.At(ground.CellAt(11.9, 0)))
			equal(t, "the wall's shape", wall.Shapes[0].Points, []tilemap.Point{{}, {X: 4}, {Y: 3.5}})
			equal(t, "its last frame", wall.Animation[1], tilemap.Frame{Tile: m.Tiles[4], Duration: 50 * time.Millisecond})

			door, zone := m.Layer("things").Objects[0], m.Layer("things").Objects[1]
			equal(t, "the door", fmt.Sprint(door.Name, door.Class, door.Width, door.OriginY), "doorwall16 1")
			equal(t, "its tile", door.Cell, wall.Cell|tilemap.FlipX)
			equal(t, "its properties", door.Properties, tilemap.Properties{
				"hard": {Type: "bool", Bool: true}, "key": {Type: "string", String: "red"}, "open": {Type: "bool", Bool: true},
			})
			equal(t, "the zone", zone, &tilemap.Object{
				Key: "2", Name: "Zoë", Class: "zone", Shape: tilemap.Ellipse, X: 1, Y: 2, Width: 3, Height: 4, ExportZ: 2,
				Properties: tilemap.Properties{
					"n": {Type: "int", Number: -3}, "c": {Type: "color", Color: color.NRGBA{0x10, 0x20, 0x30, 0x80}},
					"to": {Type: "object", String: "1"}, "say": {Type: "string", String: "two\nlines"},
					"loot": {Type: "Loot", Members: tilemap.Properties{"gold": {Type: "float", Number: 1.5}}},
					"way":  {Type: "list", List: []tilemap.Value{{Type: "int", Number: 4}}},
				},
			})
		})
	}
}

// encoded returns the attributes and the text of a <data> that holds the cells.
func encoded(form string, cells []uint32) (attributes, text string) {
	if form == "csv" {
		var list []byte
		for _, c := range cells {
			list = append(strconv.AppendUint(list, uint64(c), 10), ',')
		}
		return `encoding="csv"`, string(list[:len(list)-1])
	}
	var packed bytes.Buffer
	raw := must(binary.Append(nil, binary.LittleEndian, cells))
	var w io.WriteCloser
	switch form {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "zstd":
		w = must(zstd.NewWriter(&packed))
	default:
		return `encoding="base64"`, base64.StdEncoding.EncodeToString(raw)
	}
	must(w.Write(raw))
	must(0, w.Close())
	return `encoding="base64" compression="` + form + `"`, base64.StdEncoding.EncodeToString(packed.Bytes())
}

func TestASparseInfiniteMapCostsItsChunks(t *testing.T) {
	for _, form := range []string{"csv", "base64", "gzip", "zlib", "zstd"} {
		attributes, text := encoded(form, []uint32{0, 5, 6, 0})
		fsys := folder(tmx(`infinite="1"`, `<layer><data `+attributes+`><chunk x="-10000000" y="-3" width="2" height="2">`+text+
			`</chunk><chunk x="10000000" y="10000000" width="2" height="2">`+text+`</chunk></data></layer>`))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		l := must(tiled.Load(drawable.NewSystem(), fsys, "maps/a.tmx")).Layers[0]
		runtime.ReadMemStats(&after)
		equal(t, form, []tilemap.Cell{l.At(-9999999, -3), l.At(10000000, 10000001), l.At(0, 0)}, []tilemap.Cell{5, 6, 0})
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 4<<20 {
			t.Errorf("%s took %d bytes", form, taken)
		}
	}
}

func TestIsometricObjectsLieOnTheScreen(t *testing.T) {
	m := must(tiled.Read(folder(strings.Replace(tmx(`orientation="isometric" width="4" height="3"`,
		`<layer/><objectgroup><object x="20" y="12" width="8" height="8"/></objectgroup>`), `tilewidth="8"`, `tilewidth="16"`, 1)), "maps/a.tmx"))
	o := m.Layers[1].Objects[0]
	x, y := m.Layers[0].Middle(2, 1)
	equal(t, "its place", tilemap.Point{X: o.X, Y: o.Y}, tilemap.Point{X: x, Y: y})
	equal(t, "its corners", o.Points, []tilemap.Point{{}, {X: 8, Y: 4}, {Y: 8}, {X: -8, Y: 4}})
}

func badFiles() map[string]string {
	layer := func(data string) string { return tmx(`width="2" height="1"`, `<layer name="L">`+data+`</layer>`) }
	good := layer(`<data encoding="csv">1,2</data>`)
	attributes, bomb := encoded("zlib", make([]uint32, 1<<16))
	return map[string]string{
		`"Shift_JIS": save the file as UTF-8`:        strings.Replace(good, "UTF-8", "Shift_JIS", 1),
		"the file is empty":                          " ",
		"neither XML nor JSON":                       "\x89PNG",
		`it holds a "svg"`:                           "<svg/>",
		`it has no "tilewidth"`:                      `{"frames": []}`,
		`it holds a "tileset"`:                       `{"type": "tileset"}`,
		"a.tmx: the file is cut off":                 good[:len(good)-22],
		": the file is cut off":                      richJSON[:strings.Index(richJSON, "1073")],
		"line 4: ":                                   layer("<data encoding=\"csv\">1,\n2\n</dat>"),
		"line 3: ":                                   "{\"layers\": [{\"data\": [1,\n2]\n;",
		`layer "L": it has 1 cells`:                  layer(`<data encoding="csv">1</data>`),
		"more cells than its size":                   layer(`<data ` + attributes + `>` + bomb + `</data>`),
		`cell 1 is "2.5"`:                            layer(`<data encoding="csv">1,2.5</data>`),
		`cell 1 is "x"`:                              layer(`<data encoding="csv">1,x</data>`),
		`cell 0 is "4294967296"`:                     layer(`<data encoding="csv">4294967296,1</data>`),
		`"lzma" is not supported`:                    layer(`<data encoding="base64" compression="lzma">AAAA</data>`),
		"its cells are damaged":                      layer(`<data ` + attributes + `>` + bomb[:12] + `</data>`),
		`"oblique", not one of those supported`:      tmx(`orientation="oblique"`, ""),
		`the offsetx of a layer is "1,5"`:            tmx("", `<layer offsetx="1,5"/>`),
		`tileset "..\\art\\gone.tsx": file does not`: strings.Replace(good, "set.tsx", "gone.tsx", 1),
		`template "no.tx": file does not exist`:      tmx("", `<objectgroup><object template="no.tx"/></objectgroup>`),
		"art/set.tsx: not a PNG":                     tmx("", `<imagelayer><image source="../art/set.tsx"/></imagelayer>`),
		"the number of cells is over the limit":      tmx(`width="60000" height="60000"`, `<layer><data encoding="csv">1</data></layer>`),
		"its nesting is over the limit":              tmx("", strings.Repeat("<group>", 300)),
	}
}

func TestBadFilesAreNamedAndLeaveNothing(t *testing.T) {
	for want, text := range badFiles() {
		sys := drawable.NewSystem()
		_, err := tiled.Load(sys, folder(text), "maps/a.tmx")
		if err == nil || !strings.HasPrefix(err.Error(), "maps/a.tmx: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if errors.Is(err, render.ErrLimit) != strings.Contains(want, "limit") || errors.Is(err, fs.ErrNotExist) != strings.Contains(want, "does not") {
			t.Errorf("%v is of the wrong kind", err)
		}
		if len(sys.IDs())+len(sys.Images()) > 0 {
			t.Errorf("%s left something behind", want)
		}
	}
}

func TestWhatIsNotShownIsNamed(t *testing.T) {
	m := must(tiled.Read(folder(tmx(`width="1" height="1"`, `<tileset firstgid="900" source=":/automap-tiles.tsx"/><fog/>
		<layer><data><tile gid="300"/></data></layer><objectgroup><object><text bold="1">Hi</text></object></objectgroup>`)), "maps/a.tmx"))
	equal(t, "the warnings", m.Warnings, []string{
		`tileset ":/automap-tiles.tsx": file does not exist (no cell or object needs it)`, `a layer of the kind "fog" is not supported`,
		`tileset "set" has no tile 299, so its cells are empty`, "bold text is drawn plain",
	})
}

func FuzzLoad(f *testing.F) {
	f.Add(tmx(`width="2" height="1"`, richTMX))
	f.Add(richJSON)
	f.Add(tmx(`orientation="hexagonal" hexsidelength="3" staggeraxis="x" infinite="1"`, `<layer><data><chunk x="-1" width="1" height="1"><tile gid="536870914"/></chunk></data></layer>
		<imagelayer repeatx="1"><image source="../art/sheet.png" trans="000000"/></imagelayer>`))
	for _, text := range badFiles() {
		f.Add(text)
	}
	fsys := folder("")
	f.Fuzz(func(t *testing.T, text string) {
		fsys["maps/a.tmx"].Data = []byte(text)
		sys := drawable.NewSystem()
		if m, err := tiled.Load(sys, fsys, "maps/a.tmx"); err == nil {
			must(0, m.Animate(120*time.Millisecond))
			must(sys.Frame(drawable.Screen{Width: 32, Height: 32}))
			m.Release()
		}
		if len(sys.IDs())+len(sys.Images()) > 0 {
			t.Error("something was left behind")
		}
	})
}

// largeMap has three full layers of random tiles, which is the hardest to unpack.
func largeMap(form string, side int, attributes string) fstest.MapFS {
	random, cells := rand.New(rand.NewPCG(1, 2)), make([]uint32, side*side)
	for i := range cells {
		cells[i] = 1 + random.Uint32N(256)
	}
	if form == "json" {
		_, list := encoded("csv", cells)
		layer := `{"type": "tilelayer", "data": [` + strings.ReplaceAll(list, ",", ", ") + `]}`
		return folder(fmt.Sprintf(`{"tilewidth": 8, "tileheight": 8, "width": %d, "height": %[1]d,
			"tilesets": [{"firstgid": 1, "source": "../art/set.tsx"}], "layers": [%[2]s, %[2]s, %[2]s]}`, side, layer))
	}
	encoding, text := encoded(form, cells)
	return folder(tmx(fmt.Sprintf(`width="%d" height="%[1]d" %s`, side, attributes), strings.Repeat(`<layer><data `+encoding+`>`+text+`</data></layer>`, 3)))
}

// The target is 100 ms.
func BenchmarkLoad(b *testing.B) {
	for _, form := range []string{"csv", "json", "base64", "zlib", "zstd"} {
		b.Run(form, func(b *testing.B) {
			fsys := largeMap(form, 1000, "")
			for b.Loop() {
				must(tiled.Load(drawable.NewSystem(), fsys, "maps/a.tmx"))
			}
		})
	}
}

// BenchmarkCollection loads 2,000 images that are named as on the artist's machine.
func BenchmarkCollection(b *testing.B) {
	dir, picture, tiles := b.TempDir(), folder("")["art/Sheet.png"].Data, ""
	for i := range 2000 {
		must(0, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".png")), picture, 0o600))
		tiles += fmt.Sprintf(`<tile id="%d"><image source="C:\Art\%[1]d.PNG"/></tile>`, i)
	}
	must(0, os.WriteFile(filepath.Join(dir, "a.tmx"), []byte(`<map tilewidth="8" tileheight="8"><tileset>`+tiles+`</tileset></map>`), 0o600))
	for b.Loop() {
		if m := must(tiled.Read(os.DirFS(dir), "a.tmx")); m.Warnings != nil {
			b.Fatal(m.Warnings)
		}
	}
}

// The target is that the side makes no difference. It times building a frame, not drawing it.
func BenchmarkScroll(b *testing.B) {
	for _, orientation := range []string{"orthogonal", "isometric"} {
		for _, side := range []int{160, 1000} {
			b.Run(fmt.Sprint(orientation, "/", side), func(b *testing.B) {
				sys := drawable.NewSystem()
				m := must(tiled.Load(sys, largeMap("base64", side, `orientation="`+orientation+`"`), "maps/a.tmx"))
				screen := drawable.Screen{Width: 320, Height: 180, Views: make([]drawable.View, 1)}
				b.ReportAllocs()
				for step := 0; b.Loop(); step++ {
					screen.Views[0].Center = drawable.At(float64(side*4+step%200), float64(side*4+step%100))
					must(0, m.Animate(time.Duration(step)*time.Second/60))
					must(sys.Frame(screen))
				}
			})
		}
	}
}
