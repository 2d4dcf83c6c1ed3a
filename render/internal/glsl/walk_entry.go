package glsl

import (
	"slices"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// shadePixel gives the shader its inputs, calls it, and returns its colour as a pixel.
func (w *walker) shadePixel() word {
	s := w.shader
	w.memory = slices.Grow(w.memory[:0], s.globalWords)[:s.globalWords]
	clear(w.memory)
	w.frame, w.used = 0, 0
	column, row := w.do1(code.Column, 0), w.do1(code.Row, 0)
	w.setParams()
	w.setAttributes(column, row)

	fragment := w.take(s.entry().params[0].words())[:0]
	fragment = append(fragment, w.channels(w.do1(code.Sampled, 0))...)
	for _, plane := range [...]int{code.PlaneU, code.PlaneV} {
		fragment = append(fragment, w.mul(w.do1(code.ToFloat, w.planeAt(signed, plane, column, row)), w.Input(code.TexelUnit)))
	}
	center := func(anchor int, offset word) word {
		return w.plus(w.do1(code.ToFloat, w.do2(code.Add, offset, w.Input(anchor))), 0.5)
	}
	fragment = append(fragment, center(code.AnchorX, column), center(code.AnchorY, row))
	fragment = append(fragment, w.image(0)...)
	fragment = append(fragment, w.Input(code.Scale))

	color := w.callDefined(s.entry(), [][]word{fragment})
	alpha := w.Do(code.PushChannel, 0, color[3], w.integer(255))
	pixel := alpha
	for _, channel := range slices.Backward(color[:3]) {
		pixel = w.Do(code.PushChannel, pixel, channel, alpha)
	}
	return pixel
}

func (w *walker) image(memory int) []word {
	first := w.shader.layout().Image(memory)
	return append(w.take(3)[:0], w.Input(first+code.ImageWidth), w.Input(first+code.ImageHeight), w.integer(memory))
}

func (w *walker) planeAt(b base, plane int, column, row word) word {
	value := w.Input(plane)
	for i, offset := range [...]word{column, row} {
		value = w.operate("+", b, value, w.operate("*", b, w.convert(offset, signed, b), w.Input(plane+1+i)))
	}
	return value
}

func (w *walker) setParams() {
	for i, in := range w.shader.Params {
		value := w.wordsOf(in.variable)
		if in.Size == 0 {
			copy(value, w.image(i+1))
		}
		for k := range in.Size {
			value[k] = w.Input(w.shader.layout().Param(i) + k)
		}
	}
}

func (w *walker) setAttributes(column, row word) {
	if len(w.shader.Attributes) == 0 {
		return
	}
	second, last := w.planeAt(floating, code.SecondShare, column, row), w.planeAt(floating, code.LastShare, column, row)
	for i, in := range w.shader.Attributes {
		for k := range in.Size {
			at := w.shader.layout().Attribute(i, k)
			w.wordsOf(in.variable)[k] = w.add(w.add(w.Input(at), w.mul(second, w.Input(at+1))), w.mul(last, w.Input(at+2)))
		}
	}
}
