package tilemap

import (
	"image"
	"sync"

	"github.com/multiplane2d/multiplane/drawable"
)

// Picture is the pixels of an image file, with its top left pixel at (0, 0). Maps that share
// one, as the levels of an LDtk project do, also share its image in a system.
type Picture struct {
	File   string
	Pixels image.Image

	mu    sync.Mutex // The systems may belong to different goroutines.
	shown map[*drawable.System]sharedImage
}

type sharedImage struct {
	image drawable.Image
	maps  int // that use it
}

// acquire returns the picture's image in a system, for one more map.
func (p *Picture) acquire(sys *drawable.System) (drawable.Image, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	shared := p.shown[sys]
	if shared.maps == 0 {
		var err error
		shared.image, err = sys.AddImage(p.Pixels)
		if err != nil {
			return drawable.Image{}, err
		}
	}
	if p.shown == nil {
		p.shown = map[*drawable.System]sharedImage{}
	}
	shared.maps++
	p.shown[sys] = shared
	return shared.image, nil
}

// release undoes acquire, and frees the image once no map uses it.
func (p *Picture) release(sys *drawable.System) {
	p.mu.Lock()
	defer p.mu.Unlock()
	shared := p.shown[sys]
	shared.maps--
	p.shown[sys] = shared
	if shared.maps == 0 {
		delete(p.shown, sys)
		_ = sys.ReleaseImage(shared.image) // It fails only if the game released it already.
	}
}
