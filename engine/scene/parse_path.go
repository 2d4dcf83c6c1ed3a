package scene

import "github.com/multiplane2d/multiplane/drawable"

func ruleWords() []string { return []string{drawable.NonZero: "nonzero", drawable.EvenOdd: "evenodd"} }

func capWords() []string {
	return []string{drawable.ButtCap: "butt", drawable.RoundCap: "round", drawable.SquareCap: "square"}
}

func joinWords() []string {
	return []string{drawable.MiterJoin: "miter", drawable.RoundJoin: "round", drawable.BevelJoin: "bevel"}
}

func optionalPathFields() []string {
	return []string{"fill", "rule", "stroke", "width", "cap", "join", "miter_limit", "dash", "dash_offset", "hard_edges"}
}

// pathField reads one field of a path. It returns false, and reads nothing, if a path has no such field.
func (p *parser) pathField(path *drawable.Path, key []byte) bool {
	switch string(key) {
	case "d":
		contours, err := drawable.ParseContours(string(p.text()))
		p.check(err)
		path.Contours = contours
	case "fill":
		path.Fill = p.pathPaint()
	case "rule":
		path.Rule = drawable.FillRule(p.choice(ruleWords()...))
	case "stroke":
		path.Stroke = p.pathPaint()
	case "width":
		path.Width = drawable.Times(p.numberIn(notNegative()))
	case "cap":
		path.Cap = drawable.Cap(p.choice(capWords()...))
	case "join":
		path.Join = drawable.Join(p.choice(joinWords()...))
	case "miter_limit":
		path.MiterLimit = p.number()
		if path.MiterLimit < 1 {
			p.fail("%v is below 1", path.MiterLimit)
		}
	case "dash":
		for range p.elements {
			path.Dash = append(path.Dash, p.numberIn(notNegative()))
		}
	case "dash_offset":
		path.DashOffset = p.number()
	case "hard_edges":
		path.HardEdges = p.boolean()
	default:
		return false
	}
	return true
}

func (p *parser) pathPaint() drawable.Paint {
	switch {
	case p.null():
		return nil
	case p.dec.PeekKind() == '{':
		return p.gradient()
	}
	return multiplier(p.color())
}

// gradient reads a linear one or a radial one, which its fields tell apart.
func (p *parser) gradient() drawable.Paint {
	var (
		linear drawable.LinearGradient
		radial drawable.RadialGradient
		stops  []drawable.Stop
	)
	given := map[string]bool{}
	at := p.beginObject()
	for key := range p.keys {
		given[string(key)] = true
		switch string(key) {
		case "from":
			linear.X0, linear.Y0 = p.xy()
		case "to":
			linear.X1, linear.Y1 = p.xy()
		case "center":
			radial.X, radial.Y = p.xy()
		case "radius":
			radial.Radius = p.numberIn(notNegative())
		case "stops":
			stops = p.stops()
		default:
			p.unknown(key, "a gradient")
		}
	}
	p.require(at, len(stops) > 0, "a gradient", "stops")
	linear.Stops, radial.Stops = stops, stops
	switch {
	case given["to"] && !given["center"] && !given["radius"]:
		return linear
	case given["radius"] && !given["from"] && !given["to"]:
		return radial
	}
	p.failAt(at, `a gradient has either "from" and "to", or "center" and "radius"`)
	return nil
}

func (p *parser) stops() (stops []drawable.Stop) {
	for range p.elements {
		var stop drawable.Stop
		var placed, colored bool
		at := p.beginObject()
		for key := range p.keys {
			switch string(key) {
			case "at":
				stop.At, placed = p.numberIn(fraction()), true
			case "color":
				stop.Color, colored = multiplier(p.color()), true
			default:
				p.unknown(key, "a stop")
			}
		}
		p.require(at, placed, "a stop", "at")
		p.require(at, colored, "a stop", "color")
		stops = append(stops, stop)
	}
	return stops
}
