package main

import (
	"errors"
	"image/color"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
)

// player is a ball with a jet. Speeds are in pixels a step.
type player struct {
	left, right, up engine.Button
	color           drawable.Color
	x, y, dx, dy    float64

	ball        drawable.Image
	body, trail drawable.ID
	sparks      [120]drawable.Particle // newest first
	steps       int
}

func (p *player) join(sys *drawable.System) (err error) {
	p.body, p.trail = sys.Acquire(), sys.Acquire()
	p.ball, err = paint(sys, 12, 12, func(x, y int) color.Color {
		if math.Hypot(float64(x)-5.5, float64(y)-5.5) > 6 {
			return color.Transparent
		}
		return color.Gray{Y: uint8(255 - 6*(x+y))}
	})
	return err
}

// ground returns the lowest y that a player can have at x.
func ground(x float64) float64 { return float64(cell*surface(int(x)/cell) - 6) }

func (p *player) move(in *engine.Input) {
	if in.Down(p.left) {
		p.dx -= 0.3
	}
	if in.Down(p.right) {
		p.dx += 0.3
	}
	if in.Down(p.up) {
		p.dy -= 0.4
	}
	p.dx, p.dy = p.dx*0.92, (p.dy+0.2)*0.95
	if x := min(max(p.x+p.dx, width/2), columns*cell-width/2); p.y <= ground(x) {
		p.x = x
	}
	p.y = max(p.y+p.dy, -40)
	if p.y > ground(p.x) {
		p.y, p.dy = ground(p.x), 0
	}

	p.steps++
	copy(p.sparks[1:], p.sparks[:])
	p.sparks[0] = drawable.Particle{X: p.x, Y: p.y}
	for age := range p.sparks {
		s, life := &p.sparks[age], 1-float64(age)/float64(len(p.sparks))
		s.X += 0.3 * math.Sin(float64(p.steps-age)*2.4) // each keeps the drift that it was born with
		s.Y -= 0.3
		s.Scale, s.Opacity = drawable.Times(0.5*life), drawable.Times(0.6*life)
	}
}

func (p *player) push(sys *drawable.System) error {
	look := drawable.Props{Image: p.ball, OriginX: 0.5, OriginY: 0.5, Color: p.color}
	body, trail := look, look
	body.X, body.Y, body.Z = p.x, p.y, 2
	trail.Z, trail.Blend = 1, render.Add
	return errors.Join(sys.Set(p.body, body), sys.Set(p.trail, trail),
		sys.SetShape(p.trail, drawable.Particles{List: p.sparks[:min(p.steps, len(p.sparks))]}))
}
