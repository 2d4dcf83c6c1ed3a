//go:build !js

package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/site"
)

// tinyGame returns a folder with a module that needs only Go's runtime, and a function that rewrites its source.
func tinyGame(t *testing.T) (folder string, edit func(source string)) {
	t.Setenv("GOWORK", "off")
	folder = filepath.Join(t.TempDir(), "my <game>")
	must(t, os.Mkdir(folder, 0o700))
	must(t, os.WriteFile(filepath.Join(folder, "go.mod"), []byte("module tiny\n"), 0o600))
	edit = func(source string) { must(t, os.WriteFile(filepath.Join(folder, "main.go"), []byte(source), 0o600)) }
	edit(printing("first words"))
	return folder, edit
}

func printing(words string) string { return "package main\nfunc main() { println(`" + words + "`) }" }

func TestWebSavesASite(t *testing.T) {
	game, edit := tinyGame(t)
	out := filepath.Join(t.TempDir(), "new", "site")
	has := func(name, text string) bool {
		data, err := os.ReadFile(filepath.Join(out, name))
		must(t, err)
		return strings.Contains(string(data), text)
	}
	succeed(t, "web", game, "-o", out)
	if !has("index.html", "<title>my &lt;game&gt;</title>") || !has("game.wasm", "first words") || has("game.wasm", game) {
		t.Error("the site lacks its title or its game, or names the game's folder")
	}
	succeed(t, "web", game, "-o", out, "--title", "</title>")
	if !has("index.html", "<title>&lt;/title&gt;</title>") {
		t.Error("the page was not replaced")
	}

	for source, cause := range map[string]string{"package main\nfunc main() { nonsense }": "main.go:2", "package library": "is not main"} {
		edit(source)
		status, _, complaint := multiplane("web", game, "-o", out)
		if status != 1 || !strings.Contains(complaint, cause) || strings.Count(complaint, "\n") != 1 || !has("game.wasm", "first words") {
			t.Errorf("%q: status %d: %s", source, status, complaint)
		}
	}

	edit(printing("second words"))
	must(t, os.WriteFile(filepath.Join(out, "index.html"), []byte("<title>Mine</title>"), 0o600))
	if said := succeed(t, "web", game, "-o", out); !strings.Contains(said, "Kept") || !has("index.html", "Mine") || !has("game.wasm", "second words") {
		t.Errorf("an edited page must be kept, and the game replaced: %s", said)
	}
}

func TestWebRefusesWrongUse(t *testing.T) {
	game, _ := tinyGame(t)
	out := filepath.Join(t.TempDir(), "site")
	for _, c := range []struct {
		status int
		args   []string
	}{
		{2, []string{game}}, {2, []string{game, "-o", out, "--serve"}}, {2, []string{game, "-o", "-"}},
		{2, []string{game, "-o", out, "--port", "80"}}, {2, []string{game, "--serve", "--port", "70000"}},
		{1, []string{filepath.Join(game, "none"), "-o", out}}, {1, []string{filepath.Join(game, "main.go"), "-o", out}},
		{1, []string{game, "-o", filepath.Join(game, "main.go")}},
	} {
		if status, _, complaint := multiplane(append([]string{"web"}, c.args...)...); status != c.status {
			t.Errorf("%q: status %d: %s", c.args, status, complaint)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a failure left a folder")
	}
}

func TestWebServesEachReloadAnew(t *testing.T) {
	game, edit := tinyGame(t)
	builder, err := site.NewBuilder(game, "")
	must(t, err)
	defer builder.Close()
	ctx, stop := context.WithCancel(t.Context())
	said, out := io.Pipe()
	ended := make(chan error)
	go func() {
		err := serveSite(ctx, console{out, io.Discard}, builder, 0)
		out.CloseWithError(err)
		ended <- err
	}()
	defer func() {
		stop()
		must(t, <-ended)
	}()
	line, err := bufio.NewReader(said).ReadString('\n')
	must(t, err)
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)

	expect := func(host, path string, status int, text string) {
		t.Helper()
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address+path, nil)
		must(t, err)
		request.Host = host
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		must(t, err)
		if response.StatusCode != status || !strings.Contains(string(body), text) {
			t.Errorf("%s/%s: got %s, want %d and %q", host, path, response.Status, status, text)
		}
	}
	expect("localhost:1", "game.wasm", http.StatusOK, "first words")
	expect("", "main.go", http.StatusNotFound, "")
	expect("elsewhere.test", "game.wasm", http.StatusForbidden, "")
	edit("package main\nfunc main() { nonsense }")
	expect("", "", http.StatusInternalServerError, "nonsense")
	edit(printing("second words"))
	expect("", "index.html?renderer=software", http.StatusOK, "multiplane.js")
	expect("", "game.wasm", http.StatusOK, "second words")
}
