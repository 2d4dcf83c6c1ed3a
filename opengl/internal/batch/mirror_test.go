package batch

import (
	"math/rand/v2"
	"testing"
)

func TestJoinedStretchesCoverEveryChange(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		size, most := 100+rng.IntN(20_000), 2+rng.IntN(30)
		stretches := make([]extent, 1+rng.IntN(200))
		missing := make([]bool, size)
		for i := range stretches {
			start := rng.IntN(size - 10)
			stretches[i] = extent{start, start + 1 + rng.IntN(9)}
			for k := range within(missing, stretches[i]) {
				missing[start+k] = true
			}
		}
		joined := joinStretches(stretches, most)
		for i, s := range joined {
			if i >= most || i > 0 && s.start <= joined[i-1].end {
				t.Fatalf("%v are not at most %d stretches, in order and apart", joined, most)
			}
			clear(within(missing, s))
		}
		for at, missed := range missing {
			if missed {
				t.Fatalf("%v leave out element %d", joined, at)
			}
		}
	}
}
