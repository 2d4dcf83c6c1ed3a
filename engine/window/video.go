//go:build cgo

package window

import (
	"sync"

	"github.com/veandco/go-sdl2/sdl"
)

// video is SDL's one video driver. The lock also guards the making and
// destroying of windows and contexts, which SDL does not.
var video struct {
	sync.Mutex
	users int
}

// acquireVideo starts the named driver, or SDL's choice if the name is empty.
// If one is running already, it is shared. The caller holds the lock.
func acquireVideo(driver string) error {
	if video.users == 0 {
		// By default SDL presents a surface through OpenGL, and always all of it.
		sdl.SetHint(sdl.HINT_FRAMEBUFFER_ACCELERATION, "0")
		if err := sdl.VideoInit(driver); err != nil {
			return err
		}
	}
	video.users++
	return nil
}

// releaseVideo undoes acquireVideo. The caller holds the lock.
func releaseVideo() {
	if video.users--; video.users == 0 {
		sdl.VideoQuit()
	}
}
