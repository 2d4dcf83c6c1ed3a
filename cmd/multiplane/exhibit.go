package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/drawable/sheet/aseprite"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/engine/scene"
)

// exhibit is a file as the view command shows it, in a system of its own.
type exhibit struct {
	sys        *drawable.System
	layers     []drawable.ID // the only ones to show, or nil for all
	bounds     image.Rectangle
	background color.NRGBA
	// advance is called in each step, with the time since the file was loaded.
	advance  func(time.Duration) error
	files    []string
	warnings []string
}

// exhibitSource is what the view command was asked to show.
type exhibitSource struct {
	path, level string
	kind        fileKind
}

func (s exhibitSource) open() (*exhibit, error) {
	x := &exhibit{sys: drawable.NewSystem()}
	switch s.kind {
	case sceneFile:
		return x, x.showScene(s.path)
	case asepriteFile:
		return x, x.showSprite(s.path)
	}
	return x, x.showMap(s)
}

func (x *exhibit) showMap(s exhibitSource) error {
	m, err := readMap(s.path, s.kind, s.level)
	if err != nil {
		return err
	}
	if err := m.Show(x.sys, tilemap.Options{}); err != nil {
		return fmt.Errorf("%s: %w", s.path, err)
	}
	x.bounds, x.advance, x.files, x.warnings = m.Bounds, m.Animate, m.Files, m.Warnings
	if s.kind == tiledFile { // A level has its background as a layer.
		x.background = m.Background
	}
	return nil
}

func (x *exhibit) showSprite(path string) error {
	sprite, source, err := openSprite(path)
	if err != nil {
		return err
	}
	frames, err := sprite.Sheet(x.sys, aseprite.Options{})
	if err != nil {
		return source.explain(err)
	}
	id, all := x.sys.Acquire(), sheet.NewAnimation(frames.Frames, 0)
	x.bounds = image.Rectangle{Max: sprite.Size()}
	x.advance = func(now time.Duration) error { return x.sys.Set(id, drawable.Props{Image: all.At(now).Image}) }
	return nil
}

// showScene plays a scene's frames once. It has cameras of its own, so what is panned and
// zoomed is a render target that shows its screen.
func (x *exhibit) showScene(path string) error {
	s, err := scene.Open(path)
	if err != nil {
		return err
	}
	player := s.Play(x.sys)
	screen, err := player.Step()
	if err != nil {
		return err
	}
	target, err := x.sys.AddTarget(screen)
	layer := x.sys.AcquireGroup()
	x.sys.Add(layer, drawable.Props{Image: target})
	if err := errors.Join(err, x.sys.SetGroup(layer, drawable.Group{Offstage: true})); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	x.layers, x.bounds, x.files = []drawable.ID{layer}, image.Rect(0, 0, screen.Width, screen.Height), s.Files()
	left := s.Frames() - 1
	x.advance = func(time.Duration) error {
		if left == 0 {
			return nil
		}
		left--
		screen, err := player.Step()
		if err != nil {
			return err
		}
		x.bounds = image.Rect(0, 0, screen.Width, screen.Height)
		return x.sys.SetTarget(target, screen)
	}
	return nil
}
