package engine

import "fmt"

// String returns the name of b's constant, such as "KeySpace".
func (b Button) String() string { return nameIn(buttonNames[:], int(b), "Button") }

// String returns the name of b's constant, such as "PadStart".
func (b PadButton) String() string { return nameIn(padButtonNames[:], int(b), "PadButton") }

// String returns the name of a's constant, such as "LeftStickX".
func (a Axis) String() string { return nameIn(axisNames[:], int(a), "Axis") }

// nameIn writes a value that has no name as a conversion, such as "Button(100)".
func nameIn(names []string, value int, typeName string) string {
	if value < len(names) && names[value] != "" {
		return names[value]
	}
	return fmt.Sprintf("%s(%d)", typeName, value)
}

var buttonNames = [buttonCount]string{
	KeyA: "KeyA", KeyB: "KeyB", KeyC: "KeyC", KeyD: "KeyD", KeyE: "KeyE", KeyF: "KeyF", KeyG: "KeyG",
	KeyH: "KeyH", KeyI: "KeyI", KeyJ: "KeyJ", KeyK: "KeyK", KeyL: "KeyL", KeyM: "KeyM", KeyN: "KeyN",
	KeyO: "KeyO", KeyP: "KeyP", KeyQ: "KeyQ", KeyR: "KeyR", KeyS: "KeyS", KeyT: "KeyT", KeyU: "KeyU",
	KeyV: "KeyV", KeyW: "KeyW", KeyX: "KeyX", KeyY: "KeyY", KeyZ: "KeyZ", Key1: "Key1", Key2: "Key2",
	Key3: "Key3", Key4: "Key4", Key5: "Key5", Key6: "Key6", Key7: "Key7", Key8: "Key8", Key9: "Key9",
	Key0: "Key0", KeyEnter: "KeyEnter", KeyEscape: "KeyEscape", KeyBackspace: "KeyBackspace",
	KeyTab: "KeyTab", KeySpace: "KeySpace", KeyMinus: "KeyMinus", KeyEqual: "KeyEqual",
	KeyLeftBracket: "KeyLeftBracket", KeyRightBracket: "KeyRightBracket", KeyBackslash: "KeyBackslash",
	KeySemicolon: "KeySemicolon", KeyApostrophe: "KeyApostrophe", KeyGrave: "KeyGrave", KeyComma: "KeyComma",
	KeyPeriod: "KeyPeriod", KeySlash: "KeySlash", KeyCapsLock: "KeyCapsLock", KeyF1: "KeyF1", KeyF2: "KeyF2",
	KeyF3: "KeyF3", KeyF4: "KeyF4", KeyF5: "KeyF5", KeyF6: "KeyF6", KeyF7: "KeyF7", KeyF8: "KeyF8",
	KeyF9: "KeyF9", KeyF10: "KeyF10", KeyF11: "KeyF11", KeyF12: "KeyF12", KeyPrintScreen: "KeyPrintScreen",
	KeyScrollLock: "KeyScrollLock", KeyPause: "KeyPause", KeyInsert: "KeyInsert", KeyHome: "KeyHome",
	KeyPageUp: "KeyPageUp", KeyDelete: "KeyDelete", KeyEnd: "KeyEnd", KeyPageDown: "KeyPageDown",
	KeyRight: "KeyRight", KeyLeft: "KeyLeft", KeyDown: "KeyDown", KeyUp: "KeyUp", KeyNumLock: "KeyNumLock",
	KeypadDivide: "KeypadDivide", KeypadMultiply: "KeypadMultiply", KeypadMinus: "KeypadMinus",
	KeypadPlus: "KeypadPlus", KeypadEnter: "KeypadEnter", Keypad1: "Keypad1", Keypad2: "Keypad2",
	Keypad3: "Keypad3", Keypad4: "Keypad4", Keypad5: "Keypad5", Keypad6: "Keypad6", Keypad7: "Keypad7",
	Keypad8: "Keypad8", Keypad9: "Keypad9", Keypad0: "Keypad0", KeypadPeriod: "KeypadPeriod",
	KeyLeftControl: "KeyLeftControl", KeyLeftShift: "KeyLeftShift", KeyLeftAlt: "KeyLeftAlt",
	KeyLeftMeta: "KeyLeftMeta", KeyRightControl: "KeyRightControl", KeyRightShift: "KeyRightShift",
	KeyRightAlt: "KeyRightAlt", KeyRightMeta: "KeyRightMeta", MouseLeft: "MouseLeft",
	MouseMiddle: "MouseMiddle", MouseRight: "MouseRight", MouseBack: "MouseBack",
	MouseForward: "MouseForward",
}

var padButtonNames = [padButtonCount]string{
	PadA: "PadA", PadB: "PadB", PadX: "PadX", PadY: "PadY", PadBack: "PadBack", PadGuide: "PadGuide",
	PadStart: "PadStart", PadLeftStick: "PadLeftStick", PadRightStick: "PadRightStick",
	PadLeftShoulder: "PadLeftShoulder", PadRightShoulder: "PadRightShoulder", PadUp: "PadUp",
	PadDown: "PadDown", PadLeft: "PadLeft", PadRight: "PadRight",
}

var axisNames = [axisCount]string{
	LeftStickX: "LeftStickX", LeftStickY: "LeftStickY", RightStickX: "RightStickX",
	RightStickY: "RightStickY", LeftTrigger: "LeftTrigger", RightTrigger: "RightTrigger",
}
