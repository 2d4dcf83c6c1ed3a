package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// suitePage runs a test binary, and keeps what it prints.
const suitePage = `<!DOCTYPE html><body><script src="wasm_exec.js"></script><script>
	window.printed = "";
	console.log = (line) => { printed += line + "\n"; };
	const go = new Go();
	go.argv = ["test", "-test.v"];
	go.env = { CI: "1" };
	go.exit = (status) => {
		window.exitStatus = status;
		go._scheduledTimeouts.forEach((timer) => clearTimeout(timer));
	};
	WebAssembly.instantiateStreaming(fetch("test.wasm"), go.importObject).then((built) => go.run(built.instance));
</script>`

// TestOpenGLOnWebGL2 runs the tests of package opengl in the browser, with the whole rendertest suite among them.
func TestOpenGLOnWebGL2(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped with -short")
	}
	folder := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "-C", checkout, "test", "-c", "-trimpath", "-o", filepath.Join(folder, "test.wasm"), "./opengl")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	must(t, err)
	support, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(folder, "wasm_exec.js"), support, 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte(suitePage), 0o600))

	p := newBrowser(t).open(t, serve(t, folder), 200, 100)
	for !evaluate[bool](p, "window.exitStatus !== undefined || uncaught.length > 0") {
		time.Sleep(time.Second) // go test's own timeout bounds this
	}
	printed := evaluate[string](p, "printed")
	t.Log(printed)
	if !evaluate[bool](p, "window.exitStatus === 0") || !strings.Contains(printed, "--- PASS: TestSuiteOnWebGL ") {
		t.Error("the tests did not pass")
	}
}
