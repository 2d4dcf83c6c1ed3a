package engine

import (
	"flag"
	"log"

	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// Options set up an engine. The zero value suits most games.
type Options struct {
	Renderer Choice
	// Host supplies OpenGL. With none, Auto takes Software. Run in package window
	// sets it.
	Host Host
	// Software tunes the software renderer. With Plain, Auto starts on that.
	Software software.Options
	// Node connects to the node at HOST:PORT, for a Renderer that names one. A node
	// that is down is no error: its renderer says so through Available() error, as
	// those of package remote do.
	Node func(address string) (render.Renderer, error)
	// Share, if set, makes channels of whichever renderers start, even of one alone.
	// It is called at each start and switch, to set their masks and add views.
	Share func(*channel.Options)
	// Window is the first value of [Engine.Window].
	Window Window
	// StepsPerSecond is the rate of Update. The default is 60.
	StepsPerSecond int
	// Report hears of what goes wrong without stopping the game, such as a
	// drawable.Fault, which it hears once for each drawable and cause. The default
	// prints to the standard logger.
	Report func(error)
	// Clock paces [Engine.Run]. The default is the real time.
	Clock Clock
}

func (o Options) report(err error) {
	if o.Report == nil {
		log.Print(err)
	} else {
		o.Report(err)
	}
}

// AddFlags adds --renderer to flags, which are usually flag.CommandLine.
func (o *Options) AddFlags(flags *flag.FlagSet) {
	flags.Var(&o.Renderer, "renderer", "`name` of the renderer: auto, software, opengl, or a list such as software,opengl,node:HOST:PORT")
}

// Window is how a game wants to be shown. With no display it has no effect on the picture.
type Window struct {
	Title string
	// Width and Height are in points, of which a dense display has fewer than
	// pixels. The default is the largest whole multiple of the game's Screen that
	// fits well on the desktop. The player may resize the window.
	Width, Height int
	Scaling       Scaling
	// Crisp scales the picture as the filter [drawable.Crisp] does, so that its pixels look even
	// where the factor is not whole. Otherwise each pixel of the window shows the nearest one.
	Crisp bool
	// FullResolution draws with all the pixels that the window gives the picture. The
	// game's Screen, its hit tests, the mouse and screenshots keep their own size.
	FullResolution bool
	Fullscreen     bool
	// HideCursor hides the system's pointer, for a game that draws its own.
	HideCursor bool
	// Interpolate draws a frame at each refresh of the display, with positions, angles, scales
	// and cameras between those of the last two steps. See [drawable.Interpolator] and [Engine.Cut].
	Interpolate bool
	// NoVSync lets OpenGL show a frame without waiting for the display's refresh.
	NoVSync bool
	// TextInput says when the keyboard types. It counts with no display too.
	TextInput TextInput
}

// TextInput says when the keyboard types text. While it does, an input method for a
// language such as Japanese may take keys that the game would otherwise see.
type TextInput uint8

const (
	// TextWhenRead turns typing on after each step that calls [Input.Text], and off
	// after each that does not.
	TextWhenRead TextInput = iota
	// TextOn keeps typing on.
	TextOn
	// TextOff keeps typing off, and [Input.Text] empty.
	TextOff
)
