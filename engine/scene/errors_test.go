package scene_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
)

// badScenes pairs a file with what its error must hold.
func badScenes() [][2]string {
	top := func(fields string) string { return "{\"size\": [4, 4],\n" + fields + "}" }
	frame := func(fields string) string { return fmt.Sprintf(stageText, "{"+fields+"}") }
	set := func(fields string) string { return frame(`"set": [{"name": "sprite", ` + fields + `}]`) }
	img := func(fields string) string { return top(`"images": {"a": {` + fields + `}}`) }
	shader := func(fields string) string { return top(`"shaders": {"a": {` + fields + `}}`) }
	material := func(fields string) string { return withShaders(frame(`"materials": {"m": {` + fields + `}}`)) }
	param := func(fields string) string { return material(`"shader": "wash", "params": {` + fields + `}`) }
	geometry := func(fields string) string { return top(`"geometries": {"g": {` + fields + `}}`) }
	later := func(fields string) string {
		return withShaders(frame(`"materials": {"m": {"shader": "wash"}}, "geometries": {"g": {"vertices": []}}}, {` + fields))
	}
	return [][2]string{
		{"", "scene.json:1: the file is empty"},
		{set(`"shape": {"kind": "path", "fill": "#ffffff"}`), `a shape of kind path needs "d"`},
		{set(`"shape": {"kind": "path", "d": "M0 0 L1"}`), "path data: want a finite number at character 8, not the end"},
		{set(`"shape": {"kind": "path", "d": "", "cap": "flat"}`), "want one of butt, round, square"},
		{set(`"shape": {"kind": "path", "d": "", "miter_limit": 0.5}`), "0.5 is below 1"},
		{set(`"shape": {"kind": "path", "d": "", "fill": {"stops": [{"at": 0, "color": "#ffffff"}]}}`), `a gradient has either "from" and "to"`},
		{set(`"shape": {"kind": "rect", "size": [1, 1], "fill": "#ffffff"}`), `a shape of kind rect has no field "fill"`},
		{"[]", "scene.json:1: want an object, not an array"},
		{"\x89PNG\r\n", "scene.json:1:1: not valid JSON"},
		{"{}", `scene.json:1: a scene needs "size"`},
		{`{"size": [4,`, "scene.json:1: size[0]: the file is cut off"},
		{"{\"size\": [4, 4],\n}", "scene.json:1:16: not valid JSON: a comma stands before a closing bracket"},
		{top("// a comment\n"), "scene.json:2:1: not valid JSON"},
		{top(`"background": "caf` + "\xe9" + `"`), "scene.json:2:19: not valid JSON: invalid UTF-8"},
		{`{"size": [4, 4]} {}`, "more text after the scene"},
		{top(`"size": [5, 5]`), "scene.json:2: size: this key is given twice"},
		{top(`"Size": [5, 5]`), `scene.json:2: Size: a scene has no field "Size"`},
		{top(`"a\nb": 1`), `scene.json:2: ["a\nb"]: a scene has no field "a\nb"`},
		{top(`"version": 2`), "scene.json:2: version: version 2 needs a newer Multiplane: this one reads version 1"},
		{top("\"lights\": [{}],\n\"version\": 3"), "scene.json:3: version: version 3 needs a newer"},
		{top(`"version": 0`), "there is no version 0"},
		{top(`"version": "1"`), `version: want a number, not the string "1"`},
		{`{"size": [4]}`, "size: want [width, height]: the array is too short"},
		{`{"size": [4, 4, 4]}`, "size: want [width, height]: the array is too long"},
		{`{"size": [4, 4.5]}`, "size[1]: want a whole number, not 4.5"},
		{`{"size": [0, 4]}`, "size: each side must be at least 1"},
		{`{"size": null}`, "size: want [width, height], not null"},
		{top(`"background": "red"`), `background: want a colour, "#rrggbb" or "#rrggbbaa", not "red"`},
		{top(`"background": "#12345g"`), `want a colour`},
		{top(`"drawables": {}`), "drawables: want an array, not an object"},
		{top(`"drawables": [{"z": 1}]`), `drawables[0]: a drawable needs "image", "shape" or "group": true`},
		{top(`"drawables": [{"image": "a"}]`), `drawables[0].image: no image is named "a"`},
		{top(`"drawables": [{"group": true, "name": ""}]`), "drawables[0].name: a name cannot be empty"},
		{top(`"drawables": [{"group": true, "parent": "g"}, {"group": true, "name": "g"}]`), `drawables[0].parent: no drawable listed before this is named "g"`},
		{top(`"drawables": [{"name": "g", "group": true, "parent": "g"}]`), "drawables[0].parent: no drawable listed before"},
		{top(`"views": [{"viewport": [0, 0, -1, 1]}]`), "views[0].viewport[2]: -1 is negative"},
		{top(`"views": [{}, {"centre": [0, 0]}]`), `views[1].centre: a view has no field "centre"`},

		{top(`"images": {"": {}}`), "a name cannot be empty"},
		{top(`"background": "` + strings.Repeat("x", 1000) + `"`), `xxx"...`},
		{img(``), `images.a: an image needs "file", "fill", "image" or "target"`},
		{img(`"file": "art.png", "fill": "#000000"`), "images.a.fill: give only one of"},
		{img(`"fill": "#000000"`), `images.a: a fill needs "size"`},
		{img(`"file": "art.png", "size": [1, 1]`), `images.a.size: "size" goes only with "fill"`},
		{img(`"rect": [0, 0, 1, 1], "fill": "#000000", "size": [1, 1]`), `images.a.rect: "rect" goes only with`},
		{img(`"file": "art.png", "rect": [4, 0, 5, 1]`), `images.a.rect: it reaches outside "art.png", which is 8x6`},
		{img(`"file": "lost.png"`), `scene.json:2: images.a.file: "lost.png": `},
		{img(`"file": "scene.json"`), "not a PNG, JPEG, GIF, BMP or WebP image"},
		{img(`"file": "."`), "not a regular file"},
		{img(`"image": "a", "rect": [0, 0, 1, 1]`), `images.a.image: no image is named "a"`},
		{img(`"image": "b"`), `a sub-image needs "rect"`},
		{img(`"target": {}`), `images.a.target: a target needs "size"`},
		{top(`"images": {"my hero": {"fill": "#000000", "size": [1, 1]},` + "\n" + `"my hero": {}}`), `scene.json:3: images["my hero"]: this key is given twice`},

		{set(`"opacity": 1.5`), "scene.json:7: frames[0].set[0].opacity: 1.5 is outside 0 to 1"},
		{set(`"z": 1e999`), "set[0].z: the number is too large"},
		{set(`"tie": 2147483648`), "set[0].tie: 2147483648 is outside"},
		{set(`"light": 101`), "101 is outside -100 to 100"},
		{set(`"hidden": 1`), "set[0].hidden: want true or false, not a number"},
		{set(`"scale": 2`), "set[0].scale: want [x, y], not a number"},
		{set(`"blend": "burn"`), `set[0].blend: unknown blend mode "burn"`},
		{set(`"flip": "X"`), `set[0].flip: want one of none, x, y, xy, not "X"`},
		{set(`"tint": {"amount": 5}`), `set[0].tint: a tint needs "color"`},
		{set(`"tint": {"color": "#ff000080"}`), "set[0].tint.color: a tint's colour is opaque"},
		{set(`"group": true`), "set cannot change whether a drawable is a group"},
		{set(`"clip": [0, 0, 1, 1]`), "set[0].clip: only a group has this field"},
		{set(`"parent": "top"`), `set[0].parent: "top" is not a group`},
		{set(`"shape": {"size": [1, 1]}`), `set[0].shape: a shape needs "kind"`},
		{set(`"shape": {"kind": "rect"}`), `set[0].shape: a shape of kind rect needs "size"`},
		{set(`"shape": {"to": [1, 1], "kind": "rect"}`), `set[0].shape.to: a shape of kind rect has no field "to"`},
		{set(`"shape": {"kind": "mesh", "vertices": [{}], "indices": [0, 0, 1]}`), "an index is past the last vertex"},
		{set(`"shape": {"kind": "tiles", "columns": 2, "cell_size": [1, 1], "cells": [null]}`), "its cells do not make whole rows"},
		{set(`"shape": {"kind": "tiles", "columns": 1, "cell_size": [1, 1], "cells": [null, "x"]}`), `shape.cells[1]: no image is named "x"`},
		{set(`"shape": {"kind": "particles", "particles": [{"z": 1}]}`), `shape.particles[0].z: a particle has no field "z"`},
		{set(`"cells": [{"at": [0, 0], "image": "art"}]`), "it has no tile at column 0, row 0"},
		{set(`"cells": [{"image": "art"}]`), `set[0].cells[0]: a cell needs "at"`},
		{frame(`"set": [{"z": 1}]`), `frames[0].set[0]: an entry of set needs "name"`},
		{frame(`"set": [{"name": "layer", "image": "art"}]`), "set[0].image: a group cannot have an image"},
		{frame(`"set": [{"name": "layer", "parent": "layer"}]`), "a group cannot be inside itself"},
		{frame(`"set": [{"name": "sprite"}], "release": ["layer"]`), `set[0].name: drawable "sprite" has been released`},
		{frame(`"release": ["top", "top"]`), `release[1]: drawable "top" has been released`},
		{frame(`"acquire": [{"name": "top", "group": true}]`), `acquire[0].name: another drawable is already named "top"`},
		{frame(`"acquire": [{"group": true, "parent": "layer", "fixed": true}]`), "only a group at the top level can be fixed"},
		{frame(`"views": [{"layers": ["top"]}]`), `views[0].layers[0]: "top" is not a group`},
		{frame(`"acquire": [{"name": "g", "group": true, "parent": "layer"}], "views": [{"layers": ["g"]}]`), `"g" is not a layer`},
		{frame(`"release_images": ["red"], "acquire": [{"image": "red"}]`), `acquire[0].image: image "red" has been released`},
		{frame(`"images": {"red": {"image": "art", "rect": [0, 0, 1, 1]}}`), "images.red: a sub-image cannot replace an image"},
		{frame(`"patch": [{"fill": "#000000", "size": [1, 1]}]`), `patch[0]: a patch needs "image"`},
		{frame(`"images": {"t": {"target": {"size": [2, 2]}}}, "patch": [{"image": "t", "file": "art.png"}]`), "a render target has no pixels"},

		{top("\"materials\": {\"\u00e9\": {}, \"e\u0301\": {}}"), "this key is given twice"},
		{shader(``), `scene.json:2: shaders.a: a shader needs "glsl" or "file"`},
		{shader(`"source": ""`), `shaders.a.source: a shader has no field "source"`},
		{shader(`"file": "wash.glsl", "glsl": ""`), `shaders.a.glsl: give only one of`},
		{shader(`"glsl": 1`), `shaders.a.glsl: want a string or an array of lines, not a number`},
		{shader(`"glsl": ""`), `shaders.a.glsl: bad shader: line 1, column 1: it has no function vec4 shade`},
		{shader(`"glsl": ["", "uniform mat2 m;"]`), `scene.json:2: shaders.a.glsl: bad shader: line 2, column 9: a parameter is`},
		{shader(`"file": "lost.glsl"`), `scene.json:2: shaders.a.file: "lost.glsl": `},
		{shader(`"file": "."`), "not a regular file"},
		{shader(`"file": "art.png"`), `shaders.a.file: "art.png": bad shader: line 1, column 1: GLSL is ASCII`},
		{frame(`"shaders": {}`), `frames[0].shaders: a frame has no field "shaders"`},
		{material(``), `frames[0].materials.m: a new material needs "shader"`},
		{material(`"shader": "x"`), `materials.m.shader: no shader is named "x"`},
		{material(`"level": 1`), `materials.m.level: a material has no field "level"`},
		{param(`"x": 1`), `materials.m.params.x: shader "wash" declares no uniform "x"`},
		{param(`"level": [1, 2]`), `params.level: want a number for this float`},
		{param(`"level": "art"`), `params.level: want a number for this float`},
		{param(`"level": true`), `params.level: want a number, an array of numbers or an image's name, not true`},
		{param(`"level": 1e39`), `params.level: the number is too large`},
		{param(`"ink": "#ff0000"`), `params.ink: want an array of 3 numbers for this vec3`},
		{param(`"ink": [1, 2, 3, 4, 5]`), `params.ink: a vector has at most 4 numbers`},
		{param(`"stamp": []`), `params.stamp: want an image's name or null for this Image`},
		{param(`"stamp": "x"`), `params.stamp: no image is named "x"`},
		{set(`"material": "x"`), `set[0].material: no material is named "x"`},
		{top(`"material": "x"`), `scene.json:2: material: no material is named "x"`},
		{top(`"views": [{"material": "x"}]`), `views[0].material: no material is named "x"`},
		{later(`"materials": {"m": {"shader": "lit"}}`), `frames[1].materials.m.shader: a material keeps its shader: release "m" first`},
		{later(`"release_materials": ["m"], "material": "m"`), `frames[1].material: material "m" has been released`},
		{later(`"release_geometries": ["g", "g"]`), `release_geometries[1]: geometry "g" has been released`},
		{set(`"flatten": true`), "set[0].flatten: only a group has this field"},
		{set(`"margin": 65536`), "set[0].margin: 65536 is outside 0 to 65535"},
		{set(`"shape": {"kind": "geometry", "geometry": "x"}`), `shape.geometry: no geometry is named "x"`},
		{set(`"shape": {"kind": "geometry", "geometry": "x", "streaming": true}`), `a shape of kind geometry has no field "streaming"`},
		{geometry(``), `geometries.g: a geometry needs "vertices"`},
		{geometry(`"kind": "mesh"`), `geometries.g.kind: a geometry has no field "kind"`},
		{geometry(`"vertices": [{}]`), "scene.json:2: geometries.g: invalid mesh: it does not list three corners"},
		{geometry(triangleText + `, "attributes": {"a": [1, 2]}`), `geometries.g: invalid mesh: attribute "a" has 2 values for 3 vertices`},
		{geometry(`"attributes": {"a": [[1, 2]]}`), "geometries.g.attributes.a[0]: want a number, not an array"},
	}
}

