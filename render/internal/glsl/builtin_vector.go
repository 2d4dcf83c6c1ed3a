package glsl

import code "github.com/multiplane2d/multiplane/render/shadercode"

func ofVectors(signatures string, f func(w *walker, args [][]word) []word) *builtIn {
	return &builtIn{signatures: signatures, whole: func(w *walker, _ *function, args [][]word) []word { return f(w, args) }}
}

func geometricBuiltIn(name string) *builtIn {
	switch name {
	case "length":
		return ofVectors("f:F", func(w *walker, args [][]word) []word { return w.one(w.length(args[0])) })
	case "distance":
		return ofVectors("f:FF", func(w *walker, args [][]word) []word {
			return w.one(w.length(w.combine("-", floating, args[0], args[1])))
		})
	case "dot":
		return ofVectors("f:FF", func(w *walker, args [][]word) []word { return w.one(w.dot(args[0], args[1])) })
	case "cross":
		return ofVectors("3:33", func(w *walker, args [][]word) []word {
			a, b, out := args[0], args[1], w.take(3)
			for i := range out {
				j, k := (i+1)%3, (i+2)%3
				out[i] = w.sub(w.mul(a[j], b[k]), w.mul(a[k], b[j]))
			}
			return out
		})
	case "normalize":
		return ofVectors("F:F", func(w *walker, args [][]word) []word {
			return w.scaled(args[0], w.inverseSqrt(w.dot(args[0], args[0])))
		})
	case "faceforward":
		return ofVectors("F:FFF", func(w *walker, args [][]word) []word {
			return w.scaled(args[0], w.choose(w.less(w.dot(args[2], args[1]), 0), w.float(1), w.float(-1)))
		})
	case "reflect":
		return ofVectors("F:FF", func(w *walker, args [][]word) []word {
			incident, normal := args[0], args[1]
			return w.combine("-", floating, incident, w.scaled(normal, w.times(w.dot(normal, incident), 2)))
		})
	case "refract":
		return ofVectors("F:FFf", refract)
	}
	return nil
}

// dot adds from the last component to the first. GLSL leaves the order open, but noise is
// often made from the last bits of a dot product, and this is the order that Mesa's drivers use.
func (m arithmetic) dot(a, b []word) word {
	last := len(a) - 1
	sum := m.mul(a[last], b[last])
	for i := last - 1; i >= 0; i-- {
		sum = m.add(sum, m.mul(a[i], b[i]))
	}
	return sum
}

func (m arithmetic) length(v []word) word {
	if len(v) == 1 {
		return m.abs(v[0])
	}
	return m.sqrt(m.dot(v, v))
}

func (w *walker) scaled(v []word, factor word) []word {
	return w.combine("*", floating, v, w.one(factor))
}

func refract(w *walker, args [][]word) []word {
	incident, normal, ratio := args[0], args[1], args[2][0]
	one, along := w.float(1), w.dot(normal, incident)
	k := w.sub(one, w.mul(w.mul(ratio, ratio), w.sub(one, w.mul(along, along))))
	out := w.combine("-", floating, w.scaled(incident, ratio), w.scaled(normal, w.add(w.mul(ratio, along), w.sqrt(k))))
	for i, x := range out {
		out[i] = w.choose(w.less(k, 0), 0, x)
	}
	return out
}

func matrixBuiltIn(name string) *builtIn {
	switch name {
	case "matrixCompMult":
		return ofTwo("M:MM", arithmetic.mul)
	case "outerProduct":
		return ofVectors("M:CR", func(w *walker, args [][]word) []word { return w.matrixProduct(args[0], args[1], 1) })
	case "transpose":
		return &builtIn{signatures: "T:M", whole: func(w *walker, f *function, args [][]word) []word {
			rows, columns, out := int(f.params[0].rows), int(f.params[0].columns), w.take(len(args[0]))
			for i, x := range args[0] {
				out[i%rows*columns+i/rows] = x
			}
			return out
		}}
	case "determinant":
		return &builtIn{signatures: "f:Q", whole: func(w *walker, f *function, args [][]word) []word {
			return w.one(w.determinant(args[0], int(f.params[0].rows)))
		}}
	case "inverse":
		return &builtIn{signatures: "Q:Q", whole: func(w *walker, f *function, args [][]word) []word {
			n, out := int(f.result.rows), w.take(len(args[0]))
			for i := range out {
				out[i] = w.cofactor(args[0], n, i%n, i/n)
			}
			return w.combine("/", floating, out, w.one(w.determinant(args[0], n)))
		}}
	}
	return nil
}

