package window

import "syscall/js"

func document() js.Value { return js.Global().Get("document") }

// newElement makes an element that is not yet in the page. A page's content security policy may
// forbid style attributes, but not this way of setting a style.
func newElement(tag, style string) js.Value {
	element := document().Call("createElement", tag)
	element.Get("style").Set("cssText", style)
	return element
}

// callbacks holds the functions that have been given to the browser, so that all can be taken back.
type callbacks struct{ undo []func() }

// wrap returns a function of JavaScript's that calls f with its first argument.
func (c *callbacks) wrap(f func(js.Value)) js.Value {
	wrapped := js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args[0])
		return nil
	})
	c.onRelease(wrapped.Release)
	return wrapped.Value
}

// listen has handle hear of events. It must not block, and may call preventDefault.
func (c *callbacks) listen(target js.Value, event string, handle func(event js.Value)) {
	listener := c.wrap(handle)
	target.Call("addEventListener", event, listener, map[string]any{"passive": false})
	c.onRelease(func() { target.Call("removeEventListener", event, listener) })
}

func (c *callbacks) onRelease(f func()) { c.undo = append(c.undo, f) }

func (c *callbacks) release() {
	for i := len(c.undo) - 1; i >= 0; i-- {
		c.undo[i]()
	}
	c.undo = nil
}

func preventDefault(event js.Value) { event.Call("preventDefault") }

// try calls a method that the browser may lack, or may refuse by throwing. It then returns undefined.
func try(target js.Value, method string, args ...any) js.Value {
	defer func() { _ = recover() }() // package js turns both into a panic
	return target.Call(method, args...)
}

// ignoreRefusal keeps a promise's rejection, if it is a promise, from being an error of the page.
func ignoreRefusal(promise js.Value) {
	doNothing := js.Global().Get("Function").Get("prototype")
	try(promise, "catch", doNothing)
}
