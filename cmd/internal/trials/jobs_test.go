package trials

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
)

// A job is work in proportion to n, from making things to releasing them.
type job struct {
	name  string
	usual int
	do    func(w *workbench, n int)
}

func jobs() []job {
	return []job{
		{"Sprites", 2000, population(func(*workbench, drawable.ID, int) func() { return nil })},
		{"Groups", 500, population(inGroup(drawable.Props{}))},
		{"ComposedGroups", 100, population(inGroup(drawable.Props{Opacity: drawable.Times(0.5)}))},
		{"Depth", 25, depth},
		{"Images", 500, population(ownImage)},
		{"Meshes", 200, population(ownMesh)},
		{"Materials", 200, population(ownMaterial)},
		{"Targets", 50, population(ownTarget)},
		{"Texts", 100, texts},
		{"TextLength", 1000, textLength},
		{"Particles", 2000, particles},
		{"Triangles", 1000, triangles},
		{"Views", 16, views},
		{"SceneDrawables", 500, sceneDrawables},
		{"SceneFrames", 100, sceneFrames},
		{"RoomThings", 200, roomThings},
		{"RoomArea", 320 * 200, roomArea},
	}
}

const benchWidth, benchHeight = 320, 200

type workbench struct {
	*drawable.System
	tb     testing.TB
	r      render.Renderer
	screen drawable.Screen
	dot    drawable.Image
	shader *render.Shader // made at first use
}

func (j job) run(tb testing.TB, r render.Renderer, n int) {
	w := &workbench{System: drawable.NewSystem(), tb: tb, r: r, screen: drawable.Screen{Width: benchWidth, Height: benchHeight}}
	w.dot = must(w.AddImage(cutOut(4, 4, 0)))
	j.do(w, n)
	w.draw()
	check(r.Read(image.NewRGBA(image.Rect(0, 0, 1, 1)))) // a GPU has finished only once it can be read
}

func (w *workbench) draw() {
	frame := must(w.Frame(w.screen))
	for _, fault := range w.Faults() {
		check(fault)
	}
	must(w.r.Draw(frame))
}

// animate draws a few frames, calling move before each.
func (w *workbench) animate(move func(tick int)) {
	for tick := range 3 {
		move(tick)
		w.draw()
	}
}

// spot scatters things over the screen.
func spot(i, tick int) (x, y float64) {
	return float64((i*53 + tick) % benchWidth), float64((i*29 + i/benchWidth) % benchHeight)
}

func (w *workbench) move(id drawable.ID, i, tick int) {
	p := must(w.Props(id))
	p.X, p.Y = spot(i, tick)
	p.Z = p.Y
	check(w.Set(id, p))
}

func (w *workbench) sprite(parent drawable.ID) drawable.ID {
	id := w.Acquire()
	check(w.Set(id, drawable.Props{Image: w.dot}))
	check(w.SetParent(id, parent))
	return id
}

// A dresser gives sprite number i something of its own, and may return what releases that.
type dresser func(w *workbench, id drawable.ID, i int) (release func())

// population moves n dressed sprites, and releases them in two halves.
func population(dress dresser) func(*workbench, int) {
	return func(w *workbench, n int) {
		ids, releases := make([]drawable.ID, n), make([]func(), n)
		for i := range ids {
			ids[i] = w.sprite(drawable.ID{})
			releases[i] = dress(w, ids[i], i)
		}
		w.animate(func(tick int) {
			for i, id := range ids {
				w.move(id, i, tick)
			}
		})
		for half := range 2 {
			for i := half; i < n; i += 2 {
				check(w.Release(ids[i]))
				if releases[i] != nil {
					releases[i]()
				}
			}
			w.draw()
		}
	}
}

func inGroup(p drawable.Props) dresser {
	return func(w *workbench, id drawable.ID, _ int) func() {
		group := w.AcquireGroup()
		check(w.Set(group, p))
		check(w.SetParent(id, group))
		return func() { check(w.Release(group)) }
	}
}

