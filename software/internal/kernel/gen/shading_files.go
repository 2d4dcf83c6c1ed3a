package main

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strings"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// shadingTable lists a file's kernels in the order of shadercode.Forms.
const shadingTable = "kernels<>"

// mostConstants is how many a kernel has at most: a cosine.
const mostConstants = 12

// privateKernel matches how avo heads a kernel: as a function of the package.
var privateKernel = regexp.MustCompile(`// func \w+<>.*\n(?://.*\n)*TEXT ·(\w+<>)`)

// generateShading writes the shading kernels of a target into a folder.
func generateShading(t target, folder string) error {
	b := t.newBackend()
	add := func(symbol string, describe func(*shadingKernel)) error {
		k := newShadingKernel(t)
		describe(k)
		// As many constants stay in registers as there is room for.
		for kept := mostConstants; ; kept-- {
			err := b.addShading(symbol, append([]instr{k.body[0]}, k.code(kept, 0)...))
			if err == nil || kept == 0 {
				return err
			}
		}
	}
	if err := add(t.name+"Run", (*shadingKernel).describeEntry); err != nil {
		return err
	}
	var table bytes.Buffer
	for i, f := range code.Forms() {
		symbol := t.name + formName(f) + "<>"
		if err := add(symbol, func(k *shadingKernel) { k.describe(f) }); err != nil {
			return err
		}
		fmt.Fprintf(&table, "DATA %s+%d(SB)/8, $%s(SB)\n", shadingTable, 8*i, symbol)
	}
	text, err := b.text()
	if err != nil {
		return err
	}
	text = privateKernel.ReplaceAll(text, []byte("TEXT $1"))
	text = fmt.Appendf(nil, "%s%s\n%sGLOBL %s(SB), RODATA|NOPTR, $%d\n", header, text, &table, shadingTable, 8*len(code.Forms()))
	return os.WriteFile(t.fileIn(folder)+".s", text, 0o666)
}

// formName is the operation's name and a letter for the place of each operand.
func formName(f code.Form) string {
	name := f.Op.String()
	for _, place := range f.From {
		name += []string{"", "A", "V", "U", "M"}[place]
	}
	return name
}

// isEntry tells the function that Go calls from the kernels, which are private to their file.
func isEntry(symbol string) bool { return !strings.HasSuffix(symbol, "<>") }
