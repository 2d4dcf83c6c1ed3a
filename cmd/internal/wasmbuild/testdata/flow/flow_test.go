// These tests pass with any sound compiler. The browser's tests run them after the rewriting.
package flow

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
)

// pause switches goroutines, so that its caller must be resumed in the middle.
func pause() { runtime.Gosched() }

func nothing() {}

// sameWithPauses checks that two goroutines which keep giving way get what one that never does gets.
func sameWithPauses(t *testing.T, walk func(pause func()) []int) {
	want := walk(nothing)
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			if got := walk(pause); !slices.Equal(got, want) || len(got) == 0 {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}

func TestSwitchingInNestedLoops(t *testing.T) {
	sameWithPauses(t, func(pause func()) (seen []int) {
	outer:
		for i := range 5 {
			pause()
			for j := range 5 {
				if j > i {
					continue outer
				}
				for k := 0; ; k++ {
					pause()
					if k == j {
						break
					}
					if i+j+k == 10 {
						break outer
					}
					seen = append(seen, 100*i+10*j+k)
				}
				pause()
			}
		}
		return seen
	})
}

// twoDoors has a loop with two ways in, inside another loop.
func twoDoors(pause func()) (seen []int) {
	for start := range 4 {
		n := start
		if start%2 == 1 {
			goto second
		}
	first:
		seen = append(seen, n)
		pause()
	second:
		n += 3
		if n < 8 {
			goto first
		}
	}
	return seen
}

func TestLoopWithTwoWaysIn(t *testing.T) {
	if got, want := twoDoors(nothing), []int{0, 3, 6, 4, 7, 2, 5, 6}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	sameWithPauses(t, twoDoors)
}

func recovered(fail func()) (result string) {
	defer func() { result = fmt.Sprint(result, recover()) }()
	result = "before: "
	fail()
	return "after: "
}

// recoveredInLoop defers in a loop, which the compiler does in another way.
func recoveredInLoop(fail func()) (result string) {
	for i := range 3 {
		defer func() {
			pause()
			result += fmt.Sprint(i, recover() != nil, " ")
		}()
		if i == 1 {
			fail()
		}
	}
	return "after: "
}

func TestRecovering(t *testing.T) {
	var missing *int
	var list []int
	for want, fail := range map[string]func(){
		"before: mine": func() { panic("mine") },
		"before: runtime error: invalid memory address or nil pointer dereference": func() { *missing = 1 },
		"before: runtime error: index out of range [3] with length 0":              func() { list[3] = 1 },
		"before: runtime error: integer divide by zero":                            func() { list = make([]int, 1/len(list)) },
	} {
		if got := recovered(fail); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := recoveredInLoop(fail); got != "1 true 0 false " {
			t.Errorf("in a loop, %q gave %q", want, got)
		}
	}
}

func depthSum(depth int) (sum int) {
	var frame [40]int
	for i := range frame {
		frame[i] = depth
		if i == 20 && depth > 0 {
			sum = depthSum(depth - 1)
		} else if i == 20 {
			runtime.GC()
		}
	}
	return sum + frame[0] + frame[len(frame)-1]
}

func TestGrowingTheStack(t *testing.T) {
	const depth = 2000
	if got := depthSum(depth); got != depth*(depth+1) {
		t.Errorf("got %d", got)
	}
}

type guarded[T any] struct {
	before byte
	value  T
	after  byte
}

//go:noinline
func copyAndClear[T any](to, from *T) {
	var zero T
	*to, *from = *from, zero
}

func checkMove[T comparable](t *testing.T, value T) {
	var zero T
	to, from := guarded[T]{1, zero, 2}, guarded[T]{3, value, 4}
	copyAndClear(&to.value, &from.value)
	if to != (guarded[T]{1, value, 2}) || from != (guarded[T]{3, zero, 4}) {
		t.Errorf("%T: got %v and %v", value, to, from)
	}
}

func TestCopyingAndClearing(t *testing.T) {
	bytes := make([]byte, 129)
	for i := range bytes {
		bytes[i] = byte(i + 1)
	}
	checkMove(t, [17]byte(bytes))
	checkMove(t, [39]byte(bytes))
	checkMove(t, [70]byte(bytes))
	checkMove(t, [127]byte(bytes))
	checkMove(t, [128]byte(bytes))
	checkMove(t, [129]byte(bytes))
}
