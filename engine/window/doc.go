// Package window plays a game in a window, and gives OpenGL to programs that
// have none. It is the only part of Multiplane that uses SDL.
package window
