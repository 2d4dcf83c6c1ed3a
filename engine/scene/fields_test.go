package scene_test

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	d "github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// stage is the scene that every case starts from, made through the Go API.
type stage struct {
	*d.System
	screen             d.Screen
	art, red           d.Image
	layer, sprite, top d.ID
}

const stageText = `{"size": [40, 30], "background": "#40608090",
"images": {"art": {"file": "art.png"}, "red": {"fill": "#ff0000", "size": [5, 4]}},
"drawables": [
  {"name": "layer", "group": true},
  {"name": "sprite", "image": "art", "parent": "layer", "position": [12, 9]},
  {"name": "top", "image": "red", "position": [16, 12]}],
"frames": [%s]}`

func newStage() *stage {
	s := &stage{System: d.NewSystem(), screen: d.Screen{Width: 40, Height: 30, Background: color.NRGBA{R: 0x40, G: 0x60, B: 0x80, A: 0x90}}}
	s.art, s.red = must(s.AddImage(art())), must(s.AddImage(flat(color.RGBA{R: 255, A: 255}, 5, 4)))
	s.layer = s.AcquireGroup()
	s.sprite = s.add(d.Props{Image: s.art, X: 12, Y: 9})
	check(s.SetParent(s.sprite, s.layer))
	s.top = s.add(d.Props{Image: s.red, X: 16, Y: 12})
	return s
}

func (s *stage) add(p d.Props) d.ID {
	id := s.Acquire()
	check(s.Set(id, p))
	return id
}

func (s *stage) edit(id d.ID, change func(p *d.Props)) {
	p := must(s.Props(id))
	change(&p)
	check(s.Set(id, p))
}

type fieldCase struct {
	frames string
	apply  func(s *stage)
}

func (c fieldCase) text() string { return withShaders(fmt.Sprintf(stageText, c.frames)) }

func allCases() map[string]fieldCase {
	cases := fieldCases()
	maps.Copy(cases, materialCases())
	maps.Copy(cases, smoothCases())
	return cases
}

func propsCase(fields string, change func(p *d.Props)) fieldCase {
	return fieldCase{`{"set": [{"name": "sprite", ` + fields + `}]}`, func(s *stage) { s.edit(s.sprite, change) }}
}

func groupCase(fields string, group func(s *stage) d.Group) fieldCase {
	return fieldCase{`{"views": [{"center": [22, 13]}], "set": [{"name": "layer", ` + fields + `}]}`, func(s *stage) {
		s.screen.Views = []d.View{{Center: d.At(22, 13)}}
		check(s.SetGroup(s.layer, group(s)))
	}}
}

func shapeCase(fields string, shape func(s *stage) d.Shape) fieldCase {
	return fieldCase{`{"set": [{"name": "sprite", "shape": {` + fields + `}}]}`, func(s *stage) { check(s.SetShape(s.sprite, shape(s))) }}
}

func viewCase(views string, want func(s *stage) []d.View) fieldCase {
	return fieldCase{`{"views": [` + views + `]}`, func(s *stage) { s.screen.Views = want(s) }}
}

const triangleText = `"vertices": [{}, {"position": [9, 0], "uv": [8, 0]}, {"position": [0, 9], "uv": [0, 6]}]`

func triangle(side float64) d.Mesh {
	return d.Mesh{Vertices: []d.Vertex{{}, {X: side, U: 8}, {Y: side, V: 6}}}
}

