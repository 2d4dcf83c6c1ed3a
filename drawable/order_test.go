package drawable

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSorterEqualsComparisonSort(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	among := func(zs ...float64) func(int) float64 { return func(int) float64 { return zs[r.IntN(len(zs))] } }
	depths := map[string]func(i int) float64{
		"even":       func(int) float64 { return r.Float64() * 720 },
		"whole":      func(int) float64 { return float64(r.IntN(40)) },
		"ascending":  func(i int) float64 { return float64(i) },
		"descending": func(i int) float64 { return float64(-i) },
		"sawtooth":   func(i int) float64 { return float64(i % 25) },
		"powers":     func(int) float64 { return math.Ldexp(1, r.IntN(2000)-1000) },
		"clusters":   func(int) float64 { return math.Pow(1e3, float64(r.IntN(6))) + r.Float64() },
		"outlier":    func(i int) float64 { return r.Float64() + 1e300*float64(1/(i+1)) },
		"denormal":   func(int) float64 { return math.Float64frombits(r.Uint64N(999)) },
		"neighbours": func(int) float64 { return math.Float64frombits(math.Float64bits(1e15) + r.Uint64N(99)) },
		"equal":      among(7),
		"zeros":      among(0, math.Copysign(0, -1)),
		"extremes":   among(-math.MaxFloat64, -1, 0, 5e-324, math.MaxFloat64),
	}
	var s sorter
	for name, depth := range depths {
		for _, n := range []int{0, 1, 2, smallBucket, smallBucket + 1, 300, 5000} {
			r = rand.New(rand.NewPCG(1, uint64(n)))
			list := make([]entry, n)
			for i, born := range r.Perm(n) {
				list[i] = entry{z: depth(i), born: uint64(born), tie: []int32{math.MinInt32, 0, 0, math.MaxInt32}[r.IntN(4)], slot: uint32(i)}
			}
			want := slices.SortedFunc(slices.Values(list), compareEntries)
			if s.sort(list, 0); !slices.Equal(list, want) {
				t.Errorf("%d %s depths are out of order", n, name)
			}
		}
	}
}
