package shadercode

// Op is an operation. Its operands are called a, b and c.
type Op uint8

// The operations on words, which [Apply] defines. No product is fused with a sum.
const (
	Move    Op = iota // a
	Floor             // of a float
	Fract             // a - Floor(a)
	Round             // to the nearest whole number, or of two to the even one
	Sqrt              // of a float
	Square            // a * a
	ToFloat           // of a signed integer
	UnsignedToFloat
	ToInt // toward 0; the least integer if a is NaN or out of range
	Sin
	Cos
	Exp2 // 0 for a NaN, and for all that would be too small for a normal float
	Log2 // minus infinity for all that is not above 0
	Red  // a channel of the pixel a, from 0 to 1
	Green
	Blue
	Alpha

	FloatAdd
	FloatSub
	FloatMul
	FloatDiv
	FloatMin // a < b ? a : b
	FloatMax // a > b ? a : b
	FloatLess
	FloatAtMost
	FloatEqual
	SquareAdd // a*a + b
	Add       // Integers are signed, and wrap.
	Sub
	Mul
	Min
	Max
	Less
	Equal
	And
	Or
	Xor
	AndNot    // a &^ b
	ShiftLeft // Shifts use the low five bits of b.
	ShiftRight
	ShiftRightSigned

	Select      // b if a is true, and otherwise c
	MulAdd      // a*b + c
	MulSub      // c - a*b
	Mix         // a*(1-c) + b*c
	Clamp       // FloatMin(FloatMax(a, b), c)
	ClampInt    // Max(Min(a, c), b)
	PushChannel // a<<8 | the float b as a channel from 0 to 255, but at most c
)

// The operations that read the batch or an image.
const (
	Sampled Op = PushChannel + 1 + iota // the pixel that the drawable's filter sampled
	Column                              // counted from the quad's anchor
	Row
	Covered // whether the lane has a pixel to shade
	Fetch   // word a of memory b, or its last word if a is out of range
)

// The operations that move the accumulator or steer the program. They leave the
// accumulator as it is, unless they load it.
const (
	Load      Op = Fetch + 1 + iota // a
	Store                           // to the varying slot To
	StoreLoad                       // Store, and then Load
	Skip                            // goes to instruction To if a is false in every lane
	Jump                            // goes to instruction To
	// Charge adds b to the varying slot c in the lanes where a is true. If that takes
	// any of them past MaxSteps, the program ends with an overrun in the loop on line To.
	Charge
	Finish // replaces the sampled pixels by a, and ends the program
	Stop   // ends the program

	opCount
)

// Operands returns how many operands an operation up to [Fetch] has.
func (o Op) Operands() int {
	switch {
	case o <= Alpha:
		return 1
	case o < Select, o == Fetch:
		return 2
	case o <= PushChannel:
		return 3
	}
	return 0
}

// Commutes reports whether a and b can change places.
func (o Op) Commutes() bool {
	switch o {
	case FloatAdd, FloatMul, FloatEqual, Add, Mul, Min, Max, Equal, And, Or, Xor, MulAdd, MulSub:
		return true
	}
	return false
}

// TakesAccumulator reports whether operand i of an operation up to [Fetch] may be the accumulator.
func (o Op) TakesAccumulator(i int) bool {
	switch o {
	case Clamp, ClampInt, Fetch:
		return i == 0
	case PushChannel:
		return i < 2
	}
	return i < o.Operands() && (i != 1 || !o.Commutes())
}

func (o Op) String() string {
	return [opCount]string{
		"Move", "Floor", "Fract", "Round", "Sqrt", "Square", "ToFloat", "UnsignedToFloat", "ToInt",
		"Sin", "Cos", "Exp2", "Log2", "Red", "Green", "Blue", "Alpha",
		"FloatAdd", "FloatSub", "FloatMul", "FloatDiv", "FloatMin", "FloatMax", "FloatLess", "FloatAtMost", "FloatEqual",
		"SquareAdd", "Add", "Sub", "Mul", "Min", "Max", "Less", "Equal", "And", "Or", "Xor", "AndNot",
		"ShiftLeft", "ShiftRight", "ShiftRightSigned", "Select", "MulAdd", "MulSub", "Mix", "Clamp", "ClampInt", "PushChannel",
		"Sampled", "Column", "Row", "Covered", "Fetch",
		"Load", "Store", "StoreLoad", "Skip", "Jump", "Charge", "Finish", "Stop",
	}[o]
}
