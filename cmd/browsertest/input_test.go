package browsertest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// expectSeen waits for the probe to see these things since the last call, and no others.
func (p tab) expectSeen(want ...string) {
	p.t.Helper()
	p.await(fmt.Sprint("seen.length >= ", len(want)))
	p.order("nothing")
	if got := evaluate[[]string](p, "seen.splice(0)"); !slices.Equal(got, want) {
		p.t.Errorf("the game saw %q, want %q", got, want)
	}
}

// keyDown presses the key at a place, which types text unless that is empty.
func (p tab) keyDown(code, text string) {
	p.t.Helper()
	key := text
	if text == "" {
		key = code
	}
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: code, Key: key, Text: text})
}

func (p tab) keyUp(code string) {
	p.t.Helper()
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Code: code})
}

func TestInput(t *testing.T) {
	address, b := serve(t, buildSite(t, probeFolder))+"?renderer=software", newBrowser(t)

	t.Run("Keys", func(t *testing.T) {
		p := b.play(t, address, 200, 100)
		for code, name := range map[string]string{
			"KeyZ": "KeyZ", "Digit0": "Key0", "Backslash": "KeyBackslash", "CapsLock": "KeyCapsLock", "Pause": "KeyPause",
			"ArrowUp": "KeyUp", "NumpadEnter": "KeypadEnter", "NumpadDecimal": "KeypadPeriod", "F24": "Button(115)", "MetaRight": "KeyRightMeta",
		} {
			p.keyDown(code, "")
			p.keyUp(code)
			p.expectSeen(name, name+" up")
		}
		p.keyDown("KeyW", "z")
		p.expectSeen("KeyW")
		p.keyDown("KeyW", "z")
		p.expectSeen("KeyW again")
		p.run("document.activeElement.blur()")
		p.expectSeen("KeyW up")
	})
	t.Run("Text", func(t *testing.T) {
		p := b.play(t, address, 200, 100)
		p.order("type")
		p.await(`document.activeElement.tagName === "INPUT"`)
		p.keyDown("Unidentified", "é")
		p.expectSeen("text é")
		p.keyDown("Backspace", "")
		p.expectSeen("KeyBackspace")
		call(p, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "にほん", SelectionStart: 3, SelectionEnd: 3})
		p.await(`getComputedStyle(document.activeElement).opacity === "1"`)
		p.keyDown("Space", "")
		p.expectSeen()
		call(p, input.InsertText, input.InsertTextParams{Text: "日本"})
		p.expectSeen("text 日本")
		p.await(`getComputedStyle(document.activeElement).opacity === "0"`)
	})
	t.Run("Mouse", func(t *testing.T) {
		p := b.play(t, address, 200, 100)
		mouse := func(params input.DispatchMouseEventParams) { call(p, input.DispatchMouseEvent, params) }
		mouse(input.DispatchMouseEventParams{Type: "mousePressed", X: 100, Y: 50, Button: "left", Buttons: 1})
		p.expectSeen("MouseLeft 20 15 true")
		mouse(input.DispatchMouseEventParams{Type: "mousePressed", X: 10, Y: 50, Button: "right", Buttons: 3})
		p.expectSeen("MouseRight -10 15 false")
		mouse(input.DispatchMouseEventParams{Type: "mouseReleased", X: 10, Y: 50, Button: "left", Buttons: 2})
		p.expectSeen("MouseLeft up")
		mouse(input.DispatchMouseEventParams{Type: "mouseWheel", X: 10, Y: 50, DeltaX: -100, DeltaY: 200})
		p.expectSeen("wheel -1 2")
	})
	t.Run("Touch", func(t *testing.T) {
		p := b.play(t, address, 200, 100, chromedp.EmulateTouch, chromedp.EmulateScale(2))
		first, second := &input.TouchPoint{X: 100, Y: 50, ID: new(1.0)}, &input.TouchPoint{X: 70, Y: 20, ID: new(2.0)}
		touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
			call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
		}
		touch("touchStart", first)
		p.expectSeen("MouseLeft 20 15 true", "finger 20 15")
		touch("touchStart", first, second)
		p.expectSeen("finger 10 5")
		touch("touchEnd")
		p.expectSeen("MouseLeft up")
	})
	t.Run("Gamepad", func(t *testing.T) {
		p := b.play(t, address, 200, 100)
		p.run(`const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === 9, value: i === 6 ? 1 : 0 }));
			navigator.getGamepads = () => [null, { connected: true, buttons, axes: [0, 0, 0, -1] }];
			dispatchEvent(new Event("gamepadconnected"))`)
		p.expectSeen("start -1 1")
		p.run("navigator.getGamepads = () => [null, null]")
		p.expectSeen("start up false")
	})
	t.Run("Fullscreen", func(t *testing.T) {
		p := b.play(t, address, 200, 100)
		toggle := func() {
			p.keyDown("KeyF", "f")
			p.keyUp("KeyF")
		}
		for _, leave := range []func(){toggle, func() { p.run("document.exitFullscreen()") }} {
			toggle()
			p.await("fullscreen && document.fullscreenElement")
			leave()
			p.await("!fullscreen && !document.fullscreenElement")
		}
	})
	t.Run("AHiddenPagePauses", func(t *testing.T) {
		p := b.play(t, address, 200, 100)
		window, err := chromedp.Call(p.ctx, cdpbrowser.GetWindowForTarget, cdpbrowser.GetWindowForTargetParams{})
		must(t, err)
		setState := func(state cdpbrowser.WindowState) {
			call(p, cdpbrowser.SetWindowBounds, cdpbrowser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &cdpbrowser.Bounds{WindowState: state}})
		}
		setState("minimized")
		p.await("document.hidden")
		before := evaluate[int](p, "steps")
		time.Sleep(300 * time.Millisecond)
		if after := evaluate[int](p, "steps"); after != before {
			t.Errorf("the hidden game ran %d steps", after-before)
		}
		setState("normal")
		p.await(fmt.Sprint("steps > ", before))
	})
}
