package engine

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// shared is a compositor as an engine uses it.
type shared struct {
	*channel.Compositor
	report   func(error)
	reported map[*channel.Channel]bool // of its present failure
	status   []channel.Status
	screen   *software.Renderer // holds the composed picture for a window; nil until one asks
}

// startShared starts a channel for each entry.
func (o Options) startShared(entries []Choice) (Renderer, error) {
	o.Software.Threads = o.threadsForEach(entries)
	var list channelList
	for _, entry := range entries {
		r, err := o.start(entry)
		if err != nil {
			list.close()
			return Renderer{}, err
		}
		list.add(r, o.Host)
	}
	compositor, err := list.compose(o.Share)
	if err != nil {
		list.close()
		return Renderer{}, err
	}
	return Renderer{
		Renderer: &shared{Compositor: compositor, report: o.report, reported: map[*channel.Channel]bool{}},
		Name:     Choice(strings.Join(list.names, ",")),
		Device:   strings.Join(list.devices, "; "),
		Fallback: list.fallback,
		Shared:   compositor,
	}, nil
}

// threadsForEach divides the processors among the software renderers of a list,
// unless the game has said how many each is to use.
func (o Options) threadsForEach(entries []Choice) int {
	local := count(entries, Software)
	if o.Software.Threads != 0 || local <= 1 {
		return o.Software.Threads
	}
	return max(runtime.GOMAXPROCS(0)/local, 1)
}

func count[T comparable](list []T, value T) (n int) {
	for _, v := range list {
		if v == value {
			n++
		}
	}
	return n
}

// channelList is the renderers of a list that have started so far.
type channelList struct {
	channels       []*channel.Channel
	names, devices []string
	fallback       error
	down           []error // of the nodes that cannot be reached
}

func (l *channelList) add(r Renderer, host Host) {
	name := string(r.Name)
	l.names = append(l.names, name)
	l.devices = append(l.devices, r.Device)
	l.fallback = r.Fallback

	c := &channel.Channel{Renderer: r.Renderer, Name: name}
	if n := count(l.names, name); n > 1 {
		c.Name = fmt.Sprint(name, " ", n)
	}
	if gl, ok := r.Renderer.(GL); ok {
		c.Renderer = &renewing{GL: gl, host: host}
		c.Pinned = true
	}
	if node, ok := r.Renderer.(interface{ Available() error }); ok {
		if err := node.Available(); err != nil {
			l.down = append(l.down, fmt.Errorf("%s: %w", c.Name, err))
		}
	}
	l.channels = append(l.channels, c)
}

// compose lets share, unless it is nil, adjust the compositor's options first.
func (l *channelList) compose(share func(*channel.Options)) (*channel.Compositor, error) {
	if len(l.down) == len(l.channels) {
		return nil, errors.Join(l.down...)
	}
	options := channel.Options{Channels: slices.Clone(l.channels)}
	if share != nil {
		share(&options)
	}
	return options.New()
}

func (l *channelList) close() {
	for _, c := range l.channels {
		_ = c.Renderer.Close() // the error that led here says more
	}
}

// Draw also reports each channel that has newly failed, unless its own error does.
func (s *shared) Draw(f *render.Frame) (render.Stats, error) {
	stats, err := s.Compositor.Draw(f)
	s.status = s.AppendStatus(s.status[:0])
	for _, status := range s.status {
		failed := status.State == channel.Failed
		if failed && !s.reported[status.Channel] && !errors.Is(err, status.Err) {
			s.report(fmt.Errorf("going on without %s: %w", status.Channel.Name, status.Err))
		}
		s.reported[status.Channel] = failed
	}
	return stats, err
}

// composed copies what has changed in the picture to a software renderer.
func (s *shared) composed() (render.Renderer, *render.Frame, error) {
	f, err := s.Frame()
	if err != nil {
		return nil, nil, err
	}
	if s.screen == nil {
		s.screen = software.New()
	}
	_, err = s.screen.Draw(f)
	return s.screen, f, err
}

// Annotate gives each channel's state in each view, and marks its region.
func (s *shared) Annotate(n *Notes) {
	for _, status := range s.status {
		line := fmt.Sprintf("%s: %v", status.Channel.Name, status.State)
		if len(s.Views()) > 1 {
			line = status.View.Name + ", " + line
		}
		if !status.Region.Empty() {
			n.Marks = append(n.Marks, Mark{status.Region, line})
		}
		switch status.State {
		case channel.Running:
			line += fmt.Sprintf(" %dx%d %.2f ms", status.Region.Dx(), status.Region.Dy(), 1000*status.Time.Seconds())
		case channel.Lacking:
			line += fmt.Sprint(" ", status.Missing)
		case channel.Failed:
			line += fmt.Sprint(": ", status.Err)
		}
		n.Lines = append(n.Lines, line)
	}
	for _, c := range s.Channels() {
		annotate(c.Renderer, n)
	}
}

func (s *shared) Close() error {
	if s.screen == nil {
		return s.Compositor.Close()
	}
	return errors.Join(s.screen.Close(), s.Compositor.Close())
}
