//go:build cgo

package main

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
)

// A runner times one painter, in this process or in a child.
type runner interface {
	// burst draws frames for about d, and at least one.
	burst(d time.Duration) (burst, error)
	// judge checks the last frame that was timed, and saves it if file is not empty.
	judge(file string) (verdict, error)
	Close() error
}

type burst struct {
	Frames    []time.Duration
	Allocs    float64 // by Go code, for each frame
	DrawCalls int     // in the last frame, or 0 if they cannot be counted
}

type verdict struct {
	workload.Difference
	Fault string `json:"fault,omitempty"`
}

// localRunner keeps its own place in a scene that others may share.
type localRunner struct {
	painter
	scene     *workload.Scene
	frame     int
	precision workload.Precision
}

func openLocal(s *workload.Scene, c *contender, mode int) (runner, error) {
	s.Seek(0)
	p, err := c.modes[mode].open(s)
	if err != nil {
		return nil, err
	}
	l := &localRunner{painter: p, scene: s, precision: workload.Subpixel}
	if c.rounds {
		l.precision = workload.WholePixel
	}
	return l, nil
}

func (l *localRunner) burst(d time.Duration) (burst, error) {
	b := burst{Frames: make([]time.Duration, 0, 4096)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for begun := time.Now(); len(b.Frames) == 0 || time.Since(begun) < d && len(b.Frames) < cap(b.Frames); {
		l.frame++
		l.scene.Seek(l.frame)
		l.Prepare()
		start := time.Now()
		err := l.Draw()
		b.Frames = append(b.Frames, time.Since(start))
		if err != nil {
			return b, err
		}
	}
	runtime.ReadMemStats(&after)
	b.Allocs = float64(after.Mallocs-before.Mallocs) / float64(len(b.Frames))
	if counter, ok := l.painter.(interface{ drawCalls() int }); ok {
		b.DrawCalls = counter.drawCalls()
	}
	return b, nil
}

func (l *localRunner) judge(file string) (v verdict, err error) {
	picture := l.scene.NewPicture()
	if err := l.Read(picture); err != nil {
		return v, err
	}
	l.scene.Seek(l.frame)
	v.Difference, err = workload.Judge(l.scene, picture, l.precision)
	if err != nil {
		v.Fault = fmt.Sprintf("frame %d: %v", l.frame, err)
	}
	if file == "" {
		return v, nil
	}
	return v, save(file, picture)
}

func save(name string, picture image.Image) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
