package main

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/engine/remote"
	"github.com/multiplane2d/multiplane/render"
)

// dialer is how the command reaches the nodes that --renderer names.
type dialer struct{ tokenFile, trustFile string }

func newDialer(flags *pflag.FlagSet) *dialer {
	d := &dialer{}
	flags.StringVar(&d.tokenFile, "token-file", "", "a `file` with the token to give nodes (default: $"+tokenVariable+")")
	flags.StringVar(&d.trustFile, "tls-ca", "", "reach every node over TLS, and trust the certificates in this PEM `file`")
	return d
}

func (d *dialer) dial(address string) (_ render.Renderer, err error) {
	var o remote.Options
	o.Token, err = nodeToken(d.tokenFile)
	if err != nil {
		return nil, err
	}
	if d.trustFile != "" {
		o.TLS, err = trusting(d.trustFile)
		if err != nil {
			return nil, err
		}
	}
	client, err := o.Dial(address)
	if errors.Is(err, remote.ErrInsecure) && o.TLS == nil {
		o.TLS = &tls.Config{} // which trusts what the system does
		client, err = o.Dial(address)
	}
	if errors.Is(err, remote.ErrInsecure) {
		return nil, usageError("a node that is not on loopback needs --token-file or $" + tokenVariable)
	}
	if err != nil {
		return nil, err
	}
	return client, nil
}

func trusting(path string) (*tls.Config, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no PEM certificate", path)
	}
	return &tls.Config{RootCAs: roots}, nil
}
