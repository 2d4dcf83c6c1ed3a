package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/handles"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// resources is what drawables share: images, render targets, geometries and materials.
type resources struct {
	images     images.Table
	targets    map[uint32]*Screen // by the slot of the image
	geometries handles.Pool[geometry]
	materials  handles.Pool[material]
	params     []render.Param // of the material that is being published
	// sharedReshaped is set if a shared geometry was replaced or released since the last build, or a material released.
	sharedReshaped bool
	pathIntake     pathIntake
	imagePaths     []*imagePath         // by the slot of the image
	clipPaths      map[uint32]*pathForm // by the slot of the group
}

func (r *resources) init(tag uint64, generations uint32, onReshape func(image uint32)) {
	r.images = images.NewTable(tag, generations, onReshape)
	r.targets = map[uint32]*Screen{}
	r.clipPaths = map[uint32]*pathForm{}
	r.geometries = handles.NewPool[geometry](tag, generations)
	r.materials = handles.NewPool[material](tag, generations)
}

func (r *resources) imageTable() *images.Table { return &r.images }

// image returns h's entry, or nil if h is stale.
func (r *resources) image(h Image) *images.Entry { return r.images.Find(h.handle) }

func (r *resources) liveImage(h Image) (*images.Entry, error) {
	if e := r.image(h); e != nil {
		return e, nil
	}
	return nil, staleHandle(h)
}

func textureOf(e *images.Entry) quad.Texture { return quad.Texture{Image: e.Base(), Src: e.Src()} }

// target returns what the image in a slot shows, or nil if it is no render target.
func (r *resources) target(image uint32) *Screen { return r.targets[image] }

// setTarget makes an image a render target, and reports whether anything changed.
func (r *resources) setTarget(image uint32, screen *Screen) bool {
	kept, known := r.targets[image]
	if !known {
		kept = &Screen{}
		r.targets[image] = kept
	}
	changed := kept.assign(screen)
	r.images.Resize(image, screen.bounds().Size(), true)
	return changed || !known
}

// dropTarget forgets what an image showed, if it was a render target.
func (r *resources) dropTarget(image uint32) { delete(r.targets, image) }

// anyReshaped reports whether a quad of the last build may be wrong, though its drawable has not changed.
func (r *resources) anyReshaped() bool { return r.sharedReshaped || r.images.AnyReshaped() }

func (r *resources) noteSharedReshaped() { r.sharedReshaped = true }

// publishImages ends a build.
func (r *resources) publishImages(f *render.Frame, changed func(slot uint32, patches []image.Rectangle)) {
	r.images.Publish(f, changed)
	r.sharedReshaped = false
}

// clearReleased takes the geometries and materials that were released out of a frame.
func (r *resources) clearReleased(f *render.Frame) {
	f.Releases += uint64(handles.ClearReleased(&r.geometries, f.Geometries))
	f.Releases += uint64(handles.ClearReleased(&r.materials, f.Materials))
}

// assignValue sets *to, and reports whether that changed it.
func assignValue[T comparable](to *T, from T) bool {
	changed := *to != from
	*to = from
	return changed
}

// assignSlice copies from into the storage of *to, and reports whether that changed it.
func assignSlice[T comparable](to *[]T, from []T) bool {
	if slices.Equal(*to, from) {
		return false
	}
	*to = grow.Shrunk(append((*to)[:0], from...))
	return true
}
