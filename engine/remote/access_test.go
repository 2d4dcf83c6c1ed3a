package remote

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
)

// This only asks what an address needs. Nothing is listened on or dialled.
func TestOnlyLoopbackMayGoUnprotected(t *testing.T) {
	for address, loopback := range map[string]bool{
		DefaultAddress: true, "127.9.9.9:1": true, "[::1]:1": true, "[::ffff:127.0.0.1]:1": true, "LocalHost:1": true,
		":1": false, "0.0.0.0:1": false, "[::]:1": false, "192.0.2.1:1": false, "[2001:db8::1]:1": false,
		"node.example:1": false, "localhost.example:1": false, "127.0.0.1.example:1": false, "127.1:1": false,
	} {
		for _, has := range []struct {
			tls   bool
			token string
		}{{false, ""}, {true, ""}, {false, "t"}, {true, "t"}} {
			_, err := endpoint(address, has.tls, has.token)
			if allowed := loopback || has.tls && has.token != ""; (err == nil) != allowed || errors.Is(err, ErrInsecure) == allowed {
				t.Errorf("%s with %+v: %v", address, has, err)
			}
		}
	}
	if to, _ := endpoint("localhost:5", false, ""); to != "127.0.0.1:5" {
		t.Errorf("localhost is left to a name service, as %s", to)
	}
	for _, bad := range []string{"", "7001", "127.0.0.1", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:1/x", "unix:///a"} {
		if _, err := endpoint(bad, true, "t"); err == nil {
			t.Errorf("%q passes for an address", bad)
		}
	}
	if verifies(nil) || verifies(&tls.Config{InsecureSkipVerify: true}) || !verifies(&tls.Config{}) {
		t.Error("TLS counts only if it verifies the node")
	}
}

// selfSigned makes a certificate for the given names or, with none, for 127.0.0.1.
func selfSigned(t *testing.T, names ...string) (node, client *tls.Config) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	must(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), DNSNames: names}
	if len(names) == 0 {
		template.IPAddresses = []net.IP{net.IPv4(127, 0, 0, 1)}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	certificate, err := x509.ParseCertificate(der)
	must(t, err)
	client = &tls.Config{RootCAs: x509.NewCertPool()}
	client.RootCAs.AddCert(certificate)
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: private}}}, client
}

func TestTLSAndToken(t *testing.T) {
	const token = "sésame\n"
	server, trusting := selfSigned(t)
	_, trustingAnother := selfSigned(t)
	address := listen(t, NodeOptions{TLS: server, Token: token}, anyPort).Addr()
	drawsRight(t, dial(t, Options{TLS: trusting, Token: token}, address), newWorld(t, 300, 200, 3).frame())

	fails(t, dial(t, Options{TLS: trusting, Token: token[1:]}, address).Available(), ErrUnavailable, "token is wrong")
	fails(t, dial(t, Options{TLS: trusting}, address).Available(), ErrUnavailable, "token is wrong")
	fails(t, dial(t, Options{TLS: trustingAnother, Token: token}, address).Available(), ErrUnavailable, "certificate")
	fails(t, dial(t, Options{Token: token}, address).Available(), ErrUnavailable)
}

func TestACertificateForLocalhost(t *testing.T) {
	server, trusting := selfSigned(t, "localhost")
	address := listen(t, NodeOptions{TLS: server}, "localhost:0").Addr()
	must(t, dial(t, Options{TLS: trusting}, strings.Replace(address, "127.0.0.1", "localhost", 1)).Available())
	fails(t, dial(t, Options{TLS: trusting}, address).Available(), ErrUnavailable, "certificate")

	named := trusting.Clone()
	named.ServerName = "localhost"
	must(t, dial(t, Options{TLS: named}, address).Available())
}

func TestAnotherProtocolIsRefused(t *testing.T) {
	conn, err := grpc.NewClient("passthrough:///"+listen(t, NodeOptions{}, anyPort).Addr(), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	must(t, err)
	defer conn.Close()
	ctx := metadata.AppendToOutgoingContext(t.Context(), protocolKey, "0")
	err = conn.Invoke(ctx, "/"+serviceName+"/"+drawStream, new([]byte), new([]byte), grpc.ForceCodecV2(newCodec()))
	if err == nil || !strings.Contains(err.Error(), `speaks protocol "`+protocol+`" and the client "0"`) {
		t.Errorf("got %v", err)
	}
}

func TestAnotherServiceIsNoNode(t *testing.T) {
	listener, err := net.Listen("tcp", anyPort)
	must(t, err)
	other := grpc.NewServer()
	go func() { _ = other.Serve(listener) }()
	defer other.Stop()
	fails(t, dial(t, Options{}, listener.Addr().String()).Available(), ErrUnavailable, "not a Multiplane node")
}
