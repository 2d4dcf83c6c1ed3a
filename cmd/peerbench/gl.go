//go:build cgo

package main

import (
	"errors"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
	"github.com/multiplane2d/multiplane/cmd/peerbench/internal/native"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/opengl"
)

func glContenders() []contender {
	return present([]contender{
		{name: "multiplane", modes: []mode{{open: openOpenGL}}},
		nativeContender("sdl2", native.SDLOpenGL()),
		ebitengine(),
	})
}

func startOpenGL() (*window.Context, *opengl.Renderer, error) {
	context, err := window.NewOffscreenContext()
	if err != nil {
		return nil, nil, err
	}
	// Like the peers, it has its context to itself.
	r, err := opengl.Options{Exclusive: true}.New()
	if err != nil {
		return nil, nil, errors.Join(err, context.Close())
	}
	return context, r, nil
}

func glDriver() (string, error) {
	context, r, err := startOpenGL()
	if err != nil {
		return "", err
	}
	return r.Driver().String(), errors.Join(r.Close(), context.Close())
}

type multiplaneGL struct {
	*multiplane
	context *window.Context
}

func openOpenGL(s *workload.Scene) (painter, error) {
	context, r, err := startOpenGL()
	if err != nil {
		return nil, err
	}
	m, err := newMultiplane(s, r)
	if err != nil {
		return nil, errors.Join(err, context.Close())
	}
	return multiplaneGL{m, context}, nil
}

func (m multiplaneGL) Close() error { return errors.Join(m.multiplane.Close(), m.context.Close()) }

func (m multiplaneGL) Draw() error {
	defer gl.Finish()
	return m.multiplane.Draw()
}
