package remote

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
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

	frames, caps stream
	caller       *caller
	timeout      time.Duration
	watchdog     *time.Timer
}

// newLink starts the link's watchdog.
func newLink(ctx context.Context, address string, timeout time.Duration) *link {
	l := &link{address: address, timeout: timeout}
	l.ctx, l.cancel = context.WithCancelCause(ctx)
	l.watchdog = time.AfterFunc(timeout, func() { l.fail(fmt.Errorf("no answer in %v: %w", timeout, context.DeadlineExceeded)) })
	return l
}

// connect returns a link, which has failed already if there is no node to be had.
func (c *Client) connect(ctx context.Context) *link {
	l := newLink(ctx, c.address, c.options.Timeout)
	defer l.watchdog.Stop()
	if err := l.open(c.endpoint, c.options); err != nil {
		l.fail(err)
		return l
	}
	c.hearCaps(l)
	l.caller = newCaller(l)
	return l
}

func (l *link) open(endpoint string, o Options) (err error) {
	security := insecure.NewCredentials()
	if o.TLS != nil {
		security = credentials.NewTLS(o.TLS)
	}
	l.conn, err = grpc.NewClient("passthrough:///"+endpoint,
		grpc.WithTransportCredentials(security), grpc.WithNoProxy(), grpc.WithDisableServiceConfig(), grpc.WithDisableRetry(),
		grpc.WithStaticStreamWindowSize(windowBytes), grpc.WithStaticConnWindowSize(windowBytes),
		grpc.WithReadBufferSize(chunkBytes), grpc.WithWriteBufferSize(chunkBytes), grpc.WithMaxHeaderListSize(mostHeaderBytes),
		grpc.WithDefaultCallOptions(grpc.ForceCodecV2(newCodec()), grpc.MaxCallRecvMsgSize(chunkBytes)))
	if err != nil {
		return err
	}
	ctx := metadata.AppendToOutgoingContext(l.ctx, protocolKey, protocol, tokenKey, o.Token)
	start := func(name string) (grpc.ClientStream, error) {
		return l.conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, "/"+serviceName+"/"+name)
	}
	if l.frames.grpc, err = start(drawStream); err != nil {
		return err
	}
	// An empty message says that the node has a renderer for us.
	if _, err = l.frames.receive(); err != nil {
		return err
	}
	l.caps.grpc, err = start(capsStream)
	return err
}

// hearCaps waits for the node to say what it can draw.
func (c *Client) hearCaps(l *link) {
	message, err := l.caps.receive()
	if err == nil && len(message) != 8 {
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
// where no Go function can be sent.
func crossing(caps render.Caps) render.Caps {
	if caps&render.CapGLSL == 0 {
		caps &^= render.CapShaders
	}
	return caps &^ render.CapCommands
}

func (l *link) draw(f *render.Frame, region image.Rectangle) (render.Stats, error) {
	stats, err := l.caller.draw(f, region)
	if l.watchdog.Stop(); err == nil {
		return stats, nil
	}
	if _, refused := errors.AsType[*refusal](err); refused {
		return stats, fmt.Errorf("node %s: %w", l.address, err)
	}
	l.fail(err)
	return stats, l.err()
}

func (l *link) send(chunk []byte) error {
	l.watchdog.Reset(l.timeout)
	return l.frames.send(chunk)
}

func (l *link) receive() ([]byte, error) {
	l.watchdog.Reset(l.timeout)
	return l.frames.receive()
}

// fail ends the link, and whatever waits on it. The first cause is the one that is kept.
func (l *link) fail(cause error) {
	if s, ok := status.FromError(cause); ok && s.Code() == codes.Unimplemented {
		cause = errors.New("what listens there is not a Multiplane node")
	} else if ok {
		cause = errors.New(printable(s.Message()))
	} else if errors.Is(cause, io.EOF) {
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
