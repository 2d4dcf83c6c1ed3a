//go:build cgo

package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
)

// settings is what a report says about how it was made.
type settings struct {
	Seed    uint64  `json:"seed"`
	Size    size    `json:"size"`
	Sprite  size    `json:"sprite_size"`
	Count   float64 `json:"count"`
	Art     string  `json:"art,omitempty"`
	Threads int     `json:"threads"`
}

type config struct {
	settings
	scene      workload.Options
	workloads  []workload.Workload
	contenders []contender
	duration   time.Duration

	gl, json, list    bool
	pictures, profile string
}

type size image.Point

func (s size) String() string               { return fmt.Sprintf("%dx%d", s.X, s.Y) }
func (s size) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

func (s *size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(string(text), "x")
	x, errX := strconv.Atoi(width)
	y, errY := strconv.Atoi(height)
	if errX != nil || errY != nil || x < 1 || y < 1 {
		return errors.New("want WIDTHxHEIGHT")
	}
	*s = size{x, y}
	return nil
}

func parseFlags(args []string, help io.Writer) (*config, error) {
	var c config
	flags := pflag.NewFlagSet("peerbench", pflag.ContinueOnError)
	flags.SetOutput(help)
	flags.SortFlags = false
	patterns := flags.StringSliceP("workloads", "w", nil, "names, globs, main or features (default: all, or main with --gl)")
	names := flags.StringSliceP("contenders", "c", nil, "names as in the table (default: all)")
	flags.DurationVarP(&c.duration, "duration", "d", 0, "time for each contender on each workload (default: 300ms, 40ms for a feature, 1s with --gl)")
	flags.Uint64Var(&c.Seed, "seed", 1, "seed of the scenes")
	flags.TextVar(&c.Size, "size", size{1280, 720}, "`WxH` of the screen; room is half as large again")
	flags.TextVar(&c.Sprite, "sprite-size", size{32, 32}, "`WxH` of a 32x32 sprite; other sizes change in proportion")
	flags.Float64Var(&c.Count, "count", 1, "multiplies the number of sprites")
	flags.StringVar(&c.Art, "art", "", "`folder` of PNG files, sprite sheets or AGS projects to draw in place of discs")
	flags.IntVar(&c.Threads, "threads", runtime.GOMAXPROCS(0), "threads for Multiplane and Blend2D")
	flags.BoolVar(&c.gl, "gl", false, "compare OpenGL renderers")
	flags.BoolVar(&c.json, "json", false, "print JSON")
	flags.BoolVar(&c.list, "list", false, "list the workloads")
	flags.StringVar(&c.pictures, "pictures", "", "`folder` to save each contender's last frame in")
	flags.StringVar(&c.profile, "cpuprofile", "", "`file` to save a profile of the run in")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	switch {
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q: name workloads with -w", flags.Arg(0))
	case c.Threads < 1 || c.Count <= 0 || c.duration < 0:
		return nil, errors.New("--threads, --count and --duration must be above 0")
	case len(*patterns) == 0 && c.gl:
		*patterns = []string{"main"}
	case len(*patterns) == 0:
		*patterns = []string{"main", "features"}
	}
	c.scene = workload.Options{Seed: c.Seed, Size: image.Point(c.Size), Sprite: image.Point(c.Sprite), Count: c.Count}
	err := c.scene.Check()
	if err != nil {
		return nil, err
	}
	c.workloads, err = workload.Select(*patterns...)
	if err != nil {
		return nil, err
	}
	return &c, c.choose(*names)
}

func (c *config) choose(names []string) error {
	all := cpuContenders(c.Threads)
	if c.gl {
		all = glContenders()
	}
	if len(names) == 0 {
		c.contenders = all
		return nil
	}
	var known []string
	for _, entry := range all {
		known = append(known, entry.name)
		entry.mainOnly = false
		if slices.Contains(names, entry.name) {
			c.contenders = append(c.contenders, entry)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no contender %q: this build has %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}

// budget returns how long each contender is timed on w.
func (c *config) budget(w workload.Workload) time.Duration {
	switch {
	case c.duration > 0:
		return c.duration
	case c.gl:
		return time.Second
	case w.Feature:
		return 40 * time.Millisecond
	}
	return 300 * time.Millisecond
}
