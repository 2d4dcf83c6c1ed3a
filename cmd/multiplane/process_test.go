//go:build cgo || unix

package main

import (
	"bufio"
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/render/testenv"
)

// process returns the program as a process of its own.
func process(t *testing.T, env []string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(append(os.Environ(), asCommand+"=1"), env...)
	return cmd
}

const anyLoopbackPort = "127.0.0.1:0"

// nodeProcess is the program, running as a node.
type nodeProcess struct {
	*exec.Cmd
	address string
}

func startNodeProcess(t *testing.T, address, renderer string, args ...string) nodeProcess {
	t.Helper()
	cmd := process(t, nil, append([]string{"node", "--listen", address, "--renderer", renderer}, args...)...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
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

// selfSigned returns a certificate for 127.0.0.1 and its key, both as PEM.
func selfSigned(t *testing.T) (string, string) {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	encode := func(kind string, data []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}))
	}
	return encode("CERTIFICATE", certificate), encode("PRIVATE KEY", key)
}
