//go:build unix

package main

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/engine/remote"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

func (n nodeProcess) client(t *testing.T, o remote.Options) *remote.Client {
	c, err := o.Dial(n.address)
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	return c
}

// nextFrameIsRight draws the scene's next frame on r, and on a renderer that has seen no other.
func nextFrameIsRight(t *testing.T, scene *rendertest.Scene, r render.Renderer) {
	t.Helper()
	f, err := scene.Next()
	must(t, err)
	got, err := render.Screenshot(r, f)
	must(t, err)
	want, err := render.Screenshot(software.New(), f)
	must(t, err)
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Fatalf("frame %d is wrong", f.Seq)
	}
}

func TestEveryFrameIsRightAsNodesDieStallAndReturn(t *testing.T) {
	first, second := startNodeProcess(t, anyLoopbackPort, "software"), startNodeProcess(t, anyLoopbackPort, "software")
	o := remote.Options{Timeout: time.Second}
	shared, err := channel.New(first.client(t, o), second.client(t, o), software.New())
	must(t, err)
	defer shared.Close()
	scene := rendertest.Random{Seed: 3, Width: 160, Height: 120}.New()
	playUntil := func(node int, want channel.State) {
		t.Helper()
		for start, frames := time.Now(), 0; frames < 10; time.Sleep(time.Millisecond) {
			nextFrameIsRight(t, scene, shared)
			if status := shared.AppendStatus(nil)[node]; status.State == want {
				frames++
			} else if time.Since(start) > time.Minute {
				t.Fatalf("node %d is still %+v, want %v", node, status, want)
			}
		}
	}
	playUntil(0, channel.Running)
	time.AfterFunc(5*time.Millisecond, func() { _ = first.Process.Kill() }) // at any point of a frame
	playUntil(0, channel.Failed)
	_ = first.Wait()
	startNodeProcess(t, first.address, "software")
	playUntil(0, channel.Running)

	playUntil(1, channel.Running)
	must(t, second.Process.Signal(syscall.SIGSTOP))
	playUntil(1, channel.Failed)
	must(t, second.Process.Signal(syscall.SIGCONT))
	playUntil(1, channel.Running)
}

func TestNodeStopsCleanly(t *testing.T) {
	for _, renderer := range []string{"software", "opengl"} {
		t.Run(renderer, func(t *testing.T) {
			if _, out, _ := multiplane("info"); renderer == "opengl" && strings.Contains(out, "cgo") {
				t.Skip("built without cgo")
			}
			for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
				node := startNodeProcess(t, anyLoopbackPort, renderer)
				c := node.client(t, remote.Options{Timeout: time.Minute})
				nextFrameIsRight(t, rendertest.Random{Seed: 2, CutOut: true}.New(), c)
				must(t, node.Process.Signal(signal))
				must(t, node.Wait())
			}
		})
	}
}

func TestNodeTakesItsCertificateAndToken(t *testing.T) {
	certificate, key := selfSigned(t)
	workIn(t, map[string]string{"cert.pem": certificate, "key.pem": key, "token": "in a file\n"})
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(certificate))
	t.Setenv(tokenVariable, "in the environment")

	for token, args := range map[string][]string{"in a file": {"--token-file", "token"}, "in the environment": nil} {
		node := startNodeProcess(t, anyLoopbackPort, "software", append(args, "--tls-cert", "cert.pem", "--tls-key", "key.pem")...)
		for _, given := range []string{"in a file", "in the environment", ""} {
			c := node.client(t, remote.Options{TLS: &tls.Config{RootCAs: roots}, Token: given, Timeout: time.Minute})
			if err := c.Available(); (err == nil) != (given == token) {
				t.Errorf("a node with the token %q, given %q: %v", token, given, err)
			}
		}
	}
}

func TestNodeRefusesBadSettings(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("empty", []byte("\n"), 0o600))
	taken, err := net.Listen("tcp", anyLoopbackPort)
	must(t, err)
	defer taken.Close()
	with := func(args ...string) []string {
		return append([]string{"node", "--renderer", "software", "--listen", taken.Addr().String()}, args...)
	}
	fails(t, 1, with(), taken.Addr().String())
	fails(t, 2, with("--renderer", "vulkan"), "vulkan")
	fails(t, 2, with("--token", "secret"), "--token")
	fails(t, 2, with("--tls-cert", "empty"), "--tls-key")
	fails(t, 1, with("--tls-cert", "empty", "--tls-key", "empty"), "empty", "PEM")
	fails(t, 1, with("--token-file", "empty"), "token is empty")
	fails(t, 1, with("--token-file", "absent"), "absent")
	fails(t, 1, with("--max-memory", "1"), "too low")
	fails(t, 1, with("--listen", "7001"), "HOST:PORT")
}
