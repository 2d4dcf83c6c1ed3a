package shadercode

// The inputs that every shader has, by their uniform slots. A plane takes three: its
// value at the quad's anchor, and its steps from column to column and from row to row.
const (
	AnchorX     = 0 // integers
	AnchorY     = 1
	PlaneU      = 2 // planes of integers, which TexelUnit turns into texels
	PlaneV      = 5
	TexelUnit   = 8
	Scale       = 9
	SecondShare = 10 // planes of floats: the weights of a triangle's second and last corner
	LastShare   = 13

	firstImage = 16
)

// The words of an image, from its first slot. An image with no texels has a memory of one clear pixel.
const (
	ImageWidth = iota
	ImageHeight
	ImageStride
)

const (
	paramWords = 4
	// Each of up to four components is its value at the first corner, and its rise to the other two.
	attributeWords = 4 * 3
)

// The most inputs that a shader may declare, and the slots that they take.
const (
	MaxParams     = 64
	MaxAttributes = 8
	MaxInputs     = firstImage + (1+MaxParams)*paramWords + MaxAttributes*attributeWords
)

// Layout says in which uniform slots a shader's inputs are.
type Layout struct {
	Params, Attributes int // how many it has
}

// Images returns the number of memories that are for images. Image 0 is the drawable's,
// and image i+1 is parameter i.
func (l Layout) Images() int { return 1 + l.Params }

// Image returns the first slot of image i.
func (l Layout) Image(i int) int { return firstImage + i*paramWords }

// Param returns the first slot of parameter i.
func (l Layout) Param(i int) int { return l.Image(i + 1) }

// Attribute returns the first of the three slots of a component of attribute i.
func (l Layout) Attribute(i, component int) int {
	return l.Param(l.Params) + i*attributeWords + 3*component
}

// Words returns the number of slots that all the inputs take.
func (l Layout) Words() int { return l.Attribute(l.Attributes, 0) }
