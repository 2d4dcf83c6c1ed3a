package rendertest

import (
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// mostAffected keeps a scene within what the reference renderer draws quickly.
const mostAffected = 8

// editEffects changes the effects of a drawable or a view in some frames, and leaves most alone.
func (s *Scene) editEffects() {
	affected := slices.DeleteFunc(slices.Clone(s.nodes), func(n *node) bool { return len(n.effects)+len(n.backdrop) == 0 })
	switch roll := s.IntN(24); {
	case roll < 2 && len(s.screen.Views) > 0:
		v := &s.screen.Views[s.IntN(len(s.screen.Views))]
		v.Effects, v.Backdrop = pick(s.dice, nil, nil, s.effects()), pick(s.dice, nil, nil, s.effects())
	case roll < 4 && len(affected) > 0:
		s.setEffects(pick(s.dice, affected...), nil, nil)
	case roll < 6 && len(affected) > 0:
		n := pick(s.dice, affected...)
		s.setEffects(n, s.effects(), n.backdrop)
	case len(affected) < mostAffected && len(s.nodes) > 0:
		n := s.nodeInView()
		if n.parent != nil && s.oneIn(2) {
			n = n.parent
		}
		if s.oneIn(4) {
			s.setEffects(n, pick(s.dice, nil, s.effects()), s.effects())
		} else {
			s.setEffects(n, s.effects(), nil)
		}
	}
}

// nodeInView returns a node that is drawn, if any is, and now and then any node.
func (s *Scene) nodeInView() *node {
	drawn := s.System.AppendDrawList(nil, s.shiftedScreen(s.screen))
	if len(drawn) == 0 || s.oneIn(4) {
		return pick(s.dice, s.nodes...)
	}
	id := pick(s.dice, drawn...).ID
	return s.nodes[slices.IndexFunc(s.nodes, func(n *node) bool { return n.id == id })]
}

func (s *Scene) setEffects(n *node, effects, backdrop []drawable.Effect) {
	n.effects, n.backdrop = effects, backdrop
	s.check(s.System.SetEffects(n.id, effects...))
	s.check(s.System.SetBackdrop(n.id, backdrop...))
}

func (s *Scene) effects() []drawable.Effect {
	if s.oneIn(3) {
		return []drawable.Effect{s.effect(), s.effect()}
	}
	return []drawable.Effect{s.effect()}
}

func (s *Scene) effect() drawable.Effect {
	sigma := pick(s.dice, 0, s.hundredths(10, 200), s.hundredths(200, 400), s.hundredths(400, 1000))
	switch s.IntN(7) {
	case 0:
		return drawable.Blur{Sigma: sigma}
	case 1:
		return drawable.Shadow{OffsetX: s.coordinate(-9, 9), OffsetY: s.coordinate(-9, 9), Sigma: sigma, Color: s.color()}
	case 2:
		return drawable.Glow{Sigma: sigma, Color: s.color()}
	case 3:
		return drawable.Outline{Width: pick(s.dice, 1, 1.5, s.hundredths(0, 520)), Color: s.color()}
	case 4:
		m := drawable.HueRotation(float64(s.IntN(360)))
		m[s.IntN(4)][s.IntN(5)] = s.hundredths(-100, 100)
		return m
	case 5:
		return drawable.PaletteSwap{{From: drawable.RGB(255, 255, 255), To: s.color()}, {From: drawable.RGB(0, 0, 0), To: s.color()}}
	}
	return drawable.Outline{Width: 1} // Sprites that look alike share this one's picture.
}
