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
func (o Options) startShared(entries []Choice) (_ Renderer, err error) {
	var started []render.Renderer
	defer func() {
		if err != nil {
			for _, r := range started {
				_ = r.Close() // err says more
			}
		}
	}()
	local := len(slices.DeleteFunc(slices.Clone(entries), func(c Choice) bool { return c != Software }))
	if o.Software.Threads == 0 && local > 1 {
		o.Software.Threads = max(runtime.GOMAXPROCS(0)/local, 1)
	}

	var options channel.Options
	var names, devices []string
	var fallback error
	var down []error
	count := map[Choice]int{}
	for _, entry := range entries {
		r, err := o.start(entry)
		if err != nil {
			return Renderer{}, err
		}
		c := &channel.Channel{Renderer: r.Renderer, Name: string(r.Name)}
		if count[r.Name]++; count[r.Name] > 1 {
			c.Name += fmt.Sprint(" ", count[r.Name])
		}
		if gl, ok := r.Renderer.(GL); ok {
			c.Renderer, c.Pinned = &renewing{GL: gl, host: o.Host}, true
		}
		if node, ok := r.Renderer.(interface{ Available() error }); ok {
			if err := node.Available(); err != nil {
				down = append(down, fmt.Errorf("%s: %w", c.Name, err))
			}
		}
		started, options.Channels = append(started, c.Renderer), append(options.Channels, c)
		names, devices, fallback = append(names, string(r.Name)), append(devices, r.Device), r.Fallback
	}
	if len(down) == len(entries) {
		return Renderer{}, errors.Join(down...)
	}
	if o.Share != nil {
		o.Share(&options)
	}
	compositor, err := options.New()
	if err != nil {
		return Renderer{}, err
	}
	return Renderer{
		Renderer: &shared{Compositor: compositor, report: o.report, reported: map[*channel.Channel]bool{}},
		Name:     Choice(strings.Join(names, ",")), Device: strings.Join(devices, "; "), Fallback: fallback, Shared: compositor,
	}, nil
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
