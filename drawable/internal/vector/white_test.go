package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

func TestWideRowsEqualTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const height, guard = 3, 11
	for width := lanes; width <= 6*lanes; width += lanes {
		cells := make([]int32, (width+lanes)*height+guard)
		for i := range cells {
			cells[i] = random.Int32N(wholeArea) - wholeArea/2
		}
		cells[0] = math.MinInt32
		stride := width + guard
		want, wantCells := slices.Repeat([]render.Pixel{7}, stride*height), slices.Clone(cells)
		got := slices.Clone(want)
		whiteRows(want, stride, wantCells, width, height)
		if !whiteRowsWide(got, stride, cells, width, height) {
			t.Skip("this processor has no kernel")
		}
		if !slices.Equal(got, want) || !slices.Equal(cells, wantCells) {
			t.Errorf("width %d: the pixels or the cells differ", width)
		}
	}
}
