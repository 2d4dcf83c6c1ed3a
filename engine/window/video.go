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

// mainThread is the one that initialises packages.
var mainThread = sdl.CurrentThreadID()

// checkThread refuses what would end the process on macOS.
func checkThread(system string, onMain bool) error {
	if system == "darwin" && !onMain {
		return errors.New("macOS allows windows and OpenGL only on the main goroutine")
	}
	return nil
}

// acquireVideo locks the goroutine to its thread and starts the named driver,
// or SDL's choice if the name is empty. If one is running already, it is shared.
func acquireVideo(driver string) error {
	video.Lock()
	defer video.Unlock()
	runtime.LockOSThread()
	err := checkThread(runtime.GOOS, sdl.CurrentThreadID() == mainThread)
	if err == nil && video.users == 0 {
		setHints()
		err = sdl.VideoInit(driver)
	}
	if err != nil {
		runtime.UnlockOSThread()
		return err
	}
	video.users++
	return nil
}

// forceEGL is the hint that has SDL reach OpenGL on X11 through EGL and not GLX.
const forceEGL = "SDL_VIDEO_X11_FORCE_EGL"

// setHints changes SDL's defaults. A variable of the same name in the environment wins.
func setHints() {
	sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1")
	sdl.SetHint(sdl.HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0")
	// A broken driver makes Xlib end the process under GLX, but is an error under EGL.
	sdl.SetHint(forceEGL, "1")
	// A game draws neither the text being composed nor the candidates, so the input method must.
	sdl.SetHint("SDL_IME_SHOW_UI", "1")
	sdl.SetHint("SDL_IME_INTERNAL_EDITING", "1")
	// Buttons go by their place. By their labels, Nintendo's have A and B the other way round.
	sdl.SetHint("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")
	// SDL would drop a click that it reads just after the focus, which a slow frame makes of any first click.
	sdl.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
}

// releaseVideo undoes acquireVideo.
func releaseVideo() {
	video.Lock()
	defer video.Unlock()
	video.users--
	if video.users == 0 {
		sdl.VideoQuit()
	}
	runtime.UnlockOSThread()
}

// videoDriver names the one that is running, and says whether it has only one user.
func videoDriver() (name string, unshared bool) {
	video.Lock()
	defer video.Unlock()
	name, _ = sdl.GetCurrentVideoDriver()
	return name, video.users == 1
}

// takesPixels reports whether a video driver can show memory without a GPU's help.
func takesPixels(driver string) bool {
	return driver == "x11" || driver == "windows" || driver == "offscreen" || driver == "dummy"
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
	driver, _ := videoDriver()
	if (driver == "offscreen" || driver == "dummy") && driver != asked { // SDL falls back to these without a word
		releaseVideo()
		return errors.New("SDL reached no display server")
	}
	if takesPixels(driver) {
		// By default SDL sends them through a GPU texture, and always all of them.
		sdl.SetHint(sdl.HINT_FRAMEBUFFER_ACCELERATION, "0")
	}
	return nil
}

// createWindow makes a hidden window. The caller holds the lock.
func createWindow(flags uint32) (*sdl.Window, error) {
	const side = 64 // it is given its real size before it is shown
	return sdl.CreateWindow("", 0, 0, side, side, flags|sdl.WINDOW_HIDDEN|sdl.WINDOW_RESIZABLE|sdl.WINDOW_ALLOW_HIGHDPI)
}

// destroyWindow undoes createWindow. The caller holds the lock.
func destroyWindow(w *sdl.Window) {
	_ = w.Destroy() // it cannot fail, but returns any message that SDL left on the way
}
