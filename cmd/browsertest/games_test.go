package browsertest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/multiplane2d/multiplane/cmd/internal/tutorial"
)

func gzippedSize(t *testing.T, folder string) int {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	var packed bytes.Buffer
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		must(t, err)
		packer := gzip.NewWriter(&packed)
		_, err = packer.Write(data)
		must(t, err)
		must(t, packer.Close())
	}
	return packed.Len()
}

func TestTutorial(t *testing.T) {
	game := tutorial.Follow(t, checkout, "CGO_ENABLED=0")
	saved, err := os.ReadFile(filepath.Join(game, "testdata", "behind.png"))
	must(t, err)
	behind := decode(t, saved)
	site := buildSite(t, game)
	t.Run("Size", func(t *testing.T) {
		size := gzippedSize(t, site)
		t.Logf("the site is %d bytes gzipped", size)
		if size > 2_000_000 {
			t.Error("that is over 2 MB")
		}
	})

	address := serve(t, site)
	walk := func(t *testing.T, b browser, query string) {
		p := b.play(t, address+query, 700, 440)
		t.Logf("the first frame came after %.0f ms", evaluate[float64](p, "firstFrame"))
		p.do(chromedp.MouseClickXY(30+2*149, 20+2*140))
		p.expect(behind, image.Rect(30, 20, 670, 420))
		if title := evaluate[string](p, "document.title"); title != "Walk" {
			t.Errorf("the title is %q", title)
		}
	}
	b := newBrowser(t)
	onEachRenderer(t, func(t *testing.T, renderer string) { walk(t, b, "index.html?renderer="+renderer) })
	t.Run("auto", func(t *testing.T) { walk(t, b, "") })
	t.Run("NoWebGL2", func(t *testing.T) { walk(t, newBrowser(t, chromedp.Flag("disable-webgl2", true)), "") })
}

// TestDemo wants a picture of many colours, which goes on changing.
func TestDemo(t *testing.T) {
	address := serve(t, buildSite(t, filepath.Join(checkout, "cmd", "multiplane", "internal", "webdemo")))
	b := newBrowser(t)
	look := func(p tab) {
		first := p.screenshot()
		colours := map[color.RGBA]bool{}
		for i := 0; i < len(first.Pix); i += 4 {
			colours[color.RGBA{R: first.Pix[i], G: first.Pix[i+1], B: first.Pix[i+2]}] = true
		}
		if len(colours) < 1000 {
			p.t.Errorf("the page has %d colours", len(colours))
		}
		p.until(func() string {
			if bytes.Equal(p.screenshot().Pix, first.Pix) {
				return fmt.Sprintf("the picture of %v stands still", first.Rect)
			}
			return ""
		})
	}
	onEachRenderer(t, func(t *testing.T, renderer string) { look(b.play(t, address+"?renderer="+renderer, 960, 540)) })
	t.Run("phone", func(t *testing.T) {
		look(b.play(t, address, 844, 390, chromedp.EmulateScale(3), chromedp.EmulateMobile, chromedp.EmulateTouch))
	})
}
