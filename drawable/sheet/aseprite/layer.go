package aseprite

import (
	"fmt"

	"github.com/multiplane2d/multiplane/drawable/internal/loader/fields"
)

type layerHeader struct {
	Flags, Kind, Depth uint16
	_                  [2]uint16
	Blend              blendMode
	Opacity            uint8
	_                  [3]byte
}

// These are the flags of a layer that bear on its picture.
const (
	visibleLayer    = 1
	backgroundLayer = 8
	referenceLayer  = 64 // It is a guide for the artist, which is never exported.
)

// These are the kinds of layer.
const (
	imageLayer = iota
	groupLayer
	tilemapLayer
)

type layer struct {
	name, path  string
	index       int    // in File.layers
	parent      *layer // nil at the top level
	depth       int
	kind, flags uint16
	blend       blendMode
	opacity     uint8
	tileset     uint32

	// composedIn is the group on whose own picture the layer is drawn. It is nil for the frame's
	// picture, on which all layers are drawn unless the file asks for groups to be composed.
	composedIn *layer
	// rank is the layer's place among those of that picture, which a cel's z-index is added to.
	rank int
}

func (l *layer) is(flag uint16) bool { return l.flags&flag != 0 }

func (p *parser) readLayer(r *fields.Reader) error {
	h := fields.Read[layerHeader](r)
	l := &layer{name: readString(r), index: len(p.layers), depth: int(h.Depth), kind: h.Kind, flags: h.Flags, opacity: opaque}
	if l.kind == tilemapLayer {
		l.tileset = fields.Read[uint32](r)
	}
	// Aseprite leaves these two fields unset where they have no effect.
	if !l.is(backgroundLayer) && (l.kind != groupLayer || p.header.Flags&groupsAreComposed != 0) {
		l.blend = h.Blend
		if p.header.Flags&layersHaveOpacity != 0 {
			l.opacity = h.Opacity
		}
	}
	if err := p.attach(l); err != nil {
		return fmt.Errorf("layer %.200q: %w", l.name, err)
	}
	p.layers = append(p.layers, l)
	return nil
}

// attach finds a new layer's group, which is the last layer before it that is less deep.
func (p *parser) attach(l *layer) error {
	var sibling *layer
	if len(p.layers) > 0 {
		l.parent = p.layers[len(p.layers)-1]
	}
	for l.parent != nil && l.parent.depth >= l.depth {
		sibling, l.parent = l.parent, l.parent.parent
	}
	l.path = l.name
	if l.parent != nil {
		l.path = l.parent.path + "/" + l.name
	}
	switch {
	case len(l.path) > MaxPathBytes:
		return overLimit("the length of its path", MaxPathBytes)
	case l.depth > MaxDepth:
		return overLimit("the number of groups round it", MaxDepth)
	case l.depth > 0 && (l.parent == nil || l.parent.kind != groupLayer || l.parent.depth != l.depth-1):
		return damaged("the layer is inside no group")
	case p.header.Flags&groupsAreComposed == 0:
		l.rank = l.index
		return nil
	case int64(l.depth)*area(p.size) > MaxPixels:
		return overLimit("the number of pixels in the groups round it", MaxPixels)
	}
	l.composedIn = l.parent
	if sibling != nil {
		l.rank = sibling.rank + 1
	}
	return nil
}

// choose reports for each layer whether its cels show.
func (f *File) choose(o Options) ([]bool, error) {
	asked, err := f.findLayers(o.Layers)
	if err != nil {
		return nil, err
	}
	leftOut, err := f.findLayers(o.Without)
	if err != nil {
		return nil, err
	}
	shown := make([]bool, len(f.layers))
	for i, l := range f.layers {
		inShownGroup := len(o.Layers) == 0
		if l.parent != nil {
			inShownGroup = shown[l.parent.index]
			leftOut[i] = leftOut[i] || leftOut[l.parent.index]
		}
		if asked[i] && l.is(referenceLayer) {
			return nil, fmt.Errorf("layer %.200q is a reference layer, which Aseprite does not export", l.name)
		}
		shown[i] = !leftOut[i] && !l.is(referenceLayer) && (asked[i] || inShownGroup && l.is(visibleLayer))
		if shown[i] && l.kind > tilemapLayer {
			return nil, fmt.Errorf("layer %.200q is of type %d, which is not supported: hide it or leave it out", l.name, l.kind)
		}
	}
	return shown, nil
}

// findLayers reports for each layer whether its name or path is in a list.
func (f *File) findLayers(names []string) ([]bool, error) {
	listed := make([]bool, len(f.layers))
	for _, name := range names {
		found := false
		for i, l := range f.layers {
			if l.name == name || l.path == name {
				listed[i], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no layer is named %.200q", name)
		}
	}
	return listed, nil
}
