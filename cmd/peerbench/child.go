//go:build cgo

package main

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
)

// Each OpenGL contender runs in a process of its own, since each wants the main
// thread, the context and the driver's settings to itself. The parent sends a job
// and then requests, and gets a reply to each.
const childVariable = "PEERBENCH_CHILD"

type job struct {
	Workload, Contender string
	Mode                int
	Options             workload.Options
}

type request struct {
	Judge    bool
	File     string
	Duration time.Duration
}

type reply struct {
	Burst       burst
	Verdict     verdict
	Err         string
	Unsupported bool
}

type childRunner struct {
	process *exec.Cmd
	stdin   io.Closer
	out     *gob.Encoder
	in      *gob.Decoder
}

// openChild starts a child. With stubbed, it asks Mesa for the driver that takes
// every call and draws nothing.
func openChild(j job, stubbed bool) (runner, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(self)
	process.Env, process.Stderr = append(os.Environ(), childVariable+"=1"), os.Stderr
	if stubbed {
		// That driver's worker thread would hide some of the cost, and crashes in Mesa 22.
		process.Env = append(process.Env, "GALLIUM_NOOP=1", "GALLIUM_THREAD=0")
	}
	stdin, errIn := process.StdinPipe()
	stdout, errOut := process.StdoutPipe()
	if err := errors.Join(errIn, errOut); err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	c := &childRunner{process, stdin, gob.NewEncoder(stdin), gob.NewDecoder(stdout)}
	if _, err := c.await(c.out.Encode(j)); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// await returns the reply to a message, given the error from sending that.
func (c *childRunner) await(err error) (r reply, _ error) {
	if err == nil {
		err = c.in.Decode(&r)
	}
	switch {
	case err != nil:
		return r, fmt.Errorf("the child process stopped: %w", err)
	case r.Unsupported:
		return r, errors.ErrUnsupported
	case r.Err != "":
		return r, errors.New(r.Err)
	}
	return r, nil
}

func (c *childRunner) burst(d time.Duration) (burst, error) {
	r, err := c.await(c.out.Encode(request{Duration: d}))
	return r.Burst, err
}

func (c *childRunner) judge(file string) (verdict, error) {
	r, err := c.await(c.out.Encode(request{Judge: true, File: file}))
	return r.Verdict, err
}

func (c *childRunner) Close() error { return errors.Join(c.stdin.Close(), c.process.Wait()) }

// serveParent is the child's main.
func serveParent() (status int) {
	in, out := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	var j job
	err := in.Decode(&j)
	if err == nil {
		err = hostChild(j.Contender, func() error { return j.serve(in, out) })
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "peerbench:", err)
		return 1
	}
	return 0
}

func (j job) open() (runner, error) {
	named, err := workload.Select(j.Workload)
	if err != nil {
		return nil, err
	}
	scene, err := named[0].New(j.Options)
	if err != nil {
		return nil, err
	}
	all := glContenders()
	return openLocal(scene, &all[slices.IndexFunc(all, func(c contender) bool { return c.name == j.Contender })], j.Mode)
}

func (j job) serve(in *gob.Decoder, out *gob.Encoder) error {
	answer := func(r reply, err error) error {
		if err != nil {
			r.Err, r.Unsupported = err.Error(), errors.Is(err, errors.ErrUnsupported)
		}
		return out.Encode(r)
	}
	local, err := j.open()
	if err != nil {
		return answer(reply{}, err)
	}
	var r reply
	for {
		var q request
		if answer(r, err) != nil || in.Decode(&q) != nil {
			return local.Close() // the parent has finished
		}
		r = reply{}
		if q.Judge {
			r.Verdict, err = local.judge(q.File)
		} else {
			r.Burst, err = local.burst(q.Duration)
		}
	}
}
