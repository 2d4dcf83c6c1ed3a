//go:build cgo

package window

import (
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func TestOnlyMacOSInsistsOnTheMainThread(t *testing.T) {
	if checkThread("darwin", false) == nil || checkThread("darwin", true) != nil || checkThread("linux", false) != nil {
		t.Error("a thread was judged wrongly")
	}
}

func TestAnOldSDLIsNamedAsTheCause(t *testing.T) {
	for minor, named := range map[uint8]bool{0: true, 24: true, 26: false} {
		err := noVideoDriver("offscreen", sdl.Version{Major: 2, Minor: minor}, errors.New("not available"))
		if strings.Contains(err.Error(), "needs SDL 2.26") != named {
			t.Errorf("SDL 2.%d gives %q", minor, err)
		}
	}
}

// blind draws, and reads nothing back.
type blind struct{ render.Renderer }

func (blind) Read(*image.RGBA) error { return nil }

func TestSelfTestSeesWrongPixels(t *testing.T) {
	r := software.New()
	defer r.Close()
	if err := selfTest(r); err != nil {
		t.Error(err)
	}
	if selfTest(blind{r}) == nil {
		t.Error("a renderer that gives no pixels passed")
	}
}
