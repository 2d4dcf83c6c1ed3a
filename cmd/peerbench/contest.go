//go:build cgo

package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
)

// rounds is how many turns each contender's time is cut into, so that a change in
// the machine's load falls on all of them alike.
const rounds = 8

// entry is a contender in one mode, and its times so far.
type entry struct {
	runner
	contender *contender
	mode      string
	frames    []time.Duration
	allocs    []float64
	drawCalls int
	spent     time.Duration
}

func median[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// race gives the entries turns until each has had its budget. One whose frames
// are too slow for that stops after the fewest allowed.
func race(entries []*entry, budget time.Duration, fewest int) error {
	runtime.GC()
	for _, e := range entries {
		e.frames, e.allocs, e.spent = nil, nil, 0
	}
	for range rounds {
		for _, e := range entries {
			if e.spent >= budget && len(e.frames) >= fewest {
				continue
			}
			b, err := e.burst(budget / rounds)
			if err != nil {
				return fmt.Errorf("%s: %w", e.contender.name, err)
			}
			for _, frame := range b.Frames {
				e.spent += frame
			}
			// A turn's first frame finds the caches full of another contender's data.
			e.frames = append(e.frames, b.Frames[min(1, len(b.Frames)-1):]...)
			e.allocs, e.drawCalls = append(e.allocs, b.Allocs), b.DrawCalls
		}
	}
	return nil
}

// heat is one workload in one arena.
type heat struct {
	*config
	arena   arena
	scene   *workload.Scene
	entries []*entry // all that are open
}

func (c *config) contest(r *report) (err error) {
	arenas := []arena{onCPU}
	if c.gl {
		arenas = []arena{onGL, stubbedGL}
		r.Machine.OpenGL, err = glDriver()
		if err != nil {
			return err
		}
	}
	for _, w := range c.workloads {
		scene, err := w.New(c.scene)
		if err != nil {
			return err
		}
		for _, a := range arenas {
			if a == stubbedGL && scene.Moving() == 0 {
				continue
			}
			h := heat{config: c, arena: a, scene: scene}
			results, err := h.run()
			if err := errors.Join(err, h.closeFrom(0)); err != nil {
				return fmt.Errorf("%s: %w", w.Name, err)
			}
			r.add(w, a, results)
		}
	}
	return nil
}

func (h *heat) run() (results []result, err error) {
	for i := range h.contenders {
		if c := &h.contenders[i]; !c.mainOnly || !h.scene.Feature {
			if err := h.enter(c); err != nil {
				return nil, err
			}
		}
	}
	if err := race(h.entries, h.budget(h.scene.Workload), 3); err != nil {
		return nil, err
	}
	for _, e := range h.entries {
		r, err := h.result(e)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.contender.name, err)
		}
		if h.arena == stubbedGL {
			if r.fault() == "" {
				continue // the driver drew after all, so it is not Mesa's
			}
			r.Picture, r.NanosPerSprite = nil, r.Milliseconds*1e6/float64(h.scene.Moving())
		}
		results = append(results, r)
	}
	return results, nil
}

// openModes adds an entry for each of the contender's modes that can draw the scene.
func (h *heat) openModes(c *contender) error {
	for i, m := range c.modes {
		r, err := h.open(c, i)
		if errors.Is(err, errors.ErrUnsupported) {
			continue
		}
		if err == nil {
			h.entries = append(h.entries, &entry{runner: r, contender: c, mode: m.name})
			_, err = r.burst(0) // uploads, compiling and the like
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// enter tries the contender's modes, which also warms them up, and keeps the fastest.
func (h *heat) enter(c *contender) error {
	first := len(h.entries)
	if err := h.openModes(c); err != nil {
		return err
	}
	modes := h.entries[first:]
	if err := race(modes, h.budget(h.scene.Workload)/5, min(2, len(modes))); err != nil {
		return err
	}
	slices.SortFunc(modes, func(a, b *entry) int { return cmp.Compare(median(a.frames), median(b.frames)) })
	return h.closeFrom(first + min(1, len(modes)))
}

func (h *heat) open(c *contender, mode int) (runner, error) {
	if h.arena == onCPU {
		return openLocal(h.scene, c, mode)
	}
	return openChild(job{h.scene.Name, c.name, mode, h.config.scene}, h.arena == stubbedGL)
}

func (h *heat) closeFrom(first int) (err error) {
	for _, e := range h.entries[first:] {
		err = errors.Join(err, e.Close())
	}
	h.entries = h.entries[:first]
	return err
}

func (h *heat) result(e *entry) (result, error) {
	file := ""
	if h.pictures != "" && h.arena != stubbedGL {
		file = filepath.Join(h.pictures, strings.ReplaceAll(h.scene.Name, "/", "-")+"."+e.contender.name+".png")
	}
	v, err := e.judge(file)
	if e.contender.exact && v.Largest > 0 {
		v.Fault = fmt.Sprintf("a channel is %d away from that of a fresh renderer", v.Largest)
	}
	r := result{
		Contender: e.contender.name, Mode: e.mode, Milliseconds: median(e.frames).Seconds() * 1000, Frames: len(e.frames),
		Allocs: median(e.allocs), Picture: &v,
	}
	if h.arena != onCPU {
		r.DrawCalls = e.drawCalls
	}
	return r, err
}
