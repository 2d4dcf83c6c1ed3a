package browsertest

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/multiplane2d/multiplane/render/testenv"
)

const (
	checkout = "../.."
	// patience bounds each wait. It is long because a busy machine must not fail a test.
	patience = time.Minute
)

var pictures = flag.String("pictures", "", "`folder` to save screenshots in")

// command is the path of the multiplane program.
var command string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "browsertest-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	command = filepath.Join(folder, "multiplane")
	build := exec.Command("go", "-C", checkout, "build", "-o", command, "./cmd/multiplane")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		panic(string(out))
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// buildSite runs multiplane web, and returns the folder that it made.
func buildSite(t *testing.T, game string, flags ...string) string {
	t.Helper()
	site := filepath.Join(t.TempDir(), "site")
	out, err := exec.CommandContext(t.Context(), command, append([]string{"web", game, "-o", site}, flags...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return site
}

// serve returns the address, on loopback, of a folder's files.
func serve(t *testing.T, folder string) string {
	return serveWith(t, http.FileServer(http.Dir(folder)))
}

func serveWith(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// browser is a Chromium with no display. Its WebGL is SwiftShader, so auto takes software.
type browser struct{ ctx context.Context }

func newBrowser(t *testing.T, more ...chromedp.ExecAllocatorOption) browser {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		testenv.Missing(t, "the test needs chromium")
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], more, []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	must(t, chromedp.Do(ctx))
	return browser{ctx}
}

// tab is one page, which closes with its test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// watcher notes when the first frame was shown, and each error that reaches the page.
const watcher = `
	addEventListener("multiplanestart", () => { window.firstFrame = performance.now(); });
	window.uncaught = [];
	addEventListener("error", (event) => uncaught.push(event.message));
	addEventListener("unhandledrejection", (event) => uncaught.push(String(event.reason)));`

// open loads a page in a viewport of so many points.
func (b browser) open(t *testing.T, address string, width, height int64, options ...chromedp.EmulateViewportOption) tab {
	t.Helper()
	ctx, stop := chromedp.NewContext(b.ctx)
	t.Cleanup(stop)
	p := tab{t, ctx}
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watcher})
	p.do(chromedp.EmulateViewport(width, height, options...), chromedp.Navigate(address))
	t.Cleanup(func() {
		if uncaught := evaluate[[]string](p, "uncaught"); len(uncaught) > 0 {
			t.Errorf("the page had errors: %q", uncaught)
		}
	})
	return p
}

// play is open that waits for the game's first frame.
func (b browser) play(t *testing.T, address string, width, height int64, options ...chromedp.EmulateViewportOption) tab {
	t.Helper()
	p := b.open(t, address, width, height, options...)
	p.await("window.firstFrame > 0")
	return p
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, chromedp.Do(p.ctx, actions...))
}

func call[P, R any](p tab, command cdp.Command[P, R], params P) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, command, params)
	must(p.t, err)
}

func evaluate[T any](p tab, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	must(p.t, err)
	return value
}

func (p tab) run(script string) {
	p.t.Helper()
	evaluate[bool](p, "{"+script+"}; true")
}

// quoted returns text as a string of JavaScript.
func quoted(text string) string {
	literal, _ := json.Marshal(text) // a string cannot fail
	return string(literal)
}

// until asks problem until it returns "", and fails with what it last said if it never does.
func (p tab) until(problem func() string) {
	p.t.Helper()
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		last := problem()
		if last == "" {
			return
		}
		if time.Since(began) > patience {
			p.t.Fatalf("%s; the page says %q", last, evaluate[string](p, "document.body.innerText"))
		}
	}
}

func (p tab) await(condition string) {
	p.t.Helper()
	p.until(func() string {
		if evaluate[bool](p, "Boolean("+condition+")") {
			return ""
		}
		return "it never held that " + condition
	})
}

func (p tab) awaitText(text string) {
	p.t.Helper()
	p.await("document.body.innerText.includes(" + quoted(text) + ")")
}

// screenshot returns what the player sees, in the display's pixels.
func (p tab) screenshot() *image.RGBA {
	p.t.Helper()
	encoded, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	must(p.t, err)
	if *pictures != "" {
		name := strings.ReplaceAll(p.t.Name(), "/", "-") + ".png"
		must(p.t, os.WriteFile(filepath.Join(*pictures, name), encoded, 0o600))
	}
	return decode(p.t, encoded)
}

func decode(t *testing.T, encoded []byte) *image.RGBA {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(encoded))
	must(t, err)
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

// expect waits until the page is exactly the picture, enlarged to rect, on black.
func (p tab) expect(picture *image.RGBA, rect image.Rectangle) {
	p.t.Helper()
	p.expectWithin(0, picture, rect)
}

// expectWithin is expect with a tolerance for each channel.
func (p tab) expectWithin(tolerance int, picture *image.RGBA, rect image.Rectangle) {
	p.t.Helper()
	near := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) <= tolerance }
	want := image.NewRGBA(rect)
	for y := range rect.Dy() {
		for x := range rect.Dx() {
			want.SetRGBA(rect.Min.X+x, rect.Min.Y+y, picture.RGBAAt(x*picture.Rect.Dx()/rect.Dx(), y*picture.Rect.Dy()/rect.Dy()))
		}
	}
	p.until(func() string {
		got := p.screenshot()
		if !rect.In(got.Rect) {
			return fmt.Sprintf("the page is only %v", got.Rect)
		}
		for y := range got.Rect.Dy() {
			for x := range got.Rect.Dx() {
				shown, wanted := got.RGBAAt(x, y), want.RGBAAt(x, y)
				if !near(shown.R, wanted.R) || !near(shown.G, wanted.G) || !near(shown.B, wanted.B) || shown.A != 255 {
					return fmt.Sprintf("pixel %d, %d is %v, want %v", x, y, shown, wanted)
				}
			}
		}
		return ""
	})
}

func onEachRenderer(t *testing.T, test func(t *testing.T, renderer string)) {
	for _, renderer := range []string{"software", "opengl"} {
		t.Run(renderer, func(t *testing.T) { test(t, renderer) })
	}
}
