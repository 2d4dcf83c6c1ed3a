package browsertest

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/cmd/internal/wasmbuild"
)

// suitePage runs a test binary, and keeps what it prints.
const suitePage = `<!DOCTYPE html><body><script src="wasm_exec.js"></script><script>
	window.printed = "";
	console.log = (line) => { printed += line + "\n"; };
	const go = new Go();
	go.argv = ["test", "-test.v", "-test.run", new URLSearchParams(location.search).get("run")];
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
	passInBrowser(t, "./opengl", ".", "--- PASS: TestSuiteOnWebGL ")
}

// TestRewrittenCode runs the kinds of control flow that a page's build must keep as they are.
func TestRewrittenCode(t *testing.T) {
	passInBrowser(t, "./cmd/internal/wasmbuild/testdata/flow", ".", "--- PASS: TestSwitchingInNestedLoops ")
}

// TestPlacingKernel holds the vector kernel, which only a page's build has, to the plain system.
func TestPlacingKernel(t *testing.T) {
	if !wasmbuild.Knows(runtime.Version()) {
		t.Skip("the code of this release of Go is left as it is")
	}
	passInBrowser(t, "./drawable", "TestEveryWayOfPlacing", "with the kernel")
}

// passInBrowser builds a package's tests as a page's program is built. Those that match run must pass, and print proof.
func passInBrowser(t *testing.T, pkg, run, proof string) {
	folder := t.TempDir()
	program, err := wasmbuild.Compile(t.Context(), checkout, folder, "test", "-c", pkg)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(folder, "test.wasm"), program.Module, 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "wasm_exec.js"), program.Support, 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte(suitePage), 0o600))

	p := newBrowser(t).open(t, serve(t, folder)+"?run="+run, 200, 100)
	for !evaluate[bool](p, "window.exitStatus !== undefined || uncaught.length > 0") {
		time.Sleep(time.Second) // go test's own timeout bounds this
	}
	printed := evaluate[string](p, "printed")
	t.Log(printed)
	if !evaluate[bool](p, "window.exitStatus === 0") || !strings.Contains(printed, proof) {
		t.Error("the tests did not pass")
	}
}
