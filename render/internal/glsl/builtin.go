package glsl

import "strings"

// builtIn is the built-in functions of one name.
type builtIn struct {
	// signatures lists the overloads, each as its result, a colon and its parameters, with a letter for each:
	//
	//	f, i, u, b  a float, an int, a uint, a bool
	//	F, I, U, B  one of those or a vector of them, all of one size
	//	O           an F that is an out parameter
	//	2, 3, 4     a vec2, a vec3, a vec4
	//	P, S        an ivec2, an Image
	//	M, T, Q     a matrix, its transpose, a square matrix
	//	C, R        a column of M, a row of M
	signatures string
	// vectorsOnly leaves out the overloads in which F, I, U and B are scalars.
	vectorsOnly bool
	needsGPU    bool

	// each gives one component of the result from those of the arguments, of which the
	// first has the given base. A scalar argument stands for all its components.
	each func(m arithmetic, b base, x, y, z word) word
	// whole is for the functions that need more than one component at a time.
	whole func(w *walker, f *function, args [][]word) []word
	// standIn, unless it is empty, is what drivers get in its place: an expression of the first argument, x.
	standIn string
}

func findBuiltIn(name string) *builtIn {
	for _, find := range [...]func(string) *builtIn{floatBuiltIn, commonBuiltIn, truthBuiltIn, geometricBuiltIn, matrixBuiltIn, imageBuiltIn} {
		if b := find(name); b != nil {
			return b
		}
	}
	return nil
}

// builtInOverloads returns the built-in functions of a name, if there are any.
func (p *parser) builtInOverloads(name string) (overloads []*function) {
	b := findBuiltIn(name)
	if b == nil {
		return nil
	}
	for signature := range strings.FieldsSeq(b.signatures) {
		hasMatrix := strings.ContainsAny(signature, "MQ")
		for rows := 1; rows <= 4; rows++ {
			for columns := 1; columns <= 4; columns++ {
				if hasMatrix && min(rows, columns) == 1 || !hasMatrix && columns > 1 || b.vectorsOnly && rows == 1 {
					continue
				}
				f := &function{name: name, identifier: name, builtIn: b, result: p.typeOfLetter(signature[0], columns, rows)}
				for _, letter := range []byte(signature[len("F:"):]) {
					t := p.typeOfLetter(letter, columns, rows)
					f.params = append(f.params, &variable{dataType: t, copiedIn: letter != 'O', copiedOut: letter == 'O'})
				}
				overloads = append(overloads, f)
			}
		}
	}
	return overloads
}

func (p *parser) typeOfLetter(letter byte, columns, rows int) dataType {
	if i := strings.IndexByte("biuf", letter); i >= 0 {
		return scalar(boolean + base(i))
	}
	if i := strings.IndexByte("BIUF", letter); i >= 0 {
		return vector(boolean+base(i), rows)
	}
	switch letter {
	case 'O', 'C':
		return vector(floating, rows)
	case 'R':
		return vector(floating, columns)
	case 'P':
		return vector(signed, 2)
	case 'S':
		return p.image
	case 'M':
		return matrix(columns, rows)
	case 'T':
		return matrix(rows, columns)
	case 'Q':
		return matrix(rows, rows)
	}
	return vector(floating, int(letter-'0'))
}

// callBuiltIn returns the result of a built-in function. It leaves the value of an out parameter in its argument.
func (w *walker) callBuiltIn(f *function, args [][]word) []word {
	if f.builtIn.each == nil {
		return f.builtIn.whole(w, f, args)
	}
	return w.eachComponent(f, args, f.builtIn.each)
}

func (w *walker) eachComponent(f *function, args [][]word, each func(m arithmetic, b base, x, y, z word) word) []word {
	out := w.take(f.result.words())
	for i := range out {
		var x [3]word
		for k, arg := range args {
			x[k] = component(arg, i)
		}
		out[i] = each(w.arithmetic, f.params[0].base, x[0], x[1], x[2])
	}
	return out
}

// component returns word i of a value. A scalar stands for every component.
func component(value []word, i int) word { return value[min(i, len(value)-1)] }
