package drawable

import "fmt"

// effectSet is the effects of one drawable. It never changes.
type effectSet struct {
	own, backdrop []Effect
	ownReach      reach
	// shape turns the drawable's picture into the mask of its backdrop.
	shape Effect
	// signature is the same for equal lists of own effects, and for no others.
	signature string
}

// withOwn returns s with other effects for the drawable's picture.
func (s effectSet) withOwn(effects []Effect) *effectSet {
	s.own = appendEffects(nil, effects)
	s.ownReach, s.signature = reachOf(s.own), fmt.Sprintf("%#v", s.own)
	return &s
}

// withBackdrop returns s with other effects for what lies behind the drawable.
func (s effectSet) withBackdrop(effects []Effect) *effectSet {
	s.backdrop = appendEffects(nil, effects)
	s.shape = silhouette{}
	return &s
}

// effects returns those of a drawable that has the flag hasEffects.
func (t *tree) effects(slot uint32) *effectSet { return t.effectSets[slot] }

// effectsOrNone returns those of any drawable.
func (t *tree) effectsOrNone(slot uint32) effectSet {
	if !t.slots.summary(slot).has(hasEffects) {
		return effectSet{}
	}
	return *t.effectSets[slot]
}

// anyEffects reports whether some drawable has an effect.
func (t *tree) anyEffects() bool { return len(t.effectSets) > 0 }

// spriteReach returns a distance in its own units beyond which no sprite's effects paint.
func (t *tree) spriteReach() float64 { return t.farthestEffect }

func (t *tree) setEffects(slot uint32, set *effectSet) {
	if len(set.own) == 0 && len(set.backdrop) == 0 {
		t.dropEffects(slot)
		return
	}
	if !t.slots.summary(slot).has(hasEffects) {
		// Cameras then go over the group's children again, and find that this one needs a visit.
		t.group(t.parent(slot)).version++
		t.slots.setFlags(slot, hasEffects, true)
	}
	t.effectSets[slot] = set
	if !t.slots.summary(slot).has(isGroup) {
		t.farthestEffect = max(t.farthestEffect, set.ownReach.paints)
	}
}

func (t *tree) dropEffects(slot uint32) {
	if !t.slots.summary(slot).has(hasEffects) {
		return
	}
	t.slots.setFlags(slot, hasEffects, false)
	delete(t.effectSets, slot)
	if !t.anyEffects() {
		t.farthestEffect = 0
	}
}
