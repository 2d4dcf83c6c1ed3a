// Package screenshot shows how to test what a game draws with no display, no GL and
// no cgo. The thing under test is a [Meter]; the example is meter_test.go.
//
//	go test ./cmd/examples/screenshot
//	go test ./cmd/examples/screenshot -rendertest.update   # accept a new picture
package screenshot

import (
	"errors"
	"fmt"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// Meter is a health bar with a caption.
type Meter struct {
	sys        *drawable.System
	frame, bar drawable.ID
	caption    *text.Text
}

// NewMeter adds a meter to sys.
func NewMeter(sys *drawable.System) *Meter {
	return &Meter{sys, sys.Acquire(), sys.Acquire(), text.NewCache(sys).New()}
}

// Show sets the health, from 0 to 100.
func (m *Meter) Show(health int) error {
	return errors.Join(
		m.sys.SetShape(m.frame, drawable.Rect{Width: 104, Height: 20}),
		m.sys.Set(m.frame, drawable.Props{X: 8, Y: 10, Color: drawable.RGB(40, 40, 60)}),
		m.sys.SetShape(m.bar, drawable.Rect{Width: 100, Height: 16}),
		m.sys.Set(m.bar, drawable.Props{X: 10, Y: 12, ScaleX: drawable.Times(float64(health) / 100), Color: drawable.RGB(210, 60, 70)}),
		m.caption.Set(fmt.Sprintf("Health %d", health), text.Style{Size: 12, Outline: 1}),
		m.caption.Place(drawable.Props{X: 60, Y: 20, OriginX: 0.5, OriginY: 0.5}),
	)
}

// Release takes the meter out of its system.
func (m *Meter) Release() error {
	m.caption.Release()
	return errors.Join(m.sys.Release(m.frame), m.sys.Release(m.bar))
}
