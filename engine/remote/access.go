package remote

import (
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// DefaultAddress is where a node listens unless it is told otherwise.
const DefaultAddress = "127.0.0.1:7001"

// ErrInsecure is matched when an address that is not loopback comes without TLS and a token.
var ErrInsecure = errors.New("an address that is not loopback needs TLS and a token")

// endpoint returns what to listen on or dial for an address, if it may be used at
// all. It looks up no name, so no name service can make an address count as loopback.
func endpoint(address string, secure bool, token string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return "", fmt.Errorf("a node's address is HOST:PORT: %w", err)
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("address %s: the port is not a number from 0 to 65535", address)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if ip, err := netip.ParseAddr(host); (err != nil || !ip.IsLoopback()) && (!secure || token == "") {
		return "", fmt.Errorf("%s: %w", address, ErrInsecure)
	}
	return net.JoinHostPort(host, port), nil
}

// verifies reports whether a client with this configuration knows who gets its token.
func verifies(c *tls.Config) bool {
	return c != nil && (!c.InsecureSkipVerify || c.VerifyConnection != nil || c.VerifyPeerCertificate != nil)
}

// sameToken compares digests, so that the time taken does not give away even the length.
func sameToken(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}
