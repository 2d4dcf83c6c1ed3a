package ags

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// codePages names the Windows code pages whose label is not "windows-" and the number.
var codePages = map[string]string{"65001": "utf-8", "932": "shift_jis", "936": "gbk", "949": "euc-kr", "950": "big5"}

// encodingNamed returns the encoding that has a label or a code page's number, or nil.
func encodingNamed(name string) encoding.Encoding {
	if label, ok := codePages[name]; ok {
		name = label
	} else if _, isNumber := parseInt(name); isNumber {
		name = "windows-" + name
	}
	named, _ := htmlindex.Get(name) // An unknown name gives nil.
	return named
}

// gameEncoding returns the encoding of a game's texts. Editors from before the setting
// existed used the computer's code page, which they declare at the top of Game.agf.
func gameEncoding(settings *element, file []byte) encoding.Encoding {
	if named := encodingNamed(settings.string("GameTextEncoding")); named != nil {
		return named
	}
	declaration, _, _ := bytes.Cut(file, []byte("?>"))
	_, label, _ := bytes.Cut(declaration, []byte(`encoding="`))
	label, _, _ = bytes.Cut(label, []byte(`"`))
	// Those editors never wrote UTF-8, so such a file has been saved again by another program.
	if named := encodingNamed(string(label)); named != nil && named != unicode.UTF8 {
		return named
	}
	return charmap.Windows1252
}
