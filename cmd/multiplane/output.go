package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/moby/sys/atomicwriter"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
)

// lastFrameAsPNG encodes what e has just drawn of game.
func lastFrameAsPNG(e *engine.Engine, game engine.Game) ([]byte, error) {
	_, screen := game.Scene()
	picture := image.NewRGBA(image.Rect(0, 0, screen.Width, screen.Height))
	if err := e.Renderer().Read(picture); err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, render.Straighten(picture))
	return encoded.Bytes(), err
}

type file struct {
	path string
	data []byte
}

// save replaces each file in one step, and none unless all of them can be opened.
func save(files ...file) error {
	writers := make([]io.WriteCloser, 0, len(files))
	defer func() {
		for _, w := range writers {
			_ = w.Close() // one that was not written to replaces nothing
		}
	}()
	for _, f := range files {
		w, err := atomicwriter.New(f.path, 0o644)
		if err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
		writers = append(writers, w)
	}
	for _, f := range files {
		w := writers[0]
		writers = writers[1:]
		_, err := w.Write(f.data)
		if err := errors.Join(err, w.Close()); err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
	}
	return nil
}
