package software_test

import (
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/software"
)

func TestARegionPaintsOnlyItsPartOfATarget(t *testing.T) {
	sys := drawable.NewSystem()
	group := sys.AddGroup(drawable.ID{}, drawable.Props{Opacity: drawable.Times(0.5)})
	must(0, sys.SetShape(sys.Add(group, drawable.Props{}), drawable.Rect{Width: 100, Height: 100}))
	part := *must(sys.Frame(drawable.Screen{Width: 100, Height: 100}))
	part.Region = image.Rect(0, 30, 100, 40)
	if got := must(software.New().Draw(&part)).RepaintedPixels; got != 2*1000 {
		t.Errorf("%d pixels were painted, want 1000 of the screen and 1000 of the group", got)
	}
}
