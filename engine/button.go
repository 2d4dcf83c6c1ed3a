package engine

// Button is a key of the keyboard or a button of the mouse.
//
// A key is named for its place on a US keyboard, so KeyW, KeyA, KeyS and KeyD
// form the same cross under every layout. Its value is its USB usage number,
// which also reaches the keys that have no name here. For what the player means
// to write, use [Input.Text].
type Button uint16

// The keys.
const (
	KeyA Button = 4 + iota
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	Key0
	KeyEnter
	KeyEscape
	KeyBackspace
	KeyTab
	KeySpace
	KeyMinus
	KeyEqual
	KeyLeftBracket
	KeyRightBracket
	KeyBackslash
	_
	KeySemicolon
	KeyApostrophe
	KeyGrave
	KeyComma
	KeyPeriod
	KeySlash
	KeyCapsLock
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyPrintScreen
	KeyScrollLock
	KeyPause
	KeyInsert
	KeyHome
	KeyPageUp
	KeyDelete
	KeyEnd
	KeyPageDown
	KeyRight
	KeyLeft
	KeyDown
	KeyUp
	KeyNumLock
	KeypadDivide
	KeypadMultiply
	KeypadMinus
	KeypadPlus
	KeypadEnter
	Keypad1
	Keypad2
	Keypad3
	Keypad4
	Keypad5
	Keypad6
	Keypad7
	Keypad8
	Keypad9
	Keypad0
	KeypadPeriod
)

// The modifier keys. Meta is the Windows or Command key.
const (
	KeyLeftControl Button = 224 + iota
	KeyLeftShift
	KeyLeftAlt
	KeyLeftMeta
	KeyRightControl
	KeyRightShift
	KeyRightAlt
	KeyRightMeta
)

// The buttons of the mouse.
const (
	MouseLeft Button = 512 + iota
	MouseMiddle
	MouseRight
	MouseBack
	MouseForward

	buttonCount
)

func (b Button) isMouse() bool    { return b >= MouseLeft }
func (b Button) isModifier() bool { return b >= KeyLeftControl && b <= KeyRightMeta }

// editsText reports whether b deletes, moves a caret or leaves a field, so that it
// matters whether text came before or after it.
func (b Button) editsText() bool {
	switch b {
	case KeyBackspace, KeyDelete, KeyEnter, KeypadEnter, KeyTab, KeyHome, KeyEnd, KeyLeft, KeyRight, KeyUp, KeyDown:
		return true
	}
	return false
}
