package sheet_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable/sheet"
)

// played returns the index of the frame at each of n steps.
func played(a sheet.Animation, step time.Duration, n int) (indexes string) {
	for i := range n {
		indexes += strconv.Itoa(a.At(time.Duration(i) * step).Index)
	}
	return indexes
}

// stepThrough plays frames the obvious way, and returns the index for each nanosecond.
func stepThrough(frames []sheet.Frame, d sheet.Direction, passes int) (shown []int) {
	backward := d == sheet.Reverse || d == sheet.PingPongReverse
	turns := d >= sheet.PingPong && len(frames) > 1
	for pass := range passes {
		for i := range frames {
			if turns && pass > 0 && i == 0 {
				continue
			}
			if backward {
				i = len(frames) - 1 - i
			}
			for range frames[i].Duration {
				shown = append(shown, i)
			}
		}
		backward = backward != turns
	}
	return shown
}

func TestAnimationMatchesStepping(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		frames := make([]sheet.Frame, 1+rng.IntN(5))
		for i := range frames {
			frames[i] = sheet.Frame{Index: i, Duration: time.Duration(1 + rng.IntN(4))}
		}
		loop := sheet.NewAnimation(frames, 0)
		loop.Direction = sheet.Direction(rng.IntN(4))
		a := loop
		a.Repeat = 1 + rng.IntN(5)
		want := stepThrough(frames, a.Direction, a.Repeat)
		for i, index := range want {
			if at := time.Duration(i); a.At(at).Index != index || loop.At(at).Index != index || a.Done(at) {
				t.Fatalf("%+v at %d: want frame %d", a, i, index)
			}
		}
		end := time.Duration(len(want))
		if a.Duration() != end || !a.Done(end) || loop.Done(end) || a.At(math.MaxInt64).Index != want[end-1] || a.At(-5).Index != want[0] {
			t.Fatalf("%+v: wrong at an end", a)
		}
	}
}

func TestAnimationExtremes(t *testing.T) {
	if a := (sheet.Animation{Repeat: 1}); a.At(5) != (sheet.Frame{}) || !a.Done(0) {
		t.Error("an empty animation should show nothing and be over")
	}
	a := sheet.NewAnimation([]sheet.Frame{{Index: 1}, {Index: 2}, {Index: 3}}, math.MaxInt64)
	a.Direction, a.Repeat = sheet.PingPong, math.MaxInt
	if a.Duration() != math.MaxInt64 || a.At(time.Hour).Index != 1 {
		t.Errorf("%+v overflows", a)
	}
	if n := testing.AllocsPerRun(10, func() { a.At(time.Hour) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkAnimationAt(b *testing.B) {
	a := sheet.NewAnimation(make([]sheet.Frame, 12), 0)
	for t := time.Duration(0); b.Loop(); t += time.Second / 60 {
		a.At(t)
	}
}
