package aseprite

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable/internal/loader/fields"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/render"
)

// The layouts in this package are those of docs/ase-file-specs.md in Aseprite's repository.

var (
	errForeign = errors.New("not an Aseprite file")
	errDamaged = errors.New("the file is damaged")
)

func damaged(format string, values ...any) error {
	return fmt.Errorf("%w: %s", errDamaged, fmt.Sprintf(format, values...))
}

const (
	fileMagic  = 0xA5E0
	frameMagic = 0xF1FA
)

type fileHeader struct {
	Length        uint32
	Magic, Frames uint16
	Width, Height uint16
	Depth         uint16
	Flags         uint32
	Milliseconds  uint16 // of the frames that give none
	_             [8]byte
	ClearIndex    uint8
	_             [99]byte
}

// These are the flags of a file's header.
const (
	layersHaveOpacity = 1 << iota
	groupsAreComposed
)

type frameHeader struct {
	Length       uint32 // It counts this header too.
	Magic        uint16
	FewChunks    uint16 // The count is here if Chunks is 0.
	Milliseconds uint16
	_            uint16
	Chunks       uint32
}

type chunkHeader struct {
	Length uint32 // It counts this header too.
	Kind   uint16
}

// These are the kinds of chunk.
const (
	oldPaletteChunk    = 0x0004
	sixBitPaletteChunk = 0x0011
	layerChunk         = 0x2004
	celChunk           = 0x2005
	celExtraChunk      = 0x2006
	colorProfileChunk  = 0x2007
	externalFilesChunk = 0x2008
	maskChunk          = 0x2016
	pathChunk          = 0x2017
	tagsChunk          = 0x2018
	paletteChunk       = 0x2019
	userDataChunk      = 0x2020
	sliceChunk         = 0x2022
	tilesetChunk       = 0x2023
)

// parser fills in a File, and keeps what matters only while it does.
type parser struct {
	*File
	header        fileHeader
	previousChunk uint16
	hasNewPalette bool

	// These are the totals so far.
	sliceKeys     int
	tilesetPixels int64
}

func parse(name string, data []byte) (*File, error) {
	p := parser{File: &File{name: name, tilesets: map[uint32]*tileset{}}}
	r := fields.NewReader(data)
	if !hasMagic(data) {
		return nil, errForeign
	}
	if err := p.readHeader(r); err != nil {
		return nil, err
	}
	for i := range p.header.Frames {
		if err := p.readFrame(r); err != nil {
			return nil, fmt.Errorf("frame %d: %w", i, err)
		}
	}
	return p.File, nil
}

func hasMagic(data []byte) bool {
	start := fields.Read[struct {
		Length uint32
		Magic  uint16
	}](fields.NewReader(data))
	return start.Magic == fileMagic
}

func (p *parser) readHeader(r *fields.Reader) error {
	h := fields.Read[fileHeader](r)
	p.header, p.mode, p.clearIndex = h, colorMode(h.Depth), h.ClearIndex
	p.size = image.Pt(int(h.Width), int(h.Height))
	switch {
	case r.Err() != nil:
		return r.Err()
	case h.Frames == 0 || h.Width == 0 || h.Height == 0:
		return damaged("it has %d frames of %dx%d pixels", h.Frames, h.Width, h.Height)
	case p.mode != indexed && p.mode != grayscale && p.mode != rgba:
		return fmt.Errorf("a colour depth of %d bits is not supported", h.Depth)
	}
	return render.CheckImageSize(p.size.X, p.size.Y)
}

func (p *parser) readFrame(file *fields.Reader) error {
	h := fields.Read[frameHeader](file)
	if file.Err() == nil && h.Magic != frameMagic {
		return damaged("the frame does not begin where the last one ends")
	}
	body := fields.NewReader(file.Bytes(int64(h.Length) - int64(binary.Size(h))))
	if file.Err() != nil {
		return file.Err()
	}
	duration := time.Duration(cmp.Or(h.Milliseconds, p.header.Milliseconds)) * time.Millisecond
	next := frame{duration: cmp.Or(duration, sheet.DefaultDuration), palette: &palette{}}
	if len(p.frames) > 0 {
		next.palette = p.current().palette
	}
	p.frames = append(p.frames, next)
	for range cmp.Or(h.Chunks, uint32(h.FewChunks)) {
		if err := p.readChunk(body); err != nil {
			return err
		}
	}
	slices.SortStableFunc(p.current().cels, func(a, b cel) int { return cmp.Compare(a.layer.index, b.layer.index) })
	return nil
}

// current returns the frame that is being read.
func (p *parser) current() *frame { return &p.frames[len(p.frames)-1] }

func (p *parser) readChunk(frame *fields.Reader) error {
	h := fields.Read[chunkHeader](frame)
	r := fields.NewReader(frame.Bytes(int64(h.Length) - int64(binary.Size(h))))
	if frame.Err() != nil {
		return damaged("a chunk reaches past the end of its frame")
	}
	err := p.readChunkOfKind(h.Kind, r)
	p.previousChunk = h.Kind
	if r.Err() != nil {
		return damaged("a chunk of type %#04x is too short", h.Kind)
	}
	if err == nil && max(len(p.layers), len(p.tilesets), len(p.tags), len(p.slices), p.sliceKeys) > MaxEntries {
		return overLimit("the number of layers, tilesets, tags, slices or slice keys", MaxEntries)
	}
	return err
}

func (p *parser) readChunkOfKind(kind uint16, r *fields.Reader) error {
	switch kind {
	case oldPaletteChunk, sixBitPaletteChunk:
		p.readOldPalette(r, kind == sixBitPaletteChunk)
	case paletteChunk:
		p.readPalette(r)
	case layerChunk:
		return p.readLayer(r)
	case celChunk:
		return p.readCel(r)
	case tilesetChunk:
		return p.readTileset(r)
	case tagsChunk:
		return p.readTags(r)
	case sliceChunk:
		p.readSlice(r)
	case userDataChunk:
		p.readUserData(r)
	case celExtraChunk, colorProfileChunk, externalFilesChunk, maskChunk, pathChunk:
		// These do not change the pixels that Aseprite exports.
	default:
		return fmt.Errorf("a chunk of type %#04x is not supported: export the sprite as a sheet", kind)
	}
	return nil
}

func readString(r *fields.Reader) string {
	length := fields.Read[uint16](r)
	return string(r.Bytes(int64(length)))
}
