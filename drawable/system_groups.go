package drawable

import "fmt"

// SetGroup sets a group's clip, mask and layer settings. It refuses values that
// are not finite, and layer settings on a group that has a parent.
//
// Clips nest, and turn with their group. A mask is sampled with the group's Filter.
func (s *System) SetGroup(id ID, g Group) error {
	tree := &s.model.tree
	if err := tree.liveGroup(id); err != nil {
		return s.refuse(id, err)
	}
	if *tree.settings(id.slot()) == g {
		return nil
	}
	if problem := g.problem(); problem != "" {
		return s.refuse(id, invalid(id, problem))
	}
	if g.layerOnly() && tree.parent(id.slot()) != root {
		return s.refuse(id, invalid(id, layerProblem))
	}
	tree.setSettings(id.slot(), &g)
	s.model.slots.touch(id.slot())
	return nil
}

// Group returns a group's settings, and false if id is not a live group.
func (s *System) Group(id ID) (Group, bool) {
	if !s.Alive(id) || !s.model.slots.summary(id.slot()).has(isGroup) {
		return Group{}, false
	}
	return *s.model.tree.settings(id.slot()), true
}

// SetParent moves id into a group, or to the top level if parent is the zero ID.
// Its Props stay as they are, and now count in the new parent's space.
func (s *System) SetParent(id, parent ID) error {
	if !s.Alive(id) {
		return s.refuse(id, stale(id))
	}
	if s.Parent(id) == parent {
		return nil
	}
	slot, tree := id.slot(), &s.model.tree
	if err := s.checkParent(slot, parent, tree.height(slot)); err != nil {
		return s.refuse(id, fmt.Errorf("%v cannot move there: %w", id, err))
	}
	if g, isGroup := s.Group(id); isGroup && g.layerOnly() {
		return s.refuse(id, invalid(id, layerProblem))
	}
	s.culler.leaving(slot)
	tree.reparent(slot, parent.slot())
	s.culler.joined(slot)
	s.model.slots.touch(slot)
	return nil
}

// checkParent returns an error unless parent can take a drawable with so many levels of groups.
func (s *System) checkParent(slot uint32, parent ID, levels int) error {
	if parent != (ID{}) {
		if err := s.model.tree.liveGroup(parent); err != nil {
			return err
		}
	}
	if levels == 0 {
		return nil
	}
	return s.model.tree.nest(slot, parent.slot(), levels)
}

// Parent returns the group that holds id, or the zero ID if there is none.
func (s *System) Parent(id ID) ID {
	if !s.Alive(id) || s.model.tree.parent(id.slot()) == root {
		return ID{}
	}
	return s.model.slots.id(s.model.tree.parent(id.slot()))
}
