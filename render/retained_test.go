package render_test

import (
	"image"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

func TestRetainedRefreshesWhatItLacks(t *testing.T) {
	all, left := image.Rect(0, 0, 100, 100), image.Rect(0, 0, 50, 100)
	damage := []image.Rectangle{image.Rect(40, 0, 60, 10), image.Rect(70, 70, 80, 80)}
	var held render.Retained
	for _, step := range []struct {
		name                   string
		system, since, version uint64
		region                 image.Rectangle
		want                   []image.Rectangle
	}{
		{"the first frame", 1, 0, 1, all.Inset(-5), []image.Rectangle{all}},
		{"the same version", 1, 0, 1, all, nil},
		{"the next version", 1, 1, 2, all, damage},
		{"a missed version", 1, 3, 4, all, []image.Rectangle{all}},
		{"a smaller region", 1, 4, 5, left, []image.Rectangle{image.Rect(40, 0, 50, 10)}},
		{"a larger region", 1, 5, 5, all, []image.Rectangle{all}},
		{"another system", 2, 5, 5, all, []image.Rectangle{all}},
		{"no region", 2, 5, 6, image.Rectangle{}, nil},
		{"a region again", 2, 6, 6, left, []image.Rectangle{left}},
	} {
		pass := render.Pass{Bounds: all, Since: step.since, Version: step.version, Damage: damage}
		if got := held.Refresh(nil, &render.Frame{System: step.system}, &pass, step.region); !slices.Equal(got, step.want) {
			t.Errorf("%s: %v is stale, want %v", step.name, got, step.want)
		}
	}
}
