package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/remote"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/render"
)

// tokenVariable, in the environment, holds a node's token. Any user can read a command line.
const tokenVariable = "MULTIPLANE_NODE_TOKEN"

func defineNode(c console, flags *pflag.FlagSet) func(string) error {
	listen := flags.String("listen", remote.DefaultAddress, "the `HOST:PORT` to listen on; any but loopback needs TLS and a token")
	renderer := flags.String("renderer", string(engine.Auto), "the `NAME` of the renderer to serve: auto, software or opengl")
	certificate := flags.String("tls-cert", "", "a PEM `FILE` with the node's certificate")
	key := flags.String("tls-key", "", "a PEM `FILE` with its private key")
	tokenFile := flags.String("token-file", "", "a `FILE` with the token that clients must give (default: $"+tokenVariable+")")
	clients := flags.Uint16("max-clients", 0, "serve `N` clients at once (default 8)")
	memory := flags.Uint32("max-memory", 0, "allow each client `N` MiB (default 2048)")
	work := flags.Uint32("max-work", 0, "allow each frame to paint `N` times 2^20 pixels (default 4096)")
	return func(string) (err error) {
		choice := engine.Choice(*renderer)
		if choice != engine.Auto && choice != engine.Software && choice != engine.OpenGL {
			return usageError(fmt.Sprintf("a node serves auto, software or opengl, not %q", *renderer))
		}
		if (*certificate == "") != (*key == "") {
			return usageError("--tls-cert and --tls-key go together")
		}
		o := remote.NodeOptions{Limits: remote.Limits{Clients: int(*clients), Memory: int64(*memory) << 20, Work: int64(*work) << 20}}
		o.Token, err = nodeToken(*tokenFile)
		if err != nil {
			return err
		}
		if *certificate != "" {
			pair, err := tls.LoadX509KeyPair(*certificate, *key)
			if err != nil {
				return fmt.Errorf("%s and %s: %w", *certificate, *key, err)
			}
			o.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
		}
		return serveNode(c, o, choice, *listen)
	}
}

// nodeToken returns the token in a file or, if none is named, in the environment.
func nodeToken(path string) (string, error) {
	if path == "" {
		return strings.TrimSpace(os.Getenv(tokenVariable)), nil
	}
	text, err := os.ReadFile(path)
	token := strings.TrimSpace(string(text))
	if err == nil && token == "" {
		err = fmt.Errorf("%s: the token is empty", path)
	}
	return token, err
}

func serveNode(c console, o remote.NodeOptions, choice engine.Choice, address string) error {
	interrupted, restore := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer restore()
	o.NewRenderer = func() (render.Renderer, error) {
		r, err := engine.Options{Renderer: choice, Host: window.Offscreen{}}.NewRenderer()
		if err == nil && choice == engine.Auto {
			choice = r.Name // only within Listen, which starts one before any client's
		}
		return r.Renderer, err
	}
	node, err := o.Listen(address)
	if errors.Is(err, remote.ErrInsecure) {
		return usageError(err.Error())
	}
	if err != nil {
		return err
	}
	c.say("listening on %s with %s", node.Addr(), choice)
	select {
	case <-interrupted.Done():
	case <-node.Done():
	}
	restore() // a second signal ends a node that is still drawing
	return node.Close()
}
