package arena

import (
	"bytes"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func TestWorkloadsAreBusyRightAndAllocateNothing(t *testing.T) {
	for _, w := range workloads() {
		t.Run(w.name, func(t *testing.T) {
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			b, e, err := newBot(w, software.Options{Threads: 1})
			check(err)
			defer e.Close()
			check(e.Step(200))
			if n := testing.AllocsPerRun(50, func() { check(e.Step(1)) }); n != 0 {
				t.Errorf("%v allocations a frame", n)
			}
			check(b.faults)
			if n := b.Orbs.Len() + b.Bolts.Len(); n < bullets {
				t.Errorf("only %d bullets", n)
			}
			shot, err := e.Screenshot()
			check(err)
			sys, screen := b.Scene()
			frame, err := sys.Frame(screen)
			check(err)
			plain := software.Options{Plain: true}.New()
			defer plain.Close()
			want, err := render.Screenshot(plain, frame)
			check(err)
			if !bytes.Equal(shot.Pix, want.Pix) {
				t.Error("the picture is not that of the plain renderer")
			}
		})
	}
}
