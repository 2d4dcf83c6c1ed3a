package browsertest

import (
	"image"
	"image/color"
	"image/draw"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

const (
	probeFolder = "probe"
	hostile     = `</title><script>window.injected = true</script><img src=x onerror="window.injected = true">&amp; '"`
)

var blue = color.RGBA{10, 60, 200, 255}

// probePicture is the probe's screen with its box at x.
func probePicture(x int, background color.Color) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 40, 30))
	draw.Draw(picture, picture.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(x, 2, x+4, 6), image.NewUniform(color.RGBA{250, 120, 0, 255}), image.Point{}, draw.Src)
	return picture
}

// crisp returns a picture as a sprite with the crisp filter shows it at another size.
func crisp(t *testing.T, picture *image.RGBA, width, height int) *image.RGBA {
	sys := drawable.NewSystem()
	handle, err := sys.AddImage(picture)
	must(t, err)
	must(t, sys.Set(sys.Acquire(), drawable.Props{
		Image: handle, Filter: drawable.Crisp,
		ScaleX: drawable.Times(float64(width) / float64(picture.Rect.Dx())), ScaleY: drawable.Times(float64(height) / float64(picture.Rect.Dy())),
	}))
	f, err := sys.Frame(drawable.Screen{Width: width, Height: height})
	must(t, err)
	scaled, err := render.Screenshot(software.New(), f)
	must(t, err)
	return scaled
}

// probeRect is where the probe lies in a page of 200 by 100.
var probeRect = image.Rect(40, 5, 160, 95)

// order returns once the probe has taken it.
func (p tab) order(order string) {
	p.t.Helper()
	p.run("orders.push(" + quoted(order) + ")")
	p.await("orders.length === 0")
}

func TestPicture(t *testing.T) {
	site := buildSite(t, probeFolder)
	const framed = `<!DOCTYPE html><title>Mine</title><body style="margin:0;background:#000">
		<div id="game" style="margin:10px 20px;width:80px"></div><script src="multiplane.js" data-element="game"></script>`
	must(t, os.WriteFile(filepath.Join(site, "framed.html"), []byte(framed), 0o600))
	address, b := serve(t, site), newBrowser(t)

	onEachRenderer(t, func(t *testing.T, renderer string) {
		query := "?renderer=" + renderer
		t.Run("Scaling", func(t *testing.T) {
			p := b.play(t, address+query, 200, 100)
			p.await("renderer === " + quoted(renderer))
			p.expect(probePicture(0, blue), probeRect)
			p.order("move")
			p.expect(probePicture(4, blue), probeRect)
			p.do(chromedp.EmulateViewport(200, 100, chromedp.EmulateScale(1.5)))
			p.expect(probePicture(4, blue), image.Rect(50, 0, 250, 150))
			p.do(chromedp.EmulateViewport(120, 120, chromedp.EmulateScale(2)))
			p.expect(probePicture(4, blue), image.Rect(0, 30, 240, 210))
			p.order("stretch")
			p.expect(probePicture(4, blue), image.Rect(0, 0, 240, 240))
			p.order("move")
			p.order("clear")
			p.expect(probePicture(8, color.Black), image.Rect(0, 0, 240, 240))
		})
		t.Run("Crisp", func(t *testing.T) {
			p := b.play(t, address+query, 200, 100)
			p.order("crisp")
			p.order("move")
			// Where Chromium scales a canvas on the CPU, its weights have only four bits.
			p.expectWithin(map[string]int{"software": 16, "opengl": 2}[renderer], crisp(t, probePicture(4, blue), 133, 100), image.Rect(33, 0, 166, 100))
		})
		t.Run("SteadyFrames", func(t *testing.T) {
			p := b.play(t, address+query, 200, 100)
			p.order("count")
			p.await("seen.length > 0")
			// Go itself makes four for each callback from the browser. One more a frame would make 150.
			if n := evaluate[int](p, "Number(seen[0])"); n >= 4*30+15 {
				t.Errorf("30 steps made %d allocations", n)
			}
		})
		t.Run("InAnElement", func(t *testing.T) {
			p := b.play(t, address+"framed.html"+query, 200, 100)
			p.expect(probePicture(0, blue), image.Rect(20, 10, 100, 70))
			p.do(chromedp.MouseClickXY(30, 30))
			p.expectSeen("MouseLeft 5 10 true", "MouseLeft up")
			p.order("title Theirs")
			p.await(`document.title === "Mine" && document.querySelector("[aria-label=Theirs]")`)
		})
	})
	t.Run("Switching", func(t *testing.T) {
		p := b.play(t, address, 200, 100)
		for i, renderer := range []string{"opengl", "software", "software,opengl", "opengl"} {
			p.order("switch " + renderer)
			p.order("move")
			p.expect(probePicture(4+4*i, blue), probeRect)
			p.await("renderer === " + quoted(renderer) + ` && document.querySelectorAll("canvas").length === 1`)
		}
	})
	t.Run("FramesBetweenSteps", func(t *testing.T) {
		p := b.play(t, address+"?renderer=software&rate=2", 40, 30)
		p.order("glide")
		// Steps put the box only at 0 and 32, so it reaches this pixel only between them.
		p.await(`document.querySelector("canvas").getContext("2d").getImageData(18, 3, 1, 1).data[0] === 250`)
	})
	t.Run("LostContext", func(t *testing.T) {
		p := b.play(t, address+"?renderer=opengl", 200, 100)
		const context = `document.querySelector("canvas").getContext("webgl2")`
		for range 2 {
			p.run(context + `.getExtension("WEBGL_lose_context").loseContext()`)
			p.await("!" + context + `.isContextLost() && renderer === "opengl"`)
			p.expect(probePicture(0, blue), probeRect)
		}
		// The browser now gives no more contexts, as after too many resets.
		p.run(context + `.getExtension("WEBGL_lose_context").loseContext();
			const getContext = HTMLCanvasElement.prototype.getContext;
			HTMLCanvasElement.prototype.getContext = function (kind, options) {
				return kind === "webgl2" ? null : getContext.call(this, kind, options);
			}`)
		p.await(`renderer === "software"`)
		p.expect(probePicture(0, blue), probeRect)
	})
}

