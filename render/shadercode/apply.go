package shadercode

import "math"

// The truth values.
const (
	False uint32 = 0
	True  uint32 = math.MaxUint32
)

// Truth returns the word for a truth value.
func Truth(holds bool) uint32 {
	if holds {
		return True
	}
	return False
}

// Eval returns the result of an operation on words, for one lane.
func Eval(op Op, a, b, c uint32) uint32 {
	words := [4]uint32{a, b, c}
	Apply(op, words[3:], words[0:], words[1:], words[2:])
	return words[3]
}

// Apply does an operation on words for each lane of out, which may be one of the
// operands. All three must be as long as out, whether or not the operation has them.
//
// The bits of a NaN are the only thing that differs between processors, so compiled
// code never lets them decide a pixel.
func Apply(op Op, out, a, b, c []uint32) {
	a, b, c = a[:len(out)], b[:len(out)], c[:len(out)]
	switch op {
	case Move:
		copy(out, a)
	case Floor:
		for i := range out {
			out[i] = word(floor(float(a[i])))
		}
	case Fract:
		for i := range out {
			out[i] = word(float(a[i]) - floor(float(a[i])))
		}
	case Round:
		for i := range out {
			out[i] = word(nearest(float(a[i])))
		}
	case Sqrt:
		for i := range out {
			out[i] = word(float32(math.Sqrt(float64(float(a[i])))))
		}
	case Square:
		for i := range out {
			out[i] = word(float(a[i]) * float(a[i]))
		}
	case ToFloat:
		for i := range out {
			out[i] = word(float32(int32(a[i])))
		}
	case UnsignedToFloat:
		for i := range out {
			out[i] = word(float32(float64(a[i])))
		}
	case ToInt:
		for i := range out {
			out[i] = toInt(float(a[i]))
		}
	case Sin:
		for i := range out {
			out[i] = sin(float(a[i]))
		}
	case Cos:
		for i := range out {
			out[i] = cos(float(a[i]))
		}
	case Exp2:
		for i := range out {
			out[i] = exp2(float(a[i]))
		}
	case Log2:
		for i := range out {
			out[i] = log2(float(a[i]))
		}
	case Red:
		for i := range out {
			out[i] = channel(a[i])
		}
	case Green:
		for i := range out {
			out[i] = channel(a[i] >> 8)
		}
	case Blue:
		for i := range out {
			out[i] = channel(a[i] >> 16)
		}
	case Alpha:
		for i := range out {
			out[i] = channel(a[i] >> 24)
		}
	case FloatAdd:
		for i := range out {
			out[i] = word(float(a[i]) + float(b[i]))
		}
	case FloatSub:
		for i := range out {
			out[i] = word(float(a[i]) - float(b[i]))
		}
	case FloatMul:
		for i := range out {
			out[i] = word(float(a[i]) * float(b[i]))
		}
	case FloatDiv:
		for i := range out {
			out[i] = word(float(a[i]) / float(b[i]))
		}
	case FloatMin:
		for i := range out {
			out[i] = word(lesser(float(a[i]), float(b[i])))
		}
	case FloatMax:
		for i := range out {
			out[i] = word(greater(float(a[i]), float(b[i])))
		}
	case FloatLess:
		for i := range out {
			out[i] = Truth(float(a[i]) < float(b[i]))
		}
	case FloatAtMost:
		for i := range out {
			out[i] = Truth(float(a[i]) <= float(b[i]))
		}
	case FloatEqual:
		for i := range out {
			out[i] = Truth(float(a[i]) == float(b[i]))
		}
	case SquareAdd:
		for i := range out {
			out[i] = word(float32(float(a[i])*float(a[i])) + float(b[i]))
		}
	case Add:
		for i := range out {
			out[i] = a[i] + b[i]
		}
	case Sub:
		for i := range out {
			out[i] = a[i] - b[i]
		}
	case Mul:
		for i := range out {
			out[i] = a[i] * b[i]
		}
	case Min:
		for i := range out {
			out[i] = uint32(min(int32(a[i]), int32(b[i])))
		}
	case Max:
		for i := range out {
			out[i] = uint32(max(int32(a[i]), int32(b[i])))
		}
	case Less:
		for i := range out {
			out[i] = Truth(int32(a[i]) < int32(b[i]))
		}
	case Equal:
		for i := range out {
			out[i] = Truth(a[i] == b[i])
		}
	case And:
		for i := range out {
			out[i] = a[i] & b[i]
		}
	case Or:
		for i := range out {
			out[i] = a[i] | b[i]
		}
	case Xor:
		for i := range out {
			out[i] = a[i] ^ b[i]
		}
	case AndNot:
		for i := range out {
			out[i] = a[i] &^ b[i]
		}
	case ShiftLeft:
		for i := range out {
			out[i] = a[i] << (b[i] % 32)
		}
	case ShiftRight:
		for i := range out {
			out[i] = a[i] >> (b[i] % 32)
		}
	case ShiftRightSigned:
		for i := range out {
			out[i] = uint32(int32(a[i]) >> (b[i] % 32))
		}
	case Select:
		for i := range out {
			out[i] = a[i]&b[i] | c[i]&^a[i]
		}
	case MulAdd:
		for i := range out {
			out[i] = word(float32(float(a[i])*float(b[i])) + float(c[i]))
		}
	case MulSub:
		for i := range out {
			out[i] = word(float(c[i]) - float32(float(a[i])*float(b[i])))
		}
	case Mix:
		for i := range out {
			out[i] = word(float32(float(a[i])*(1-float(c[i]))) + float32(float(b[i])*float(c[i])))
		}
	case Clamp:
		for i := range out {
			out[i] = word(lesser(greater(float(a[i]), float(b[i])), float(c[i])))
		}
	case ClampInt:
		for i := range out {
			out[i] = uint32(max(min(int32(a[i]), int32(c[i])), int32(b[i])))
		}
	case PushChannel:
		for i := range out {
			out[i] = a[i]<<8 | uint32(min(quantized(float(b[i])), int32(c[i])))
		}
	default:
		panic("shadercode: " + op.String() + " is not an operation on words")
	}
}

func float(w uint32) float32  { return math.Float32frombits(w) }
func word(x float32) uint32   { return math.Float32bits(x) }
func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// lesser and greater return y if either is NaN, as x86 does. Go's min and max return NaN.
func lesser(x, y float32) float32 {
	if x < y {
		return x
	}
	return y
}

func greater(x, y float32) float32 {
	if x > y {
		return x
	}
	return y
}

func toInt(x float32) uint32 {
	if x >= math.MinInt32 && x < -math.MinInt32 {
		return uint32(int32(x))
	}
	return -math.MinInt32
}

func channel(pixel uint32) uint32 { return word(float32(uint8(pixel)) * (1.0 / 255)) }

func quantized(x float32) int32 { return int32(float32(lesser(greater(x, 0), 1)*255) + 0.5) }
