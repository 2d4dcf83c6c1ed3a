//go:build !js

// Web times Multiplane beside PixiJS in one page of a browser. README.md says how.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"
)

// targets is the speed-up aimed for on each workload.
var targets = map[string]float64{"moved": 2, "sorted": 4, "turned": 1.5, "particles": 1}

// mostDifference is the share of pixels that may differ between the two pictures. The GPU rounds
// the corners of PixiJS's turned sprites, which moves some edges by a pixel.
const mostDifference = 0.01

// plan is what the page is to time.
type plan struct {
	Entries      []entry `json:"entries"`
	Milliseconds int64   `json:"milliseconds"`
}

type entry struct {
	Workload string `json:"workload"`
	Count    int    `json:"count"`
}

// report is what the page sends back.
type report struct {
	Browser string `json:"browser"`
	Pixi    string `json:"pixi"`
	Error   string `json:"error"`
	Results []struct {
		entry
		Multiplane float64 `json:"multiplane"` // nanoseconds a sprite
		Pixi       float64 `json:"pixi"`
		Difference float64 `json:"difference"`
	} `json:"results"`
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "peerbench:", err)
		os.Exit(1)
	}
}

func run() error {
	pixi := pflag.String("pixi", "", "the `file` pixi.min.js, from npm's package pixi.js")
	browser := pflag.String("browser", "chromium", "the `program` to run with no display, or none to open the page yourself")
	workloads := pflag.StringSliceP("workloads", "w", []string{"moved", "sorted", "turned", "particles"}, "names")
	counts := pflag.IntSliceP("counts", "n", []int{10_000, 100_000}, "numbers of sprites")
	duration := pflag.DurationP("duration", "d", time.Second, "time for each contender on each workload")
	pflag.Parse()
	if *pixi == "" {
		return errors.New("--pixi is missing: README.md says where to get it")
	}
	p, err := newPlan(*workloads, *counts, *duration)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	r, err := hold(ctx, p, *pixi, *browser)
	if err != nil {
		return err
	}
	return r.print(os.Stdout)
}

func newPlan(workloads []string, counts []int, duration time.Duration) (plan, error) {
	p := plan{Milliseconds: duration.Milliseconds()}
	for _, workload := range workloads {
		for _, count := range counts {
			if targets[workload] == 0 || count < 1 {
				return plan{}, fmt.Errorf("there is no workload %q of %d sprites", workload, count)
			}
			p.Entries = append(p.Entries, entry{workload, count})
		}
	}
	return p, nil
}

// print returns an error if the page failed, or the two libraries drew different pictures.
func (r *report) print(out io.Writer) error {
	var problem error
	fmt.Fprintf(out, "%s\nNanoseconds a sprite on the main thread, with draws stubbed out\n\n", r.Browser)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "workload\tsprites\tmultiplane\tpixi %s\tpixels unlike\tspeed-up\ttarget\t\n", r.Pixi)
	for _, row := range r.Results {
		ratio, target := row.Pixi/row.Multiplane, targets[row.Workload]
		verdict := fmt.Sprintf("%.2f", ratio)
		if row.Difference > mostDifference {
			verdict, problem = "WRONG", errors.New("the pictures differ")
		} else if ratio < target {
			verdict += " MISS"
		}
		fmt.Fprintf(table, "%s\t%d\t%.0f\t%.0f\t%.1f%%\t%s\t%g\t\n", row.Workload, row.Count, row.Multiplane, row.Pixi, 100*row.Difference, verdict, target)
	}
	if r.Error != "" {
		problem = fmt.Errorf("the page failed: %s", r.Error)
	}
	return errors.Join(table.Flush(), problem)
}
