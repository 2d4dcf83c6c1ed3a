package aseprite

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/loader/fields"
	"github.com/multiplane2d/multiplane/drawable/sheet"
)

type tagsHeader struct {
	Count uint16
	_     [8]byte
}

type tagHeader struct {
	From, To  uint16
	Direction sheet.Direction // The file numbers the directions as package sheet does.
	Repeat    uint16
	_         [10]byte
}

func (p *parser) readTags(r *fields.Reader) error {
	for range fields.Read[tagsHeader](r).Count {
		h := fields.Read[tagHeader](r)
		name := readString(r)
		if r.Err() != nil {
			return r.Err()
		}
		if h.Direction > sheet.PingPongReverse {
			return fmt.Errorf("tag %.200q: direction %d is not supported", name, h.Direction)
		}
		p.tags = append(p.tags, sheet.Tag{Name: name, From: int(h.From), To: int(h.To), Direction: h.Direction, Repeat: int(h.Repeat)})
	}
	return nil
}

type sliceHeader struct{ Keys, Flags, _ uint32 }

// These are the flags of a slice.
const (
	sliceHasCenter = 1 << iota
	sliceHasPivot
)

func (p *parser) readSlice(r *fields.Reader) {
	h := fields.Read[sliceHeader](r)
	slice := sheet.KeyedSlice{Name: readString(r)}
	for i := uint32(0); i < h.Keys && r.Err() == nil && p.sliceKeys <= MaxEntries; i++ {
		var key sheet.SliceKey
		key.Frame = int(min(fields.Read[uint32](r), sheet.MaxFrames))
		key.Bounds = readRectangle(r)
		if h.Flags&sliceHasCenter != 0 {
			key.Center = new(readRectangle(r))
		}
		if h.Flags&sliceHasPivot != 0 {
			pivot := fields.Read[struct{ X, Y int32 }](r)
			key.PivotX, key.PivotY = float64(pivot.X), float64(pivot.Y)
		}
		slice.Keys = append(slice.Keys, key)
		p.sliceKeys++
	}
	p.slices = append(p.slices, slice)
}

func readRectangle(r *fields.Reader) image.Rectangle {
	box := fields.Read[struct{ X, Y, Width, Height int32 }](r)
	corner := image.Pt(int(box.X), int(box.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(int(box.Width), int(box.Height)))}
}

// readUserData keeps the text that follows a slice. A sheet has no place for that of anything else.
func (p *parser) readUserData(r *fields.Reader) {
	const hasText = 1
	if p.previousChunk == sliceChunk && fields.Read[uint32](r)&hasText != 0 {
		p.slices[len(p.slices)-1].Data = readString(r)
	}
}
