package scene_test

import (
	"reflect"
	"testing"

	d "github.com/multiplane2d/multiplane/drawable"
)

func TestTileMapIsCaptured(t *testing.T) {
	sys := d.NewSystem()
	img := must(sys.AddImage(art()))
	check(sys.SetShape(sys.Add(d.ID{}, d.Props{X: 30, Y: 30}), d.TileMap{
		Grid: d.Grid{CellWidth: 12, CellHeight: 10, Layout: d.StaggeredColumns, Side: 4, ShiftEven: true, Order: d.FlipY},
		Palette: []d.PaletteTile{
			{Tile: d.Tile{Image: img}},
			{Tile: d.Tile{Image: img, Transpose: true, Flip: d.FlipX}, X: -2, Y: -9, Width: 14, Height: 19, Rotation: 60, Opacity: d.Times(0.5)},
		},
		Chunks: []d.Chunk{{Column: -2, Row: -1, Columns: 3, Cells: []uint32{1, 2, 0, 2, 1, 2}}},
	}))
	wantCaptured(t, sys, d.Screen{Width: 64, Height: 64})

	for typ, want := range map[reflect.Type]int{
		reflect.TypeFor[d.TileMap](): 3, reflect.TypeFor[d.Grid](): 6, reflect.TypeFor[d.PaletteTile](): 7, reflect.TypeFor[d.Chunk](): 4,
	} {
		if got := typ.NumField(); got != want {
			t.Errorf("%v has %d fields, and scene files know of %d", typ, got, want)
		}
	}
}

func TestTileMapInAFile(t *testing.T) {
	const images = `{"version": 1, "size": [8, 4], "images": {"red": {"size": [1, 1], "fill": "#ff0000"}}, "drawables": [{"shape": `
	got := lastPicture(t, writeScene(t, images+`{"kind": "tile-map", "cell_size": [2, 2], "palette": ["red"], "chunks": [{"at": [-1, 1], "columns": 3, "cells": [1, 0, 1]}]}}]}`))
	if got.RGBAAt(2, 2).R != 255 || got.RGBAAt(1, 2).R != 0 || got.RGBAAt(2, 1).R != 0 {
		t.Errorf("the pixels are %v", got.Pix)
	}
	path := writeScene(t, images+`{"kind": "tile-map", "cell_size": [2, 2], "palette": [], "chunks": [{"columns": 1, "cells": [1]}]}}]}`)
	_, _, err := tryPlay(path, d.NewSystem())
	wantError(t, err, path, "not in the palette")
}
