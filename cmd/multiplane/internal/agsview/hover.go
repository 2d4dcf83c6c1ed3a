package agsview

import (
	"errors"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// longestName is in bytes. A project may hold names that no screen could.
const longestName = 200

// hover is the name that follows the pointer.
type hover struct{ label *text.Text }

func newHover(sys *drawable.System) (*hover, error) {
	layer, label := sys.AcquireGroup(), text.NewCache(sys).New()
	return &hover{label}, errors.Join(
		sys.SetGroup(layer, drawable.Group{Fixed: true}),
		sys.Set(layer, drawable.Props{Z: 1, Passthrough: true}),
		sys.SetParent(label.ID(), layer),
	)
}

// show puts name just above a point, and all of it on the screen.
func (h *hover) show(name string, x, y float64, screen drawable.Screen) error {
	name, _, _ = strings.Cut(name, ">") // AGS's verb templates keep the default verb after this
	if len(name) > longestName {
		name = strings.ToValidUTF8(name[:longestName], "")
	}
	width, height := float64(screen.Width), float64(screen.Height)
	style := text.Style{Size: min(max(height/20, 11), 48), Outline: 1, Wrap: max(width-2, 1), Align: text.Center}
	if err := h.label.Set(name, style); err != nil {
		return err
	}
	w, tall := h.label.Size()
	return h.label.Place(drawable.Props{X: max(min(x-w/2, width-w-1), 1), Y: max(y-tall-2, 1)})
}
