package drawable

import "fmt"

// SetEffects gives a drawable effects, which apply in order, or with none takes them away.
//
// They start from its picture with its colour, tint, flash, material, mask and clip. Its opacity
// and blend mode apply to what they make of that. Hit tests ignore them.
func (s *System) SetEffects(id ID, effects ...Effect) error {
	set, err := s.effectsToChange(id, effects)
	if err == nil && !sameEffects(set.own, effects) {
		s.model.tree.setOwnEffects(id.slot(), effects)
		s.model.slots.touch(id.slot())
	}
	return err
}

// SetBackdrop applies effects to what lies behind a drawable, wherever the drawable's image, shape
// or children are not wholly clear. With none it takes them away.
//
// Its opacity fades the backdrop and its colour does not, so a [Rect] with a clear colour is a plain pane.
//
// A backdrop sees the viewport, and past its edges the last pixels repeat, so a pause menu has no dark
// rim.
func (s *System) SetBackdrop(id ID, effects ...Effect) error {
	set, err := s.effectsToChange(id, effects)
	if err == nil && !sameEffects(set.backdrop, effects) {
		s.model.tree.setBackdrop(id.slot(), effects)
		s.model.slots.touch(id.slot())
	}
	return err
}

// effectsToChange returns a drawable's effects, unless it cannot take the new ones.
func (s *System) effectsToChange(id ID, effects []Effect) (effectSet, error) {
	if !s.Alive(id) {
		return effectSet{}, s.refuse(id, stale(id))
	}
	if err := checkEffects(effects); err != nil {
		return effectSet{}, s.refuse(id, fmt.Errorf("%v keeps its effects: %w", id, err))
	}
	return s.model.tree.effectsOrNone(id.slot()), nil
}

// Effects returns a copy of what [System.SetEffects] last gave id.
func (s *System) Effects(id ID) []Effect {
	if !s.Alive(id) {
		return nil
	}
	return appendEffects(nil, s.model.tree.effectsOrNone(id.slot()).own)
}

// Backdrop returns a copy of what [System.SetBackdrop] last gave id.
func (s *System) Backdrop(id ID) []Effect {
	if !s.Alive(id) {
		return nil
	}
	return appendEffects(nil, s.model.tree.effectsOrNone(id.slot()).backdrop)
}
