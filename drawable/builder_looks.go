package drawable

import (
	"hash/maphash"
	"image"
	"unsafe"

	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// The effects of a small sprite are worked out on the whole of it, wherever it is. The result then
// serves every sprite that looks the same, and lasts while they move by whole pixels.

// smallLook is the most pixels across that such a sprite has, with all that its effects read.
const smallLook = 512

// lookKey is all that decides the result.
type lookKey struct {
	quad      render.Quad // with no position
	detail    render.Detail
	signature string
	matrix    geom.Matrix
	phase     image.Point // where the quad lies in the plan
	// only keeps a look to one sprite, in the plain system.
	only int
}

// hash reads the fields as bytes, because maphash.Comparable allocates under the tag purego.
func (k *lookKey) hash(seed maphash.Seed) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	hashMemory(&h, &k.quad)
	hashMemory(&h, &k.detail)
	hashMemory(&h, &k.matrix)
	hashMemory(&h, &k.phase)
	hashMemory(&h, &k.only)
	_, _ = h.WriteString(k.signature) // It never fails.
	return h.Sum64()
}

// hashMemory adds a value that has neither pointers nor hidden padding.
func hashMemory[T render.Quad | render.Detail | geom.Matrix | image.Point | int](h *maphash.Hash, value *T) {
	_, _ = h.Write(unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))) // It never fails.
}

// look is the passes that give one sprite its effects.
type look struct {
	key  lookKey
	hash uint64 // its place in the store
	seen uint64
	// owner is the quad of the first member that showed it in that build, and shared is set if there were more.
	owner  uint32
	shared bool
	source composition // If it is in use, its own quad is the sprite.
	chain  effectChain
	// The result is this copy, which counts from the sprite's anchor. It has no width if all is clear.
	result render.Quad
}

// lookStore holds the looks that the last build used.
type lookStore struct {
	// A map would allocate for each key of this size, so it goes by their hashes.
	byHash     map[uint64]*look
	seed       maphash.Seed
	all, spare []*look
	byOwner    []*look          // by a member's quad, the look that it was last the first to show
	last       *look            // the one last asked for
	passes     []*drawlist.Pass // of this build, each after those that it reads
	caught     caughtQuads
}

// caughtQuads is a sink that keeps one quad.
type caughtQuads struct {
	count  int
	quad   render.Quad
	detail render.Detail
}

func (c *caughtQuads) put(_ int, q *render.Quad, d *render.Detail) {
	c.count++
	c.quad, c.detail = *q, render.Detail{}
	if q.Features&render.Detailed != 0 {
		c.detail = *d
	}
}

// showSprite lists a lifted member as a copy of its look or, if it is a large copy, straight from its image.
// It returns false if the member is neither, or is a fault.
func (w *walker) showSprite(m *member, at *stage, inner *level, job *effectJob) bool {
	slot, caught := m.slot, &w.looks.caught
	if w.model.slots.summary(slot).has(isGroup|hasMaterial) || wearerOf(w.model.tree.form(slot)) != oneBox ||
		len(job.set.backdrop) > 0 || !job.blend.IgnoresClear() {
		return false
	}
	caught.count = 0
	w.resolver.aim(&inner.scope, inner.scope.clip, caught)
	if w.resolver.resolve(slot) != nil || caught.count > 1 {
		return false
	}
	if caught.count == 0 {
		return true
	}
	q, reads := &caught.quad, inPixels(job.set.ownReach.reads, job.matrix)
	if w.model.resources.imageTable().At(q.Image).IsTarget() {
		return false
	}
	anchor := w.resolver.anchor(q)
	if int(max(q.W, q.H))+2*reads > smallLook {
		isCopy := q.Features == 0 && q.Color == render.White
		if isCopy {
			w.showLargeCopy(w.surround(m, at, inner, job), q, anchor, job)
		}
		return isCopy
	}

	key := lookKey{
		quad: *q, detail: caught.detail, signature: job.set.signature, matrix: job.matrix,
		phase: inGrid(anchor.Sub(job.origin)),
	}
	key.quad.X, key.quad.Y = 0, 0
	result := w.look(&key, m.quad, job.set.own, reads).result

	x, y := anchor.X+int(result.X), anchor.Y+int(result.Y)
	if result.W == 0 || !geom.Reaches(x, y, int(result.W), int(result.H), &at.batch.Clip) {
		return true
	}
	result.X, result.Y = int32(x)-at.batch.OffsetX, int32(y)-at.batch.OffsetY
	result.Color, result.Blend = job.paint, job.blend
	w.quads.Put(m.quad, &result, nil, job.repaint || !at.wasShown)
	w.listMember(at, geom.Clipped(x, y, int(result.W), int(result.H), &at.batch.Clip), uses{blends: job.blend})
	return true
}

