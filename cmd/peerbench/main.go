//go:build cgo

// Peerbench times Multiplane beside other 2D libraries, on the same scenes and in
// one run. README.md says how the contest is kept fair.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/pprof"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
)

func main() {
	if os.Getenv(childVariable) != "" {
		os.Exit(serveParent())
	}
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) (status int) {
	c, err := parseFlags(args, stdout)
	if errors.Is(err, pflag.ErrHelp) {
		return 0
	}
	status = 2
	if err == nil {
		status, err = 1, c.execute(stdout)
	}
	if err != nil {
		fmt.Fprintln(stderr, "peerbench:", err)
		return status
	}
	return 0
}

func (c *config) execute(stdout io.Writer) (err error) {
	if c.list {
		for _, w := range c.workloads {
			fmt.Fprintln(stdout, w.Name)
		}
		return nil
	}
	if c.Art != "" {
		c.scene.Art, err = workload.LoadArt(os.DirFS(c.Art))
		if err != nil {
			return fmt.Errorf("%s: %w", c.Art, err)
		}
	}
	if c.profile != "" {
		file, err := os.Create(c.profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	r := c.newReport()
	if err := c.contest(r); err != nil {
		return err
	}
	if c.json {
		encoder := json.NewEncoder(stdout)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(r)
	} else {
		err = r.print(stdout)
	}
	return errors.Join(err, r.wrongPictures())
}
