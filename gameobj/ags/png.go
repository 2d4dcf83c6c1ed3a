package ags

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
)

func decodePNG(data []byte) (image.Image, error) {
	err := checkPNGHeader(data)
	var picture image.Image
	if err == nil {
		picture, err = png.Decode(bytes.NewReader(data))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutOff
	}
	return picture, err
}

// checkPNGHeader comes first because png.Decode reserves memory for whatever
// size the header states.
func checkPNGHeader(data []byte) error {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return err
	}
	if err := checkImageSize(config.Width, config.Height); err != nil {
		return err
	}
	// image.Config leaves out the bit depth and colour type.
	if string(data[12:16]) != "IHDR" {
		return errors.New("the PNG does not start with its header")
	}
	channels := [...]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
	bitsPerPixel := int64(data[24]) * channels[data[25]]
	return checkExpansion(len(data), int64(config.Width*config.Height)*bitsPerPixel/8, maxDeflateRatio)
}

func decodeMaskPNG(data []byte) (bitmap, error) {
	picture, err := decodePNG(data)
	if err != nil {
		return bitmap{}, err
	}
	indexed, ok := picture.(*image.Paletted)
	if !ok {
		return bitmap{}, errors.New("a mask must be an indexed-colour PNG, since its palette indices are the area ids")
	}
	return bitmap{indexed.Rect.Dx(), indexed.Rect.Dy(), 1, indexed.Pix}, nil
}

func paletteOf(picture image.Image) (colors palette, ok bool) {
	indexed, ok := picture.(*image.Paletted)
	if ok {
		for i, c := range indexed.Palette {
			colors[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
	}
	return colors, ok
}

// withoutAlpha makes a decoded PNG opaque, and may overwrite it. The colours
// under clear pixels are kept, because AGS shows them in a background.
func withoutAlpha(picture image.Image) *image.RGBA {
	switch picture := picture.(type) {
	case *image.RGBA:
		return picture
	case *image.NRGBA:
		for i := 3; i < len(picture.Pix); i += 4 {
			picture.Pix[i] = 255
		}
		return (*image.RGBA)(picture)
	case *image.Paletted:
		colors, _ := paletteOf(picture)
		return bitmap{picture.Rect.Dx(), picture.Rect.Dy(), 1, picture.Pix}.toOpaque(&colors)
	case *image.NRGBA64:
		for i := 6; i < len(picture.Pix); i += 8 {
			picture.Pix[i], picture.Pix[i+1] = 255, 255
		}
	}
	opaque := image.NewRGBA(picture.Bounds())
	draw.Draw(opaque, opaque.Rect, picture, image.Point{}, draw.Src)
	return opaque
}
