package controls_test

import (
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/controls"
	"github.com/multiplane2d/multiplane/engine"
)

func TestF2ComesBackToTheListPastOpenGLThatCannotStart(t *testing.T) {
	const list = "software,software"
	reports := 0
	e, err := engine.New(nil, engine.Options{Renderer: list, Report: func(error) { reports++ }})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	var keys controls.Keys
	var visited []engine.Choice
	for range 3 {
		keys.Update(e, true, false)
		visited = append(visited, e.Renderer().Name)
	}
	if !slices.Equal(visited, []engine.Choice{engine.Software, list, engine.Software}) || reports != 1 {
		t.Errorf("went through %q with %d reports", visited, reports)
	}
}
