package window

import "syscall/js"

// fullscreen makes an element fill the display. A browser allows that only soon after a key or
// a click, so a wish that it refuses is tried again at each of those.
type fullscreen struct {
	element js.Value
	wanted  bool
	left    bool // by the player's own doing
}

func newFullscreen(c *callbacks, element js.Value) *fullscreen {
	f := &fullscreen{element: element}
	c.listen(element, "keydown", func(js.Value) { f.settle() })
	c.listen(element, "pointerup", func(js.Value) { f.settle() })
	c.listen(element, "fullscreenchange", func(js.Value) {
		if f.wanted && !f.active() {
			f.wanted, f.left = false, true
		}
		f.settle()
	})
	return f
}

func (f *fullscreen) active() bool { return document().Get("fullscreenElement").Equal(f.element) }

func (f *fullscreen) want(on bool) {
	f.wanted = on
	f.settle()
}

func (f *fullscreen) settle() {
	switch active := f.active(); {
	case f.wanted && !active:
		ignoreRefusal(try(f.element, "requestFullscreen"))
	case active && !f.wanted:
		ignoreRefusal(try(document(), "exitFullscreen"))
	}
}

// takeLeft reports whether the player has left fullscreen since the last call.
func (f *fullscreen) takeLeft() bool {
	left := f.left
	f.left = false
	return left
}
