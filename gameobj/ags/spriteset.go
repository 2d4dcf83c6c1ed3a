package ags

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/render"
)

const spriteSignature = " Sprite File "

const (
	compressionNone = iota
	compressionRLE
	compressionLZW
	compressionDeflate
)

// A spriteSet is an index of acsprset.spr. The pixels stay in the file, which
// in a large game runs to gigabytes.
type spriteSet struct {
	fsys     fs.FS
	name     string
	size     int64
	contents []byte // the whole file, only where fsys has no random access

	version     int
	compression int
	records     map[int]spriteRecord // by slot, without the empty ones
	slotsStored int                  // short of slotsStated if the file ends early
	slotsStated int
}

type spriteRecord struct {
	width, height int
	depth         int
	compression   int
	palette       []byte // pixels that the data indexes; nil if it holds pixels itself
	offset        int64
	length        int64
}

func openSpriteSet(fsys fs.FS, name string) (*spriteSet, error) {
	size, err := finder.Size(fsys, name)
	if err != nil {
		return nil, err
	}
	s := &spriteSet{fsys: fsys, name: name, size: size, records: map[int]spriteRecord{}}
	err = s.withFile(s.index)
	if errors.Is(err, errNoRandomAccess) {
		s.contents, err = finder.Read(fsys, name, maxFileBytes)
		if err == nil {
			err = s.withFile(s.index)
		}
	}
	return s, err
}

var errNoRandomAccess = errors.New("the file system has no random access")