func (w *workbench) show(id drawable.ID, img drawable.Image) (release func()) {
	check(w.Set(id, drawable.Props{Image: img}))
	return func() { check(w.ReleaseImage(img)) }
}

func ownImage(w *workbench, id drawable.ID, i int) func() {
	return w.show(id, must(w.AddImage(cutOut(4+i%13, 4+i%7, i))))
}

func ownTarget(w *workbench, id drawable.ID, _ int) func() {
	layer := w.AcquireGroup()
	check(w.SetGroup(layer, drawable.Group{Offstage: true}))
	w.sprite(layer)
	return w.show(id, must(w.AddTarget(drawable.Screen{Width: 8, Height: 8, Views: []drawable.View{{Layers: []drawable.ID{layer}}}})))
}

func ownMesh(w *workbench, id drawable.ID, i int) func() {
	check(w.SetShape(id, strip(1+i%4, 5)))
	return nil
}

func ownMaterial(w *workbench, id drawable.ID, i int) func() {
	if w.shader == nil {
		w.shader = newSilhouette()
	}
	material := must(w.AddMaterial(w.shader))
	check(w.SetParam(material, "ink", 1, float64(i%256)/255, 0))
	check(w.SetMaterial(id, material))
	return func() { check(w.ReleaseMaterial(material)) }
}

// depth nests n clipped groups, with a few sprites in each.
func depth(w *workbench, n int) {
	var parent drawable.ID
	var ids []drawable.ID
	for range n {
		group := w.AcquireGroup()
		check(w.SetGroup(group, drawable.Group{Clip: drawable.ClipTo(0, 0, benchWidth, benchHeight)}))
		check(w.SetParent(group, parent))
		parent = group
		for range 8 {
			ids = append(ids, w.sprite(group))
		}
	}
	w.animate(func(tick int) {
		for i, id := range ids {
			w.move(id, i, tick)
		}
	})
}

func texts(w *workbench, n int) {
	cache, all := text.NewCache(w.System), make([]*text.Text, n)
	for i := range all {
		all[i] = cache.New()
	}
	w.animate(func(tick int) {
		for i, t := range all {
			x, y := spot(i, tick)
			check(t.Set(fmt.Sprintf("Item %05d", i+tick), text.Style{Size: 8}))
			check(t.Place(drawable.Props{X: x, Y: y}))
		}
	})
	for _, t := range all {
		t.Release()
	}
}

func textLength(w *workbench, n int) {
	t := text.NewCache(w.System).New()
	w.animate(func(tick int) {
		check(t.Set(strings.Repeat(fmt.Sprint("word no ", tick, " "), n/10), text.Style{Wrap: benchWidth}))
	})
}

func particles(w *workbench, n int) {
	id, list := w.sprite(drawable.ID{}), make([]drawable.Particle, n)
	w.animate(func(tick int) {
		for i := range list {
			list[i].X, list[i].Y = spot(i, tick)
		}
		check(w.SetShape(id, drawable.Particles{List: list}))
	})
}

func triangles(w *workbench, n int) {
	id, list := w.Acquire(), make([]drawable.Vertex, 3*n)
	w.animate(func(tick int) {
		for i := range n {
			x, y := spot(i, tick)
			copy(list[3*i:], []drawable.Vertex{{X: x, Y: y}, {X: x + 4, Y: y}, {X: x, Y: y + 4}})
		}
		check(w.SetShape(id, drawable.Mesh{Vertices: list}))
	})
}

func views(w *workbench, n int) {
	for i := range 100 {
		w.move(w.sprite(drawable.ID{}), i, 0)
	}
	w.screen.Views = make([]drawable.View, n)
	w.animate(func(tick int) {
		for i := range w.screen.Views {
			at := image.Pt(i%20*16, i/20*16%(benchHeight-16))
			w.screen.Views[i] = drawable.View{Viewport: image.Rect(0, 0, 16, 16).Add(at), Center: drawable.At(spot(i, tick)), Zoom: drawable.Times(0.25)}
		}
	})
}

