package scene_test

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
)

func TestSmallestScene(t *testing.T) {
	path := writeScene(t, `{"size": [3, 2]}`)
	wantClose(t, lastPicture(t, path), flat(color.Black, 3, 2), 0)
	player, _ := play(t, path, drawable.NewSystem())
	if _, err := player.Step(); !errors.Is(err, io.EOF) {
		t.Errorf("after the last frame the error is %v, want io.EOF", err)
	}
}

func TestLoadDoesAllTheReadingAndNoPushing(t *testing.T) {
	path := writeScene(t, fmt.Sprintf(stageText, `{}, {"images": {"red": {"file": "art.png"}}}`))
	want := lastPicture(t, path)
	sys := drawable.NewSystem()
	player := must(scene.Open(path)).Play(sys)
	check(player.Load())
	if n := len(sys.IDs()) + len(sys.Images()); n != 0 {
		t.Errorf("Load put %d things in the system", n)
	}
	check(os.RemoveAll(filepath.Dir(path)))
	must(player.Step())
	must(player.Step())
	wantClose(t, picture(sys, must(player.Step())), want, 0)
}

func TestFaultsCanBeTracedToTheFile(t *testing.T) {
	path := writeScene(t, fmt.Sprintf(stageText, `{"release_images": ["red"]}`))
	sys := drawable.NewSystem()
	stranger := sys.Acquire()
	player, screen := play(t, path, sys)
	must(sys.Frame(screen))
	faults := sys.Faults()
	if len(faults) != 1 || faults[0].ID != player.ID("top") {
		t.Fatalf("faults are %v, want one for %v", faults, player.ID("top"))
	}
	if got, want := player.Where(faults[0].ID), path+":6: drawables[2]"; got != want {
		t.Errorf("Where gives %q, want %q", got, want)
	}
	if got := player.Where(stranger); got != path {
		t.Errorf("Where gives %q for an id from elsewhere, want %q", got, path)
	}
	if sys.Alive(player.ID("nobody")) {
		t.Error("an unknown name gives a live id")
	}
}

func TestWhereOfManyDrawables(t *testing.T) {
	const count = 20_000 // reading the text again for each would take minutes
	list := strings.Repeat("\n{\"image\": null},", count-1) + "\n{\"image\": null}"
	path := writeScene(t, `{"frames": [{}, {"acquire": [`+list+`]}], "size": [1, 1], "drawables": [`+list+`]}`)
	sys := drawable.NewSystem()
	player, _ := play(t, path, sys)
	ids := sys.IDs()
	for i := range count {
		got := [2]string{player.Where(ids[i]), player.Where(ids[count+i])}
		if want := [2]string{fmt.Sprintf("%s:%d: drawables[%d]", path, count+i+2, i), fmt.Sprintf("%s:%d: frames[1].acquire[%d]", path, i+2, i)}; got != want {
			t.Fatalf("Where gives %q, want %q", got, want)
		}
	}
}

func TestSteadyStepAllocatesNothing(t *testing.T) {
	const runs = 20
	var frames []string
	for i := range 2 * runs {
		frames = append(frames, fmt.Sprintf(`{"release": ["top"], "acquire": [{"name": "top", "image": "red", "material": "m"}],
			"materials": {"m": {"shader": "wash", "params": {"level": %[1]d, "stamp": "red"}}}, "material": "m",
			"geometries": {"g": {"vertices": [{}, {}, {"position": [%[1]d, 1]}], "attributes": {"a": [1, 2, %[1]d]}}},
			"views": [{"center": [%[1]d, 0], "layers": ["layer"]}, {"material": "m"}],
			"set": [{"name": "layer", "clip": [0, 0, %[1]d, 9]},
			{"name": "sprite", "position": [%[1]d, 1], "image": "art", "shape": {"kind": "particles", "particles": [{"image": "red", "scale": %[1]d}]}},
			{"name": "map", "shape": {"kind": "tiles", "columns": 1, "cell_size": [%[1]d, 1], "cells": ["red"]}, "cells": [{"at": [0, 0], "image": "art"}]}]}`, i))
	}
	text := fmt.Sprintf(stageText, `{"acquire": [{"name": "map", "image": null}]},`+strings.Join(frames, ","))
	player := must(scene.Open(writeScene(t, withShaders(text)))).Play(drawable.NewSystem())
	for range 5 {
		must(player.Step())
	}
	if n := testing.AllocsPerRun(runs, func() { must(player.Step()) }); n != 0 {
		t.Errorf("%v allocations a step, want 0", n)
	}
}
