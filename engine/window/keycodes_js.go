package window

import (
	"strings"

	"github.com/multiplane2d/multiplane/engine"
)

// keysByCode returns the keys by the code of their events, which also names a place on a US keyboard.
func keysByCode() map[string]engine.Button {
	// Each run lists codes in the order of their USB usage numbers, from that of its first key.
	runs := map[engine.Button]string{
		engine.KeyA: `KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
			KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ`,
		engine.Key1:         "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0",
		engine.KeyEnter:     "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash",
		engine.KeySemicolon: "Semicolon Quote Backquote Comma Period Slash CapsLock",
		engine.KeyF1:        "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause",
		engine.KeyInsert:    "Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp",
		engine.KeyNumLock:   "NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter",
		engine.Keypad1: `Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal
			IntlBackslash ContextMenu Power NumpadEqual F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24`,
		engine.KeyLeftControl: "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
	}
	keys := map[string]engine.Button{}
	for first, codes := range runs {
		for i, code := range strings.Fields(codes) {
			keys[code] = first + engine.Button(i)
		}
	}
	return keys
}
