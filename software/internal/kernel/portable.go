package kernel

import (
	"math/bits"

	"github.com/multiplane2d/multiplane/render"
)

func portable() *Set {
	s := &Set{
		Name: "go", Lanes: 1,
		ScanRect: scanRect, ScanSpans: scanSpans, ScanEdges: scanEdges,
		ScanPlanes: scanPlanes,
		AnyOpen:    anyOpen,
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
				if source == Image {
					j.paintRuns(op.Mode(), j.runs(), j.Src, j.SrcAt, j.SrcStride)
					return
				}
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

func multiplyPixels(dst, src []render.Pixel, factor render.Pixel) {
	src = src[:len(dst)]
	if alpha := factor.Alpha(); factor == gray(alpha) {
		for i, p := range src {
			dst[i] = p.Scale(alpha)
		}
		return
	}
	for i, p := range src {
		dst[i] = rounded(products(p, factor))
	}
}

func fetch(j *Job) {
	for i, r := range j.runs() {
		for x, n := range r.stretches {
			copy(j.packed(i)[x:][:n], j.Src[j.SrcAt+r.y()*j.SrcStride+r.x()+x:])
		}
	}
}

// nearest is [render.Mapping.Nearest], stepped along each run from its first pixel to its last.
func nearest(j *Job) {
	src, stride, shift := j.Src[j.SrcAt:], j.SrcStride, j.Shift%32
	lastX, lastY, stepU, stepV := j.LastX, j.LastY, j.U.StepX, j.V.StepX
	for i, r := range j.runs() {
		out, x := j.span(i)
		u, v := j.U.At(x, r.y()), j.V.At(x, r.y())
		for k := range out {
			out[k] = src[int(clamp(v>>shift, lastY))*stride+int(clamp(u>>shift, lastX))]
			u += stepU
			v += stepV
		}
	}
}

// linear is [render.Mapping.Mix], stepped in the same way.
func linear(j *Job) {
	src, stride, shift, half := j.Src[j.SrcAt:], j.SrcStride, (j.Shift-8)%32, int32(1)<<(j.Shift-1)
	lastU, lastV, stepU, stepV := j.LastX<<8, j.LastY<<8, j.U.StepX, j.V.StepX
	for i, r := range j.runs() {
		out, x := j.span(i)
		u, v := j.U.At(x, r.y())-half, j.V.At(x, r.y())-half
		for k := range out {
			fineU, fineV := clamp(u>>shift, lastU), clamp(v>>shift, lastV)
			// A neighbour with no weight is not read, since it may lie outside the image.
			right, lower := uint32(fineU)%256, uint32(fineV)%256
			top, next := int(fineV>>8)*stride+int(fineU>>8), int(right+255)>>8
			bottom := top + int(lower+255)>>8*stride
			above := mixLanes(spread(src[top]), spread(src[top+next]), right)
			below := mixLanes(spread(src[bottom]), spread(src[bottom+next]), right)
			mixed := mixLanes(above, below, lower)
			out[k] = render.Pixel(mixed | mixed>>24)
			u += stepU
			v += stepV
		}
	}
}

// span returns the part of Packed from the first pixel of run i to its last, and the x of the first.
func (j *Job) span(i int) (pix []render.Pixel, x int) {
	r := j.Runs[j.RunAt+i]
	start := bits.TrailingZeros16(r.mask())
	return j.packed(i)[start:bits.Len16(r.mask())], r.x() + start
}

func clamp(n, last int32) int32 {
	if uint32(n) > uint32(last) { // seldom, so the branch is cheaper than a min and a max
		return min(max(n, 0), last)
	}
	return n
}

const (
	// lanes has the low byte of each 16 bits, where spread puts a pixel's channels.
	lanes = 0x00ff00ff00ff00ff
	// halves has half of 256 in each lane, which makes a shift round to nearest.
	halves = 0x0080008000800080
)

func spread(p render.Pixel) uint64 { return (uint64(p) | uint64(p)<<24) & lanes }

// mixLanes is [render.Lerp] for spread pixels. A lane's difference may borrow from the
// next, but the sum pays that back, so one product does for two.
func mixLanes(a, b uint64, weight uint32) uint64 {
	return (a<<8 + (b-a)*uint64(weight) + halves) >> 8 & lanes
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
