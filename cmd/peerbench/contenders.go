//go:build cgo

package main

import (
	"errors"
	"image"
	"runtime"
	"slices"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
	"github.com/multiplane2d/multiplane/cmd/peerbench/internal/native"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// A contender is a column of the table: a library, in whichever mode is fastest.
type contender struct {
	name     string
	version  string
	modes    []mode
	rounds   bool // it puts scaled and turned sprites on whole pixels
	exact    bool // its picture must equal the judge's, byte for byte
	mainOnly bool // too slow for the features, unless it is asked for by name
}

// A mode's open returns [errors.ErrUnsupported] for a scene that it cannot draw.
type mode struct {
	name string
	open func(*workload.Scene) (painter, error)
}

// A painter draws one scene, at whatever frame that is.
type painter interface {
	Prepare()    // not timed
	Draw() error // timed, up to finished pixels
	Read(*image.RGBA) error
	Close() error
}

func cpuContenders(threads int) []contender {
	all := []contender{softwareContender("multiplane", software.Options{Threads: threads})}
	best := inUse("")
	for _, set := range []software.InstructionSet{software.AVX2, software.Portable} {
		if set != best && inUse(set) == set {
			narrower := softwareContender("multiplane-"+string(set), software.Options{Threads: threads, InstructionSet: set})
			narrower.mainOnly = set == software.Portable
			all = append(all, narrower)
		}
	}
	if threads > 1 {
		all = append(all, softwareContender("multiplane-1", software.Options{Threads: 1}))
	}
	all = append(all, nativeContender("blend2d", native.Blend2D(threads)))
	if threads > 1 {
		all = append(all, nativeContender("blend2d-1", native.Blend2D(1)))
	}
	sdl := nativeContender("sdl2", native.SDL())
	sdl.rounds = true
	all = append(all, nativeContender("pixman", native.Pixman()), sdl,
		contender{name: "go-draw", version: runtime.Version(), modes: []mode{{open: openGoDraw}}})
	return present(all)
}

// present leaves out the libraries that were not built in.
func present(all []contender) []contender {
	return slices.DeleteFunc(all, func(c contender) bool { return len(c.modes) == 0 })
}

// inUse returns the instruction set that a renderer takes when asked for one.
func inUse(set software.InstructionSet) software.InstructionSet {
	r := software.Options{InstructionSet: set}.New()
	defer r.Close()
	return r.InstructionSet()
}

func softwareContender(name string, o software.Options) contender {
	open := func(s *workload.Scene) (painter, error) { return newMultiplane(s, o.New()) }
	return contender{name: name, exact: true, modes: []mode{{string(inUse(o.InstructionSet)), open}}}
}

func nativeContender(name string, modes []native.Mode) contender {
	c := contender{name: name}
	for _, m := range modes {
		c.version = m.Version()
		c.modes = append(c.modes, mode{m.Name, func(s *workload.Scene) (painter, error) { return m.Open(s) }})
	}
	return c
}

type multiplane struct {
	*workload.Player
	renderer render.Renderer
	stats    render.Stats
}

func newMultiplane(s *workload.Scene, r render.Renderer) (*multiplane, error) {
	player, err := workload.NewPlayer(s, r)
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return &multiplane{Player: player, renderer: r}, nil
}

func (m *multiplane) Prepare()       {}
func (m *multiplane) Close() error   { return m.renderer.Close() }
func (m *multiplane) drawCalls() int { return m.stats.DrawCalls }

func (m *multiplane) Draw() (err error) {
	m.stats, err = m.Player.Draw()
	return err
}

type goDraw struct{ *workload.GoDraw }

func openGoDraw(s *workload.Scene) (painter, error) {
	g, err := workload.NewGoDraw(s)
	return goDraw{g}, err
}

func (g goDraw) Draw() error                { g.GoDraw.Draw(); return nil }
func (g goDraw) Read(dst *image.RGBA) error { g.GoDraw.Read(dst); return nil }
func (g goDraw) Close() error               { return nil }