// joined returns n entries with commas between them. The format is given each one's number.
func joined(n int, format string) string {
	entries := make([]string, n)
	for i := range entries {
		entries[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(entries, ",\n")
}

func (w *workbench) play(images, drawables, frames string) {
	path := filepath.Join(w.tb.TempDir(), "scene.json")
	file := fmt.Sprintf(`{"size": [64, 64], "images": {%s}, "drawables": [%s], "frames": [%s]}`, images, drawables, frames)
	check(os.WriteFile(path, []byte(file), 0o600))
	s := must(scene.Open(path))
	player := s.Play(w.System)
	for range s.Frames() {
		w.screen = must(player.Step())
		w.draw()
	}
}

func sceneDrawables(w *workbench, n int) {
	w.play(joined(n, `"%d": {"fill": "#ff0000", "size": [2, 2]}`), joined(n, `{"name": "%d", "image": "%[1]d"}`),
		`{"set": [`+joined(n, `{"name": "%d", "z": -%[1]d}`)+`]}, {"release": [`+joined(n, `"%d"`)+`], "release_images": [`+joined(n, `"%d"`)+`]}`)
}

func sceneFrames(w *workbench, n int) {
	w.play(`"a": {"fill": "#ff0000", "size": [2, 2]}`, `{"name": "a", "image": "a"}`,
		joined(n, `{"release": ["a"], "acquire": [{"name": "a", "image": "a", "rotation": %d}]}`))
}

// room has pillars to walk round and behind, and is as wide as its area needs.
func (w *workbench) room(area int) (room *gameobj.Room, size image.Point) {
	size.X = int(math.Sqrt(float64(area) * benchWidth / benchHeight))
	size.Y = area / size.X
	whole := image.Rectangle{Max: size}
	s := gameobj.Scenery{
		Backgrounds: []image.Image{image.NewRGBA(whole)},
		Walkable:    gameobj.NewMask(size.X, size.Y), WalkBehinds: gameobj.NewMask(size.X, size.Y),
	}
	s.Walkable.Paint(1, whole)
	for i := range 6 { // from the top and the bottom in turn, so that a route winds
		pillar := image.Rect(0, 0, 8, size.Y*3/4).Add(image.Pt((i+1)*size.X/7, i%2*(size.Y-size.Y*3/4)))
		s.Walkable.Paint(0, pillar)
		s.WalkBehinds.Paint(uint8(i+1), pillar)
	}
	return must(gameobj.NewRoom(w.System, s)), size
}

func roomThings(w *workbench, n int) {
	room, _ := w.room(benchWidth * benchHeight)
	defer room.Close()
	view, things := gameobj.View{gameobj.Right: gameobj.NewLoop(time.Second, w.dot, w.dot)}, make([]*gameobj.Character, n)
	for i := range things {
		x, y := spot(i, 0)
		things[i] = gameobj.NewCharacter(view, x, y)
		check(room.Add(things[i], gameobj.NewObject(w.dot, x, y)))
		things[i].Steer(1, 1)
	}
	w.animate(func(int) { check(room.Update(time.Second / 60)) })
	for _, thing := range things {
		room.Remove(thing)
	}
}

func roomArea(w *workbench, n int) {
	room, size := w.room(n)
	defer room.Close()
	hero := gameobj.NewCharacter(gameobj.View{gameobj.Right: gameobj.NewLoop(time.Second, w.dot, w.dot)}, 2, 2)
	check(room.Add(hero))
	w.animate(func(tick int) {
		if !hero.WalkTo(float64(size.X-2), float64(size.Y-2-tick)) {
			w.tb.Fatal("there is no way across the room")
		}
		check(room.Update(time.Second / 60))
	})
}
