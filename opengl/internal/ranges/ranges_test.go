package ranges

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// bestFit is Take on a plain list of which positions are taken.
func bestFit(taken []bool, length int) (start int, ok bool) {
	best := len(taken) + 1
	for from := 0; from < len(taken); from++ {
		to := from
		for to < len(taken) && !taken[to] {
			to++
		}
		if n := to - from; n >= length && n < best {
			start, best, ok = from, n, true
		}
		from = to
	}
	return start, ok
}

func TestAgainstAPlainList(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(1, 1)), New()
	var (
		taken []bool
		live  []span
		used  int
	)
	mark := func(r span, value bool) { copy(taken[r.start:], slices.Repeat([]bool{value}, r.length)) }
	for range 5000 {
		if len(live) > rng.IntN(200) {
			i := rng.IntN(len(live))
			s.Give(live[i].start, live[i].length)
			mark(live[i], false)
			used -= live[i].length
			live = slices.Delete(live, i, i+1)
			continue
		}
		length := 1 + rng.IntN(30)
		want, fits := bestFit(taken, length)
		if !fits {
			if _, ok := s.Take(length); ok {
				t.Fatalf("took %d where it does not fit", length)
			}
			s.Grow(s.SizeFor(length))
			taken, want = append(taken, make([]bool, s.Size()-len(taken))...), s.Size()-length
		}
		if got, ok := s.Take(length); !ok || got != want || slices.Contains(taken[got:got+length], true) {
			t.Fatalf("Take(%d) = %d, %v, want %d", length, got, ok, want)
		}
		live, used = append(live, span{want, length}), used+length
		mark(span{want, length}, true)
		if s.Used() != used {
			t.Fatalf("%d used, want %d", s.Used(), used)
		}
	}
	for _, r := range live {
		s.Give(r.start, r.length)
	}
	if _, ok := s.Take(s.Size()); !ok {
		t.Error("the freed ranges did not join into one")
	}
}
