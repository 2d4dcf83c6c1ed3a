package kernel

import (
	"math/bits"

	"github.com/multiplane2d/multiplane/render"
)

func portable() *Set {
	s := &Set{
		Name: "go", Lanes: 1,
		ScanRect:   func(j *Job) { scan(j, func(int) (int, int) { return j.X, j.X + j.W }) },
		ScanSpans:  func(j *Job) { scan(j, j.listedSpan) },
		ScanEdges:  func(j *Job) { scan(j, j.edgeSpan) },
		ScanPlanes: scanPlanes,
		Close:      closeOpaque,
		Classify:   classifyRuns,
		Fetch:      fetch,
		Nearest:    nearest, NearestRows: [2]Kernel{nearest, nearest},
		Linear: linear, LinearColumn: linear, LinearRows: [2]Kernel{linear, linear},
		Multiply: multiply, Recolor: recolor, Shade: shade,
		DrawSprites: drawSprites, ScanSprites: scanSprites, PaintSprites: paintSprites,
		Shrink: scaleRow, Enlarge: scaleRow,
	}
	for source := range sourceCount {
		for op := range opCount {
			s.Rects[source][op] = func(j *Job) {
				for y := range j.H {
					j.blendRow(source, op, (j.Y+y)*j.DstStride+j.X, j.SrcAt+y*j.SrcStride, j.W)
				}
			}
			s.Runs[source][op] = func(j *Job) {
				for _, r := range j.runs() {
					for x, n := range r.stretches {
						j.blendRow(source, op, r.y()*j.DstStride+r.x()+x, j.SrcAt+r.y()*j.SrcStride+r.x()+x, n)
					}
				}
			}
		}
	}
	s.OverSparse, s.CutoutRect = s.Rects[Image][Over], s.Rects[Image][Over]
	for mode := range render.Blend(render.BlendCount) {
		s.Blends[mode] = func(j *Job) {
			for i, r := range j.runs() {
				dst, src := j.Dst[r.y()*j.DstStride+r.x():], j.packed(i)
				for x, n := range r.stretches {
					blendPixels(mode, dst[x:][:n], src[x:][:n])
				}
			}
		}
	}
	return s
}

func (j *Job) runs() []Run { return j.Runs[j.RunAt:][:j.Count] }

func (j *Job) packed(i int) *[Width]render.Pixel {
	return (*[Width]render.Pixel)(j.Packed[j.PackedAt+i*Width:])
}

// stretches yields the start and the length of each group of neighbouring pixels.
func (r Run) stretches(yield func(x, n int) bool) {
	for mask := uint32(r.mask()); mask != 0; mask &= mask + mask&-mask {
		x := bits.TrailingZeros32(mask)
		if !yield(x, bits.TrailingZeros32(^(mask >> x))) {
			return
		}
	}
}

// pixels yields the index of each pixel in the run.
func (r Run) pixels(yield func(i int) bool) {
	for mask := r.mask(); mask != 0; mask &= mask - 1 {
		if !yield(bits.TrailingZeros16(mask) % Width) {
			return
		}
	}
}

func (j *Job) blendRow(source Source, op Op, dstAt, srcAt, n int) {
	dst := j.Dst[dstAt:][:n]
	if source == Image {
		blendPixels(op.Mode(), dst, j.Src[srcAt:][:n])
		return
	}
	var buffer [4 * Width]render.Pixel
	for ; len(dst) > 0; srcAt += len(buffer) {
		src := buffer[:min(len(dst), len(buffer))]
		if source == Colored {
			multiplyPixels(src, j.Src[srcAt:], j.Color)
		} else {
			for i := range src {
				src[i] = j.Color
			}
		}
		blendPixels(op.Mode(), dst[:len(src)], src)
		dst = dst[len(src):]
	}
}

func (o Op) apply(dst, src []render.Pixel) {
	if o != Cutout {
		blendPixels(o.Mode(), dst, src)
		return
	}
	dst = dst[:len(src)]
	for i, s := range src {
		kept := s>>31 - 1 // all ones where s is clear, with no branch to mispredict
		dst[i] = s | dst[i]&kept
	}
}

func blendPixels(mode render.Blend, dst, src []render.Pixel) {
	dst = dst[:len(src)]
	switch mode {
	case render.Copy:
		copy(dst, src)
	case render.Normal:
		for i, s := range src {
			if s.Alpha() == 255 {
				dst[i] = s
			} else if s != 0 {
				dst[i] = over(s, dst[i])
			}
		}
	case render.Add:
		for i, s := range src {
			dst[i] = add(s, dst[i])
		}
	default:
		for i, s := range src {
			dst[i] = Blend(mode, s, dst[i])
		}
	}
}

func multiplyPixels(dst, src []render.Pixel, factor render.Pixel) {
	src = src[:len(dst)]
	if alpha := factor.Alpha(); factor == render.Pixel(alpha*0x01010101) {
		for i, p := range src {
			dst[i] = p.Scale(alpha)
		}
		return
	}
	for i, p := range src {
		dst[i] = p.Times(factor)
	}
}

func fetch(j *Job) {
	for i, r := range j.runs() {
		for x, n := range r.stretches {
			copy(j.packed(i)[x:][:n], j.Src[j.SrcAt+r.y()*j.SrcStride+r.x()+x:])
		}
	}
}

func nearest(j *Job) {
	m, src := render.Mapping{U: j.U, V: j.V, Shift: j.Shift}, j.Src[j.SrcAt:]
	for i, r := range j.runs() {
		out := j.packed(i)
		for k := range r.pixels {
			x, y := m.Nearest(r.x()+k, r.y(), int(j.LastX)+1, int(j.LastY)+1)
			out[k] = src[y*j.SrcStride+x]
		}
	}
}

func linear(j *Job) {
	m, src := render.Mapping{U: j.U, V: j.V, Shift: j.Shift}, j.Src[j.SrcAt:]
	for i, r := range j.runs() {
		out := j.packed(i)
		for k := range r.pixels {
			out[k] = m.Mix(src, j.SrcStride, r.x()+k, r.y(), int(j.LastX)+1, int(j.LastY)+1)
		}
	}
}

func multiply(j *Job) {
	all := j.Packed[j.PackedAt:][:j.Count*Width]
	multiplyPixels(all, all, j.Color)
}

func recolor(j *Job) {
	c := render.Recolor{Toward: j.Toward, Weight: uint16(j.Weight), Dim: uint8(j.Dim), ByValue: j.LevelByAlpha == 0}
	for i, r := range j.runs() {
		pix := j.packed(i)
		for k := range r.pixels {
			pix[k] = c.Apply(pix[k])
		}
	}
}

func shade(j *Job) {
	for i, r := range j.runs() {
		pix := j.packed(i)
		for k := range r.pixels {
			pix[k] = pix[k].Times(j.Shade.At(r.x()+k, r.y()))
		}
	}
}

func scaleRow(j *Job) {
	o0, o1, o2, o3 := render.Pixel(j.Order * 8).Channels()
	for x, from := range j.Columns[:j.W] {
		p := j.Src[j.SrcAt+int(from)]
		j.Dst[x] = p>>o0&255 | p>>o1&255<<8 | p>>o2&255<<16 | p>>o3<<24
	}
}