// look returns the look of a key, with its passes listed, for the member that has a quad.
func (w *walker) look(key *lookKey, owner uint32, effects []Effect, reads int) *look {
	if w.tuning.plain {
		key.only = len(w.looks.all)
	}
	l := w.looks.find(key, owner, w.number)
	if l.seen == w.number {
		l.shared = true
		return l
	}
	w.looks.claim(l, owner, w.number)

	p, q := &w.plan, &key.quad
	sprite := q.Bounds(key.phase)
	p.begin(key.matrix, sprite.Inset(-reads-1))
	if flip, bare := showsTexels(q, &key.detail); bare {
		w.states.clearComposition(&l.source)
		p.givenBare(q.Image, q.Src.Rect(), sprite, flip)
		p.apply(effects)
	} else {
		w.listSprite(l)
		p.run(p.given(l.source.image, sprite.Inset(-1), sprite), effects...)
	}
	p.flatten()
	w.looks.passes = w.listChain(&l.chain, w.looks.passes)
	l.result, _ = p.quad(p.top(), key.phase.Mul(-1))
	return l
}

// showsTexels reports whether a quad's pixels are its texels as they are, but for being mirrored
// or enlarged a whole number of times.
func showsTexels(q *render.Quad, d *render.Detail) (flip Flip, ok bool) {
	m := &d.Mapping
	if q.Color != render.White || q.Features&^render.Mapped != 0 || m.U.StepY != 0 || m.V.StepX != 0 {
		return 0, false
	}
	if q.Features == 0 {
		return 0, true
	}
	if m.U.StepX < 0 {
		flip |= FlipX
	}
	if m.V.StepY < 0 {
		flip |= FlipY
	}
	return flip, enlargesEvenly(m.U.Origin, m.U.StepX, m.Shift, int(q.W), q.Src.Dx()) &&
		enlargesEvenly(m.V.Origin, m.V.StepY, m.Shift, int(q.H), q.Src.Dy())
}

// enlargesEvenly reports whether one axis of a mapping gives each texel the same few pixels.
func enlargesEvenly(origin, step int32, shift uint32, pixels, texels int) bool {
	// With more, the rounded steps of a layer could drift across the edge of a texel.
	const mostPixelsEach = 8
	each := pixels / texels
	if each*texels != pixels || each > mostPixelsEach {
		return false
	}
	// The mapping is linear, so it is right everywhere if it is at both ends of the first texel and of the last.
	for _, pixel := range [...]int{0, each - 1, pixels - each, pixels - 1} {
		want := pixel / each
		if step < 0 {
			want = texels - 1 - want
		}
		if int((origin+step*int32(pixel))>>shift) != want {
			return false
		}
	}
	return true
}

// listSprite lists the pass that holds a look's sprite inside a clear border.
func (w *walker) listSprite(l *look) {
	q, pass := &l.key.quad, &l.source.pass
	sprite := q.Bounds(image.Point{})
	fresh := w.states.useComposition(&l.source)
	w.quads.Put(l.source.self, q, &l.key.detail, fresh)
	pass.Start(w.number)
	pass.Batch(&render.Batch{Clip: sprite})
	pass.Add(l.source.self, render.BoxOf(sprite))
	pass.FinishAtZero(l.source.image, sprite.Inset(-1), 0)
	w.uses = w.uses.with(uses{q.Features, q.Blend})
	w.looks.passes = append(w.looks.passes, pass)
}

func newLookStore() lookStore { return lookStore{byHash: map[uint64]*look{}, seed: maphash.MakeSeed()} }

func (s *lookStore) find(key *lookKey, owner uint32, build uint64) *look {
	// Neighbours in the order tend to be alike, and comparing a key is quicker than hashing it.
	if s.last != nil && s.last.key == *key {
		return s.last
	}
	hash := key.hash(s.seed)
	for ; s.byHash[hash] != nil; hash++ {
		s.last = s.byHash[hash]
		if s.last.key == *key {
			return s.last
		}
	}
	s.last = s.take(owner, build)
	s.last.key, s.last.hash, s.last.seen = *key, hash, 0
	s.byHash[hash] = s.last
	return s.last
}

// take returns a look for a new key. If a sprite had the last one to itself, as one that turns does, it
// gets that again. The passes then keep their images, and a renderer its surfaces.
func (s *lookStore) take(owner uint32, build uint64) *look {
	if int(owner) < len(s.byOwner) {
		if l := s.byOwner[owner]; l != nil && l.seen == build-1 && l.owner == owner && !l.shared {
			delete(s.byHash, l.hash)
			return l
		}
	}
	l := takeSpare(&s.spare)
	s.all = append(s.all, l)
	return l
}

// claim notes the first member to show a look in a build.
func (s *lookStore) claim(l *look, owner uint32, build uint64) {
	l.seen, l.owner, l.shared = build, owner, false
	s.byOwner = grow.To(s.byOwner, int(owner)+1)
	s.byOwner[owner] = l
}

// dropUnseen frees the looks that a build did not use.
func (s *lookStore) dropUnseen(build uint64, states *stateStore) {
	kept := s.all[:0]
	for _, l := range s.all {
		if l.seen == build {
			kept = append(kept, l)
			continue
		}
		states.clearComposition(&l.source)
		states.trimChain(&l.chain, 0)
		delete(s.byHash, l.hash)
		s.spare = append(s.spare, l)
	}
	s.all, s.last = kept, nil
}
