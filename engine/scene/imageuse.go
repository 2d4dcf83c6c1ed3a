package scene

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// imageUse stands for one image from its making to its release, through all the
// replacements and patches between. Its sub-images share it, as they share its pixels.
type imageUse struct {
	shown bool // by a drawable, mask, tile, particle or material, in any frame
}

// noteUse, in the rehearsal, ties spec to the image that it makes, replaces or patches.
func (p *Player) noteUse(spec *imageSpec, isNew bool) {
	if !p.rehearsing() {
		return
	}
	if isNew && spec.kind == subImage {
		p.uses[spec.name.name] = p.uses[spec.whole.name]
	} else if isNew {
		p.uses[spec.name.name] = &imageUse{}
	}
	spec.use = p.uses[spec.name.name]
}

func (spec *imageSpec) pixelSize() image.Point {
	switch spec.kind {
	case filled:
		return spec.size
	case renderTarget:
		return spec.target.size
	default:
		return spec.rect.Size()
	}
}

// planDecoding chooses the files to decode, and the frame after which each is dropped.
func (s *Scene) planDecoding() {
	for i, f := range s.frames {
		for spec := range f.specs {
			if spec.kind != fromFile {
				continue
			}
			spec.decode = spec.use.shown
			if spec.decode {
				s.files[spec.file].lastFrame = i
			}
		}
	}
}

// checkPixels refuses a scene that would at any time hold more than MaxPixels.
func (s *Scene) checkPixels() error {
	images := pixelTally{each: make([]int64, len(s.imageNames.texts))}
	files := pixelTally{each: make([]int64, len(s.files))}
	for i, f := range s.frames {
		for _, ref := range f.releaseImages {
			images.set(int(ref.name), image.Point{})
		}
		for _, spec := range f.images {
			if spec.kind != subImage && spec.use.shown {
				images.set(int(spec.name.name), spec.pixelSize())
			}
			if images.total > MaxPixels {
				return s.errorAt(spec.at, images.overLimit("images"))
			}
		}
		for spec := range f.specs {
			if spec.decode {
				files.set(spec.file, s.files[spec.file].header.Size())
			}
			if files.total > MaxPixels {
				return s.errorAt(spec.at, files.overLimit("decoded files"))
			}
		}
		for spec := range f.specs {
			if spec.kind == fromFile && s.files[spec.file].lastFrame == i {
				files.set(spec.file, image.Point{})
			}
		}
	}
	return nil
}

// pixelTally adds up the pixels of numbered things whose sizes change.
type pixelTally struct {
	each  []int64
	total int64
}

func (t *pixelTally) set(index int, size image.Point) {
	pixels := int64(size.X) * int64(size.Y)
	t.total += pixels - t.each[index]
	t.each[index] = pixels
}

func (t *pixelTally) overLimit(what string) error {
	return fmt.Errorf("with this the scene's %s hold %d pixels at once, %w of %d", what, t.total, render.ErrLimit, MaxPixels)
}
