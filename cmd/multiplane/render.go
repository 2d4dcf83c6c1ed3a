package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"runtime"
	"time"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet/aseprite"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/safefile"
)

// renderJob is what the render command was asked for.
type renderJob struct {
	console
	options       *engine.Options
	output, stats string
	level         string
	frame         int
	plain         bool
}

func defineRender(c console, flags *pflag.FlagSet) func(string) error {
	job := renderJob{console: c, options: engineOptions(c, flags)}
	flags.StringVarP(&job.output, "output", "o", "", "the PNG `file` to save, or - for standard output (required)")
	flags.IntVar(&job.frame, "frame", 0, "save frame `N` (default: a scene file's last, an Aseprite file's first)")
	addLevelFlag(flags, &job.level)
	flags.StringVar(&job.stats, "stats", "", "write a line of JSON for each frame to this `file`, or - for standard output")
	flags.BoolVar(&job.plain, "plain", false, "take the slow reference path, which gives the same picture")

	return func(path string) error {
		if job.frame < 0 {
			return usageError("--frame must not be negative")
		}
		credentials := []string{flags.Lookup("token-file").Value.String(), flags.Lookup("tls-ca").Value.String()}
		if err := job.spare(append(credentials, path)); err != nil {
			return err
		}
		if err := job.checkOutputs(); err != nil {
			return err
		}
		kind := kindOf(path)
		if err := kind.checkFlags(path, flags); err != nil {
			return err
		}
		switch kind {
		case sceneFile:
			return job.renderScene(path, flags.Changed("frame"))
		case asepriteFile:
			return job.renderSprite(path)
		}
		return job.renderMap(path, kind)
	}
}

func (job renderJob) renderScene(path string, frameGiven bool) error {
	s, err := scene.Open(path)
	if err != nil {
		return err
	}
	if err := job.spare(s.Files()); err != nil {
		return err
	}
	last := s.Frames() - 1
	if !frameGiven {
		job.frame = last
	} else if job.frame > last {
		return fmt.Errorf("%s: there is no frame %d: the last is %d", path, job.frame, last)
	}
	return job.run(s, path)
}

// renderSprite uses no renderer, whose premultiplied pixels would round the translucent ones.
func (job renderJob) renderSprite(path string) error {
	sprite, source, err := openSprite(path)
	if err != nil {
		return err
	}
	frame, err := sprite.Picture(job.frame, aseprite.Options{})
	if err != nil {
		return source.explain(err)
	}
	picture, err := encodePNG(frame)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return job.save(picture, nil)
}

// still is a game in which nothing happens.
type still struct {
	sys    *drawable.System
	screen drawable.Screen
}

func (still) Update(*engine.Engine) error { return nil }

func (s still) Scene() (*drawable.System, drawable.Screen) { return s.sys, s.screen }

func (job renderJob) renderMap(path string, kind fileKind) error {
	m, err := readMap(path, kind, job.level)
	if err != nil {
		return err
	}
	if err := job.spare(m.Files); err != nil {
		return err
	}
	picture, stats, err := job.drawMap(m)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := job.save(picture, stats); err != nil {
		return err
	}
	job.warn(path, m.Warnings)
	return nil
}

func (job renderJob) drawMap(m *tilemap.Map) (picture, stats []byte, err error) {
	game := still{drawable.Options{Plain: job.plain}.NewSystem(), drawable.Screen{Width: m.Bounds.Dx(), Height: m.Bounds.Dy()}}
	if m.Bounds.Empty() {
		return nil, nil, errors.New("the map has no size")
	}
	if err := render.CheckOutputSize(m.Bounds.Dx(), m.Bounds.Dy()); err != nil {
		return nil, nil, err
	}
	if err := m.Show(game.sys, tilemap.Options{X: float64(-m.Bounds.Min.X), Y: float64(-m.Bounds.Min.Y), AsExported: true}); err != nil {
		return nil, nil, err
	}
	o := *job.options
	o.Software.Plain = job.plain
	e, err := engine.New(game, o)
	if err != nil {
		return nil, nil, err
	}
	defer e.Close()
	stats, err = job.step(e, func() error { return nil })
	if err != nil {
		return nil, nil, err
	}
	picture, err = lastFrameAsPNG(e, game)
	return picture, stats, err
}

// step draws the frames that were asked for, and returns their statistics if those were too.
// It calls load before each frame that it times.
func (job renderJob) step(e *engine.Engine, load func() error) (stats []byte, err error) {
	if job.stats == "" {
		return nil, e.Step(job.frame + 1)
	}
	var lines bytes.Buffer
	err = measure(e, load, job.frame+1, json.NewEncoder(&lines))
	return lines.Bytes(), err
}