func TestOpenRefusesBadScenes(t *testing.T) {
	for _, c := range badScenes() {
		t.Run(c[1], func(t *testing.T) {
			path := writeScene(t, c[0])
			_, err := scene.Open(path)
			wantError(t, err, path, c[1])
		})
	}
}

func TestMissingScene(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lost.json")
	_, err := scene.Open(path)
	wantError(t, err, path, "lost.json: ")
	if !errors.Is(err, os.ErrNotExist) {
		t.Errorf("%v does not match os.ErrNotExist", err)
	}
}

func TestErrorsOfPixelsComeWithTheirFrame(t *testing.T) {
	for frame, want := range map[string]string{
		`{"images": {"a": {"file": "cut.png"}}, "acquire": [{"image": "a"}]}`: `frames[0].images.a.file: "cut.png": the file is cut off`,
		`{"images": {"a": {"image": "red", "rect": [0, 0, 6, 1]}}}`:           `frames[0].images.a.rect: it reaches outside "red", which is 5x4`,
	} {
		path := writeScene(t, fmt.Sprintf(stageText, frame))
		whole := encodePNG(art())
		writeBeside(path, "cut.png", whole[:len(whole)-14])
		player := must(scene.Open(path)).Play(drawable.NewSystem())
		must(player.Step())
		for range 2 {
			_, err := player.Step()
			wantError(t, err, path, want)
		}
	}
}

