package drawable

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/vector"
	"github.com/multiplane2d/multiplane/render"
)

func invalidPath(problem string) error { return fmt.Errorf("%w path: %s", ErrInvalid, problem) }

func pathOverLimit(what string, limit int) error {
	return fmt.Errorf("the %s of its path are %w of %d", what, render.ErrLimit, limit)
}

// copyTo checks the path and copies it into the memory of a figure, which is of no use after an error.
func (p *Path) copyTo(f *vector.Figure) error {
	if err := p.check(); err != nil {
		return err
	}
	if err := cmp.Or(copyPaint(&f.Fill, p.Fill), copyPaint(&f.Stroke, p.Stroke)); err != nil {
		return err
	}
	f.Outline.Reset()
	f.Outline.Append(&p.Contours.segments)
	f.Dash = append(f.Dash[:0], p.Dash...)
	f.EvenOdd, f.Hard = p.Rule == EvenOdd, p.HardEdges
	f.Pen = vector.Pen{
		Width: p.Width.Value(), MiterLimit: cmp.Or(p.MiterLimit, defaultMiterLimit), DashOffset: p.DashOffset,
		Cap: vector.Cap(p.Cap), Join: vector.Join(p.Join),
	}
	if !(f.Dashes() <= MaxPathDashes) {
		return pathOverLimit("dashes", MaxPathDashes)
	}
	return nil
}

func (p *Path) check() error {
	notALength := func(x float64) bool { return x < 0 || !geom.Finite(x*(2*MaxPathList)) } // Their sum must be finite too.
	switch {
	case p.Contours.segments.Len() > MaxPathSegments:
		return pathOverLimit("segments", MaxPathSegments)
	case len(p.Dash) > MaxPathList:
		return pathOverLimit("lengths in the dash pattern", MaxPathList)
	case !p.Contours.segments.Finite():
		return invalidPath("a point is not finite")
	case notALength(p.Width.Value()):
		return invalidPath("its width is negative or not finite")
	case p.MiterLimit != 0 && (p.MiterLimit < 1 || !geom.Finite(p.MiterLimit)):
		return invalidPath("its mitre limit is below 1 or not finite")
	case slices.ContainsFunc(p.Dash, notALength) || !geom.Finite(p.DashOffset):
		return invalidPath("a dash is negative, or it or the offset is not finite")
	case p.Rule > EvenOdd || p.Cap > SquareCap || p.Join > BevelJoin:
		return invalidPath("unknown fill rule, cap or join")
	}
	return nil
}

func copyPaint(ink *vector.Ink, paint Paint) error {
	ink.Stops = ink.Stops[:0]
	switch p := paint.(type) {
	case nil:
		ink.Shading = vector.Shading{}
		return nil
	case Color:
		ink.Shading = vector.Shading{Kind: vector.SolidInk, Color: p.NRGBA()}
		return nil
	case LinearGradient:
		ink.Shading = vector.Shading{Kind: vector.LinearInk, From: geom.V(p.X0, p.Y0), To: geom.V(p.X1, p.Y1)}
		return copyStops(ink, p.Stops)
	case RadialGradient:
		ink.Shading = vector.Shading{Kind: vector.RadialInk, From: geom.V(p.X, p.Y), Radius: p.Radius}
		return copyStops(ink, p.Stops)
	}
	return invalidPath("a paint is passed by value, not by pointer")
}

func copyStops(ink *vector.Ink, stops []Stop) error {
	switch {
	case !geom.AllFinite(ink.From.X, ink.From.Y, ink.To.X, ink.To.Y, ink.Radius) || ink.Radius < 0:
		return invalidPath("a gradient's place is not finite, or its radius is negative")
	case len(stops) == 0:
		return invalidPath("a gradient has no stops")
	case len(stops) > MaxPathList:
		return pathOverLimit("stops in a gradient", MaxPathList)
	}
	var last float64
	for _, s := range stops {
		if !(s.At >= last && s.At <= 1) {
			return invalidPath("a gradient's stops must ascend from 0 to 1")
		}
		last = s.At
		ink.Stops = append(ink.Stops, vector.Stop{At: s.At, Color: s.Color.NRGBA()})
	}
	return nil
}