func (job renderJob) save(picture, stats []byte) error {
	files := []safefile.File{{Path: job.output, Data: picture}}
	if job.stats != "" {
		files = append(files, safefile.File{Path: job.stats, Data: stats})
	}
	return write(job.out, files...)
}

// checkOutputs refuses, before anything is drawn, paths that could not be saved to.
func (job renderJob) checkOutputs() error {
	if job.stats == "" {
		return checkPicturePath(job.output)
	}
	if sameFile(job.out, job.output, job.stats) {
		return usageError(job.stats + ": -o and --stats must be different files")
	}
	return cmp.Or(checkPicturePath(job.output), checkStatsPath(job.stats))
}

// spare refuses to write over any of the files that the job reads.
func (job renderJob) spare(inputs []string) error {
	for _, input := range inputs {
		for _, output := range []string{job.output, job.stats} {
			if input != "" && output != "" && sameFile(job.out, input, output) {
				return usageError(fmt.Sprintf("%s would overwrite %s: inputs and outputs must be different files", output, input))
			}
		}
	}
	return nil
}

// playback is a scene file as a game: each step pushes its next frame.
type playback struct {
	*scene.Player
	sys    *drawable.System
	screen drawable.Screen
	err    error // the player's, which names the file
}

func (p *playback) Update(*engine.Engine) error {
	p.screen, p.err = p.Step()
	return p.err
}

func (p *playback) Scene() (*drawable.System, drawable.Screen) { return p.sys, p.screen }

func (job renderJob) run(s *scene.Scene, path string) error {
	sys := drawable.Options{Plain: job.plain}.NewSystem()
	game := &playback{Player: s.Play(sys), sys: sys}
	o := *job.options
	o.Software.Plain = job.plain
	o.Report = func(err error) {
		if fault, ok := errors.AsType[drawable.Fault](err); ok && fault.ID != (drawable.ID{}) {
			err = fmt.Errorf("%s: not drawn: %w", game.Where(fault.ID), fault.Err)
		} else if ok {
			err = fmt.Errorf("%s: %w", path, err)
		}
		job.complain(err)
	}
	e, err := engine.New(game, o)
	if err != nil {
		return err
	}
	defer e.Close()

	stats, err := job.step(e, func() error {
		game.err = game.Load()
		return game.err
	})
	if gl, ok := e.Renderer().Renderer.(interface{ Compile(*render.Shader) error }); ok && errors.Is(err, render.ErrShader) {
		game.err = s.CheckShaders(gl.Compile) // which knows where in the file the shader is
	}
	if err != nil {
		return cmp.Or(game.err, fmt.Errorf("%s: %w", path, err))
	}
	picture, err := lastFrameAsPNG(e, game)
	if err != nil {
		return err
	}
	return job.save(picture, stats)
}

// frameStats is one line of --stats.
type frameStats struct {
	Frame           int     `json:"frame"`
	Milliseconds    float64 `json:"ms"`
	Drawn           int     `json:"drawn"`
	Culled          int     `json:"culled"`
	DrawCalls       int     `json:"draw_calls"`
	UploadBytes     int     `json:"upload_bytes"`
	RepaintedPixels int     `json:"repainted_pixels"`
	Allocs          uint64  `json:"allocs"`
}

// measure steps through frames and writes what each one took.
func measure(e *engine.Engine, load func() error, frames int, out *json.Encoder) error {
	corner := image.NewRGBA(image.Rect(0, 0, 1, 1))
	var before, after runtime.MemStats
	for frame := range frames {
		if err := load(); err != nil {
			return err
		}
		runtime.ReadMemStats(&before)
		start := time.Now()
		if err := e.Step(1); err != nil {
			return err
		}
		if err := e.Renderer().Read(corner); err != nil { // waits for a GPU to finish
			return err
		}
		took := time.Since(start)
		runtime.ReadMemStats(&after)

		s := e.Stats()
		if err := out.Encode(frameStats{
			Frame: frame, Milliseconds: float64(took) / float64(time.Millisecond), Drawn: s.Drawn, Culled: s.Culled,
			DrawCalls: s.DrawCalls, UploadBytes: s.UploadBytes, RepaintedPixels: s.RepaintedPixels, Allocs: after.Mallocs - before.Mallocs,
		}); err != nil {
			return err
		}
	}
	return nil
}
