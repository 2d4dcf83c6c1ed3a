package crew_test

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/render/crew"
)

// tally counts how often each job is done, and notices a thread that is used twice at once.
type tally struct {
	done    []int
	busy    []atomic.Bool
	clashed atomic.Bool
}

func (t *tally) Do(job, thread int) {
	if thread >= len(t.busy) || t.busy[thread].Swap(true) {
		t.clashed.Store(true)
		return
	}
	t.done[job]++
	runtime.Gosched()
	t.busy[thread].Store(false)
}

func TestEachJobIsDoneOnceOnAnAllowedThread(t *testing.T) {
	for _, c := range []*crew.Crew{{}, crew.New(1), crew.New(0), crew.New(5)} {
		for round := range 300 {
			count, threads := round%23, round%7
			jobs := &tally{done: make([]int, count), busy: make([]atomic.Bool, max(threads, 1))}
			c.Run(jobs, count, threads)
			if round%5 == 0 {
				c.Rest()
			}
			if jobs.clashed.Load() {
				t.Fatalf("a run on %d threads used one twice at once, or one too many", threads)
			}
			for job, times := range jobs.done {
				if times != 1 {
					t.Fatalf("job %d of %d was done %d times", job, count, times)
				}
			}
		}
	}
}

// meeting is jobs that can only finish if they all run at once.
type meeting struct{ sync.WaitGroup }

func (m *meeting) Do(_, _ int) {
	m.Done()
	m.Wait()
}

func TestHelpersWorkAndThenExit(t *testing.T) {
	const threads = 3
	time.Sleep(time.Millisecond) // in a browser, the first sleep starts a goroutine of the runtime's
	before := runtime.NumGoroutine()
	var m meeting
	m.Add(threads)
	crew.New(threads).Run(&m, threads, threads)
	for start := time.Now(); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("the helpers of an idle crew are still running")
		}
	}
}

type nothing struct{}

func (*nothing) Do(_, _ int) {}

func TestRunAllocatesNothing(t *testing.T) {
	c, jobs := crew.New(2), &nothing{}
	if n := testing.AllocsPerRun(200, func() { c.Run(jobs, 8, 2) }); n != 0 {
		t.Errorf("a run makes %v allocations", n)
	}
}

func BenchmarkRun(b *testing.B) {
	c, jobs := crew.New(0), &nothing{}
	for b.Loop() {
		c.Run(jobs, 8, c.Threads())
	}
}
