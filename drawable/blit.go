package drawable

// blit lists sprites that are plain copies, from the start of order up to the
// first that is not. It is the resolver's work for them, without its generality.
func (w *walker) blit(order []entry, at *stage) (done, idle int) {
	s, refs, build := w.s, at.state.refs, w.s.build
	recheck := at.moved || s.images.reshaped
	before := len(at.pass.now.quads)
	var shown Image
	var e *imageEntry
	var size vec
	for ; done < len(order); done++ {
		if done%warmed == 0 && len(order) > done+warmed && len(refs) > fitsCache {
			w.warm(order[done:][:warmed], refs)
		}
		d := &s.slots[order[done].slot]
		p := &d.props
		if d.flags&blittable == 0 {
			break
		}
		if p.Image != shown || e == nil {
			if shown, e = p.Image, s.images.find(p.Image); e == nil || e.isTarget || e.src.Dx() == 0 {
				break
			}
			size = e.extent()
		}
		corner := vec{p.X, p.Y}
		if at.snap {
			corner = corner.rounded()
		}
		corner = corner.minus(at.space.near).minus(vec{float64(p.OriginX * size.x), float64(p.OriginY * size.y)}).plus(at.space.at)
		x, y, width, height := pixelAfter(corner.x), pixelAfter(corner.y), e.src.Dx(), e.src.Dy()
		if !reaches(x, y, width, height, &at.clip) || !nearScreen(corner) {
			idle += w.unseen(d)
			continue
		}
		var index uint32
		switch ref := &refs[d.seat]; {
		case d.pushed == build && w.quads.holds(*ref):
			index, d.wanted = w.quads.rewrite(ref), build
			setCopy(&w.frame.Quads[index], int32(x)-at.offsetX, int32(y)-at.offsetY, e, d.factor, d.blend)
		case !recheck && w.quads.holds(*ref):
			index, d.wanted = w.quads.renew(ref), build
		default:
			index, d.wanted = w.quads.storeCopy(ref, int32(x)-at.offsetX, int32(y)-at.offsetY, e, d.factor, d.blend, at.repaint), build
		}
		list := &at.pass.now
		list.quads, list.boxes = append(list.quads, index), append(list.boxes, clipped(x, y, width, height, &at.clip))
		w.blends |= d.blend
	}
	w.frame.Drawn += len(at.pass.now.quads) - before
	return done, idle
}

// In a family too large for the cache, sprites in z order are scattered over memory.
const warmed, fitsCache = 32, 4096

// warm reads what blit is about to need. In loops this short the processor has many
// cache misses under way at once, where blit would wait for each in turn.
func (w *walker) warm(order []entry, refs []quadRef) {
	if order[warmed-1].slot-order[0].slot < 4*warmed { // in sequence, which it foresees by itself
		return
	}
	var found [warmed]uint32
	sum := w.warmth
	for i := range order {
		d := &w.s.slots[order[i].slot]
		found[i%warmed], sum = d.seat, sum+uint32(d.props.ScaleX.bits)
	}
	for i, seat := range &found {
		found[i] = refs[seat].index
	}
	for _, index := range &found {
		if int(index) < len(w.quads.marks) {
			sum += w.quads.marks[index] + w.frame.Versions[index] + w.frame.Quads[index].Image
		}
	}
	w.warmth = sum
}
