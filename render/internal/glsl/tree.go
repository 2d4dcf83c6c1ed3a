package glsl

import "github.com/multiplane2d/multiplane/render/internal/preprocess"

type (
	position = preprocess.Position
	token    = preprocess.Token
)

type variable struct {
	name, identifier string
	dataType
	// offset counts words from the start of the globals, or of its function's frame.
	offset int
	global bool
	// fixed, unless it is empty, says what it is that cannot be assigned to.
	fixed string
	// value is the words of a constant, which takes no room in a frame.
	value []uint32
	// A parameter may be copied in, out, or both.
	copiedIn, copiedOut bool
	// needsGPU marks gl_FragCoord.
	needsGPU bool
	assigned bool
}

// function is one overload. Its frame holds its result, its parameters and its local variables, in that order.
type function struct {
	at               position
	name, identifier string
	result           dataType
	params           []*variable
	// body is nil for a built-in function, or for one that is only declared so far.
	body       *statement
	builtIn    *builtIn
	frameWords int

	// These count what it calls too. They are set once the whole source is read.
	steps, callDepth int
	needsGPU         bool
}

type expressionKind uint8

const (
	literal      expressionKind = iota
	named                       // variable
	unary                       // operator args[0]
	binary                      // args[0] operator args[1]
	assignment                  // args[0] operator= args[1], where the operator may be empty
	postfix                     // args[0]++ or args[0]--: an assignment that gives the old value
	conditional                 // args[0] ? args[1] : args[2]
	logical                     // && or ||, as a conditional
	sequence                    // args[0], args[1]
	construction                // of the type, from args
	indexing                    // args[0][args[1]]
	selection                   // field of args[0]
	swizzle                     // components of args[0]
	call                        // function(args)
)

type expression struct {
	at   position
	kind expressionKind
	dataType
	operator   string
	args       []*expression
	variable   *variable
	function   *function
	field      *field
	components []int
	// value is the words of a constant expression, and nil for any other.
	value []uint32
	depth int
}

// visit calls f for e and all within it but for the parts of constants.
func (e *expression) visit(f func(*expression)) {
	if e == nil {
		return
	}
	f(e)
	if e.value == nil {
		for _, arg := range e.args {
			arg.visit(f)
		}
	}
}

type statementKind uint8

const (
	evaluate statementKind = iota // value
	declare                       // variable = value, or zero if there is none
	block                         // children
	branch                        // if (value) children[0] else children[1]
	loop                          // children[0], as its loop says
	switchOn                      // value, among children that are cases
	caseOf                        // children, from the label value, or from default if there is none
	breakOut
	continueOn
	returnFrom // value, or zero if there is none
)

type statement struct {
	at       position
	kind     statementKind
	value    *expression
	variable *variable
	children []*statement
	loop     *loopHead
	// A switch can jump past a declaration, so it starts by clearing these words of the frame.
	clearFrom, clearTo int
}

// loopHead is all of a loop but its body and any first statement.
type loopHead struct {
	// Any of these may be nil. A do loop has testAfter.
	testBefore, advance, testAfter *expression
	// assigned has the variables that the loop assigns to, some more than once. It lacks
	// the globals that only the functions that it calls assign to.
	assigned []*variable
	// leaves is whether anything but testBefore can end it.
	leaves bool

	// These are set once the whole source is read.
	steps int // of one turn
	// indexes is whether it has an index that is not constant.
	indexes bool
}
