package software

import (
	"slices"
	"sync"

	"github.com/multiplane2d/multiplane/render"
)

// images holds the screen, and a source for each of a system's images and targets.
type images struct {
	screen surface
	list   []*source // by image index
	spare  spareMemory
	// updating lets planners bring sources up to date side by side.
	updating sync.Mutex
	fresh    int64 // the pixels that have changed in this frame, and would have to be classified

	system, releases uint64
}

func (m *images) beginFrame(f *render.Frame) {
	m.fresh = 0
	if f.System != m.system {
		m.system, m.releases, m.list = f.System, f.Releases, nil
	}
	if f.Releases != m.releases {
		m.releases = f.Releases
		m.forgetReleased(f)
	}
	// Index 0 has no pixels, and serves solid quads.
	added := make([]source, max(len(f.Images), 1, len(m.list))-len(m.list))
	for i := range added {
		m.list = append(m.list, &added[i])
	}
}

// forgetReleased lets go of the pixels of images that are gone. The keeper drops the targets.
func (m *images) forgetReleased(f *render.Frame) {
	for i, s := range m.list {
		if !s.isTarget && (i >= len(f.Images) || !s.mayBe(&f.Images[i])) {
			s.forget()
		}
	}
}

// tidy frees what has not been needed for a while.
func (m *images) tidy(f *render.Frame) {
	m.spare.tidy()
	if len(m.list) > 2*len(f.Images) {
		m.list = slices.Clone(m.list[:len(f.Images)])
	}
	for i, s := range m.list[:min(len(m.list), len(f.Images))] {
		if !s.isTarget && s.version.Load() != f.Images[i].Version {
			s.forget()
		}
	}
}

// source returns the frame's image i. Several threads may call it at once.
func (m *images) source(f *render.Frame, i uint32) *source {
	s, img := m.list[i], &f.Images[i]
	if i == 0 || s.version.Load() == img.Version {
		return s
	}
	m.updating.Lock()
	defer m.updating.Unlock()
	if s.version.Load() != img.Version {
		s.showImage(img)
		m.fresh += s.unclassifiedPixels()
	}
	return s
}

// freshPixels must not be called while planners are at work.
func (m *images) freshPixels() int64 { return m.fresh }

// fetchParams readies the images of a Custom quad's material, which painters may then only read.
func (m *images) fetchParams(f *render.Frame, d *render.Detail) {
	for _, p := range f.Materials[d.Material].Params {
		m.source(f, p.Image)
	}
}

// Pixels lets shaders read the images that source has been asked for.
func (m *images) Pixels(i uint32) (pix []render.Pixel, stride int) {
	return m.list[i].pix, m.list[i].stride
}

// forgetPictures makes the next frame paint the screen and every target in full.
func (m *images) forgetPictures() {
	m.screen.held = render.Retained{}
	for _, s := range m.list {
		if s.isTarget {
			s.target.held = render.Retained{}
		}
	}
}

// surface returns what a pass draws on. Later passes find a target's as a source.
func (m *images) surface(f *render.Frame, pass *render.Pass) *surface {
	if pass.Target == 0 {
		m.screen.resize(pass.Bounds.Size(), &m.spare)
		return &m.screen
	}
	s := m.list[pass.Target]
	if s.target == nil {
		s.target = &surface{}
	}
	s.target.resize(pass.Bounds.Size(), &m.spare)
	s.showTarget(f.Images[pass.Target].Version)
	return s.target
}

// existingSurface returns nil unless a pass already has a surface of its size.
func (m *images) existingSurface(pass *render.Pass) *surface {
	dst := &m.screen
	if pass.Target != 0 {
		dst = m.list[pass.Target].target
	}
	if dst == nil || dst.size != pass.Bounds.Size() {
		return nil
	}
	return dst
}

// drop frees a target's surface.
func (m *images) drop(target uint32) {
	if int(target) >= len(m.list) || m.list[target].target == nil {
		return
	}
	s := m.list[target]
	s.target.free(&m.spare)
	if s.isTarget {
		s.forget()
	}
}
