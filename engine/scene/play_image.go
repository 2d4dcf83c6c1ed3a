package scene

import (
	"bytes"
	"image"
	"image/color"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// load sets p.pixels to those of each of the frame's images and patches.
func (p *Player) load(f *frame) error {
	if err := p.decodeFiles(f); err != nil {
		return err
	}
	p.pixels = p.pixels[:0]
	for spec := range f.specs {
		var pixels image.Image
		switch {
		case !p.needsPixels(spec):
			pixels = &image.NRGBA{}
		case spec.kind == fromFile:
			pixels = p.sheets[spec.file].SubImage(spec.rect)
		case spec.kind == filled:
			pixels = solid(spec.fill, spec.size)
		}
		p.pixels = append(p.pixels, pixels)
	}
	for spec := range f.specs {
		if spec.kind == fromFile && p.scene.files[spec.file].lastFrame == p.next {
			p.sheets[spec.file] = nil
		}
	}
	return nil
}

func (p *Player) rehearsing() bool { return p.uses != nil }

// needsPixels is false for an image that is left empty, because nothing would show it.
func (p *Player) needsPixels(spec *imageSpec) bool { return !p.rehearsing() && spec.use.shown }

func (p *Player) decodeFiles(f *frame) error {
	var needed []int
	for spec := range f.specs {
		if spec.decode && p.sheets[spec.file] == nil {
			needed = append(needed, spec.file)
		}
	}
	if needed == nil {
		return nil
	}
	slices.Sort(needed)
	files := slices.Compact(needed)
	return inParallel(len(files), func(i int) error {
		file := &p.scene.files[files[i]]
		pixels, err := file.decode()
		if err != nil {
			return p.scene.errorAt(file.at, err)
		}
		p.sheets[files[i]] = pixels
		return nil
	})
}

// solid returns an image of one colour. With a stride of 0 one row serves for all.
func solid(c color.NRGBA, size image.Point) image.Image {
	return &image.NRGBA{Pix: bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, size.X), Rect: image.Rectangle{Max: size}}
}

func (p *Player) pushImages(f *frame) {
	for _, ref := range f.releaseImages {
		p.check(ref.at, p.sys.ReleaseImage(p.liveImage(ref)))
	}
	for i := range f.images {
		if spec := &f.images[i]; p.err == nil {
			p.check(spec.at, p.define(spec, p.pixels[i]))
		}
	}
	for i := range f.patches {
		if spec := &f.patches[i]; p.err == nil {
			p.check(spec.at, p.sys.UpdateImage(p.liveImage(spec.name), spec.corner, p.pixels[len(f.images)+i]))
			p.noteUse(spec, false)
		}
	}
	clear(p.pixels)
}

// define makes an image, or replaces the one of that name.
func (p *Player) define(spec *imageSpec, pixels image.Image) (err error) {
	h := &p.images[spec.name.name]
	info, exists := p.imageInfo(*h)
	p.noteUse(spec, !exists)
	switch {
	case spec.kind == subImage && exists:
		p.fail(spec.at, "a sub-image cannot replace an image: release %s first", p.scene.imageNames.quoted(spec.name.name))
	case spec.kind == subImage:
		*h, err = p.subImage(spec)
	case spec.kind == renderTarget:
		// Its views wait for aimTargets, since they may name layers that this frame acquires.
		blank := drawable.Screen{Width: spec.target.size.X, Height: spec.target.size.Y}
		if !exists {
			*h, err = p.sys.AddTarget(blank)
		} else if info.Whole != *h || image.Pt(info.Width, info.Height) != spec.target.size {
			err = p.sys.SetTarget(*h, blank)
		}
	case spec.path != nil && exists:
		p.fail(spec.at, "an image with a path cannot replace an image: release %s first", p.scene.imageNames.quoted(spec.name.name))
	case spec.path != nil:
		*h, err = p.sys.AddImageWithPath(pixels, *spec.path)
	case exists:
		err = p.sys.ReplaceImage(*h, pixels)
	default:
		*h, err = p.sys.AddImage(pixels)
	}
	p.sizes[spec.name.name] = spec.pixelSize()
	return err
}

func (p *Player) subImage(spec *imageSpec) (drawable.Image, error) {
	whole, size := p.liveImage(spec.whole), p.sizes[spec.whole.name]
	if !p.rehearsing() && !spec.rect.In(image.Rectangle{Max: size}) {
		p.fail(spec.rectAt, "it reaches outside %s, which is %dx%d", p.scene.imageNames.quoted(spec.whole.name), size.X, size.Y)
	}
	if !p.needsPixels(spec) {
		return p.sys.SubImage(whole, image.Rectangle{})
	}
	return p.sys.SubImage(whole, spec.rect)
}

func (p *Player) aimTargets(f *frame) {
	for i := range f.images {
		if spec := &f.images[i]; spec.kind == renderTarget && p.err == nil {
			p.target.Screen = drawable.Screen{Views: p.target.Views[:0]}
			p.update(&p.target, &spec.target)
			p.check(spec.at, p.sys.SetTarget(p.images[spec.name.name], p.target.Screen))
		}
	}
}

func (p *Player) imageInfo(h drawable.Image) (info drawable.ImageInfo, alive bool) {
	if h == (drawable.Image{}) {
		return info, false
	}
	info, err := p.sys.ImageInfo(h)
	return info, err == nil
}

// image is liveImage for a drawable, mask, tile, particle or material, which may show it.
func (p *Player) image(ref reference) drawable.Image {
	if p.rehearsing() && p.uses[ref.name] != nil {
		p.uses[ref.name].shown = true
	}
	return p.liveImage(ref)
}

// liveImage returns the live image that ref names, or the zero Image for no name.
func (p *Player) liveImage(ref reference) drawable.Image {
	h := p.images[ref.name]
	switch _, alive := p.imageInfo(h); {
	case ref.name == 0 || alive:
	case h == drawable.Image{}:
		p.fail(ref.at, "no image is named %s", p.scene.imageNames.quoted(ref.name))
	default:
		p.fail(ref.at, "image %s has been released", p.scene.imageNames.quoted(ref.name))
	}
	return h
}
