package scene

import (
	"fmt"
	"image"
	"io"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
)

// Player pushes a scene's frames into a system, in order. Use it from the
// goroutine that owns the system.
type Player struct {
	scene *Scene
	sys   *drawable.System
	next  int   // frame
	err   error // the first; after it nothing more is pushed
	// uses, by the image's name, is set only in the rehearsal that checks a scene and
	// finds which images are shown. Every image is empty then, and takes no memory.
	uses []*imageUse

	ids        []drawable.ID    // by name
	images     []drawable.Image // by name
	sizes      []image.Point    // by name, as the file gives them even for images left empty
	origins    []origin         // by slot
	materials  registry[drawable.Material]
	geometries registry[drawable.Geometry]
	shaderOf   []name // by the material's name
	dormant    dormantUniforms

	loaded bool              // pixels is ready for the next frame
	sheets []imagefile.Image // by file, while a frame to come needs it
	pixels []image.Image

	screen, target screenBuffer
	tiles          []drawable.Tile
	particles      []drawable.Particle
}

// origin is where the file lists a drawable.
type origin struct {
	id                 drawable.ID
	line, frame, index uint32
}

// Play returns a player that stands before frame 0. Whatever sys already holds
// stays, and shows beside the scene.
func (s *Scene) Play(sys *drawable.System) *Player {
	return &Player{
		scene:  s,
		sys:    sys,
		ids:    make([]drawable.ID, len(s.drawableNames.texts)),
		images: make([]drawable.Image, len(s.imageNames.texts)),
		sizes:  make([]image.Point, len(s.imageNames.texts)),
		sheets: make([]imagefile.Image, len(s.files)),

		materials:  newRegistry[drawable.Material]("material", &s.materialNames),
		geometries: newRegistry[drawable.Geometry]("geometry", &s.geometryNames),
		shaderOf:   make([]name, len(s.materialNames.texts)),
	}
}

// Load decodes the image files that the next frame needs, and leaves the system
// alone. Step does so itself; call Load first to keep that out of a timing.
func (p *Player) Load() error {
	if p.err == nil && !p.loaded && p.next < len(p.scene.frames) {
		p.err = p.load(p.scene.frames[p.next])
		p.loaded = true
	}
	return p.err
}

// Step pushes the next frame's changes and returns the screen to pass to
// [drawable.System.Frame]. The screen's views are valid until the next Step.
//
// After the last frame the error is [io.EOF]. Any other leaves the frame half
// pushed, and is returned by every later call.
func (p *Player) Step() (drawable.Screen, error) {
	if p.Load() != nil {
		return drawable.Screen{}, p.err
	}
	if p.next == len(p.scene.frames) {
		return drawable.Screen{}, io.EOF
	}
	f := p.scene.frames[p.next]
	p.pushImages(f)
	p.pushMaterials(f)
	p.pushGeometries(f)
	for _, ref := range f.release {
		p.check(ref.at, p.sys.Release(p.id(ref)))
	}
	p.pushEntries(&f.acquire, true)
	p.pushEntries(&f.set, false)
	p.aimTargets(f)
	p.update(&p.screen, &f.screen)
	if p.err != nil {
		return drawable.Screen{}, p.err
	}
	p.next, p.loaded = p.next+1, false
	return p.screen.Screen, nil
}

// ID returns the drawable that has the name now, or a stale id if none does.
func (p *Player) ID(name string) drawable.ID {
	return p.ids[p.scene.drawableNames.numbers[norm.NFC.String(name)]]
}

// Where says where the file lists a drawable, such as one in
// [drawable.System.Faults]: "room.json:14: drawables[3]". For an id that is not
// from the file it gives the file's name.
func (p *Player) Where(id drawable.ID) string {
	slot := id.Slot()
	if slot <= 0 || slot >= len(p.origins) || p.origins[slot].id != id {
		return p.scene.path
	}
	o, list := p.origins[slot], "drawables"
	if o.frame > 0 {
		list = fmt.Sprintf("frames[%d].acquire", o.frame-1)
	}
	return fmt.Sprintf("%s:%d: %s[%d]", p.scene.path, o.line, list, o.index)
}

func (p *Player) check(at position, err error) {
	if err != nil && p.err == nil {
		p.err = p.scene.errorAt(at, err)
	}
}

func (p *Player) fail(at position, format string, args ...any) {
	if p.err == nil {
		p.check(at, fmt.Errorf(format, args...))
	}
}

// id returns the live drawable that ref names, or the zero ID for no name.
func (p *Player) id(ref reference) drawable.ID {
	id := p.ids[ref.name]
	switch {
	case ref.name == 0 || p.sys.Alive(id):
	case id == drawable.ID{}:
		p.fail(ref.at, "no drawable listed before this is named %s", p.scene.drawableNames.quoted(ref.name))
	default:
		p.fail(ref.at, "drawable %s has been released", p.scene.drawableNames.quoted(ref.name))
	}
	return id
}

// group is id for a name that has to be a group's.
func (p *Player) group(ref reference) drawable.ID {
	id := p.id(ref)
	if _, ok := p.sys.Group(id); !ok && ref.name != 0 {
		p.fail(ref.at, "%s is not a group", p.scene.drawableNames.quoted(ref.name))
	}
	return id
}

// screenBuffer is a screen whose storage is used again.
type screenBuffer struct {
	drawable.Screen
	layers []drawable.ID // of all its views
}

// layers returns the ids of refs in b's storage, or nil if refs is nil.
func (p *Player) layers(b *screenBuffer, refs []reference) []drawable.ID {
	if refs == nil {
		return nil
	}
	if len(refs) == 0 {
		return []drawable.ID{}
	}
	start := len(b.layers)
	for _, ref := range refs {
		id := p.group(ref)
		if p.sys.Parent(id) != (drawable.ID{}) {
			p.fail(ref.at, "%s is not a layer, since it has a parent", p.scene.drawableNames.quoted(ref.name))
		}
		b.layers = append(b.layers, id)
	}
	return slices.Clip(b.layers[start:])
}

// update changes the fields of b that spec gives.
func (p *Player) update(b *screenBuffer, spec *screenSpec) {
	if spec.hasSize {
		b.Width, b.Height = spec.size.X, spec.size.Y
	}
	if spec.hasBackground {
		b.Background = spec.background
	}
	if spec.material.at != 0 {
		b.Material = p.material(spec.material)
	}
	if spec.views == nil {
		return
	}
	b.Views, b.layers = b.Views[:0], b.layers[:0]
	for _, v := range spec.views {
		v.Layers, v.Also, v.Except = p.layers(b, v.layers), p.layers(b, v.also), p.layers(b, v.except)
		v.Material = p.material(v.material)
		b.Views = append(b.Views, v.View)
	}
}