// withFile opens the file for one use, so a Project has nothing to close.
func (s *spriteSet) withFile(use func(io.ReaderAt) error) error {
	if s.contents != nil {
		return use(bytes.NewReader(s.contents))
	}
	file, err := s.fsys.Open(s.name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if random, ok := file.(io.ReaderAt); ok {
		return use(random)
	}
	return errNoRandomAccess
}

func readAt(file io.ReaderAt, dst []byte, offset int64) error {
	n, err := file.ReadAt(dst, offset)
	switch {
	case n == len(dst):
		return nil
	case err == io.EOF:
		return errCutOff
	}
	return err
}

// index walks the headers through a window that jumps over large sprites.
func (s *spriteSet) index(file io.ReaderAt) error {
	const longestHeader = 8 + 256*4 + 4 // a record with a full palette
	buffer := make([]byte, 16<<10)
	var c cursor
	var end int64 // the offset in the file at which c.rest ends
	load := func(offset int64) error {
		c.rest = buffer[:min(int64(len(buffer)), s.size-offset)]
		end = offset + int64(len(c.rest))
		return readAt(file, c.rest, offset)
	}
	position := func() int64 { return end - int64(len(c.rest)) }

	if err := load(0); err != nil {
		return err
	}
	s.readHeader(&c)
	if c.err != nil {
		return c.err
	}
	for ; s.slotsStored < s.slotsStated && position() < s.size; s.slotsStored++ {
		if len(c.rest) < longestHeader && end < s.size {
			if err := load(position()); err != nil {
				return err
			}
		}
		record := s.readRecord(&c)
		record.offset = position()
		if record.length > s.size-record.offset {
			c.fail(errCutOff)
		}
		if c.err != nil {
			return fmt.Errorf("sprite %d: %w", s.slotsStored, c.err)
		}
		if record.depth != 0 {
			s.records[s.slotsStored] = record
		}
		c.take64(min(record.length, int64(len(c.rest))))
		end = max(end, record.offset+record.length)
	}
	return nil
}

func (s *spriteSet) readHeader(c *cursor) {
	s.version = c.u16()
	if string(c.take(len(spriteSignature))) != spriteSignature {
		c.fail(errors.New("not an AGS sprite set"))
	}
	switch s.version {
	case 4:
		c.take(256 * 3) // unused palette
	case 5:
		s.compression = compressionRLE
	case 6, 10, 11, 12:
		s.compression = c.u8()
		c.take(4) // file id
	default:
		c.fail(fmt.Errorf("sprite set version %d is not supported, only 4 to 6 and 10 to 12", s.version))
	}
	var highestSlot int
	if s.version < 11 {
		highestSlot = c.u16()
	} else {
		highestSlot = c.i32()
	}
	if highestSlot >= maxSpriteSlots {
		c.fail(fmt.Errorf("highest sprite slot %d is %w of %d slots", highestSlot, render.ErrLimit, maxSpriteSlots))
	} else if highestSlot < -1 {
		c.fail(fmt.Errorf("invalid highest sprite slot %d", highestSlot))
	}
	s.slotsStated = highestSlot + 1
	if s.version >= 12 {
		c.take(4) // the options it was saved with; each record repeats its own
	}
}

// readRecord reads up to a sprite's data. An empty slot has depth 0.
func (s *spriteSet) readRecord(c *cursor) spriteRecord {
	r := spriteRecord{depth: c.u8(), compression: s.compression}
	format := c.u8()
	if r.depth == 0 {
		return r
	}
	if r.depth > 4 {
		c.fail(fmt.Errorf("invalid depth of %d bytes a pixel", r.depth))
	}
	paletteEntries := 0
	if s.version >= 12 {
		paletteEntries, r.compression = c.u8()+1, c.u8()
	}
	r.width, r.height = c.i16(), c.i16()
	if err := checkImageSize(r.width, r.height); err != nil {
		c.fail(err)
	}
	switch {
	case format == 0:
	case s.version >= 12 && format == 32 && r.depth >= 3:
		r.depth = 3 // these entries have no alpha byte to keep
		fallthrough
	case s.version >= 12 && (format == 33 && r.depth == 4 || format == 34 && r.depth == 2):
		r.palette = slices.Clone(c.take(paletteEntries * r.depth))
	default:
		c.fail(fmt.Errorf("unknown storage format %d for %d bytes a pixel", format, r.depth))
	}
	r.length = int64(r.width) * int64(r.height) * int64(r.depth)
	if s.version >= 12 || s.compression != compressionNone {
		r.length = int64(c.u32())
	}
	if r.length > maxFileBytes {
		c.fail(fmt.Errorf("%d bytes is %w of %d MiB", r.length, render.ErrLimit, maxFileBytes>>20))
	}
	return r
}

func (s *spriteSet) bitmap(r spriteRecord) (bitmap, error) {
	packed := make([]byte, r.length)
	err := s.withFile(func(file io.ReaderAt) error { return readAt(file, packed, r.offset) })
	if err != nil {
		return bitmap{}, err
	}
	pix, err := r.unpack(packed)
	if err == nil && r.palette != nil {
		pix, err = r.lookUp(pix)
	}
	return bitmap{r.width, r.height, r.depth, pix}, err
}

func (r spriteRecord) unpack(packed []byte) ([]byte, error) {
	const shortestLZW = 16 // AGS stores anything shorter as it is
	unit := r.depth
	if r.palette != nil {
		unit = 1
	}
	size := r.width * r.height * unit
	switch {
	case r.compression == compressionNone, r.compression == compressionLZW && size < shortestLZW:
		if len(packed) != size {
			return nil, fmt.Errorf("%d bytes of pixels where %dx%d needs %d", len(packed), r.width, r.height, size)
		}
		return packed, nil
	case r.compression == compressionRLE && unit != 3:
		pix, _, err := unpackRLE(packed, size, unit)
		return pix, err
	case r.compression == compressionLZW:
		return unpackLZW(packed, size)
	case r.compression == compressionDeflate:
		return unpackDeflate(packed, size)
	}
	return nil, fmt.Errorf("unknown compression %d for %d bytes a pixel", r.compression, unit)
}

func (r spriteRecord) lookUp(indices []byte) ([]byte, error) {
	if highest, entries := int(slices.Max(indices)), len(r.palette)/r.depth; highest >= entries {
		return nil, fmt.Errorf("colour %d in a palette of %d", highest, entries)
	}
	pix := make([]byte, len(indices)*r.depth)
	for i, index := range indices {
		copy(pix[i*r.depth:], r.palette[int(index)*r.depth:][:r.depth])
	}
	return pix, nil
}
