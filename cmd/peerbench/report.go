//go:build cgo

package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/klauspost/cpuid/v2"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
)

// report is the outcome of a run, in the form that --json prints.
type report struct {
	Machine struct {
		CPU            string   `json:"cpu"`
		Cores          int      `json:"cores"`
		InstructionSet string   `json:"instruction_set"`
		System         string   `json:"system"`
		OpenGL         string   `json:"opengl,omitempty"`
		Libraries      []string `json:"libraries"`
	} `json:"machine"`
	Settings settings `json:"settings"`
	Rows     []row    `json:"rows"`
}

type row struct {
	Workload string    `json:"workload"`
	Feature  bool      `json:"feature"`
	Arena    arena     `json:"arena"`
	Results  []result  `json:"results"`
	Speedups []speedup `json:"speedups"`
}

type result struct {
	Contender      string   `json:"contender"`
	Mode           string   `json:"mode,omitempty"`
	Milliseconds   float64  `json:"ms"` // the median frame
	Frames         int      `json:"frames"`
	NanosPerSprite float64  `json:"ns_per_moving_sprite,omitempty"`
	Allocs         float64  `json:"go_allocs"`
	DrawCalls      int      `json:"draw_calls,omitempty"`
	Picture        *verdict `json:"picture,omitempty"` // nil where nothing is drawn
}

func (r result) fault() string {
	if r.Picture == nil {
		return ""
	}
	return r.Picture.Fault
}

func (c *config) newReport() *report {
	r := &report{Settings: c.settings}
	m := &r.Machine
	m.CPU, m.Cores, m.InstructionSet = cpuid.CPU.BrandName, runtime.NumCPU(), string(inUse(""))
	m.System = runtime.GOOS + "/" + runtime.GOARCH
	m.Libraries = []string{runtime.Version()}
	for _, entry := range c.contenders {
		if entry.version != "" {
			m.Libraries = appendNew(m.Libraries, entry.version)
		}
	}
	return r
}

func (r *report) add(w workload.Workload, a arena, results []result) {
	line := row{Workload: w.Name, Feature: w.Feature, Arena: a, Results: results}
	for _, p := range r.Settings.pairings(a) {
		if s, ok := p.compare(w, results); ok {
			line.Speedups = append(line.Speedups, s)
		}
	}
	r.Rows = append(r.Rows, line)
}

func (r *report) wrongPictures() (err error) {
	for _, line := range r.Rows {
		for _, result := range line.Results {
			if fault := result.fault(); fault != "" {
				err = errors.Join(err, fmt.Errorf("%s: %s: %s", line.Workload, result.Contender, fault))
			}
		}
	}
	return err
}
