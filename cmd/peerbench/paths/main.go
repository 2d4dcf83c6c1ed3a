//go:build cgo && blend2d

// Paths times anti-aliased paths on the software renderer, beside Blend2D. README.md says what is measured.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"
)

type contender interface {
	draw(s *scene) error
	picture() (*image.RGBA, error)
	close()
}

type settings struct {
	names        []string
	count, turns int
	scale        float64
	seed         uint64
	pictures     string
}

func main() {
	var s settings
	pflag.StringSliceVarP(&s.names, "workloads", "w", nil, "names as in the table (default: all)")
	pflag.IntVar(&s.count, "count", 2000, "number of paths")
	pflag.Float64Var(&s.scale, "scale", 1, "factor on the sizes of the paths")
	pflag.IntVar(&s.turns, "turns", 8, "turns of six frames for each contender")
	pflag.Uint64Var(&s.seed, "seed", 1, "seed of the scenes")
	pflag.StringVar(&s.pictures, "pictures", "", "`folder` to save the last frames in")
	pflag.Parse()
	if err := s.contest(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "paths:", err)
		os.Exit(1)
	}
}

func (s *settings) contest(out io.Writer) error {
	if s.count < 1 || s.turns < 1 || !(s.scale > 0) {
		return errors.New("--count, --scale and --turns must be above 0")
	}
	chosen := slices.DeleteFunc(workloads(), func(w workload) bool { return s.names != nil && !slices.Contains(s.names, w.name) })
	if len(chosen) < len(s.names) {
		return fmt.Errorf("not all of %q are workloads", s.names)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "workload\tmultiplane\tblend2d\tblend2d-1\ttimes\tlevels apart")
	for _, w := range chosen {
		if err := s.row(table, w); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return table.Flush()
}

func (s *settings) row(out io.Writer, w workload) error {
	first := newScene(w, s.count, s.scale, s.seed)
	contenders := []contender{newMultiplane(), newBlend2D(first, runtime.GOMAXPROCS(0)), newBlend2D(first, 0)}
	var scenes []*scene
	for _, c := range contenders {
		defer c.close()
		scenes = append(scenes, newScene(w, s.count, s.scale, s.seed))
	}

	const warmTurns, framesInTurn = 3, 6
	times := make([][]float64, len(contenders))
	for turn := range warmTurns + s.turns {
		for i, c := range contenders {
			for frame := range framesInTurn {
				scenes[i].step()
				start := time.Now()
				if err := c.draw(scenes[i]); err != nil {
					return err
				}
				if turn >= warmTurns && frame > 0 {
					times[i] = append(times[i], time.Since(start).Seconds()*1000)
				}
			}
		}
	}

	apart, err := s.compare(w, contenders[0], contenders[1])
	ours, queued, direct := median(times[0]), median(times[1]), median(times[2])
	ratio, mark := min(queued, direct)/ours, ""
	if ratio < w.target {
		mark = " MISS"
	}
	fmt.Fprintf(out, "%s\t%.2f ms\t%.2f ms\t%.2f ms\t%.2f%s\t%.2f\n", w.name, ours, queued, direct, ratio, mark, apart)
	return err
}

func median(times []float64) float64 {
	slices.Sort(times)
	return times[len(times)/2]
}

// compare returns the mean difference between the channels of two contenders' last frames.
func (s *settings) compare(w workload, ours, peer contender) (float64, error) {
	a, errA := ours.picture()
	b, errB := peer.picture()
	if err := errors.Join(errA, errB); err != nil {
		return 0, err
	}
	var sum float64
	for i := range a.Pix {
		sum += float64(max(a.Pix[i], b.Pix[i]) - min(a.Pix[i], b.Pix[i]))
	}
	return sum / float64(len(a.Pix)), errors.Join(s.save(w.name+"-multiplane", a), s.save(w.name+"-blend2d", b))
}

func (s *settings) save(name string, img image.Image) error {
	if s.pictures == "" {
		return nil
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.pictures, name+".png"), file.Bytes(), 0o666)
}