func fieldCases() map[string]fieldCase {
	green := flat(color.RGBA{G: 255, A: 255}, 3, 2)
	cases := map[string]fieldCase{
		"position": propsCase(`"position": [0.1, -2.5e0]`, func(p *d.Props) { p.X, p.Y = 0.1, -2.5 }),
		"origin":   propsCase(`"origin": [0.5, 1]`, func(p *d.Props) { p.OriginX, p.OriginY = 0.5, 1 }),
		"scale":    propsCase(`"scale": [-2, 1.5]`, func(p *d.Props) { p.ScaleX, p.ScaleY = d.Times(-2), d.Times(1.5) }),
		"scale 0":  propsCase(`"scale": [0, 0]`, func(p *d.Props) { p.ScaleX, p.ScaleY = d.Times(0), d.Times(0) }),
		"rotation": propsCase(`"rotation": 33, "pivot": [3, 1]`, func(p *d.Props) { p.Rotation, p.PivotX, p.PivotY = 33, 3, 1 }),
		"flip x":   propsCase(`"flip": "x"`, func(p *d.Props) { p.Flip = d.FlipX }),
		"flip y":   propsCase(`"flip": "y"`, func(p *d.Props) { p.Flip = d.FlipY }),
		"flip xy":  propsCase(`"flip": "xy"`, func(p *d.Props) { p.Flip = d.FlipXY }),
		"z":        propsCase(`"z": -1.25, "tie": -2147483648`, func(p *d.Props) { p.Z, p.Tie = -1.25, -1<<31 }),
		"opacity":  propsCase(`"opacity": 0.3`, func(p *d.Props) { p.Opacity = d.Times(0.3) }),
		"color":    propsCase(`"color": "#80FFc0a0"`, func(p *d.Props) { p.Color = d.RGBA(0x80, 0xff, 0xc0, 0xa0) }),
		"flash":    propsCase(`"flash": "#10203040"`, func(p *d.Props) { p.Flash = color.NRGBA{R: 16, G: 32, B: 48, A: 64} }),
		"tint":     propsCase(`"tint": {"color": "#102030"}`, func(p *d.Props) { p.Tint = d.Tint{R: 16, G: 32, B: 48, Amount: 100} }),
		"dim tint": propsCase(`"tint": {"dim": 20, "amount": 60.0, "color": "#ff0000"}`, func(p *d.Props) { p.Tint = d.Tint{R: 255, Amount: 60, Dim: 20} }),
		"light":    propsCase(`"light": -40`, func(p *d.Props) { p.Light = -40 }),
		"filter":   propsCase(`"filter": "linear", "rotation": 5`, func(p *d.Props) { p.Filter, p.Rotation = d.Linear, 5 }),
		"hidden":   propsCase(`"hidden": true`, func(p *d.Props) { p.Hidden = true }),
		"through":  propsCase(`"passthrough": true`, func(p *d.Props) { p.Passthrough = true }),
		"no image": propsCase(`"image": null`, func(p *d.Props) { p.Image = d.Image{} }),

		"clip":     groupCase(`"clip": [13, 10.5, 4, 3]`, func(*stage) d.Group { return d.Group{Clip: d.ClipTo(13, 10.5, 4, 3)} }),
		"mask":     groupCase(`"mask": "art", "mask_position": [10, 7]`, func(s *stage) d.Group { return d.Group{Mask: s.art, MaskX: 10, MaskY: 7} }),
		"parallax": groupCase(`"parallax": [0.5, 0]`, func(*stage) d.Group { return d.Group{ParallaxX: d.Times(0.5), ParallaxY: d.Times(0)} }),
		"fixed":    groupCase(`"fixed": true`, func(*stage) d.Group { return d.Group{Fixed: true} }),
		"flatten":  groupCase(`"flatten": true, "margin": 65535`, func(*stage) d.Group { return d.Group{Flatten: true, Margin: 65535} }),
		"always":   groupCase(`"compose": "always"`, func(*stage) d.Group { return d.Group{Compose: d.ComposeAlways} }),
		"never":    groupCase(`"compose": "never"`, func(*stage) d.Group { return d.Group{Compose: d.ComposeNever} }),
		"offstage": groupCase(`"offstage": true`, func(*stage) d.Group { return d.Group{Offstage: true} }),

		"rect": shapeCase(`"size": [7.5, 3], "kind": "rect"`, func(*stage) d.Shape { return d.Rect{Width: 7.5, Height: 3} }),
		"line": shapeCase(`"kind": "line", "from": [1, 2], "to": [-9, 7], "thickness": 3`, func(*stage) d.Shape {
			return d.Line{X0: 1, Y0: 2, X1: -9, Y1: 7, Thickness: d.Times(3)}
		}),
		"nine-slice": shapeCase(`"kind": "nine-slice", "size": [20, 15], "borders": [1, 2, 4, 3]`, func(*stage) d.Shape {
			return d.NineSlice{Width: 20, Height: 15, Left: 1, Top: 2, Right: 4, Bottom: 3}
		}),
		"repeat": shapeCase(`"kind": "repeat", "size": [20, 15], "offset": [3, -1]`, func(*stage) d.Shape {
			return d.Repeat{Width: 20, Height: 15, OffsetX: 3, OffsetY: -1}
		}),
		"stretched particle": shapeCase(`"kind": "particles", "particles": [{"stretch": [2, 0.5], "flip": "y"}]`, func(*stage) d.Shape {
			return d.Particles{List: []d.Particle{{ScaleX: d.Times(2), ScaleY: d.Times(0.5), Flip: d.FlipY}}}
		}),
		"particles": shapeCase(`"kind": "particles", "particles": [{},
			{"position": [9, 8], "image": "red", "scale": 2, "rotation": 10, "opacity": 0.5, "color": "#808080", "blend": "add"}]`,
			func(s *stage) d.Shape {
				return d.Particles{List: []d.Particle{{}, {
					X: 9, Y: 8, Image: s.red, Scale: d.Times(2), Rotation: 10, Opacity: d.Times(0.5), Color: d.RGB(128, 128, 128), Blend: render.Add,
				}}}
			}),
		"mesh": shapeCase(`"kind": "mesh", "indices": [2, 0, 1],
			"vertices": [{}, {"position": [20, 1], "uv": [8, 2]}, {"position": [2, 15], "uv": [1, 6], "color": "#ff000080"}]`,
			func(*stage) d.Shape {
				return d.Mesh{Indices: []uint32{2, 0, 1}, Vertices: []d.Vertex{{}, {X: 20, Y: 1, U: 8, V: 2}, {X: 2, Y: 15, U: 1, V: 6, Color: d.RGBA(255, 0, 0, 128)}}}
			}),
		"attributes": shapeCase(`"kind": "mesh", "streaming": true, `+triangleText+`,
			"attributes": {"b": [0.1, 7.038531e-26, 3.4028235e38], "a": [1, 2, 3, 4, 5, 6]}`, func(*stage) d.Shape {
			m := triangle(9)
			m.Streaming, m.Attributes = true, []d.Attribute{
				{Name: "b", Values: []float32{0.1, 7.038531e-26, math.MaxFloat32}}, {Name: "a", Values: []float32{1, 2, 3, 4, 5, 6}},
			}
			return m
		}),
		"geometry": {`{"set": [{"name": "sprite", "shape": {"kind": "geometry", "geometry": "g"}}, {"name": "top", "shape": {"geometry": "g", "kind": "geometry"}}],
			"geometries": {"g": {"vertices": []}}}, {"geometries": {"g": {` + triangleText + `}}}`, func(s *stage) {
			g := must(s.AddGeometry(triangle(9)))
			check(s.SetShape(s.sprite, g))
			check(s.SetShape(s.top, g))
		}},
		"release_geometries": {`{"geometries": {"g": {` + triangleText + `}}, "set": [{"name": "sprite", "shape": {"kind": "geometry", "geometry": "g"}}]},
			{"geometries": {"g": {` + triangleText + `}}, "release_geometries": ["g"], "set": [{"name": "top", "shape": {"kind": "geometry", "geometry": "g"}}]}`,
			func(s *stage) {
				g := must(s.AddGeometry(triangle(9)))
				check(s.SetShape(s.sprite, g))
				check(s.ReleaseGeometry(g))
				check(s.SetShape(s.top, must(s.AddGeometry(triangle(9)))))
			}},
		"tiles": {`{"set": [{"name": "sprite", "shape": {"kind": "tiles", "columns": 3, "cell_size": [8, 6],
			"cells": ["art", null, "red", {"image": "art", "flip": "x"}, {"image": "art", "transpose": true}, "art"]}}]},
			{"set": [{"name": "sprite", "cells": [{"at": [2, 1], "image": null}, {"at": [1, 0], "image": "art", "flip": "xy", "transpose": true}]}]}`,
			func(s *stage) {
				check(s.SetShape(s.sprite, d.Tiles{Columns: 3, CellWidth: 8, CellHeight: 6, Cells: []d.Tile{
					{Image: s.art}, {Image: s.art, Flip: d.FlipXY, Transpose: true}, {Image: s.red},
					{Image: s.art, Flip: d.FlipX}, {Image: s.art, Transpose: true}, {},
				}}))
			}},

		"camera": viewCase(`{}, {"viewport": [-2, 3, 20, 25], "center": [15.5, 11], "zoom": 2, "fixed_zoom": 3, "rotation": 15, "snap": true}`, func(*stage) []d.View {
			return []d.View{{}, {Viewport: image.Rect(-2, 3, 18, 28), Center: d.At(15.5, 11), Zoom: d.Times(2), FixedZoom: d.Times(3), Rotation: 15, Snap: true}}
		}),
		"layers": viewCase(`{"layers": ["layer"]}, {"layers": []}`, func(s *stage) []d.View { return []d.View{{Layers: []d.ID{s.layer}}, {Layers: []d.ID{}}} }),
		"also and except": viewCase(`{"also": ["layer"]}, {"except": ["layer"]}`, func(s *stage) []d.View {
			return []d.View{{Also: []d.ID{s.layer}}, {Except: []d.ID{s.layer}}}
		}),
		"empty viewport": viewCase(`{"viewport": [0, 0, 0, 0]}`, func(*stage) []d.View { return []d.View{{Viewport: image.Rect(0, 0, 1, 0)}} }),
		"screen": {`{"size": [25, 20], "background": "#010203"}, {}`, func(s *stage) {
			s.screen = d.Screen{Width: 25, Height: 20, Background: color.NRGBA{R: 1, G: 2, B: 3, A: 255}}
		}},

		"parent": {`{"set": [{"name": "top", "parent": "layer"}, {"name": "sprite", "parent": null}]}`, func(s *stage) {
			check(s.SetParent(s.top, s.layer))
			check(s.SetParent(s.sprite, d.ID{}))
		}},
		"a group's release frees its children's names": {`{"acquire": [{"name": "sprite", "image": "red"}], "release": ["layer"]}`, func(s *stage) {
			check(s.Release(s.layer))
			s.add(d.Props{Image: s.red})
		}},
		"in and out of being a layer": {`{"acquire": [{"name": "g", "group": true, "fixed": true}]},
			{"set": [{"name": "g", "parent": "layer", "fixed": false}]}, {"set": [{"name": "g", "offstage": true, "parent": null}]}`,
			func(s *stage) { check(s.SetGroup(s.AcquireGroup(), d.Group{Offstage: true})) }},
		"back to the defaults": {`{"views": [{"zoom": 2}], "set": [{"name": "layer", "clip": [0, 0, 1, 1], "mask": "red"},
			{"name": "sprite", "tint": {"color": "#ff0000"}, "flash": "#ffffff", "hidden": true, "flip": "x", "shape": {"kind": "rect", "size": [1, 1]}}]},
			{"views": [], "set": [{"name": "layer", "clip": null, "mask": null},
			{"name": "sprite", "tint": null, "flash": null, "hidden": false, "flip": "none", "shape": null}]}`, func(*stage) {}},

		"replace": {`{"images": {"art": {"fill": "#00ff00", "size": [3, 2]}, "red": {"file": "art.png", "rect": [1, 2, 6, 3]}}}`, func(s *stage) {
			check(s.ReplaceImage(s.art, green))
			check(s.ReplaceImage(s.red, art().SubImage(image.Rect(1, 2, 7, 5))))
		}},
		"patch": {`{"patch": [{"image": "art", "at": [6, -1], "fill": "#00ff00", "size": [3, 2]}, {"image": "red", "file": "art.png", "rect": [4, 4, 2, 2]}]}`, func(s *stage) {
			check(s.UpdateImage(s.art, image.Pt(6, -1), green))
			check(s.UpdateImage(s.red, image.Point{}, art().SubImage(image.Rect(4, 4, 6, 6))))
		}},
		"sub-images share pixels, in any order of keys": {`{"set": [{"name": "top", "image": "a"}],
			"images": {"a": {"image": "b", "rect": [1, 0, 4, 3]}, "b": {"image": "art", "rect": [2, 1, 6, 5]}}},
			{"patch": [{"image": "art", "at": [3, 2], "fill": "#00ff00", "size": [3, 2]}]}`, func(s *stage) {
			part := must(s.SubImage(must(s.SubImage(s.art, image.Rect(2, 1, 8, 6))), image.Rect(1, 0, 5, 3)))
			s.edit(s.top, func(p *d.Props) { p.Image = part })
			check(s.UpdateImage(s.art, image.Pt(3, 2), green))
		}},
		"release_images": {`{"images": {"red": {"fill": "#00ff00", "size": [3, 2]}}, "release_images": ["red"], "acquire": [{"image": "red"}]}`, func(s *stage) {
			check(s.ReleaseImage(s.red))
			s.add(d.Props{Image: must(s.AddImage(green))})
		}},
		"target": {`{"images": {"map": {"target": {"size": [12, 10], "background": "#ffffff40", "views": [{"layers": ["inset"], "zoom": 0.75}]}}},
			"acquire": [{"name": "inset", "group": true, "offstage": true}, {"image": "art", "parent": "inset"}], "set": [{"name": "top", "image": "map"}]}`,
			func(s *stage) {
				inset := s.AcquireGroup()
				check(s.SetGroup(inset, d.Group{Offstage: true}))
				check(s.SetParent(s.add(d.Props{Image: s.art}), inset))
				target := must(s.AddTarget(d.Screen{
					Width: 12, Height: 10, Background: color.NRGBA{R: 255, G: 255, B: 255, A: 64},
					Views: []d.View{{Layers: []d.ID{inset}, Zoom: d.Times(0.75)}},
				}))
				s.edit(s.top, func(p *d.Props) { p.Image = target })
			}},
		"an image becomes a target": {`{"images": {"red": {"target": {"size": [5, 4], "views": [{"layers": ["layer"], "center": [14, 11]}]}}}}`, func(s *stage) {
			check(s.SetTarget(s.red, d.Screen{Width: 5, Height: 4, Views: []d.View{{Layers: []d.ID{s.layer}, Center: d.At(14, 11)}}}))
		}},
	}
	for mode := range render.Blend(render.BlendCount) {
		cases[mode.String()] = propsCase(fmt.Sprintf(`"blend": %q`, mode), func(p *d.Props) { p.Blend = mode })
	}
	return cases
}

