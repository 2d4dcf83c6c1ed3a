package zorder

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
	var s Sorter
	ties := []int32{math.MinInt32, 0, 0, math.MaxInt32}
	for name, depth := range depths {
		for _, n := range []int{0, 1, 2, fewItems, fewItems + 1, 300, 5000} {
			r = rand.New(rand.NewPCG(1, uint64(n)))
			var o Order
			for i, born := range r.Perm(n) {
				o.Append(Key{Z: depth(i), Born: uint32(born), Tie: ties[r.IntN(len(ties))]})
			}
			// Every key is sorted in the first round, and then ever fewer are merged with the rest.
			for _, every := range []int{1, 2, 50} {
				s.Sort(&o)
				var got []Key
				for _, number := range o.Sequence() {
					got = append(got, o.keys[number])
				}
				if !slices.Equal(got, slices.SortedFunc(slices.Values(o.keys), Compare)) {
					t.Errorf("%d %s depths are out of order", n, name)
				}
				for i := 0; i < n; i += every {
					o.Update(i, depth(n-i), ties[r.IntN(len(ties))])
				}
			}
		}
	}
}
