package window

import (
	"strings"
	"syscall/js"
	"unicode"
	"unicode/utf8"

	"github.com/multiplane2d/multiplane/engine"
)

// fieldStyle has a font of 16 pixels because an iPhone zooms in on a field with a smaller one.
const fieldStyle = "position:absolute;left:10%;bottom:1em;width:80%;box-sizing:border-box;" +
	"font:16px sans-serif;opacity:0;pointer-events:none"

// keyboard turns a page's keys and text into input. While the game takes text, the focus is in
// a text field, which is the only way to an input method or a phone's keyboard. The field is
// seen only while it holds text that is being composed.
type keyboard struct {
	stage  *stage
	field  js.Value
	events *eventQueue
	keys   map[string]engine.Button
	held   map[engine.Button]bool
	typing bool
}

func newKeyboard(c *callbacks, s *stage, events *eventQueue) *keyboard {
	k := &keyboard{stage: s, field: newElement("input", fieldStyle), events: events, keys: keysByCode(), held: map[engine.Button]bool{}}
	k.field.Set("tabIndex", -1)
	k.field.Set("spellcheck", false)
	for _, help := range []string{"autocapitalize", "autocomplete", "autocorrect"} {
		k.field.Call("setAttribute", help, "off")
	}
	s.element.Call("append", k.field)

	c.listen(s.element, "keydown", k.keyDown)
	c.listen(s.element, "keyup", k.keyUp)
	c.listen(s.element, "focusout", func(event js.Value) {
		if !k.holds(event.Get("relatedTarget")) {
			k.releaseKeysBelow(engine.MouseLeft) // their releases will go elsewhere
		}
	})
	c.listen(k.field, "compositionstart", func(js.Value) { k.field.Get("style").Set("opacity", 1) })
	c.listen(k.field, "compositionend", func(js.Value) { k.takeText() })
	c.listen(k.field, "input", func(event js.Value) {
		if !event.Get("isComposing").Truthy() {
			k.takeText()
		}
	})
	if s.fillsPage {
		k.focus()
	}
	return k
}

func (k *keyboard) holds(element js.Value) bool {
	return element.Equal(k.stage.element) || element.Equal(k.field)
}

func (k *keyboard) focus() {
	target := k.stage.element
	if k.typing {
		target = k.field
	}
	target.Call("focus", map[string]any{"preventScroll": true})
}

func (k *keyboard) setTyping(on bool) {
	if on == k.typing {
		return
	}
	k.typing = on
	if k.holds(document().Get("activeElement")) { // the game must not take the focus from the rest of the page
		k.focus()
	}
}

func (k *keyboard) takeText() {
	text := strings.Map(dropControl, k.field.Get("value").String())
	k.field.Set("value", "")
	k.field.Get("style").Set("opacity", 0)
	k.events.add(func(in *engine.Input, _ layout) { in.Type(text) })
}

func dropControl(r rune) rune {
	if unicode.IsControl(r) {
		return -1
	}
	return r
}

// key returns the key of an event, or 0. A phone's keys have no place, but Enter and Backspace have their names.
func (k *keyboard) key(event js.Value) engine.Button {
	code := event.Get("code").String()
	if code == "" {
		code = event.Get("key").String()
	}
	return k.keys[code]
}

func (k *keyboard) keyDown(event js.Value) {
	const takenByInputMethod = 229
	key := k.key(event)
	if key == 0 || event.Get("isComposing").Truthy() || event.Get("keyCode").Equal(js.ValueOf(takenByInputMethod)) {
		return
	}
	if !k.leavesToBrowser(key, event) {
		preventDefault(event)
	}
	if k.held[key] {
		k.events.add(func(in *engine.Input, _ layout) { in.Repeat(key) })
		return
	}
	k.held[key] = true
	k.events.hold(key, true)
}

// leavesToBrowser reports whether a key keeps its usual effect, as well as going to the game.
func (k *keyboard) leavesToBrowser(key engine.Button, event js.Value) bool {
	switch {
	case event.Get("ctrlKey").Truthy(), event.Get("metaKey").Truthy():
		return true
	case key == engine.KeyF5, key == engine.KeyF11, key == engine.KeyF12:
		return true
	case key == engine.KeyTab:
		return !k.stage.fillsPage // or the keyboard could never leave the game
	}
	name := event.Get("key").String()
	return k.typing && (utf8.RuneCountInString(name) == 1 || name == "Dead")
}

func (k *keyboard) keyUp(event js.Value) {
	key := k.key(event)
	if key == engine.KeyLeftMeta || key == engine.KeyRightMeta {
		k.releaseKeysBelow(engine.KeyLeftControl) // macOS tells of no release while Command is down
	}
	k.release(key)
}

func (k *keyboard) release(key engine.Button) {
	if k.held[key] {
		delete(k.held, key)
		k.events.hold(key, false)
	}
}

func (k *keyboard) releaseKeysBelow(end engine.Button) {
	for key := range end {
		k.release(key)
	}
}