// pngClaiming returns a small PNG file whose header states another size.
func pngClaiming(width, height uint32) []byte {
	data := encodePNG(art())
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func TestLimitsAreRefusedBeforeMemoryIsTaken(t *testing.T) {
	claiming := func(width, height uint32) string {
		path := writeScene(t, `{"size": [1, 1], "images": {"a": {"file": "big.png"}}}`)
		writeBeside(path, "big.png", pngClaiming(width, height))
		return path
	}
	huge := writeScene(t, "{}")
	check(os.Truncate(huge, scene.MaxFileSize+1))
	longShader := writeScene(t, `{"size": [1, 1], "shaders": {"a": {"file": "wash.glsl"}}}`)
	check(os.Truncate(filepath.Join(filepath.Dir(longShader), "wash.glsl"), render.MaxShaderBytes+1))
	var nest strings.Builder
	for i := range drawable.MaxGroupDepth {
		fmt.Fprintf(&nest, `, {"name": "%d", "group": true, "parent": "%d"}`, i+1, i)
	}
	const cutOff = "the file is cut off"
	for path, want := range map[string]string{
		writeScene(t, `{"size": [1, 1e12]}`):  "size: 1x1000000000000 is over the limit of 16384",
		huge:                                  "over the limit of 256 MiB",
		writeScene(t, `{"size": [16385, 1]}`): "size: 16385x1 is over the limit of 16384",
		writeScene(t, `{"size": [1, 1], "images": {"a": {"fill": "#000000", "size": [32767, 4097]}}}`):  "over the limit of 134217728 pixels",
		writeScene(t, `{"size": [1, 1], "images": {"a": {"target": {"size": [1, 16385]}}}}`):            "over the limit of 16384",
		writeScene(t, `{"size": [1, 1], "drawables": [{"name": "0", "group": true}`+nest.String()+`]}`): "drawables[256].parent",
		longShader:             `shaders.a.file: "wash.glsl": the file is over the limit of 256 KiB`,
		claiming(32768, 1):     "over the limit of 32767 a side",
		claiming(20000, 20000): "over the limit of 134217728 pixels",
		claiming(11000, 11000): cutOff,
	} {
		var err error
		taken := allocatedBy(func() { _, err = scene.Open(path) })
		wantError(t, err, path, want)
		if want != cutOff && !errors.Is(err, render.ErrLimit) {
			t.Errorf("%v does not match render.ErrLimit", err)
		}
		if taken > 1<<20 {
			t.Errorf("%d bytes were taken before %v", taken, err)
		}
	}
}
