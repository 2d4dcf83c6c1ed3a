//go:build !js

package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/multiplane2d/multiplane/cmd/internal/wasmbuild"
)

//go:embed contest.js
var contest []byte

const page = `<!DOCTYPE html><body>Timing...<script src="wasm_exec.js"></script><script src="pixi.js"></script>
<script type="module" src="contest.js"></script>`

// hold serves the contest on loopback, has a browser run it, and returns the page's report.
func hold(ctx context.Context, p plan, pixi, browser string) (*report, error) {
	scratch, err := os.MkdirTemp("", "peerbench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	files, err := gatherFiles(ctx, p, pixi, scratch)
	if err != nil {
		return nil, err
	}

	reports := make(chan *report, 1)
	mux := http.NewServeMux()
	for name, data := range files {
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, r *http.Request) {
			// Only a page that is isolated from other origins gets a precise clock.
			w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
			w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		})
	}
	mux.HandleFunc("POST /report", func(_ http.ResponseWriter, r *http.Request) {
		var sent report
		if err := json.NewDecoder(r.Body).Decode(&sent); err != nil {
			sent.Error = err.Error()
		}
		reports <- &sent
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	address := server.URL + "/contest.html"
	if browser == "none" {
		fmt.Println("Open", address)
	} else {
		ended := make(chan struct{})
		go func() {
			defer close(ended)
			stop(fmt.Errorf("%s ended before the contest: %w", browser, runChromium(ctx, browser, address, scratch)))
		}()
		defer func() {
			stop(nil)
			<-ended
		}()
	}
	select {
	case r := <-reports:
		return r, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func gatherFiles(ctx context.Context, p plan, pixi, scratch string) (map[string][]byte, error) {
	player, err := wasmbuild.Compile(ctx, ".", scratch, "build", "github.com/multiplane2d/multiplane/cmd/peerbench/web/player")
	if err != nil {
		return nil, err
	}
	planned, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	peer, err := os.ReadFile(pixi)
	return map[string][]byte{
		"contest.html": []byte(page), "contest.js": contest, "plan.json": planned,
		"pixi.js": peer, "player.wasm": player.Module, "wasm_exec.js": player.Support,
	}, err
}

// runChromium returns when ctx ends.
func runChromium(ctx context.Context, program, address, scratch string) error {
	args := []string{
		"--headless", "--enable-unsafe-swiftshader", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--user-data-dir=" + filepath.Join(scratch, "profile"), address,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // without which it does not start as root
	}
	chromium := exec.CommandContext(ctx, program, args...)
	chromium.Cancel = func() error { return chromium.Process.Signal(os.Interrupt) }
	chromium.WaitDelay = 5 * time.Second
	return chromium.Run()
}
