package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/safefile"
)

// lastFrameAsPNG encodes what e has just drawn of game.
func lastFrameAsPNG(e *engine.Engine, game engine.Game) ([]byte, error) {
	_, screen := game.Scene()
	picture := image.NewRGBA(image.Rect(0, 0, screen.Width, screen.Height))
	if err := e.Renderer().Read(picture); err != nil {
		return nil, err
	}
	return encodePNG(render.Straighten(picture))
}

func encodePNG(picture *image.NRGBA) ([]byte, error) {
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture)
	return encoded.Bytes(), err
}

// standardOutput is the path that stands for standard output.
const standardOutput = "-"

// write replaces each file in one step, and none unless all of them can be written.
func write(stdout io.Writer, files ...safefile.File) error {
	var onDisk []safefile.File
	for _, f := range files {
		if f.Path != standardOutput {
			onDisk = append(onDisk, f)
		} else if _, err := stdout.Write(f.Data); err != nil {
			return err
		}
	}
	// Temporary files exist only from here on, so this is the only time at which a
	// signal must not end the process at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return safefile.Write(ctx, onDisk...)
}

// knownExtensions are those that promise a format. Any other, such as a frame's
// number or the end of a name from mktemp, promises nothing.
const knownExtensions = `
	.png .apng .jpg .jpeg .jpe .jfif .jp2 .jxl .gif .bmp .dib .webp .avif .heic .heif .tif .tiff .tga .qoi
	.ico .icns .cur .pcx .pbm .pgm .ppm .pnm .pam .xbm .xpm .exr .hdr .dds .ktx .ktx2 .raw .rgb .rgba
	.svg .svgz .pdf .ps .eps .psd .xcf .kra .ora .ase .aseprite .mp4 .webm .mov .avi .mkv .zip .gz
	.json .jsonl .ndjson .txt .log .csv .tsv .xlsx .xml .html .htm .yaml .yml .toml .md
	.go .glsl .frag .ttf .otf .pem .agf .crm .spr .tmx .tmj .tsx .tsj .tx .tj .ldtk .ldtkl`

func checkPicturePath(path string) error {
	return checkOutputPath("-o", path, "PNG", ".png", ".apng")
}

func checkStatsPath(path string) error {
	return checkOutputPath("--stats", path, "JSON lines", ".jsonl", ".ndjson", ".json", ".txt", ".log")
}

// checkOutputPath refuses a path that flag must not write, or cannot.
func checkOutputPath(flag, path, format string, extensions ...string) error {
	extension := strings.ToLower(filepath.Ext(path))
	switch {
	case path == standardOutput:
		return nil
	case path == "":
		return usageError(flag + " is missing")
	case slices.Contains(strings.Fields(knownExtensions), extension) && !slices.Contains(extensions, extension):
		return usageError(fmt.Sprintf("%s: %s writes %s, not %s: end the name in %s", path, flag, format, extension, extensions[0]))
	case isRoomArt(path):
		return usageError(fmt.Sprintf("%s: %s would overwrite the art of an AGS room", path, flag))
	}
	return safefile.Check(path)
}

// isRoomArt reports whether path is one of the pictures in Rooms/N of an AGS project.
// Those are the only files of a project that have a name that -o accepts.
func isRoomArt(path string) bool {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false
	}
	name := strings.TrimRight(strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".png"), "0123456789")
	if !slices.Contains([]string{"background", "hotspots", "regions", "walkableareas", "walkbehinds"}, name) {
		return false
	}
	beside, _ := os.ReadDir(filepath.Dir(path))
	return slices.ContainsFunc(beside, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), "data.xml") })
}

// sameFile reports whether two paths lead to one file, by whatever links, or would
// once it was written.
func sameFile(stdout io.Writer, a, b string) bool {
	stat := func(path string) (fs.FileInfo, error) {
		if redirected, ok := stdout.(*os.File); ok && path == standardOutput {
			return redirected.Stat()
		}
		return os.Stat(path)
	}
	infoA, errA := stat(a)
	infoB, errB := stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	folderA, nameA := filepath.Split(a)
	folderB, nameB := filepath.Split(b)
	infoA, errA = os.Stat(folderA + ".")
	infoB, errB = os.Stat(folderB + ".")
	// Many file systems overlook letter case.
	return errA == nil && errB == nil && os.SameFile(infoA, infoB) && strings.EqualFold(nameA, nameB)
}
