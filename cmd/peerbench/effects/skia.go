package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// skiaDriver answers each line of JSON with one: it takes pictures, times a filter, or gives its pixels.
const skiaDriver = `
const {createCanvas, loadImage} = require('@napi-rs/canvas');
(async () => {
	let images, canvas;
	for await (const line of require('readline').createInterface({input: process.stdin})) {
		const asked = JSON.parse(line);
		let answer = [];
		if (asked.Pictures) {
			images = await Promise.all(asked.Pictures.map(png => loadImage(Buffer.from(png, 'base64'))));
			canvas = createCanvas(images[0].width, images[0].height);
		} else if (asked.Filter) {
			const context = canvas.getContext('2d');
			for (let frame = 0; frame < asked.Frames; frame++) {
				const start = performance.now();
				context.filter = 'none';
				context.fillStyle = 'white';
				context.fillRect(0, 0, canvas.width, canvas.height);
				context.filter = asked.Filter;
				context.drawImage(images[frame % 2], 0, 0);
				context.getImageData(0, 0, 1, 1); // Drawing is put off until a pixel is read.
				answer.push(performance.now() - start);
			}
		} else {
			answer = canvas.data().toString('base64');
		}
		console.log(JSON.stringify(answer));
	}
})();`

// skia is a process of Node.js that draws with @napi-rs/canvas.
type skia struct {
	node    *exec.Cmd
	input   io.WriteCloser
	answers *json.Decoder
}

type request struct {
	Pictures [][]byte
	Filter   string
	Frames   int
}

func startSkia(pictures [2]*image.NRGBA, modules string) (*skia, error) {
	modules, err := filepath.Abs(modules)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(modules, "@napi-rs", "canvas")); err != nil {
		return nil, fmt.Errorf("install @napi-rs/canvas with npm, and name its folder with --node-modules: %w", err)
	}
	var first request
	for _, picture := range pictures {
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			return nil, err
		}
		first.Pictures = append(first.Pictures, file.Bytes())
	}

	node := exec.Command("node", "-e", skiaDriver)
	node.Env, node.Stderr = append(os.Environ(), "NODE_PATH="+modules), os.Stderr
	input, inputErr := node.StdinPipe()
	output, outputErr := node.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, node.Start()); err != nil {
		return nil, err
	}
	s := &skia{node, input, json.NewDecoder(output)}
	if _, err := ask[[]float64](s, first); err != nil {
		return nil, errors.Join(err, s.stop())
	}
	return s, nil
}

func ask[T any](s *skia, r request) (answer T, err error) {
	if err := json.NewEncoder(s.input).Encode(r); err != nil {
		return answer, err
	}
	err = s.answers.Decode(&answer)
	return answer, err
}

func (s *skia) turn(w workload) ([]float64, error) {
	return ask[[]float64](s, request{Filter: w.filter, Frames: framesInTurn})
}

func (s *skia) pixels() ([]byte, error) { return ask[[]byte](s, request{}) }

func (s *skia) stop() error { return errors.Join(s.input.Close(), s.node.Wait()) }
