// Effects times the stock effects on the software renderer, beside Skia. README.md says what is measured.
package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/software"
)

const (
	width, height = 1280, 720
	// target is how many times faster than Skia we aim to be.
	target = 4.0
	// mostApart is the difference in a channel that two approximations of a Gaussian explain.
	mostApart    = 24
	framesInTurn = 10
)

// workload is one effect, as each contender spells it.
type workload struct {
	name   string
	effect drawable.Effect
	filter string
}

func workloads() []workload {
	return []workload{
		{"blur-2", drawable.Blur{Sigma: 2}, "blur(2px)"},
		{"blur-8", drawable.Blur{Sigma: 8}, "blur(8px)"},
		{"blur-32", drawable.Blur{Sigma: 32}, "blur(32px)"},
		{"shadow", drawable.Shadow{OffsetX: 4, OffsetY: 4, Sigma: 3, Color: drawable.RGB(0, 0, 0)}, "drop-shadow(4px 4px 3px black)"},
	}
}

// contender draws a workload over a white background, on each of two pictures in turn.
type contender interface {
	// turn draws framesInTurn frames, and returns how many milliseconds each took.
	turn(w workload) ([]float64, error)
	// pixels returns those of the last frame.
	pixels() ([]byte, error)
}

func main() {
	modules := pflag.String("node-modules", "node_modules", "the folder in which npm installed @napi-rs/canvas")
	turns := pflag.Int("turns", 5, "turns of ten frames for each contender")
	threads := pflag.Int("threads", 0, "the most that the software renderer uses (default: all)")
	set := pflag.String("instruction-set", "", "avx512, avx2, neon or go (default: the fastest)")
	pflag.Parse()
	if err := run(*modules, software.Options{Threads: *threads, InstructionSet: software.InstructionSet(*set)}, max(*turns, 1)); err != nil {
		fmt.Fprintln(os.Stderr, "effects:", err)
		os.Exit(1)
	}
}

func run(modules string, options software.Options, turns int) error {
	pictures := newPictures()
	ours, err := newMultiplane(pictures, options)
	if err != nil {
		return err
	}
	peer, err := startSkia(pictures, modules)
	if err != nil {
		return err
	}
	fmt.Printf("Median ms for %dx%d on %s. The target is %v times.\n", width, height, ours.renderer.InstructionSet(), target)
	return errors.Join(contest(os.Stdout, ours, peer, turns), peer.stop())
}

// newPictures returns two of patterned discs with soft edges, on a clear ground.
func newPictures() (pictures [2]*image.NRGBA) {
	const discs, radius = 900, 20
	random := rand.New(rand.NewPCG(1, 2))
	for i := range pictures {
		pictures[i] = image.NewNRGBA(image.Rect(0, 0, width, height))
		for range discs {
			left, top, hue := random.IntN(width), random.IntN(height), uint8(random.Uint32())
			for y := -radius; y <= radius; y++ {
				for x := -radius; x <= radius; x++ {
					if inside := radius - math.Hypot(float64(x), float64(y)); inside > 0 {
						pictures[i].SetNRGBA(left+x, top+y, color.NRGBA{R: hue, G: uint8(x * 16), B: uint8(y * 6), A: uint8(255 * min(inside, 1))})
					}
				}
			}
		}
	}
	return pictures
}

func contest(out io.Writer, ours, peer contender, turns int) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "effect\tmultiplane\tskia\ttimes\t\tapart\t")
	var wrong error
	for _, w := range workloads() {
		medians, apart, err := race(w, [2]contender{ours, peer}, turns)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		ratio, mark := medians[1]/medians[0], ""
		if apart > mostApart {
			mark, wrong = "WRONG", errors.New("the contenders drew different pictures")
		} else if ratio < target {
			mark = "MISS"
		}
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%.1f\t%s\t%d\t\n", w.name, medians[0], medians[1], ratio, mark, apart)
	}
	return errors.Join(table.Flush(), wrong)
}

// race returns the median frame of each contender, and the largest difference in a channel of their pictures.
func race(w workload, contenders [2]contender, turns int) (medians [2]float64, apart int, err error) {
	var times [2][]float64
	for range turns {
		for i, c := range contenders {
			more, err := c.turn(w)
			if err != nil {
				return medians, 0, err
			}
			// In the first frame shaders are compiled and threads woken.
			times[i] = append(times[i], more[1:]...)
		}
	}
	var pixels [2][]byte
	for i, c := range contenders {
		medians[i] = slices.Sorted(slices.Values(times[i]))[len(times[i])/2]
		pixels[i], err = c.pixels()
		if err != nil {
			return medians, 0, err
		}
	}
	for i, ours := range pixels[0] {
		apart = max(apart, int(max(ours, pixels[1][i])-min(ours, pixels[1][i])))
	}
	return medians, apart, nil
}

type multiplane struct {
	sys      *drawable.System
	sprite   drawable.ID
	images   [2]drawable.Image
	renderer *software.Renderer
}

func newMultiplane(pictures [2]*image.NRGBA, options software.Options) (m *multiplane, err error) {
	m = &multiplane{sys: drawable.NewSystem(), renderer: options.New()}
	m.sprite = m.sys.Acquire()
	for i, picture := range pictures {
		m.images[i], err = m.sys.AddImage(picture)
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *multiplane) turn(w workload) (times []float64, err error) {
	screen := drawable.Screen{Width: width, Height: height, Background: color.NRGBA{R: 255, G: 255, B: 255, A: 255}}
	for frame := range framesInTurn {
		start := time.Now()
		pushed := errors.Join(m.sys.Set(m.sprite, drawable.Props{Image: m.images[frame%2]}), m.sys.SetEffects(m.sprite, w.effect))
		f, err := m.sys.Frame(screen)
		if err := errors.Join(pushed, err); err != nil {
			return nil, err
		}
		if _, err := m.renderer.Draw(f); err != nil {
			return nil, err
		}
		times = append(times, time.Since(start).Seconds()*1000)
	}
	return times, nil
}

func (m *multiplane) pixels() ([]byte, error) {
	shot := image.NewRGBA(image.Rect(0, 0, width, height))
	return shot.Pix, m.renderer.Read(shot)
}
