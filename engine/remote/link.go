package remote

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/multiplane2d/multiplane/render"
)

// link is one connection to a node. Once it has failed it stays so.
type link struct {
	address string
	ctx     context.Context
	cancel  context.CancelCauseFunc
	conn    *grpc.ClientConn

	frames   frameStream
	caps     stream
	caller   *caller
	watchdog *watchdog
}

func newLink(ctx context.Context, address string, timeout time.Duration) *link {
	l := &link{address: address}
	l.ctx, l.cancel = context.WithCancelCause(ctx)
	l.watchdog = newWatchdog(timeout, func() {
		l.fail(fmt.Errorf("no answer in %v: %w", timeout, context.DeadlineExceeded))
	})
	return l
}

// connect returns a link, which has failed already if there is no node to be had.
func (c *Client) connect(ctx context.Context) *link {
	l := newLink(ctx, c.address, c.options.Timeout)
	l.watchdog.Start(nil)
	defer l.watchdog.Stop()
	if err := l.open(c.endpoint, c.options); err != nil {
		l.fail(err)
		return l
	}
	c.hearCaps(l)
	l.caller = newCaller(&l.frames)
	return l
}

// open dials endpoint, but has TLS verify the address as it was given.
func (l *link) open(endpoint string, o Options) (err error) {
	security := insecure.NewCredentials()
	if o.TLS != nil {
		security = credentials.NewTLS(o.TLS)
	}
	dial := func(ctx context.Context, _ string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", endpoint)
		if err != nil {
			return nil, err
		}
		return l.watchdog.listenTo(conn), nil
	}
	l.conn, err = grpc.NewClient("passthrough:///"+l.address,
		grpc.WithContextDialer(dial), grpc.WithTransportCredentials(security),
		grpc.WithNoProxy(), grpc.WithDisableServiceConfig(), grpc.WithDisableRetry(),
		grpc.WithStaticStreamWindowSize(windowBytes), grpc.WithStaticConnWindowSize(windowBytes),
		grpc.WithReadBufferSize(chunkBytes), grpc.WithWriteBufferSize(chunkBytes), grpc.WithMaxHeaderListSize(mostHeaderBytes),
		grpc.WithDefaultCallOptions(grpc.ForceCodecV2(newCodec()), grpc.MaxCallRecvMsgSize(chunkBytes)))
	if err != nil {
		return err
	}
	ctx := metadata.AppendToOutgoingContext(l.ctx,
		protocolKey, protocol,
		tokenKey, o.Token,
		pulseKey, asHeader(pulseInterval(o.Timeout)),
		drawTimeoutKey, asHeader(o.DrawTimeout))
	start := func(name string) (grpc.ClientStream, error) {
		return l.conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, "/"+serviceName+"/"+name)
	}
	l.frames.grpc, err = start(drawStream)
	if err != nil {
		return err
	}
	l.watchdog.Start(&l.frames)
	if _, err := l.frames.receive(); err != nil { // the greeting
		return err
	}
	l.caps.grpc, err = start(capsStream)
	return err
}

// hearCaps waits for the node to say what it can draw.
func (c *Client) hearCaps(l *link) {
	message, err := l.caps.receive()
	if err == nil && len(message) != binary.Size(render.Caps(0)) {
		err = malformed("capabilities of %d bytes", len(message))
	}
	if err == nil {
		c.caps.Store(uint64(crossing(render.Caps(binary.LittleEndian.Uint64(message)))))
		err = l.caps.send(nil)
	}
	if err != nil {
		l.fail(err)
	}
}

// crossing returns those of a renderer's capabilities that are of use from afar,
// where no Go code can be sent.
func crossing(caps render.Caps) render.Caps { return caps &^ render.CapCommands }

func (l *link) draw(f *render.Frame, region image.Rectangle) (render.Stats, error) {
	l.watchdog.Start(&l.frames)
	stats, err := l.caller.draw(f, region)
	l.watchdog.Stop()
	if err == nil {
		return stats, nil
	}
	if _, refused := errors.AsType[*refusal](err); refused {
		return stats, fmt.Errorf("node %s: %w", l.address, err)
	}
	l.fail(err)
	return stats, l.err()
}

// fail ends the link, and whatever waits on it. The first cause is the one that is kept.
func (l *link) fail(cause error) {
	s, fromGRPC := status.FromError(cause)
	switch {
	case fromGRPC && s.Code() == codes.Unimplemented:
		cause = errors.New("what listens there is not a Multiplane node")
	case fromGRPC:
		cause = errors.New(printable(s.Message()))
	case errors.Is(cause, io.EOF):
		cause = errors.New("the connection ended")
	}
	l.cancel(fmt.Errorf("node %s is %w: %w", l.address, ErrUnavailable, cause))
}

func (l *link) err() error { return context.Cause(l.ctx) }

func (l *link) close() {
	if l.conn != nil {
		l.conn.Close()
	}
}
