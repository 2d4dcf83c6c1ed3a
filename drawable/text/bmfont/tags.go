package bmfont

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// tag is a line of the text form or an element of the XML one. Its name and keys are in lower
// case. It keeps the first problem with the numbers that are asked of it.
type tag struct {
	name   string
	values map[string]string
	err    error
}

func (t *tag) reset(name string) {
	if t.values == nil {
		t.values = map[string]string{}
	}
	clear(t.values)
	t.name = strings.ToLower(name)
}

func (t *tag) set(key, value string) { t.values[strings.ToLower(strings.TrimSpace(key))] = value }

// required returns a number that must be there. Some programs write fractions, which are rounded.
func (t *tag) required(key string, least, most float64) int64 {
	text, given := t.values[key]
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case !given:
		t.err = cmp.Or(t.err, fmt.Errorf("%s has no %s: the file is cut off or damaged", t.name, key))
	case err != nil || !(value >= least && value <= most):
		t.err = cmp.Or(t.err, fmt.Errorf("%s has %s=%.40q: want a number from %.0f to %.0f", t.name, key, text, least, most))
	default:
		return int64(math.Round(value))
	}
	return 0
}

// optional returns a number from 0 to 255, which is 0 if it is left out or empty.
func (t *tag) optional(key string) uint8 {
	if t.values[key] == "" {
		return 0
	}
	return uint8(t.required(key, 0, math.MaxUint8))
}

func (t *tag) unsigned(key string) uint16 { return uint16(t.required(key, 0, math.MaxUint16)) }
func (t *tag) signed(key string) int16 {
	return int16(t.required(key, math.MinInt16, math.MaxInt16))
}

// id accepts the id -1 in either of its spellings, as some programs write it unsigned.
func (t *tag) id(key string) int32 { return int32(t.required(key, replacementID, math.MaxUint32)) }

func (d *description) addTag(t *tag) error {
	switch t.name {
	case "info":
		d.outline = int(t.optional("outline"))
		if t.values["unicode"] == "0" {
			d.charset = t.values["charset"]
		}
	case "common":
		d.lineHeight, d.base = int(t.unsigned("lineheight")), int(t.signed("base"))
		d.packed = t.optional("packed") != 0
		d.alpha, d.red = content(t.optional("alphachnl")), content(t.optional("redchnl"))
	case "page":
		err := d.addPage(int(t.unsigned("id")), t.values["file"])
		return cmp.Or(t.err, err)
	case "char":
		d.chars = append(d.chars, char{
			ID: t.id("id"), X: t.unsigned("x"), Y: t.unsigned("y"), Width: t.unsigned("width"), Height: t.unsigned("height"),
			XOffset: t.signed("xoffset"), YOffset: t.signed("yoffset"), Advance: t.signed("xadvance"),
			Page: t.optional("page"), Channel: t.optional("chnl"),
		})
	case "kerning":
		d.kernings = append(d.kernings, kerning{t.id("first"), t.id("second"), t.signed("amount")})
	case "distancefield":
		return errors.New("it is a distance field font, which is not supported: export it as a plain bitmap font")
	}
	return t.err
}

// readText reads lines of a name and then key=value pairs.
func (d *description) readText(data []byte) error {
	var t tag
	// Only a count can show that the last list has lost whole lines.
	var list string
	var promised, found int
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))) {
		number++
		t.parseLine(line)
		if err := d.addTag(&t); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		switch t.name {
		case "chars", "kernings":
			list, found = t.name, 0
			promised, _ = strconv.Atoi(t.values["count"]) // A count that cannot be read promises nothing.
		case "char", "kerning":
			found++
		}
	}
	// A count that is one out is let pass, since it is easily got wrong by a program or by hand.
	if found+1 < promised {
		return fmt.Errorf(`the file is cut off, or its count is wrong: it has "%s count=%d", and lists %d`, list, promised, found)
	}
	return nil
}

func (t *tag) parseLine(line string) {
	name, rest := cutWord(strings.TrimSpace(line))
	t.reset(name)
	for {
		key, after, found := strings.Cut(rest, "=")
		if !found {
			return
		}
		var value string
		if quoted, ok := strings.CutPrefix(after, `"`); ok {
			value, rest, _ = strings.Cut(quoted, `"`)
		} else {
			value, rest = cutWord(after)
		}
		// What stands before the key's last space is left over from a value such as letter=""".
		t.set(key[strings.LastIndexAny(key, " \t")+1:], value)
	}
}

// cutWord cuts s at its first space.
func cutWord(s string) (word, rest string) {
	if i := strings.IndexFunc(s, unicode.IsSpace); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func (d *description) readXML(data []byte) error {
	// The name of the typeface may be in any code page, whatever the file declares. It is not used.
	decoder := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8(data, []byte("?"))))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	decoder.Strict = false // Some programs write letter="&".
	var t tag
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("the file is cut off or damaged: %w", err)
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if t.name == "" && !strings.EqualFold(element.Name.Local, "font") {
			return errForeign
		}
		t.reset(element.Name.Local)
		for _, attribute := range element.Attr {
			t.set(attribute.Name.Local, attribute.Value)
		}
		if err := d.addTag(&t); err != nil {
			line, _ := decoder.InputPos()
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}
