package rasters

import (
	"image"
	"math/bits"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/images"
)

// blank is an image that a tile can be painted in, at its top left.
type blank struct {
	slot  uint32
	since uint64 // the build in which it was last given back
}

// stock keeps the images that no tile is using. They come in few sizes, so that a path which
// changes in every frame finds one, and neither the system nor a renderer allocates for it.
type stock struct {
	table  *images.Table
	bySize map[image.Point][]blank
}

// stockLength rounds a length up to a multiple of 16, or of a quarter of the power of two above it.
func stockLength(n int) int {
	step := max(16, 1<<bits.Len(uint(n-1))/4)
	return (n + step - 1) / step * step
}

func (s *stock) take(atLeast image.Point) (slot uint32, size image.Point) {
	size = image.Pt(stockLength(atLeast.X), stockLength(atLeast.Y))
	if list := s.bySize[size]; len(list) > 0 {
		s.bySize[size] = list[:len(list)-1]
		return list[len(list)-1].slot, size
	}
	return s.table.AddBlank(size), size
}

func (s *stock) give(slot uint32, size image.Point, build uint64) {
	s.bySize[size] = append(s.bySize[size], blank{slot, build})
}

func (s *stock) empty() bool {
	for _, list := range s.bySize {
		if len(list) > 0 {
			return false
		}
	}
	return true
}

// smallStock is how many idle pixels are not worth freeing while any path is shown. Shapes that
// come and go every few seconds would otherwise have their images freed and made for ever.
const smallStock = 1 << 16

func (s *stock) pixels() int {
	sum := 0
	for size, list := range s.bySize {
		sum += size.X * size.Y * len(list)
	}
	return sum
}

// freeOlderThan goes through the sizes in order, so that slots are reused alike in every run.
func (s *stock) freeOlderThan(build uint64) {
	for height := stockLength(1); height <= MaxJoinedSide; height = stockLength(height + 1) {
		for width := stockLength(1); width <= MaxJoinedSide; width = stockLength(width + 1) {
			size := image.Pt(width, height)
			list, old := s.bySize[size], 0
			for ; old < len(list) && list[old].since < build; old++ {
				s.table.Release(list[old].slot)
			}
			if old > 0 {
				s.bySize[size] = slices.Delete(list, 0, old)
			}
		}
	}
}
