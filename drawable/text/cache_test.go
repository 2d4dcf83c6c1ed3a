package text

import (
	"bytes"
	"errors"
	"image"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/drawabletest"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/gomono"
)

func TestGlyphsAreSharedAndReleased(t *testing.T) {
	c := open(t)
	f := FromFace(basicfont.Face7x13)
	images := func(want int) {
		t.Helper()
		if got := len(c.sys.Images()); got != want {
			t.Fatalf("%d images, want %d", got, want)
		}
	}
	first := show(t, c, "abba a", Style{Font: f}, drawable.Props{})
	second := show(t, c, "bc", Style{Font: f}, drawable.Props{})
	images(3)
	must(t, second.Set("bd", Style{Font: f}))
	images(4)
	second.Release()
	images(2)
	must(t, first.Set("a", Style{Font: f}))
	c.ReleaseFont(nil)
	images(2)
	c.ReleaseFont(f)
	images(1)

	group := c.sys.AcquireGroup()
	must(t, c.sys.SetParent(first.ID(), group))
	must(t, c.sys.Release(group))
	images(0)
	first.Release()
}

func heapBytes() int {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}

func TestMemoryReturnsAfterABurst(t *testing.T) {
	c := open(t)
	c.SpareBytes = -1
	stays := show(t, c, "a", Style{}, drawable.Props{})
	group := c.sys.AcquireGroup()
	for i := range 2000 {
		label := show(t, c, "Hit", Style{Size: 4 + float64(i)/64}, drawable.Props{})
		must(t, c.sys.SetParent(label.ID(), group))
	}
	must(t, c.sys.Release(group))
	if len(c.sys.Images()) != 1 || len(c.texts) != 1 || cap(c.texts) > 256 || c.mostGlyphs > 256 {
		t.Errorf("%d images and %d texts stay, with room for %d texts and %d glyphs", len(c.sys.Images()), len(c.texts), cap(c.texts), c.mostGlyphs)
	}

	before := heapBytes()
	must(t, stays.Set(strings.Repeat("a", MaxLength), Style{}))
	must(t, stays.Set("a", Style{}))
	// The system keeps a list of particles of its own, until the id goes.
	stays.Release()
	if kept := heapBytes() - before; kept > 1<<20 {
		t.Errorf("%d bytes stay after a long string", kept)
	}
}

func TestEvictionSparesWhatIsShown(t *testing.T) {
	c := open(t)
	c.SpareBytes = 20_000
	show(t, c, "Still here", Style{Outline: 1}, drawable.Props{})
	before := shoot(t, c, 100, 30)
	churn := show(t, c, "", Style{}, drawable.Props{Y: 100})
	for i := range 200 {
		must(t, churn.Set("Still", Style{Size: 10 + float64(i)/8}))
	}
	must(t, churn.Set("", Style{}))
	var held int
	for _, img := range c.sys.Images() {
		info, err := c.sys.ImageInfo(img)
		must(t, err)
		held += 4 * info.Width * info.Height
	}
	if held > c.shownBytes+c.SpareBytes {
		t.Errorf("images hold %d bytes, of which %d are shown", held, c.shownBytes)
	}
	if !bytes.Equal(shoot(t, c, 100, 30).Pix, before.Pix) {
		t.Error("the text that stayed has changed")
	}
}

func TestShownGlyphsHaveALimit(t *testing.T) {
	c := open(t)
	c.shownBytes = MaxShownBytes - 1000
	if err := c.New().Set("abcdef", Style{}); !errors.Is(err, render.ErrLimit) || c.shownBytes != MaxShownBytes-1000 {
		t.Errorf("got %v with %d bytes shown", err, c.shownBytes)
	}
}

// Ebitengine's cache grew for ever in programs that cycle through fonts:
// https://github.com/hajimehoshi/ebiten/issues/3110
func TestCyclingFontsLevelsOff(t *testing.T) {
	frames := 10_000
	if testing.Short() {
		frames = 1000
	}
	c := open(t)
	mark := drawabletest.NewMark(c.sys)
	renderer := software.New()
	pixels := image.NewRGBA(image.Rect(0, 0, 256, 256))
	counter, sprite := c.New(), c.sys.Acquire()
	var heap []int
	for i := range frames {
		f := FromFace(basicfont.Face7x13)
		if i%20 == 0 {
			var err error
			f, err = Parse(gomono.TTF)
			must(t, err)
		}
		img, err := c.sys.AddImage(pixels)
		must(t, err)
		must(t, c.sys.Set(sprite, drawable.Props{Image: img}))
		label := show(t, c, "Font", Style{Font: f}, drawable.Props{})
		must(t, counter.Set(strconv.Itoa(i), Style{}))
		frame, err := c.sys.Frame(drawable.Screen{Width: 64, Height: 32})
		must(t, err)
		_, err = renderer.Draw(frame)
		must(t, err)
		label.Release()
		must(t, c.sys.ReleaseImage(img))
		if n := len(c.sys.Images()); n > 10*int(pixel/fineStep) {
			t.Fatalf("frame %d: %d images, more than the ten digits need", i, n)
		}
		if i == frames/5 || i == frames-1 {
			heap = append(heap, heapBytes())
		}
	}
	if heap[1] > heap[0]+512<<10 {
		t.Errorf("the heap grew from %d to %d bytes", heap[0], heap[1])
	}
	counter.Release()
	must(t, c.sys.Release(sprite))
	if leaks := mark.Leaks(); !leaks.Empty() {
		t.Error(leaks)
	}
}

func TestCachesShareAFont(t *testing.T) {
	f, err := Parse(gomono.TTF)
	must(t, err)
	var texts [4]*Text
	var wg sync.WaitGroup
	for i := range texts {
		texts[i] = open(t).New()
		wg.Go(func() {
			if err := texts[i].Set("Side by side", Style{Font: f}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	want := picture(t, "Side by side", Style{Font: f}, drawable.Props{})
	for _, text := range texts {
		if !bytes.Equal(shoot(t, text.cache, 200, 100).Pix, want.Pix) {
			t.Error("the pictures differ")
		}
	}
}
