//go:build unix

package main

import (
	"bufio"
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/engine/remote"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
)

const anyLoopbackPort = "127.0.0.1:0"

// nodeProcess is the program, running as a node.
type nodeProcess struct {
	*exec.Cmd
	address string
}

func startNodeProcess(t *testing.T, address, renderer string, args ...string) nodeProcess {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, append([]string{"node", "--listen", address, "--renderer", renderer}, args...)...)
	var complaints bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), asCommand+"=1"), &complaints
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		_ = cmd.Wait()
		if strings.Contains(complaints.String(), "opengl cannot start") {
			testenv.Missing(t, complaints.String())
		}
		t.Fatalf("the node did not start: %s", &complaints)
	}
	words := strings.Fields(line)
	if len(words) != 5 || line != "listening on "+words[2]+" with "+renderer+"\n" {
		t.Fatalf("the node says %q", line)
	}
	return nodeProcess{cmd, words[2]}
}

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
	t.Chdir(t.TempDir())
	public, private, err := ed25519.GenerateKey(rand.Reader)
	must(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	certificate, roots := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	must(t, os.WriteFile("cert.pem", certificate, 0o600))
	must(t, os.WriteFile("key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	must(t, os.WriteFile("token", []byte("in a file\n"), 0o600))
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
