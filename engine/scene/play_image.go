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
		case p.rehearsing:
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

func (p *Player) decodeFiles(f *frame) error {
	var needed []int
	for spec := range f.specs {
		if spec.kind == fromFile && p.sheets[spec.file] == nil && !p.rehearsing {
			needed = append(needed, spec.file)
		}
	}
	if needed == nil {
		return nil
	}
	slices.Sort(needed)
	files := slices.Compact(needed)
	return inParallel(len(files), func(i int) (err error) {
		file := &p.scene.files[files[i]]
		if p.sheets[files[i]], err = file.decode(); err != nil {
			return p.scene.errorAt(file.at, err)
		}
		return nil
	})
}

// solid returns an image of one colour. With a stride of 0 one row serves for all.
func solid(c color.NRGBA, size image.Point) image.Image {
	return &image.NRGBA{Pix: bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, size.X), Rect: image.Rectangle{Max: size}}
}

func (p *Player) pushImages(f *frame) {
	for _, ref := range f.releaseImages {
		p.check(ref.at, p.sys.ReleaseImage(p.image(ref)))
	}
	for i := range f.images {
		if spec := &f.images[i]; p.err == nil {
			p.check(spec.at, p.define(spec, p.pixels[i]))
		}
	}
	for i := range f.patches {
		if spec := &f.patches[i]; p.err == nil {
			p.check(spec.at, p.sys.UpdateImage(p.image(spec.name), spec.corner, p.pixels[len(f.images)+i]))
		}
	}
	clear(p.pixels)
}

// define makes an image, or replaces the one of that name.
func (p *Player) define(spec *imageSpec, pixels image.Image) (err error) {
	h := &p.images[spec.name.name]
	info, exists := p.imageInfo(*h)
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
	case exists:
		err = p.sys.ReplaceImage(*h, pixels)
	default:
		*h, err = p.sys.AddImage(pixels)
	}
	return err
}

func (p *Player) subImage(spec *imageSpec) (drawable.Image, error) {
	whole, rect := p.image(spec.whole), spec.rect
	if p.rehearsing {
		rect = image.Rectangle{}
	}
	if info, _ := p.imageInfo(whole); !rect.In(image.Rect(0, 0, info.Width, info.Height)) {
		p.fail(spec.rectAt, "it reaches outside %s, which is %dx%d", p.scene.imageNames.quoted(spec.whole.name), info.Width, info.Height)
	}
	return p.sys.SubImage(whole, rect)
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

// image returns the live image that ref names, or the zero Image for no name.
func (p *Player) image(ref reference) drawable.Image {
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
