package remote

import (
	"context"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/metadata"
)

// A client has two streams. On one it sends requests and gets replies. On the other
// it is told the node's capabilities whenever they change, and acknowledges them.
// The first also carries the signs of life that pulse.go describes.
const (
	serviceName = "multiplane.Node"
	drawStream  = "Draw"
	capsStream  = "Caps"

	protocolKey = "multiplane-protocol"
	tokenKey    = "multiplane-token-bin"
	// These two carry durations, in nanoseconds.
	pulseKey       = "multiplane-pulse"
	drawTimeoutKey = "multiplane-draw-timeout"

	// greeting opens the stream of replies, once the node has a renderer for the client.
	greeting = "ready"

	// windowBytes may be under way on a stream. Fixing it spares the pings that would measure the line.
	windowBytes = 4 << 20

	mostHeaderBytes = 16 << 10
)

func asHeader(d time.Duration) string { return strconv.FormatInt(int64(d), 10) }

// header returns what the client of a stream gave for a key.
func header(ctx context.Context, key string) string {
	return strings.Join(metadata.ValueFromIncomingContext(ctx, key), ",")
}

// durationHeader returns 0 for a value that is missing or malformed.
func durationHeader(ctx context.Context, key string) time.Duration {
	nanoseconds, _ := strconv.ParseInt(header(ctx, key), 10, 64)
	return time.Duration(nanoseconds)
}

// codec has gRPC carry bytes as they are. Every message is a *[]byte.
type codec struct{ pool mem.BufferPool }

func newCodec() codec { return codec{mem.NewTieredBufferPool(1<<11, 1<<14, chunkBytes)} }

func (codec) Name() string { return "multiplane" }

// Marshal copies, because gRPC writes after SendMsg has returned.
func (c codec) Marshal(message any) (mem.BufferSlice, error) {
	return mem.BufferSlice{mem.Copy(*message.(*[]byte), c.pool)}, nil
}

func (codec) Unmarshal(data mem.BufferSlice, message any) error {
	to := message.(*[]byte)
	*to = (*to)[:0]
	for _, part := range data {
		*to = append(*to, part.ReadOnlyData()...)
	}
	return nil
}

// stream is a conduit over either end of a gRPC stream.
type stream struct {
	grpc interface {
		SendMsg(any) error
		RecvMsg(any) error
	}
	out, in []byte
}

func (s *stream) send(chunk []byte) error {
	s.out = chunk
	return s.grpc.SendMsg(&s.out)
}

func (s *stream) receive() ([]byte, error) {
	err := s.grpc.RecvMsg(&s.in)
	return s.in, err
}
