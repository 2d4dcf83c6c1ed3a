package scene

import (
	"errors"
	"image"
	"image/color"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// frame is the changes that make one frame, in the order in which they apply.
type frame struct {
	releaseImages, releaseMaterials, releaseGeometries []reference

	images       []imageSpec
	patches      []imageSpec
	materials    []materialSpec
	geometries   []geometrySpec
	release      []reference
	acquire, set entries
	screen       screenSpec
}

// screenSpec is the fields of a drawable.Screen that a scene, a frame or a target gives.
type screenSpec struct {
	size                   image.Point
	background             color.NRGBA
	hasSize, hasBackground bool
	views                  []viewSpec // nil if not given
	material               reference  // at 0 if not given
}

type viewSpec struct {
	drawable.View
	layers, also, except []reference // nil if not given
	material             reference
}

// parser fills a Scene. It checks what can be told from one object alone; since
// keys come in any order, what names refer to is the player's business.
type parser struct {
	reader
	*Scene
	fileNumbers map[string]int
	shaderFiles map[string]*render.Shader // by path
	lines       lineCounter
	scratch     entries
	still       *frame // stands for every frame that changes nothing
}

func parse(src source) (*Scene, error) {
	s := &Scene{source: src, shaders: map[name]*render.Shader{}}
	for _, n := range []*names{&s.drawableNames, &s.imageNames, &s.shaderNames, &s.materialNames, &s.geometryNames} {
		*n = newNames()
	}
	p := &parser{reader: reader{dec: src.decoder()}, Scene: s, fileNumbers: map[string]int{}, shaderFiles: map[string]*render.Shader{}, still: &frame{}}
	p.scene()
	if p.err == nil {
		return s, nil
	}
	// A later version's new fields may come before its number does.
	if r := findVersion(&src); errors.Is(r.err, errNewer) {
		p.reader = r
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](p.err); ok {
		return nil, s.syntaxError(syntax)
	}
	return nil, s.errorAt(p.errAt, p.err)
}

var errNewer = errors.New("needs a newer Multiplane")

func findVersion(src *source) reader {
	r := reader{dec: src.decoder()}
	r.beginObject()
	for key := range r.keys {
		if string(key) == "version" {
			r.version()
			break
		}
		r.check(r.dec.SkipValue())
	}
	return r
}

func (r *reader) version() {
	if v := r.number(); v > Version {
		r.fail("version %v %w: this one reads version %d", v, errNewer, Version)
	} else if v != Version {
		r.fail("there is no version %v", v)
	}
}

func (p *parser) scene() {
	first := frame{screen: screenSpec{background: color.NRGBA{A: 255}, hasBackground: true}}
	p.frames = []*frame{&first}
	at := p.beginObject()
	for key := range p.keys {
		switch string(key) {
		case "version":
			p.version()
		case "shaders":
			for named := range p.definitions(&p.shaderNames) {
				p.shaders[named.name] = p.shader()
				p.shaderList = append(p.shaderList, named)
			}
		case "drawables":
			first.acquire = p.entries(true)
		case "frames":
			for range p.elements {
				p.frames = append(p.frames, p.frame())
			}
		default:
			p.sharedField(&first, key, "a scene")
		}
	}
	p.require(at, first.screen.hasSize, "a scene", "size")
	if _, err := p.dec.ReadToken(); !errors.Is(err, io.EOF) {
		p.fail("there is more text after the scene's closing brace")
	}
}

func (r *reader) require(at position, given bool, owner, field string) {
	if !given {
		r.failAt(at, "%s needs %q", owner, field)
	}
}

func (p *parser) frame() *frame {
	p.beginObject()
	if p.take('}') {
		return p.still
	}
	f := &frame{}
	for key := range p.keys {
		switch string(key) {
		case "release_images":
			f.releaseImages = p.references(&p.imageNames)
		case "release_materials":
			f.releaseMaterials = p.references(&p.materialNames)
		case "release_geometries":
			f.releaseGeometries = p.references(&p.geometryNames)
		case "patch":
			for range p.elements {
				f.patches = append(f.patches, p.patch())
			}
		case "release":
			f.release = p.references(&p.drawableNames)
		case "acquire":
			f.acquire = p.entries(true)
		case "set":
			f.set = p.entries(false)
		default:
			p.sharedField(f, key, "a frame")
		}
	}
	return f
}

// sharedField reads a field that both a scene and a frame may have.
func (p *parser) sharedField(f *frame, key []byte, owner string) {
	switch string(key) {
	case "images":
		f.images = p.images()
	case "materials":
		for named := range p.definitions(&p.materialNames) {
			f.materials = append(f.materials, p.material(named))
		}
	case "geometries":
		for named := range p.definitions(&p.geometryNames) {
			f.geometries = append(f.geometries, p.geometry(named))
		}
	default:
		p.screenField(&f.screen, key, owner, 1)
	}
}

func (p *parser) screenField(s *screenSpec, key []byte, owner string, leastSide float64) {
	switch string(key) {
	case "size":
		s.size, s.hasSize = p.pixelSize(leastSide, render.MaxOutputSide), true
	case "background":
		s.background, s.hasBackground = p.color(), true
	case "material":
		s.material = p.referenceOrNull(&p.materialNames)
	case "views":
		s.views = []viewSpec{}
		for range p.elements {
			s.views = append(s.views, p.view())
		}
	default:
		p.unknown(key, owner)
	}
}

func (p *parser) view() (v viewSpec) {
	p.beginObject()
	for key := range p.keys {
		switch string(key) {
		case "viewport":
			v.Viewport = p.pixelRect(-maxWhole)
			if v.Viewport.Empty() {
				v.Viewport = image.Rect(0, 0, 1, 0) // the zero Rectangle would be the whole screen
			}
		case "center":
			v.Center = drawable.At(p.xy())
		case "fixed_zoom":
			v.FixedZoom = drawable.Times(p.number())
		case "zoom":
			v.Zoom = drawable.Times(p.number())
		case "rotation":
			v.Rotation = p.number()
		case "snap":
			v.Snap = p.boolean()
		case "material":
			v.material = p.referenceOrNull(&p.materialNames)
		case "effects":
			v.Effects = p.effects()
		case "backdrop":
			v.Backdrop = p.effects()
		case "layers":
			v.layers = p.references(&p.drawableNames)
		case "also":
			v.also = p.references(&p.drawableNames)
		case "except":
			v.except = p.references(&p.drawableNames)
		default:
			p.unknown(key, "a view")
		}
	}
	return v
}
