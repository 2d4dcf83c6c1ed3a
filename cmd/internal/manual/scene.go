package manual

import (
	"fmt"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// Shot is one frame of a scene file.
type Shot struct {
	Picture *image.RGBA
	Faults  []drawable.Fault
}

// DrawScene draws every frame of a scene file in software.
func DrawScene(path string) ([]Shot, error) {
	s, err := scene.Open(path)
	if err != nil {
		return nil, err
	}
	renderer := software.New()
	defer renderer.Close()
	sys := drawable.NewSystem()
	player := s.Play(sys)
	shots := make([]Shot, s.Frames())
	for i := range shots {
		shots[i], err = drawNext(player, sys, renderer)
		if err != nil {
			return nil, fmt.Errorf("frame %d: %w", i, err)
		}
	}
	return shots, nil
}

func drawNext(player *scene.Player, sys *drawable.System, renderer render.Renderer) (Shot, error) {
	screen, err := player.Step()
	if err != nil {
		return Shot{}, err
	}
	frame, err := sys.Frame(screen)
	if err != nil {
		return Shot{}, err
	}
	picture, err := render.Screenshot(renderer, frame)
	return Shot{picture, slices.Clone(sys.Faults())}, err
}
