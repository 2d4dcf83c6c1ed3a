package remote

import (
	"context"
	"errors"
	"image"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
)

func fails(t *testing.T, err, want error, words ...string) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}

func drawing(r render.Renderer, f *render.Frame) error {
	_, err := r.Draw(f)
	return err
}

func awaitNode(t *testing.T, c *Client) {
	t.Helper()
	await(t, "the node", func() bool { return c.Available() == nil })
}

func TestNodeComesAndGoes(t *testing.T) {
	goroutines, node := runtime.NumGoroutine(), listen(t, NodeOptions{}, anyPort)
	address := node.Addr()
	must(t, node.Close())
	c, w := dial(t, Options{}, address), newWorld(t, 100, 80, 5)
	for range 3 {
		fails(t, drawing(c, w.move(5).frame()), ErrUnavailable, address)
		fails(t, c.Available(), ErrUnavailable)
		if c.Read(image.NewRGBA(image.Rect(0, 0, 1, 1))) == nil {
			t.Error("pixels can be read after a Draw that failed")
		}
		node = listen(t, NodeOptions{}, address)
		awaitNode(t, c)
		drawsRight(t, c, w.frame())
		drawsRight(t, c, w.move(2).frame())
		must(t, node.Close())
	}
	must(t, c.Close())
	fails(t, c.Available(), render.ErrClosed)
	if runtime.GOOS != "js" { // where the count includes the runtime's event handlers
		await(t, "all goroutines to end", func() bool { return runtime.NumGoroutine() <= goroutines })
	}
}

// hooked calls before ahead of each Draw.
type hooked struct {
	render.Renderer
	before func() error
}

func (h hooked) Draw(f *render.Frame) (render.Stats, error) {
	if err := h.before(); err != nil {
		return render.Stats{}, err
	}
	return h.Renderer.Draw(f)
}

func hookedNode(t *testing.T, before func() error) *Node {
	return listen(t, NodeOptions{NewRenderer: func() (render.Renderer, error) { return hooked{newSoftware(), before}, nil }}, anyPort)
}

func TestStalledNodeIsLeftAndRejoins(t *testing.T) {
	var stall atomic.Bool
	node := hookedNode(t, func() error {
		if stall.Swap(false) {
			<-t.Context().Done()
		}
		return nil
	})
	c, w := dial(t, Options{Timeout: 500 * time.Millisecond, DrawTimeout: 500 * time.Millisecond}, node.Addr()), newWorld(t, 100, 80, 20)
	awaitNode(t, c)
	stall.Store(true)
	err := drawing(c, w.frame())
	fails(t, err, ErrUnavailable)
	fails(t, err, context.DeadlineExceeded)

	awaitNode(t, c)
	shared, err := channel.Options{
		Channels: []*channel.Channel{{Renderer: newSoftware()}, {Renderer: c}},
	}.New()
	must(t, err)
	defer shared.Close()
	stall.Store(true)
	for _, want := range []channel.State{channel.Failed, channel.Running} {
		await(t, "the node to be "+want.String(), func() bool {
			drawsRight(t, shared, w.move(20).frame())
			return shared.AppendStatus(nil)[1].State == want
		})
	}
}

func TestRendererThatFailsIsReplaced(t *testing.T) {
	var lose atomic.Bool
	c, w := dial(t, Options{}, hookedNode(t, func() error {
		if lose.Swap(false) {
			return errors.New("lost\x1b[2J it")
		}
		return nil
	}).Addr()), newWorld(t, 100, 80, 5)
	drawsRight(t, c, w.frame())
	lose.Store(true)
	fails(t, drawing(c, w.move(5).frame()), errRefused, "lost [2J it")
	drawsRight(t, c, w.frame())
}

func TestCapabilitiesReachClientsAtOnce(t *testing.T) {
	const all, own = render.CapsDrawing, render.Caps(1) << 40
	node, w := listen(t, NodeOptions{}, anyPort), newWorld(t, 50, 50, 0)
	a, b := dial(t, Options{}, node.Addr()), dial(t, Options{}, node.Addr())
	w.show(drawable.Props{Image: w.sprite, Blend: render.Overlay})
	for range 20 {
		if a.Caps() != all || b.Caps() != all {
			t.Fatalf("the clients have %v and %v, want %v", a.Caps(), b.Caps(), all)
		}
		drawsRight(t, a, w.frame())
		node.SetMask(render.CapMeshes | render.CapGLSL | own)
		if a.Caps() != render.CapMeshes|own || b.Caps() != a.Caps() {
			t.Fatalf("the clients have %v and %v after the change", a.Caps(), b.Caps())
		}
		fails(t, drawing(a, w.frame()), render.ErrUnsupported, "blend-modes")
		node.SetMask(capsBuiltIn)
	}
}

func TestCommandsDoNotCross(t *testing.T) {
	node := listen(t, NodeOptions{NewRenderer: func() (render.Renderer, error) { return pretender{}, nil }}, anyPort)
	for _, c := range []struct{ mask, want render.Caps }{
		{capsBuiltIn, render.CapsDrawing | render.CapGLSL},
		{capsBuiltIn &^ render.CapGLSL, render.CapsDrawing},
	} {
		node.SetMask(c.mask)
		if node.Caps() != c.want {
			t.Errorf("the node has %v, want %v", node.Caps(), c.want)
		}
	}
}

func TestOnlyImportersLinkGRPC(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("runs the go command")
	}
	const module, grpc = "github.com/multiplane2d/multiplane/", "google.golang.org/grpc"
	out, err := exec.CommandContext(t.Context(), "go", "list", "-e", "-deps", "-f", "{{.ImportPath}} {{.Deps}}", module+"...").Output()
	must(t, err)
	linking := map[string]bool{}
	for line := range strings.Lines(string(out)) {
		if rest, ours := strings.CutPrefix(line, module); ours {
			name, deps, _ := strings.Cut(rest, " ")
			linking[name] = strings.Contains(deps, grpc)
			if linking[name] && name != "engine/remote" && !strings.HasPrefix(name, "cmd/multiplane") {
				t.Errorf("%s links gRPC", name)
			}
		}
	}
	if _, listed := linking["engine/channel"]; !listed || !linking["engine/remote"] {
		t.Errorf("the listing is not what it should be: %v", linking)
	}
}
