package bmfont

import (
	"fmt"
	"strings"

	"github.com/multiplane2d/multiplane/drawable/internal/loader/fields"
)

// The layouts here are those of https://angelcode.com/products/bmfont/doc/file_format.html.

const (
	binaryMagic   = "BMF"
	binaryVersion = 3
)

// These are the kinds of block.
const (
	infoBlock = iota + 1
	commonBlock
	pagesBlock
	charsBlock
	kerningsBlock
)

type blockHeader struct {
	Kind   uint8
	Length uint32
}

type binaryInfo struct {
	_              int16
	Flags, Charset uint8
	_              [9]byte
	Outline        uint8
}

// isUnicode is a flag of binaryInfo. The format's document counts bits from the highest.
const isUnicode = 0x40

type binaryCommon struct {
	LineHeight, Base uint16
	_                [3]uint16
	Packed           bool
	Alpha, Red       content
}

func (d *description) readBinary(data []byte) error {
	r := fields.NewReader(data[len(binaryMagic):])
	if version := fields.Read[uint8](r); version != binaryVersion && r.Err() == nil {
		return fmt.Errorf("version %d of the binary form is not supported, only version %d", version, binaryVersion)
	}
	for r.Len() > 0 {
		h := fields.Read[blockHeader](r)
		block := fields.NewReader(r.Bytes(int64(h.Length)))
		if r.Err() != nil {
			break
		}
		if err := d.readBlock(h.Kind, block); err != nil {
			return err
		}
		if block.Err() != nil {
			return fmt.Errorf("the file is damaged: block %d is too short", h.Kind)
		}
	}
	return r.Err()
}

func (d *description) readBlock(kind uint8, r *fields.Reader) error {
	switch kind {
	case infoBlock:
		info := fields.Read[binaryInfo](r)
		d.outline = int(info.Outline)
		if info.Flags&isUnicode == 0 {
			d.charset = fmt.Sprint(info.Charset)
		}
	case commonBlock:
		common := fields.Read[binaryCommon](r)
		d.lineHeight, d.base = int(common.LineHeight), int(common.Base)
		d.packed, d.alpha, d.red = common.Packed, common.Alpha, common.Red
	case pagesBlock:
		for name := range strings.SplitSeq(strings.TrimRight(string(r.Rest()), "\x00"), "\x00") {
			if err := d.addPage(len(d.pages), name); err != nil {
				return err
			}
		}
	case charsBlock:
		for r.Len() > 0 {
			d.chars = append(d.chars, fields.Read[char](r))
		}
	case kerningsBlock:
		for r.Len() > 0 {
			d.kernings = append(d.kernings, fields.Read[kerning](r))
		}
	default:
		return fmt.Errorf("a block of type %d is not supported", kind)
	}
	return nil
}

func (d *description) addPage(id int, name string) error {
	if id >= MaxPages {
		return overLimit("the number of pages", MaxPages)
	}
	d.pages[id] = name
	return nil
}
