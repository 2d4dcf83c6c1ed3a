//go:build unix

package main

import (
	"bytes"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestOutputsSpareTheInputs(t *testing.T) {
	workIn(t, map[string]string{
		"s.json":                  movingScene,
		"game/scene":              `{"size": [2, 2], "images": {"i": {"file": "art/a.png"}}, "shaders": {"s": {"file": "shader"}}}`,
		"game/shader":             "vec4 shade(Fragment f) { return vec4(1); }",
		"game/art/notes":          "",
		"token":                   "secret",
		"Rooms/1/data.xml":        "",
		"Rooms/1/Background0.png": "",
	})
	succeed(t, "render", "s.json", "--renderer", "software", "-o", "game/art/a.png")
	must(t, os.Symlink("game/art", "linked"))
	must(t, os.Symlink("game/art/a.png", "soft.png"))
	must(t, os.Symlink("Rooms/1", "room"))
	must(t, os.Link("game/art/a.png", "hard.png"))
	for _, args := range []string{
		"-o game/art/a.png", "-o linked/a.png", "-o hard.png", "-o linked/../scene", "-o game/shader",
		"-o new.png --stats linked/../scene", "-o new.png --stats game/shader", "-o new.png --stats linked/a.png",
		"-o linked/new --stats game/art/new", "-o token --token-file token", "-o room/Background0.png",
	} {
		fails(t, 2, strings.Fields("render game/scene --renderer software "+args))
	}
	fails(t, 1, strings.Fields("render game/scene -o soft.png"), "link")
	succeed(t, "render", "game/scene", "--renderer", "software", "-o", "linked/new.0001", "--stats", "new.0001")
}

func TestOutputModes(t *testing.T) {
	workIn(t, map[string]string{"s.json": movingScene, "old.png": ""})
	must(t, os.Chmod("old.png", 0o606))
	defer syscall.Umask(syscall.Umask(0o027))
	succeed(t, "render", "s.json", "--renderer", "software", "-o", "old.png", "--stats", "new.jsonl")
	for name, want := range map[string]fs.FileMode{"old.png": 0o606, "new.jsonl": 0o640} {
		info, err := os.Stat(name)
		must(t, err)
		if info.Mode() != want || info.Size() == 0 {
			t.Errorf("%s has mode %v and %d bytes, want %v", name, info.Mode(), info.Size(), want)
		}
	}
}

func TestDashIsStandardOutput(t *testing.T) {
	workIn(t, map[string]string{"s.json": movingScene})
	for _, args := range []string{"render s.json -o -", "demo --frames 1 -o -"} {
		out, err := process(t, nil, strings.Fields(args+" --renderer software")...).Output()
		must(t, err)
		_, err = png.Decode(bytes.NewReader(out))
		must(t, err)
	}
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestCtrlCLeavesNoTemporaryFile(t *testing.T) {
	workIn(t, map[string]string{"s.json": movingScene})
	temporary := func() []string {
		names, err := filepath.Glob(".*")
		must(t, err)
		return names
	}
	// A run may end before its temporary file is seen, so several are tried.
	for range 50 {
		cmd := process(t, nil, strings.Fields("render s.json -o out.png --stats out.jsonl --renderer software")...)
		must(t, cmd.Start())
		ended := make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		seen := false
		for !seen && len(ended) == 0 {
			seen = len(temporary()) > 0
		}
		_ = cmd.Process.Signal(os.Interrupt) // It fails if the run has ended.
		err := <-ended
		if left := temporary(); len(left) > 0 {
			t.Fatalf("left behind: %v", left)
		}
		if seen && err != nil {
			return
		}
	}
	t.Skip("no run was caught while it wrote")
}
