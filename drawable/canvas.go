package drawable

import (
	"fmt"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

func (w *walker) canvas(c *canvas) {
	s := w.s
	w.onto, w.resolver.screen = c, c.screen.bounds()
	c.pass.start(s.build)
	picture, background := &c.pass, render.Premultiply(c.screen.Background)
	if w.shades(c.screen.Material, "screen") && !w.resolver.screen.Empty() {
		picture = w.open(&c.whole)
	}
	for i := range c.screen.viewCount() {
		if i == len(c.cameras) {
			c.cameras = append(c.cameras, &camera{})
		}
		w.camera = c.cameras[i]
		w.camera.aim(&c.screen, i)
		for _, layer := range w.camera.view.Layers {
			if err := s.checkLayer(layer); err != nil {
				w.faults = append(w.faults, Fault{layer, fmt.Errorf("a view names it as a layer: %w", err)})
			}
		}
		drawn := w.frame.Drawn
		if sc := w.camera.scope(&Group{}); !sc.clip.Empty() {
			w.view(&sc, picture)
		}
		w.frame.Culled += s.ids.live() - s.groups - (w.frame.Drawn - drawn)
	}
	if picture != &c.pass {
		whole := w.nextStage()
		*whole = stage{scope: scope{clip: w.resolver.screen}, state: &c.whole}
		w.shade(whole, &c.pass, c.screen.Material, background, render.Copy)
		w.depth--
	}
	c.pass.finish(c.image, c.screen.bounds(), background)

	need := func(used bool, caps render.Caps) {
		if used {
			w.frame.Requires |= caps
		}
	}
	need(w.features&(render.Mapped|render.Edged) != 0, render.CapTransforms)
	need(w.features&render.Linear != 0, render.CapLinearFilter)
	need(w.features&render.Recolored != 0, render.CapColorEffects)
	need(w.features&render.Meshed != 0, render.CapMeshes|render.CapTransforms)
	need(w.blends != 0, render.CapBlendModes)
	w.features, w.blends = 0, 0
}

// view lists what the camera sees.
func (w *walker) view(sc *scope, onto *pass) {
	v := &w.camera.view
	shaded := w.shades(v.Material, "view")
	top := w.push(0, sc, &stage{pass: onto}, shaded || onto != &w.onto.pass)
	if shaded {
		top.pass = w.open(top.state)
	}
	if v.Layers == nil {
		w.children(0, top)
	} else {
		w.namedLayers(top)
	}
	if shaded {
		w.shade(top, onto, v.Material, 0, render.Normal)
	}
	w.depth--
}

// namedLayers is children for a view that names its layers. It does not look at
// the rest of the top level, so that many render targets cost no more each than one.
func (w *walker) namedLayers(at *stage) {
	w.layers = w.layers[:0]
	for _, layer := range w.camera.view.Layers {
		if w.s.checkLayer(layer) == nil {
			w.layers = append(w.layers, w.s.entryOf(layer.slot))
		}
	}
	slices.SortFunc(w.layers, compareEntries)
	for _, layer := range slices.Compact(w.layers) {
		w.child(layer.slot, at)
	}
}
