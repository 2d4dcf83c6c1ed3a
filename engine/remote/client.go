package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"image"
	"math"
	"sync/atomic"
	"time"

	"github.com/multiplane2d/multiplane/render"
)

// ErrUnavailable is matched while a client has no node: it is not up, has died or
// stalled, or will not have this client.
var ErrUnavailable = errors.New("unavailable")

// Options say how to reach a node. The zero Options do for one on loopback.
type Options struct {
	// Timeout is how long a node may be silent before it counts as dead. One that is
	// receiving, drawing or sending says so, however slow it is. The default is 2 seconds.
	Timeout time.Duration
	// DrawTimeout is how long one call to the node's renderer may last before that counts
	// as hung, and the node falls silent. The default is 30 times Timeout.
	DrawTimeout time.Duration
	// TLS and Token are both needed for an address that is not loopback. There, TLS
	// must verify the node. An empty tls.Config trusts what the system does.
	TLS   *tls.Config
	Token string
}

const (
	defaultTimeout  = 2 * time.Second
	timeoutsPerDraw = 30
)

// Client is a [render.Renderer] that has a node draw. Caps, Available and Traffic
// may be called from any goroutine, and never block.
type Client struct {
	options  Options
	address  string // as given
	endpoint string

	link           atomic.Pointer[link] // the latest, which may have failed
	caps           atomic.Uint64
	sent, received atomic.Int64
	closed         atomic.Bool
	stop           context.CancelFunc
	stopped        chan struct{}

	picture *picture
	drawn   image.Rectangle
}

// Dial returns a client of the node at HOST:PORT, with the default options.
func Dial(address string) (*Client, error) { return Options{}.Dial(address) }

// Dial returns a client of the node at HOST:PORT, once it has tried to connect. A
// node that cannot be reached is no error here: see [Client.Available].
func (o Options) Dial(address string) (*Client, error) {
	if least := min(o.Timeout, o.DrawTimeout); least < 0 {
		return nil, fmt.Errorf("the timeout %v is negative", least)
	}
	to, err := endpoint(address, verifies(o.TLS), o.Token)
	if err != nil {
		return nil, err
	}
	o.Timeout = cmp.Or(o.Timeout, defaultTimeout)
	o.DrawTimeout = cmp.Or(o.DrawTimeout, timeoutsPerDraw*min(o.Timeout, math.MaxInt64/timeoutsPerDraw))
	ctx, stop := context.WithCancel(context.Background())
	c := &Client{options: o, address: address, endpoint: to, stop: stop, stopped: make(chan struct{})}
	c.link.Store(c.connect(ctx))
	go c.keepLinked(ctx)
	return c, nil
}

// The pause between two tries to connect doubles from the one to the other.
const shortestPause, longestPause = 10 * time.Millisecond, 500 * time.Millisecond

func (c *Client) keepLinked(ctx context.Context) {
	defer close(c.stopped)
	for pause := shortestPause; ; pause = min(2*pause, longestPause) {
		l, since := c.link.Load(), time.Now()
		for l.err() == nil {
			c.hearCaps(l)
		}
		l.close()
		if time.Since(since) > longestPause {
			pause = shortestPause
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
			c.link.Store(c.connect(ctx))
		}
	}
}

// Available returns nil if the client has a node, and otherwise why it has none.
func (c *Client) Available() error {
	if c.closed.Load() {
		return render.ErrClosed
	}
	return c.link.Load().err()
}

// Caps returns what the node last said that it can draw, or 0 if it has never been reached.
func (c *Client) Caps() render.Caps { return render.Caps(c.caps.Load()) }

// Traffic returns the bytes of all frames sent and of all replies received,
// without the framing of gRPC and TLS.
func (c *Client) Traffic() (sent, received int64) { return c.sent.Load(), c.received.Load() }

// Draw has the node draw the Region of f, and waits for the pixels. Its UploadBytes
// are the bytes sent. A frame that changes nothing in the region sends none.
func (c *Client) Draw(f *render.Frame) (render.Stats, error) {
	c.picture, c.drawn = nil, image.Rectangle{}
	l := c.link.Load()
	if err := cmp.Or(c.Available(), l.err()); err != nil {
		return render.Stats{}, err
	}
	if err := f.Check(c.Caps()); err != nil {
		return render.Stats{}, err
	}
	region, before := f.Region.Intersect(f.Screen().Bounds), l.caller.in.bytes
	stats, err := l.draw(f, region)
	c.sent.Add(int64(stats.UploadBytes))
	c.received.Add(l.caller.in.bytes - before)
	if err == nil {
		c.picture, c.drawn = &l.caller.picture, region
	}
	return stats, err
}

// Read copies the pixels at dst.Rect, which must lie in the region last drawn. They
// came back during Draw, so it does not need the node.
func (c *Client) Read(dst *image.RGBA) error {
	if c.closed.Load() {
		return render.ErrClosed
	}
	if err := render.CheckRead(dst.Rect, c.drawn); err != nil || dst.Rect.Empty() {
		return err
	}
	c.picture.read(dst)
	return nil
}

// Close leaves the node, which frees all that it held for the client.
func (c *Client) Close() error {
	c.closed.Store(true)
	c.stop()
	<-c.stopped
	c.picture = nil
	c.link.Load().caller = nil
	return nil
}
