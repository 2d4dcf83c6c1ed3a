package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"runtime"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// NodeOptions describe a node. The zero value serves the software renderer on loopback.
type NodeOptions struct {
	// NewRenderer starts a renderer for one client. It is made, used and closed on one
	// locked thread, so it may bring an OpenGL context, except on macOS. The default is
	// software.New.
	NewRenderer func() (render.Renderer, error)
	// TLS and Token are both needed for an address that is not loopback.
	TLS    *tls.Config
	Token  string
	Limits Limits
}

// Node serves a renderer to each of its clients. Any goroutine may call its methods.
type Node struct {
	options  NodeOptions
	listener *gate
	server   *grpc.Server
	caps     broadcast
	stopped  chan struct{}
	failure  error // why it stopped
}

// Listen starts a node with the default options.
func Listen(address string) (*Node, error) { return NodeOptions{}.Listen(address) }

// A connection that says nothing for this long is asked whether it lives, or closed if it has no client.
const silence = 10 * time.Second

// spareConnections, beyond those of the clients, are for newcomers, and for telling
// others why they are turned away.
const spareConnections = 64

// Listen starts a node at HOST:PORT, or at [DefaultAddress] if that is empty. Port 0
// takes any that is free. The node serves until it is closed.
func (o NodeOptions) Listen(address string) (*Node, error) {
	at, err := endpoint(cmp.Or(address, DefaultAddress), o.TLS != nil, o.Token)
	if err != nil {
		return nil, err
	}
	o.Limits, err = o.Limits.withDefaults()
	if err != nil {
		return nil, err
	}
	if o.NewRenderer == nil {
		o.NewRenderer = func() (render.Renderer, error) { return software.New(), nil }
	}
	n := &Node{options: o, stopped: make(chan struct{})}
	if err := n.probe(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", at)
	if err != nil {
		return nil, err
	}
	n.listener = newGate(listener, o.Limits.Clients+spareConnections)
	options := []grpc.ServerOption{
		grpc.ForceServerCodecV2(newCodec()), grpc.MaxRecvMsgSize(chunkBytes), grpc.MaxHeaderListSize(mostHeaderBytes),
		grpc.StaticStreamWindowSize(windowBytes), grpc.StaticConnWindowSize(windowBytes),
		grpc.ReadBufferSize(chunkBytes), grpc.WriteBufferSize(chunkBytes),
		grpc.MaxConcurrentStreams(2), grpc.WaitForHandlers(true), grpc.ConnectionTimeout(silence),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: silence, Timeout: silence, MaxConnectionIdle: silence}),
	}
	if o.TLS != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(o.TLS)))
	}
	n.server = grpc.NewServer(options...)
	n.server.RegisterService(&grpc.ServiceDesc{
		ServiceName: serviceName,
		Streams:     []grpc.StreamDesc{n.guarded(drawStream, n.serveFrames), n.guarded(capsStream, n.serveCaps)},
	}, nil)
	go func() {
		defer close(n.stopped)
		n.failure = n.server.Serve(n.listener)
	}()
	return n, nil
}

// probe finds what the renderer can do, and so that it starts at all. It takes another
// thread, since the caller's may have an OpenGL context of its own.
func (n *Node) probe() error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		r, err := n.options.NewRenderer()
		if err == nil {
			n.caps.init(r.Caps())
			err = r.Close()
		}
		done <- err
	}()
	return <-done
}

// guarded describes a stream that only so many may have at once, and only with the token.
func (n *Node) guarded(name string, serve func(grpc.ServerStream, *visitor) error) grpc.StreamDesc {
	places := make(chan struct{}, n.options.Limits.Clients)
	handle := func(_ any, s grpc.ServerStream) error {
		if err := n.checkHeaders(s.Context()); err != nil {
			return err
		}
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		default:
			return status.Errorf(codes.ResourceExhausted, "one more client is %v of %d", render.ErrLimit, cap(places))
		}
		from := n.listener.protect(s.Context())
		if from == nil {
			return status.Error(codes.Unavailable, "the connection ended")
		}
		defer n.listener.unprotect(from)
		return serve(s, from)
	}
	return grpc.StreamDesc{StreamName: name, ServerStreams: true, ClientStreams: true, Handler: handle}
}

func (n *Node) checkHeaders(ctx context.Context) error {
	if n.options.Token != "" && !sameToken(header(ctx, tokenKey), n.options.Token) {
		return status.Error(codes.Unauthenticated, "the token is wrong")
	}
	if theirs := header(ctx, protocolKey); theirs != protocol {
		return status.Errorf(codes.FailedPrecondition,
			"the node speaks protocol %q and the client %q: build both from one version of Multiplane", protocol, theirs)
	}
	return nil
}

func (n *Node) serveCaps(over grpc.ServerStream, _ *visitor) error { return n.caps.serve(over) }

func (n *Node) serveFrames(over grpc.ServerStream, from *visitor) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	frames := &frameStream{stream: stream{grpc: over}}
	work := &supervisor{ctx: over.Context()}
	stopAnswering := answerPulses(over.Context(), frames, from.received, work)
	defer stopAnswering()

	newRenderer := func() (render.Renderer, error) { return work.start(n.options.NewRenderer) }
	s := newSession(frames, newRenderer, n.Caps, n.options.Limits)
	defer s.dropRenderer()
	err := s.needRenderer()
	if err == nil {
		err = frames.send([]byte(greeting))
	}
	for err == nil {
		err = s.serve()
	}
	return err
}

// Addr returns the HOST:PORT that the node listens on.
func (n *Node) Addr() string { return n.listener.Addr().String() }

// Caps returns what the node offers: its renderer's capabilities under the mask. It
// never has CapCommands.
func (n *Node) Caps() render.Caps { return n.caps.get() }

// SetMask narrows the renderer's built-in capabilities to those among bits 0 to 31 of
// mask, and gives the node the application's own, which are bits 32 to 63. When it
// returns every client knows, but for any that has not answered in a second.
func (n *Node) SetMask(mask render.Caps) { n.caps.setMask(mask) }

// Done is closed when the node has stopped listening. [Node.Close] then says why.
func (n *Node) Done() <-chan struct{} { return n.stopped }

// Close drops every client, and waits until their renderers are closed. It gives up
// the frames that are being drawn.
func (n *Node) Close() error {
	n.server.Stop()
	<-n.stopped
	if n.failure == nil || errors.Is(n.failure, grpc.ErrServerStopped) {
		return nil
	}
	return fmt.Errorf("node %s stopped listening: %w", n.Addr(), n.failure)
}