// state is all that a system says about one drawable.
type state struct {
	ID, Parent d.ID
	Props      d.Props
	Group      d.Group
	Shape      d.Shape
	Material   d.Material
}

func stateOf(sys *d.System) (all []state) {
	for _, id := range sys.IDs() {
		group, _ := sys.Group(id)
		all = append(all, state{id, sys.Parent(id), must(sys.Props(id)), group, sys.Shape(id), sys.Material(id)})
	}
	return all
}

func described[T any](value T) string { return fmt.Sprintf("%+v", value) }

func TestFieldsMatchTheGoAPI(t *testing.T) {
	for name, c := range allCases() {
		t.Run(name, func(t *testing.T) {
			want := newStage()
			c.apply(want)
			sys := d.NewSystem()
			_, screen := play(t, writeScene(t, c.text()), sys)

			// Handles are issued in the same order, so even those print alike.
			if got, want := stateOf(sys), stateOf(want.System); described(got) != described(want) {
				t.Errorf("drawables are\n%+v\nwant\n%+v", got, want)
			}
			if described(screen) != described(want.screen) {
				t.Errorf("screen is %+v, want %+v", screen, want.screen)
			}
			wantSamePicture(t, sys, screen, want.System, want.screen)
			wantCaptured(t, want.System, want.screen)
		})
	}
}

