package scene_test

import d "github.com/multiplane2d/multiplane/drawable"

// smoothCases is the cases of paths, anti-aliased edges and the crisp filter.
func smoothCases() map[string]fieldCase {
	const data = "M0 0h9a5 5 0 0 1-3 9L4-2z"
	contours := must(d.ParseContours(data))
	pathCase := func(fields string, p d.Path) fieldCase {
		p.Contours = contours
		return shapeCase(`"kind": "path", "d": "`+data+`", `+fields, func(*stage) d.Shape { return p })
	}
	const stopsText = `"stops": [{"at": 0.25, "color": "#ff0000"}, {"at": 1, "color": "#0000ff80"}]`
	stops := []d.Stop{{At: 0.25, Color: d.RGB(255, 0, 0)}, {At: 1, Color: d.RGBA(0, 0, 255, 128)}}
	return map[string]fieldCase{
		"antialias": propsCase(`"antialias": true, "rotation": 20`, func(p *d.Props) { p.Antialias, p.Rotation = true, 20 }),
		"crisp": propsCase(`"filter": "crisp", "scale": [2.5, 2.5]`, func(p *d.Props) {
			p.Filter, p.ScaleX, p.ScaleY = d.Crisp, d.Times(2.5), d.Times(2.5)
		}),
		"path with defaults": pathCase(
			`"fill": "#ffffff", "rule": "nonzero", "stroke": null, "width": 1, "cap": "butt", "join": "miter", "dash": []`,
			d.Path{Fill: d.Color{}}),
		"path stroke": pathCase(
			`"stroke": "#00ff00", "width": 2.5, "cap": "round", "join": "bevel", "miter_limit": 2, "dash": [5, 4], "dash_offset": 1`,
			d.Path{Stroke: d.RGB(0, 255, 0), Width: d.Times(2.5), Cap: d.RoundCap, Join: d.BevelJoin, MiterLimit: 2, Dash: []float64{5, 4}, DashOffset: 1}),
		"path gradients": pathCase(
			`"rule": "evenodd", "hard_edges": true, "fill": {"from": [1, 2], "to": [9, 3], `+stopsText+`}, "stroke": {"center": [2, 1], "radius": 8, `+stopsText+`}`,
			d.Path{
				Rule: d.EvenOdd, HardEdges: true,
				Fill: d.LinearGradient{X0: 1, Y0: 2, X1: 9, Y1: 3, Stops: stops}, Stroke: d.RadialGradient{X: 2, Y: 1, Radius: 8, Stops: stops},
			}),
		"clip path": {`{"set": [{"name": "layer", "shape": {"kind": "path", "d": "M12 9h8l-8 6", "fill": "#ffffff"}}]}`, func(s *stage) {
			check(s.SetShape(s.layer, d.Path{Contours: must(d.ParseContours("M12 9h8l-8 6")), Fill: d.Color{}}))
		}},
	}
}
