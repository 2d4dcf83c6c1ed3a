package rasters

import (
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable/internal/images"
)

func TestASmallStockIsKeptWhilePathsAreShown(t *testing.T) {
	for name, c := range map[string]struct {
		side        int
		shown, kept bool
	}{
		"small":                 {side: 32, shown: true, kept: true},
		"large":                 {side: 512, shown: true},
		"small, with no others": {side: 32},
	} {
		table := &images.Table{}
		cache := Cache{table: table, stock: stock{table: table, bySize: map[image.Point][]blank{}}}
		slot, size := cache.stock.take(image.Pt(c.side, c.side))
		cache.stock.give(slot, size, 0)
		lasting := &entry{}
		if c.shown {
			cache.live = []*entry{lasting}
		}
		for range 3 * idleBuilds {
			lasting.used = cache.build + 1
			cache.Finish()
		}
		if kept := !cache.stock.empty(); kept != c.kept {
			t.Errorf("%s: kept is %v, want %v", name, kept, c.kept)
		}
	}
}
