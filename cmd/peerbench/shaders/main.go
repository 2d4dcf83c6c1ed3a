//go:build cgo

// Shaders times users' shaders on the software renderer, beside the same source on the
// OpenGL driver, which should be llvmpipe. README.md says what is measured.
package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render/rendertest/gallery"
	"github.com/multiplane2d/multiplane/software"
)

const (
	width, height = 1280, 720
	// target is how many times faster than the driver we aim to be.
	target = 2.0
)

func main() {
	names := pflag.StringSliceP("workloads", "w", nil, "names as in the table (default: all, unless files are given)")
	turns := pflag.Int("turns", 5, "turns of four frames for each contender")
	set := pflag.String("instruction-set", "", "avx512, avx2, neon or go (default: the fastest)")
	pflag.Parse()
	effects, err := choose(*names, pflag.Args())
	if err == nil {
		err = contest(os.Stdout, effects, software.InstructionSet(*set), max(*turns, 1))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "shaders:", err)
		os.Exit(1)
	}
}

func choose(names, files []string) (chosen []gallery.Effect, err error) {
	all := gallery.Effects()
	if len(names)+len(files) == 0 {
		return all, nil
	}
	for _, name := range names {
		i := slices.IndexFunc(all, func(e gallery.Effect) bool { return e.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no shader %q", name)
		}
		chosen = append(chosen, all[i])
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, gallery.Effect{Name: filepath.Base(file), Source: string(source)})
	}
	return chosen, nil
}

func contest(out io.Writer, effects []gallery.Effect, set software.InstructionSet, turns int) error {
	context, err := window.NewOffscreenContext()
	if err != nil {
		return err
	}
	defer context.Close()
	onGL, err := opengl.Options{}.New()
	if err != nil {
		return err
	}
	defer onGL.Close()
	onCPU := software.Options{InstructionSet: set}.New()
	fmt.Fprintf(out, "Median ms for %dx%d on %s and %v. The target is %v times.\n", width, height, onCPU.InstructionSet(), onGL.Driver(), target)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "shader\tsoftware\topengl\ttimes\t\tbare\ttimes\t\tpixels apart\t")
	for _, e := range effects {
		row, err := race(e, onCPU, onGL, turns)
		if err != nil {
			return fmt.Errorf("%s: %w", e.Name, err)
		}
		fmt.Fprintln(table, row)
	}
	return table.Flush()
}

// race returns an effect's row of the table.
func race(e gallery.Effect, onCPU *software.Renderer, onGL *opengl.Renderer, turns int) (string, error) {
	s, err := e.NewStage(width, height)
	if err != nil {
		return "", err
	}
	bare := &bareDriver{}
	defer bare.Close()
	contenders := []contender{onCPU, onGL, bare}
	times := make([][]time.Duration, len(contenders))
	for range turns {
		for i, c := range contenders {
			more, err := takeTurn(s, c)
			if err != nil {
				return "", err
			}
			times[i] = append(times[i], more...)
		}
	}

	ours := median(times[0])
	row, apart := fmt.Sprintf("%s\t%.2f\t", e.Name, ours), 0
	for i, peer := range contenders[1:] {
		theirs, mark := median(times[i+1]), ""
		if theirs < target*ours {
			mark = "MISS"
		}
		row += fmt.Sprintf("%.2f\t%.1f\t%s\t", theirs, theirs/ours, mark)
		got, want := image.NewRGBA(image.Rect(0, 0, width, height)), image.NewRGBA(image.Rect(0, 0, width, height))
		if err := errors.Join(onCPU.Read(got), peer.Read(want)); err != nil {
			return "", err
		}
		apart = max(apart, gallery.PixelsApart(got, want))
	}
	return row + fmt.Sprintf("%d\t", apart), nil
}

// takeTurn times a few frames. It leaves out the first, in which shaders are compiled and threads woken.
func takeTurn(s *gallery.Stage, c contender) (times []time.Duration, err error) {
	const frames = 4
	corner := image.NewRGBA(image.Rect(0, 0, 1, 1))
	for range frames {
		f, err := s.Next()
		if err != nil {
			return nil, err
		}
		start := time.Now()
		_, err = c.Draw(f)
		// Reading a pixel waits for the driver to finish.
		if err := errors.Join(err, c.Read(corner)); err != nil {
			return nil, err
		}
		times = append(times, time.Since(start))
	}
	return times[1:], nil
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}