func TestPage(t *testing.T) {
	site := buildSite(t, probeFolder, "--title", hostile)
	address, b := serve(t, site), newBrowser(t)
	const notInjected = `!window.injected && !document.querySelector("img")`

	t.Run("TitlesStayText", func(t *testing.T) {
		p := b.play(t, address, 200, 100)
		p.await("document.title === " + quoted(hostile))
		p.order("title 2" + hostile)
		p.await("document.title === " + quoted("2"+hostile) + " && " + notInjected)
	})
	for order, want := range map[string]string{"fail " + hostile: hostile, "panic no more": "panic: no more", "quit": "The game has ended"} {
		t.Run("Ending", func(t *testing.T) {
			p := b.play(t, address, 600, 300)
			p.order(order)
			p.awaitText(want)
			p.await(notInjected + ` && !document.querySelector("canvas")`)
			p.screenshot()
		})
	}
	t.Run("ABadFlagIsShown", func(t *testing.T) {
		b.open(t, address+"?renderer=vulkan", 600, 300).awaitText(`unknown renderer "vulkan"`)
	})
	t.Run("AHostsParametersAreLeftOut", func(t *testing.T) {
		b.play(t, address+"?v=1712&renderer=opengl&utm_source=a%20b&=x&-=y&fbclid", 200, 100).await(`renderer === "opengl"`)
	})
	t.Run("AMissingGameIsShown", func(t *testing.T) {
		mux := http.NewServeMux()
		mux.Handle("/", http.FileServer(http.Dir(site)))
		mux.Handle("/game.wasm", http.NotFoundHandler())
		b.open(t, serveWith(t, mux), 600, 300).awaitText("404")
	})
	t.Run("Progress", func(t *testing.T) {
		game, err := os.ReadFile(filepath.Join(site, "game.wasm"))
		must(t, err)
		rest := make(chan struct{})
		sendRest := sync.OnceFunc(func() { close(rest) })
		defer sendRest()
		mux := http.NewServeMux()
		mux.Handle("/", http.FileServer(http.Dir(site)))
		mux.HandleFunc("/game.wasm", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/octet-stream")
			_, _ = w.Write(game[:len(game)/2])
			<-rest
			_, _ = w.Write(game[len(game)/2:])
		})
		p := b.open(t, serveWith(t, mux), 200, 100)
		p.await(`Math.abs(document.querySelector("progress")?.position - 0.5) < 0.01`)
		sendRest()
		p.await(`window.firstFrame > 0 && !document.querySelector("progress")`)
	})
}