// matrixProduct multiplies a, which has the given number of columns, by b, which has as many rows.
func (w *walker) matrixProduct(a, b []word, inner int) []word {
	rows := len(a) / inner
	out := w.take(rows * len(b) / inner)
	for i := range out {
		column := b[i/rows*inner:][:inner]
		if rows == 1 {
			out[i] = w.dot(a, column)
			continue
		}
		out[i] = w.mul(a[i%rows], column[0])
		for k := 1; k < inner; k++ {
			out[i] = w.add(out[i], w.mul(a[k*rows+i%rows], column[k]))
		}
	}
	return out
}

func (w *walker) determinant(m []word, n int) word {
	if n == 1 {
		return m[0]
	}
	cofactors := w.take(n)
	for row := range cofactors {
		cofactors[row] = w.cofactor(m, n, 0, row)
	}
	return w.dot(cofactors, m)
}

func (w *walker) cofactor(m []word, n, column, row int) word {
	minor := w.take((n - 1) * (n - 1))[:0]
	for i, x := range m {
		if i/n != column && i%n != row {
			minor = append(minor, x)
		}
	}
	if (column+row)%2 == 1 {
		return w.flipSign(w.determinant(minor, n-1))
	}
	return w.determinant(minor, n-1)
}

func imageBuiltIn(name string) *builtIn {
	switch name {
	case "texel":
		return ofVectors("4:SP", func(w *walker, args [][]word) []word { return w.texel(args[0], args[1][0], args[1][1]) })
	case "smoothTexel":
		return ofVectors("4:S2", smoothTexel)
	}
	return nil
}

// The words of an Image are its width, its height and the number of its memory.
const imageMemory = 2

func (w *walker) texel(image []word, x, y word) []word {
	if memory, known := w.Known(image[imageMemory]); known {
		return w.channels(w.pixel(int(memory), x, y))
	}
	// The shader chooses the image as it runs, so it could be any of them.
	pixel := w.pixel(0, x, y)
	for i, in := range w.shader.Params {
		if in.Size == 0 {
			pixel = w.choose(w.do2(code.Equal, image[imageMemory], w.integer(i+1)), w.pixel(i+1, x, y), pixel)
		}
	}
	return w.channels(pixel)
}

// pixel returns the texel of an image that is nearest to (x, y).
func (w *walker) pixel(memory int, x, y word) word {
	first := w.shader.layout().Image(memory)
	within := func(at word, size int) word {
		return w.Do(code.ClampInt, at, 0, w.do2(code.Sub, w.Input(first+size), w.integer(1)))
	}
	rowStart := w.do2(code.Mul, within(y, code.ImageHeight), w.Input(first+code.ImageStride))
	return w.Fetch(memory, w.do2(code.Add, rowStart, within(x, code.ImageWidth)))
}

func (w *walker) channels(pixel word) []word {
	color := w.take(4)
	for i := range color {
		color[i] = w.do1(code.Red+code.Op(i), pixel)
	}
	return color
}

func smoothTexel(w *walker, args [][]word) []word {
	image := args[0]
	var near, far, share [2]word
	for axis, at := range args[1] {
		size := w.do1(code.ToFloat, w.do2(code.Max, image[axis], w.integer(1)))
		at = w.plus(w.Do(code.Clamp, at, w.float(0.5), size), -0.5)
		share[axis], near[axis] = w.do1(code.Fract, at), w.do1(code.ToInt, at)
		far[axis] = w.do2(code.Add, near[axis], w.integer(1))
	}
	// This is cheaper than mix, and exact where the texels are equal.
	blend := func(from, to []word, share word) []word {
		for i := range from {
			from[i] = w.add(from[i], w.mul(w.sub(to[i], from[i]), share))
		}
		return from
	}
	row := func(y word) []word { return blend(w.texel(image, near[0], y), w.texel(image, far[0], y), share[0]) }
	return blend(row(near[1]), row(far[1]), share[1])
}
