//go:build cgo

package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// table takes its rows and columns from the cells that are set.
type table struct {
	title         string
	rows, columns []string
	cells         map[[2]string]string
}

func appendNew(list []string, name string) []string {
	if slices.Contains(list, name) {
		return list
	}
	return append(list, name)
}

func (t *table) set(row, column, text string) {
	if t.cells == nil {
		t.cells = map[[2]string]string{}
	}
	t.rows, t.columns = appendNew(t.rows, row), appendNew(t.columns, column)
	t.cells[[2]string{row, column}] = text
}

func (t *table) print(out io.Writer) {
	if len(t.rows) == 0 {
		return
	}
	fmt.Fprintf(out, "\n%s\n\t%s\n", t.title, strings.Join(t.columns, "\t"))
	for _, row := range t.rows {
		fmt.Fprint(out, row)
		for _, column := range t.columns {
			fmt.Fprint(out, "\t", cmp.Or(t.cells[[2]string{row, column}], "-"))
		}
		fmt.Fprintln(out)
	}
}

// figure writes x with three digits, or all of its whole ones.
func figure(x float64) string {
	return strconv.FormatFloat(x, 'f', max(0, 2-int(math.Floor(math.Log10(max(x, 1e-3))))), 64)
}

func (s speedup) String() string {
	switch {
	case s.Target == 0:
		return figure(s.Times)
	case s.Times < s.Target:
		return fmt.Sprintf("%s (%v) MISS", figure(s.Times), s.Target)
	}
	return fmt.Sprintf("%s (%v)", figure(s.Times), s.Target)
}

func (r *report) print(stdout io.Writer) error {
	out := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	m, s := r.Machine, r.Settings
	fmt.Fprintf(out, "%s, %d cores, %s, %s\n%s\n", m.CPU, m.Cores, m.InstructionSet, m.System, strings.Join(m.Libraries, ", "))
	if m.OpenGL != "" {
		fmt.Fprintln(out, m.OpenGL)
	}
	fmt.Fprintf(out, "seed %d, size %v, sprite size %v, count %v, threads %d, art %s\n", s.Seed, s.Size, s.Sprite, s.Count, s.Threads, cmp.Or(s.Art, "discs"))
	for _, a := range []arena{onCPU, onGL, stubbedGL} {
		for _, features := range []bool{false, true} {
			for _, t := range r.tables(a, features) {
				t.print(out)
			}
		}
	}
	return out.Flush()
}

func (r *report) tables(a arena, features bool) []*table {
	times := &table{title: "Milliseconds a frame"}
	speedups := &table{title: "Times faster (target)"}
	work := &table{title: "Go allocations a frame, and draw calls"}
	all := []*table{times, speedups, work}
	if features { // There are many, so each keeps to one line.
		speedups = times
	}
	if a == stubbedGL {
		times.title = "Nanoseconds a moving sprite, with nothing rasterised"
	}
	for _, line := range r.Rows {
		if line.Arena != a || line.Feature != features {
			continue
		}
		for _, result := range line.Results {
			text := figure(cmp.Or(result.NanosPerSprite, result.Milliseconds))
			if !features && !strings.HasPrefix(result.Contender, "multiplane") {
				text += " " + result.Mode
			}
			if result.fault() != "" {
				text += " WRONG"
			}
			times.set(line.Workload, result.Contender, text)
			if a == onGL {
				work.set(line.Workload, result.Contender, fmt.Sprintf("%.0f", result.Allocs))
			}
			if a == onGL && result.DrawCalls > 0 {
				work.set(line.Workload, result.Contender+" calls", strconv.Itoa(result.DrawCalls))
			}
		}
		for _, s := range line.Speedups {
			speedups.set(line.Workload, strings.TrimPrefix(s.Ours+" over "+s.Peer, "multiplane "), s.String())
		}
	}
	return all
}
