package scene

import (
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// imageSpec is an image or a patch.
type imageSpec struct {
	at   position
	name reference // of the image that it makes or patches
	kind imageKind

	file   int // index into Scene.files
	fill   color.NRGBA
	whole  reference
	target screenSpec
	path   *drawable.ImagePath

	size           image.Point
	rect           image.Rectangle
	sizeAt, rectAt position // 0 if not given
	corner         image.Point

	// These are set once the scene has been rehearsed.
	use    *imageUse // of the image that it makes or patches
	decode bool      // its file
}

type imageKind uint8

const (
	fromFile imageKind = iota + 1
	filled
	subImage
	renderTarget
)

func (p *parser) images() (list []imageSpec) {
	for named := range p.definitions(&p.imageNames) {
		list = append(list, p.image(named))
	}
	return p.wholesFirst(list)
}

func (p *parser) image(named reference) imageSpec {
	const sources = `"file", "fill", "image" or "target"`
	spec := imageSpec{name: named, at: p.beginObject()}
	for key := range p.keys {
		switch string(key) {
		case "image":
			p.setKind(&spec, subImage, sources)
			spec.whole = p.reference(&p.imageNames)
		case "path":
			spec.path = p.imagePath()
		case "target":
			p.setKind(&spec, renderTarget, sources)
			at := p.beginObject()
			for key := range p.keys {
				p.screenField(&spec.target, key, "a target", 0)
			}
			p.require(at, spec.target.hasSize, "a target", "size")
		default:
			p.pixelsField(&spec, key, "an image", sources)
		}
	}
	p.checkSpec(&spec, "an image", sources)
	return spec
}

func (p *parser) patch() imageSpec {
	const sources = `"file" or "fill"`
	spec := imageSpec{at: p.beginObject()}
	for key := range p.keys {
		switch string(key) {
		case "image":
			spec.name = p.reference(&p.imageNames)
		case "at":
			spec.corner = p.point("[x, y]", -maxWhole)
		default:
			p.pixelsField(&spec, key, "a patch", sources)
		}
	}
	p.require(spec.at, spec.name.name != 0, "a patch", "image")
	p.checkSpec(&spec, "a patch", sources)
	return spec
}

func (p *parser) pixelsField(spec *imageSpec, key []byte, owner, sources string) {
	switch string(key) {
	case "file":
		p.setKind(spec, fromFile, sources)
		spec.file = p.file()
	case "fill":
		p.setKind(spec, filled, sources)
		spec.fill = p.color()
	case "size":
		spec.sizeAt = p.at()
		spec.size = p.pixelSize(0, render.MaxImageSide)
		p.check(render.CheckImageSize(spec.size.X, spec.size.Y))
	case "rect":
		spec.rectAt = p.at()
		spec.rect = p.pixelRect(0)
	default:
		p.unknown(key, owner)
	}
}

func (p *parser) setKind(spec *imageSpec, kind imageKind, sources string) {
	if spec.kind != 0 {
		p.fail("give only one of %s", sources)
	}
	spec.kind = kind
}

func (p *parser) checkSpec(spec *imageSpec, owner, sources string) {
	switch {
	case spec.kind == 0:
		p.failAt(spec.at, "%s needs %s", owner, sources)
	case spec.sizeAt != 0 && spec.kind != filled:
		p.failAt(spec.sizeAt, `"size" goes only with "fill"`)
	case spec.rectAt != 0 && spec.kind != fromFile && spec.kind != subImage:
		p.failAt(spec.rectAt, `"rect" goes only with a file or a sub-image`)
	case spec.path != nil && spec.kind != fromFile && spec.kind != filled:
		p.failAt(spec.at, `"path" goes only with a file or a fill`)
	case spec.kind == filled:
		p.require(spec.at, spec.sizeAt != 0, "a fill", "size")
	case spec.kind == subImage:
		p.require(spec.at, spec.rectAt != 0, "a sub-image", "rect")
	}
}

func (p *parser) filePath() string {
	path := string(p.text())
	if path == "" {
		p.fail("a path cannot be empty")
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(p.path), strings.ReplaceAll(path, `\`, "/"))
	}
	p.paths = append(p.paths, path)
	return path
}

// file reads a path and returns its index in the scene's files.
func (p *parser) file() int {
	path := p.filePath()
	number, ok := p.fileNumbers[path]
	if !ok {
		number = len(p.files)
		p.fileNumbers[path] = number
		p.files = append(p.files, imageFile{path: path, at: p.at()})
	}
	return number
}

// wholesFirst puts each sub-image after the image that it is part of, because
// many programs that write JSON sort its keys.
func (p *parser) wholesFirst(list []imageSpec) []imageSpec {
	if !slices.ContainsFunc(list, func(spec imageSpec) bool { return spec.kind == subImage }) {
		return list
	}
	waiting := make(map[name]*imageSpec, len(list))
	for i := range list {
		waiting[list[i].name.name] = &list[i]
	}
	sorted := make([]imageSpec, 0, len(list))
	for i := range list {
		// In a circle one image comes before its whole, which the player reports.
		start := len(sorted)
		for spec := waiting[list[i].name.name]; spec != nil; spec = waiting[spec.whole.name] {
			delete(waiting, spec.name.name)
			sorted = append(sorted, *spec)
		}
		slices.Reverse(sorted[start:])
	}
	return sorted
}
