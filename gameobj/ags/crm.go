package ags

import (
	"errors"
	"fmt"

	"golang.org/x/text/encoding"
)

// The versions of compiled rooms, each named for what it brought.
const (
	crmOldest         = 29
	crmTintLuminance  = 30
	crmPrefixedNames  = 31
	crmLongBlocks     = 32
	crmMaskResolution = 33
	crmObjectExtras   = 36306
)

const (
	blockNamed              = 0
	blockMain               = 1
	blockObjectDescriptions = 5
	blockBackgrounds        = 6
	blockObjectNames        = 9
	blockEnd                = 255
)

// A crmReader builds a Room from the blocks of a roomN.crm file. Its cursor
// is within the block being read.
type crmReader struct {
	cursor
	project  *Project
	version  int
	depth    int // of the backgrounds, in bytes a pixel
	encoding encoding.Encoding
	room     Room
	masks    roomMasks
}

func (p *Project) parseCompiledRoom(data []byte) (*Room, error) {
	file := cursor{rest: data}
	r := crmReader{project: p, version: file.u16(), encoding: p.textEncoding}
	if (r.version < crmOldest || r.version > crmMaskResolution) && r.version != crmObjectExtras {
		file.fail(unsupportedRoomVersion(r.version))
	}
	for id := file.u8(); id != blockEnd && file.err == nil; id = file.u8() {
		var name string
		if id == blockNamed {
			name = string(file.padded(16))
		}
		if id == blockNamed || r.version >= crmLongBlocks {
			r.rest = file.take64(file.i64())
		} else {
			r.rest = file.prefixed()
		}
		if file.err != nil {
			break
		}
		r.readBlock(id, name)
		if r.err != nil {
			return nil, fmt.Errorf("block %d: %w", id, r.err)
		}
	}
	if file.err != nil {
		return nil, file.err
	}
	if len(r.room.Backgrounds) == 0 {
		return nil, errors.New("the main block is missing")
	}
	r.decodeNames()
	room := r.room // a copy, so that the result does not keep the file's bytes alive
	room.complete(r.masks)
	return &room, nil
}

func unsupportedRoomVersion(version int) error {
	if 0 < version && version < crmOldest {
		return fmt.Errorf("room version %d is from before AGS 3.0.3; save the room in a newer editor", version)
	}
	return fmt.Errorf("not an AGS 3 room: version %d, want %d to %d or %d", version, crmOldest, crmMaskResolution, crmObjectExtras)
}

func (r *crmReader) readBlock(id int, name string) {
	var read func()
	switch {
	case id == blockMain:
		read = r.readMain
	case id == blockBackgrounds:
		read = r.readFurtherBackgrounds
	case id == blockObjectNames:
		read = func() { r.readObjectTexts(scriptNameBytes, func(o *Object) *string { return &o.Name }) }
	case id == blockObjectDescriptions:
		read = func() { r.readObjectTexts(descriptionBytes, func(o *Object) *string { return &o.Description }) }
	case name == "v363_objects":
		read = r.readObjectExtras
	case name == "ext_sopts":
		read = r.readStringOptions
	default:
		return
	}
	if afterMain := len(r.room.Backgrounds) > 0; afterMain == (id == blockMain) {
		r.fail(errors.New("out of order"))
		return
	}
	read()
}

// The sizes of the fields in which older versions keep names.
const scriptNameBytes, descriptionBytes = 20, 30

func (r *crmReader) name(oldSize int) string {
	if r.version >= crmPrefixedNames {
		return string(r.prefixed())
	}
	return string(r.padded(oldSize))
}

// readStringOptions reads pairs of a key and a value, for the code page among them.
func (r *crmReader) readStringOptions() {
	for count := r.i32(); count > 0 && r.err == nil; count-- {
		key, value := string(r.prefixed()), string(r.prefixed())
		if named := encodingNamed(value); key == "textencoding" && named != nil {
			r.encoding = named
		}
	}
}

// decodeNames comes last, since the block that gives the encoding follows the names.
func (r *crmReader) decodeNames() {
	decode := func(texts ...*string) {
		for _, text := range texts {
			*text, _ = r.encoding.NewDecoder().String(*text) // bad bytes become U+FFFD, and are no error
		}
	}
	for i := range r.room.Objects {
		decode(&r.room.Objects[i].Name, &r.room.Objects[i].Description)
	}
	for i := range r.room.Hotspots {
		decode(&r.room.Hotspots[i].Name, &r.room.Hotspots[i].Description)
	}
}

func (r *crmReader) readFurtherBackgrounds() {
	frames := r.count(r.u8(), maxBackgrounds-len(r.room.Backgrounds)+1, "backgrounds")
	r.room.BackgroundDelay = r.u8()
	sharesPalette := r.take(frames)
	for i := 1; i < len(sharesPalette); i++ {
		r.readBackground(sharesPalette[i] != 0)
	}
}

func (r *crmReader) readObjectTexts(oldSize int, field func(*Object) *string) {
	if count := r.u8(); count != len(r.room.Objects)%256 { // 256 objects overflow the byte
		r.fail(fmt.Errorf("%d names for %d objects", count, len(r.room.Objects)))
	}
	for i := range r.room.Objects {
		*field(&r.room.Objects[i]) = r.name(oldSize)
	}
}

func (r *crmReader) readObjectExtras() {
	if count := r.i32(); count != len(r.room.Objects) {
		r.fail(fmt.Errorf("%d records for %d objects", count, len(r.room.Objects)))
	}
	for i := range r.room.Objects {
		object := &r.room.Objects[i]
		object.Opacity = opacityOfStored(uint8(r.i16()))
		object.Baseline = max(0, r.i16())
		r.take(12)
	}
}
