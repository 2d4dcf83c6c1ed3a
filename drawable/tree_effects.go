package drawable

import "github.com/multiplane2d/multiplane/drawable/internal/grow"

// effectSet is the effects of one drawable.
type effectSet struct {
	own, backdrop []Effect
	ownReach      reach
	// shape turns the drawable's picture into the mask of its backdrop. As a value here, and not
	// in the builder, it links no shader into a game that has no effect.
	shape Effect
	// signature is the same for equal lists of own effects, and for no others.
	signature string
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
func (t *tree) anyEffects() bool { return t.withEffects > 0 }

// spriteReach returns a distance in its own units beyond which no sprite's effects paint.
func (t *tree) spriteReach() float64 { return t.farthestEffect }

// setOwnEffects replaces those of a drawable's own picture.
func (t *tree) setOwnEffects(slot uint32, effects []Effect) {
	set := t.editEffects(slot)
	set.own = appendEffects(set.own[:0], effects)
	t.signature = t.signature[:0]
	for _, e := range set.own {
		t.signature = e.appendSignature(t.signature)
	}
	set.ownReach, set.signature = reachOf(set.own), string(t.signature)
	if !t.slots.summary(slot).has(isGroup) {
		t.farthestEffect = max(t.farthestEffect, set.ownReach.paints)
	}
	t.dropEffectsIfEmpty(slot)
}

// setBackdrop replaces the effects of what lies behind a drawable.
func (t *tree) setBackdrop(slot uint32, effects []Effect) {
	set := t.editEffects(slot)
	set.backdrop, set.shape = appendEffects(set.backdrop[:0], effects), silhouette{}
	t.dropEffectsIfEmpty(slot)
}

// editEffects returns those of a drawable, and first gives it an empty set if it has none.
func (t *tree) editEffects(slot uint32) *effectSet {
	if !t.slots.summary(slot).has(hasEffects) {
		// Cameras then go over the group's children again, and find that this one needs a visit.
		t.group(t.parent(slot)).version++
		t.slots.setFlags(slot, hasEffects, true)
		t.effectSets = grow.To(t.effectSets, int(slot)+1)
		t.effectSets[slot] = &effectSet{}
		t.withEffects++
	}
	return t.effectSets[slot]
}

func (t *tree) dropEffectsIfEmpty(slot uint32) {
	if set := t.effectSets[slot]; len(set.own) == 0 && len(set.backdrop) == 0 {
		t.dropEffects(slot)
	}
}

func (t *tree) dropEffects(slot uint32) {
	if !t.slots.summary(slot).has(hasEffects) {
		return
	}
	t.slots.setFlags(slot, hasEffects, false)
	t.effectSets[slot] = nil
	t.withEffects--
	if !t.anyEffects() {
		t.farthestEffect = 0
	}
}
