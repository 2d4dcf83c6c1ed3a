package channel

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/render"
)

// Options describe a compositor.
type Options struct {
	// Channels needs at least one, and each a renderer of its own.
	Channels []*Channel
	// Views are the parts of the screen that are drawn. The default is one zero View.
	Views []*View
}

// New returns a compositor with one balanced view of the whole screen, and a
// channel for each renderer. None is pinned, so for OpenGL use [Options].
func New(renderers ...render.Renderer) (*Compositor, error) {
	var o Options
	for _, r := range renderers {
		o.Channels = append(o.Channels, &Channel{Renderer: r})
	}
	return o.New()
}

// New returns a compositor with these options. Unless it fails, the renderers
// belong to the compositor from now on, and close with it.
func (o Options) New() (*Compositor, error) {
	if len(o.Views) == 0 {
		o.Views = []*View{{}}
	}
	if err := cmp.Or(o.checkChannels(), o.checkViews()); err != nil {
		return nil, fmt.Errorf("channel: %w", err)
	}
	c := &Compositor{channels: slices.Clone(o.Channels), views: slices.Clone(o.Views)}
	for i, ch := range c.channels {
		ch.owned, ch.Name = true, cmp.Or(ch.Name, fmt.Sprint("channel ", i+1))
		ch.available, _ = ch.Renderer.(interface{ Available() error })
		if ch.Now == nil {
			ch.Now = time.Now
		}
		ch.sample()
	}
	for i, v := range c.views {
		v.owned, v.Name = true, cmp.Or(v.Name, fmt.Sprint("view ", i+1))
		v.static, v.zones = len(v.Regions) > 0, make([]zone, max(len(v.Regions), 1))
		for j, ch := range o.channelsOf(v) {
			s := &seat{view: v, channel: ch, zone: &v.zones[min(j, len(v.zones)-1)], weight: 1}
			v.seats, ch.seats, c.seats = append(v.seats, s), append(ch.seats, s), append(c.seats, s)
		}
	}
	return c, nil
}

func (o Options) channelsOf(v *View) []*Channel {
	if len(v.Channels) == 0 {
		return o.Channels
	}
	return v.Channels
}

func (o Options) checkChannels() error {
	if len(o.Channels) == 0 {
		return errors.New("a compositor needs at least one channel")
	}
	for i, ch := range o.Channels {
		if ch == nil || ch.Renderer == nil {
			return fmt.Errorf("channel %d has no renderer", i+1)
		}
		same := func(other *Channel) bool {
			return other == ch || reflect.ValueOf(ch.Renderer).Comparable() && other.Renderer == ch.Renderer
		}
		if ch.owned || slices.ContainsFunc(o.Channels[:i], same) {
			return fmt.Errorf("channel %d or its renderer is already in use", i+1)
		}
	}
	return nil
}

func (o Options) checkViews() error {
	for i, v := range o.Views {
		if v == nil || v.owned || slices.Contains(o.Views[:i], v) {
			return fmt.Errorf("view %d is nil or already in use", i+1)
		}
		channels := o.channelsOf(v)
		if len(v.Regions) > 0 && len(v.Regions) != len(channels) {
			return fmt.Errorf("view %d has %d regions for %d channels", i+1, len(v.Regions), len(channels))
		}
		for j, ch := range v.Channels {
			if !slices.Contains(o.Channels, ch) || slices.Contains(v.Channels[:j], ch) {
				return fmt.Errorf("channel %d of view %d is listed twice, or is not among Options.Channels", j+1, i+1)
			}
		}
	}
	return nil
}