// A field added to one of these types needs a place in the reader, in Capture and in the docs.
func TestEveryFieldIsKnown(t *testing.T) {
	for typ, want := range map[reflect.Type]int{
		reflect.TypeFor[d.Props](): 24, reflect.TypeFor[d.Group](): 11, reflect.TypeFor[d.Screen](): 5, reflect.TypeFor[d.View](): 12,
		reflect.TypeFor[d.Tile](): 3, reflect.TypeFor[d.Particle](): 11, reflect.TypeFor[d.Vertex](): 5, reflect.TypeFor[d.Mesh](): 4,
		reflect.TypeFor[d.Path](): 11, reflect.TypeFor[d.Attribute](): 2, reflect.TypeFor[d.MaterialInfo](): 3,
	} {
		if got := typ.NumField(); got != want {
			t.Errorf("%v has %d fields, and scene files know of %d", typ, got, want)
		}
	}
}

func TestManualShaderExample(t *testing.T) {
	_, text, _ := strings.Cut(string(must(os.ReadFile("../../docs/scene-file.md"))), "## Shaders and materials\n\n```json")
	text, _, _ = strings.Cut(text, "```")
	sys := d.NewSystem()
	_, screen := play(t, writeScene(t, text), sys)
	r, done := newOpenGL(t)
	defer done()
	if got, want := must(render.Screenshot(r, must(sys.Frame(screen)))).RGBAAt(48, 40), (color.RGBA{R: 255, G: 153, A: 255}); got != want {
		t.Errorf("the foot of the second flame is %v, want %v", got, want)
	}
}

func TestManualExample(t *testing.T) {
	_, text, _ := strings.Cut(string(must(os.ReadFile("../../docs/scene-file.md"))), "```json")
	text, _, _ = strings.Cut(text, "```")
	// The middle of the crate, half way to white.
	if got, want := lastPicture(t, writeScene(t, text)).RGBAAt(79, 47), (color.RGBA{R: 0xe0, G: 0xc0, B: 0xa0, A: 255}); got != want {
		t.Errorf("the crate is %v, want %v", got, want)
	}
}
