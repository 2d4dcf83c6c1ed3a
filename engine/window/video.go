//go:build cgo

package window

import (
	"errors"
	"os"
	"runtime"
	"sync"

	"github.com/veandco/go-sdl2/sdl"
)

// video is SDL's one video driver. The lock also guards the making and
// destroying of windows and contexts, which SDL does not.
var video struct {
	sync.Mutex
	users int
}

// alwaysHasDesktop is true where a hidden window needs no display server.
const alwaysHasDesktop = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// acquireVideo locks the goroutine to its thread and starts the named driver,
// or SDL's choice if the name is empty. If one is running already, it is shared.
func acquireVideo(driver string) error {
	video.Lock()
	defer video.Unlock()
	runtime.LockOSThread()
	if video.users == 0 {
		sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1")
		sdl.SetHint(sdl.HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0")
		if err := sdl.VideoInit(driver); err != nil {
			runtime.UnlockOSThread()
			return err
		}
	}
	video.users++
	return nil
}

// releaseVideo undoes acquireVideo.
func releaseVideo() {
	video.Lock()
	defer video.Unlock()
	if video.users--; video.users == 0 {
		sdl.VideoQuit()
	}
	runtime.UnlockOSThread()
}

// acquireDesktop is acquireVideo for a driver whose windows someone can see.
func acquireDesktop() error {
	asked := os.Getenv("SDL_VIDEODRIVER")
	if !alwaysHasDesktop && asked == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		if os.Getenv("DISPLAY") == "" {
			return errors.New("neither DISPLAY nor WAYLAND_DISPLAY is set")
		}
		asked = "x11" // or SDL would go on to Wayland, whose library prints its own complaint
	}
	if err := acquireVideo(asked); err != nil {
		return err
	}
	switch driver, _ := sdl.GetCurrentVideoDriver(); driver {
	case "offscreen", "dummy": // what SDL falls back to without a word
		if driver != asked {
			releaseVideo()
			return errors.New("SDL reached no display server")
		}
	case "x11", "windows":
		// These take pixels directly. By default SDL sends them through a GPU
		// texture, and always all of them; the other drivers have no other way.
		sdl.SetHint(sdl.HINT_FRAMEBUFFER_ACCELERATION, "0")
	}
	return nil
}

// createWindow makes a hidden window. The caller holds the lock.
func createWindow(flags uint32) (*sdl.Window, error) {
	return sdl.CreateWindow("", 0, 0, 64, 64, flags|sdl.WINDOW_HIDDEN|sdl.WINDOW_RESIZABLE|sdl.WINDOW_ALLOW_HIGHDPI)
}

// destroyWindow undoes createWindow. The caller holds the lock.
func destroyWindow(w *sdl.Window) {
	_ = w.Destroy() // it cannot fail, but returns any message that SDL left on the way
}
