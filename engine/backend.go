package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
)

// ErrRendererLost is matched when a renderer can draw no more and a new one might, as
// after a reset of the GPU. The engine then starts a new one, and tells Options.Report.
var ErrRendererLost = errors.New("the renderer was lost")

// backend owns an engine's renderer. It starts the one that was chosen, and puts
// another in its place when that is lost, fails or lacks what a frame needs.
type backend struct {
	options  Options
	renderer Renderer
	// choice is what the game last asked for, which renderer may have departed from.
	choice Choice
	// closeTwin closes whatever else uses the renderer's context.
	closeTwin func() error
	unserved  *channel.ViewError // of the last frame that excuse heard about
}

func newBackend(o Options, closeTwin func() error) (*backend, error) {
	r, err := o.NewRenderer()
	if err != nil {
		return nil, err
	}
	return &backend{options: o, renderer: r, choice: cmp.Or(o.Renderer, Auto), closeTwin: closeTwin}, nil
}

func (b *backend) current() Renderer { return b.renderer }

func (b *backend) close() error { return errors.Join(b.closeTwin(), b.renderer.Close()) }

// choose replaces the renderer at the game's request.
func (b *backend) choose(to Choice) error {
	if err := b.replace(to); err != nil {
		return err
	}
	b.choice = cmp.Or(to, Auto)
	return nil
}

// replace keeps the old renderer if the new one cannot start.
func (b *backend) replace(with Choice) error {
	o := b.options
	o.Renderer = with
	next, err := o.NewRenderer()
	if err != nil {
		return err
	}
	if err := b.close(); err != nil {
		b.options.report(err) // a broken driver may fail at this too, and the game can go on
	}
	b.renderer = next
	return nil
}

// remedies are those that one frame has tried. Each is tried once, so that a frame
// which nothing can draw ends in an error.
type remedies struct{ openGL, newContext, software bool }

// attempt builds a frame and has use draw it. If that fails and another renderer may
// do better, it changes to that one and starts again.
func (b *backend) attempt(build func() (*render.Frame, error), use func(render.Renderer, *render.Frame) error) error {
	var tried remedies
	for {
		f, err := build()
		if err != nil {
			return err
		}
		failure := use(b.renderer.Renderer, f)
		if failure == nil {
			return nil
		}
		if err := b.remedy(failure, f, &tried); err != nil {
			return err
		}
	}
}

// remedy returns nil if it has started a renderer that is worth trying f on.
func (b *backend) remedy(failure error, f *render.Frame, tried *remedies) error {
	unsupported := errors.Is(failure, render.ErrUnsupported)
	if unsupported && b.renderer.Shared == nil {
		failure = fmt.Errorf("%s: %w", b.renderer.Name, failure)
	}
	switch {
	case b.renderer.Shared != nil && b.choice != Auto:
		return failure // the channels of a list stand in for each other, and renew themselves
	case unsupported && b.renderer.Name == Software && b.choice == Auto && !tried.openGL:
		tried.openGL = true
		return b.moveToOpenGL(failure)
	case unsupported || b.renderer.Name != OpenGL || tried.software:
		return failure
	}

	lost := errors.Is(failure, ErrRendererLost)
	if lost && !tried.newContext {
		tried.newContext = true
		b.options.report(failure)
		failure = b.replace(OpenGL)
		if failure == nil {
			return nil
		}
	}
	if !lost && !b.mayLeaveOpenGL(failure) {
		return failure
	}
	tried.software = true
	return b.moveToSoftware(failure, f)
}

// mayLeaveOpenGL reports whether a failure other than a lost context may be answered
// with software. It may not be where someone asked for OpenGL to see how that fares.
func (b *backend) mayLeaveOpenGL(failure error) bool {
	switch {
	case errors.Is(failure, render.ErrClosed):
		return false
	case b.choice == Auto:
		return true
	}
	// A player who tries OpenGL in the middle of a game must not lose the game to it.
	return b.options.Renderer != OpenGL && !errors.Is(failure, render.ErrShader)
}

func (b *backend) moveToOpenGL(lack error) error {
	if err := b.replace(OpenGL); err != nil {
		return fmt.Errorf("%w, and %w", lack, err)
	}
	b.noteFallback(fmt.Errorf("%w, so auto has moved to opengl", lack))
	return nil
}

// moveToSoftware returns the failure itself if software cannot draw f either.
func (b *backend) moveToSoftware(failure error, f *render.Frame) error {
	if f.Check(render.CapsDrawing) != nil {
		return failure
	}
	if err := b.replace(Software); err != nil {
		return fmt.Errorf("%w, and %w", failure, err)
	}
	b.noteFallback(fmt.Errorf("going on in software: %w", failure))
	return nil
}

func (b *backend) noteFallback(why error) {
	b.renderer.Fallback = why
	b.options.report(why)
}

// picture returns a renderer that a window can show and the frame that it drew,
// which together are the picture of f.
func (b *backend) picture(f *render.Frame) (render.Renderer, *render.Frame, error) {
	if s, ok := b.renderer.Renderer.(*shared); ok {
		return s.composed()
	}
	return b.renderer.Renderer, f, nil
}

// partlyDrawn reports whether an error of Draw is only about views that no channel can
// draw. The other views are up to date, so the picture is still worth showing.
func partlyDrawn(err error) bool {
	_, ok := errors.AsType[*channel.ViewError](err)
	return ok
}

// excuse returns a frame's error, unless the frame was partly drawn. A channel may
// come back, so the game goes on, and that is reported once.
func (b *backend) excuse(err error) error {
	before := b.unserved
	b.unserved, _ = errors.AsType[*channel.ViewError](err)
	if b.unserved == nil {
		return err
	}
	if before == nil || before.View != b.unserved.View || before.Missing != b.unserved.Missing {
		b.options.report(err)
	}
	return nil
}
