//go:build cgo

package main

import (
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestListsWithNodes(t *testing.T) {
	needGL(t)
	a := startNodeProcess(t, anyLoopbackPort, "software").address
	b := startNodeProcess(t, anyLoopbackPort, "software").address
	args := []string{"demo", "--frames", "20", "--renderer"}
	want := saved(t, append(args, "software")...)
	for list, bound := range map[string]uint8{
		"node:" + a: 0, "node:" + a + ",node:" + b: 0, "software,node:" + a: 0, "software,opengl,node:" + b: 2,
	} {
		rendertest.AssertImageWithin(t, readPNG(t, saved(t, append(args, list)...)), want, bound)
	}
	testSharedScenes(t, "--renderer", "node:"+a+",software,node:"+b)
}

func addressOfADeadNode(t *testing.T) string {
	node := startNodeProcess(t, anyLoopbackPort, "software")
	must(t, node.Process.Kill())
	_ = node.Wait() // It reports the kill.
	return node.address
}

func TestCommandWithANodeThatIsDown(t *testing.T) {
	workIn(t, map[string]string{"s.json": movingScene})
	address := addressOfADeadNode(t)
	fails(t, 1, []string{"render", "s.json", "-o", "a.png", "--renderer", "node:" + address}, address)
	status, _, said := multiplane("render", "s.json", "-o", "a.png", "--renderer", "software,node:"+address)
	if status != 0 || strings.Count(said, "\n") != 1 || !strings.Contains(said, address) {
		t.Fatalf("status %d: %s", status, said)
	}
	rendertest.AssertImage(t, readPNG(t, "a.png"), saved(t, "render", "s.json", "--plain"))
}

func TestANodeJoinsARunningGame(t *testing.T) {
	address := addressOfADeadNode(t)
	reports := 0
	game, err := demo.New()
	must(t, err)
	e, err := engine.New(game, engine.Options{Renderer: engine.Choice("software,node:" + address), Node: new(dialer).dial, Report: func(error) { reports++ }})
	must(t, err)
	defer e.Close()
	must(t, e.Step(3))
	startNodeProcess(t, address, "software")
	for deadline := time.Now().Add(time.Minute); e.Renderer().Shared.AppendStatus(nil)[1].State != channel.Running; time.Sleep(10 * time.Millisecond) {
		must(t, e.Step(1))
		if time.Now().After(deadline) {
			t.Fatal("the node never joined")
		}
	}
	if reports != 1 {
		t.Errorf("%d reports", reports)
	}
}

func TestNodeWithTLSAndAToken(t *testing.T) {
	certificate, key := selfSigned(t)
	workIn(t, map[string]string{"s.json": movingScene, "token": "open sesame\n", "wrong": "open barley\n", "cert.pem": certificate, "key.pem": key})
	t.Setenv(tokenVariable, "")
	address := startNodeProcess(t, anyLoopbackPort, "software", "--tls-cert", "cert.pem", "--tls-key", "key.pem", "--token-file", "token").address
	with := func(flags string) []string {
		return strings.Fields("render s.json --renderer node:" + address + " " + flags)
	}

	fails(t, 1, with("-o a.png --tls-ca cert.pem --token-file wrong"), address, "token")
	fails(t, 1, with("-o a.png --token-file token"), address)
	fails(t, 1, with("-o a.png --tls-ca token"), "no PEM certificate")
	want := saved(t, "render", "s.json", "--plain")
	rendertest.AssertImage(t, readPNG(t, saved(t, with("--tls-ca cert.pem --token-file token")...)), want)
	t.Setenv(tokenVariable, "open sesame")
	rendertest.AssertImage(t, readPNG(t, saved(t, with("--tls-ca cert.pem")...)), want)

	// This leads to the same node, and does not count as loopback.
	t.Setenv(tokenVariable, "")
	address = strings.Replace(address, "127.0.0.1", "0.0.0.0", 1)
	fails(t, 2, with("-o a.png"), address, "--token-file")
}
