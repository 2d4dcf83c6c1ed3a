// Package wasmbuild compiles Go for a web page, and rewrites the WebAssembly so that it runs
// faster and compresses better.
//
// Go makes every jump within a function go through one table, and copies every struct with a
// call out of the module. Browsers optimise neither. With direct branches, and with loads and
// stores for small copies, a frame of sprites takes about 40% less time, and the game's own
// code gains as well. The peer benchmark for browsers shows the effect. The rewriting also puts
// vector kernels in place, which Go cannot assemble.
package wasmbuild

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Program is what a page needs to run Go.
type Program struct {
	Module []byte
	// Support is the script that defines the class Go, from the toolchain that built the module.
	Support []byte
}

// Compile runs "go build" or "go test -c" in folder, with the given verb and further arguments.
// It leaves the compiler's output in scratch, where the next call can see that nothing has
// changed. The error of a program that does not compile has the compiler's messages.
func Compile(ctx context.Context, folder, scratch, verb string, args ...string) (Program, error) {
	output := filepath.Join(scratch, "compiled.wasm")
	// With -trimpath the published file names no folder of the author's machine.
	if _, err := runGo(ctx, folder, append([]string{verb, "-trimpath", "-buildvcs=false", "-o", output}, args...)...); err != nil {
		return Program{}, err
	}
	module, err := os.ReadFile(output)
	if err != nil {
		return Program{}, err
	}
	if !bytes.HasPrefix(module, []byte(wasmHeader)) {
		return Program{}, errors.Join(errors.New("the folder's package is not main"), os.Remove(output))
	}
	module, err = rewrite(module)
	if err != nil {
		return Program{}, err
	}
	// The folder's module chooses the toolchain.
	root, err := runGo(ctx, folder, "env", "GOROOT")
	if err != nil {
		return Program{}, err
	}
	support, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return Program{module, support}, err
}

// runGo runs the go command for WebAssembly, and returns what it printed.
func runGo(ctx context.Context, folder string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = folder
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	var complaints strings.Builder
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil && complaints.Len() > 0 {
		return "", errors.New(strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(out)), err
}
