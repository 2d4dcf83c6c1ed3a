package ags

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"
)

// parseGame fills in the part of a Project that comes from Game.agf.
func parseGame(data []byte) (*Project, error) {
	root, err := parseXML(data, "AGSEditorDocument",
		"Scripts", "Dialogs", "GlobalMessages", "TextParser", "AudioClips", "Interactions")
	if err != nil {
		return nil, err
	}
	game := root.child("Game")
	settings := game.child("Settings")
	if settings == nil {
		return nil, errors.New("no <Settings> inside <Game>")
	}
	var v values
	size := v.gameSize(settings)
	p := &Project{
		Name:                   settings.string("GameName"),
		Width:                  size.X,
		Height:                 size.Y,
		AGS4:                   isAGS4(root.string("EditorVersion")),
		TicksPerSecond:         v.intIn(settings, "GameFPS", 40, 1, 10000),
		PixelPerfect:           v.bool(settings, "PixelPerfect", true),
		ScalesCharacterOffsets: v.bool(settings, "ScaleCharacterSpriteOffsets", false),
		Player:                 -1,
		Characters:             v.characters(game.child("Characters"), settings),
		Views:                  v.views(game.child("Views")),
		palette:                v.palette(game.child("Palette")),
		spriteInfos:            map[int]spriteInfo{},
		textEncoding:           gameEncoding(settings, data),
		scalesSpeedWithMask:    v.bool(settings, "ScaleMovementSpeedWithMaskResolution", !isAGS4(root.string("EditorVersion"))),
	}
	p.ui = v.userInterface(p, root)
	if len(p.Characters) > 0 {
		p.Player = v.intIn(game, "PlayerCharacter", 0, 0, len(p.Characters)-1)
	}
	// Editors from before this setting existed always rescale.
	p.rescalesAssets = !p.AGS4 && v.bool(settings, "AllowRelativeAssetResolutions", true)
	for _, e := range game.child("Sprites").items("Sprite") {
		p.spriteInfos[v.int(e, "Slot", -1)] = spriteInfo{
			hasAlpha:     v.bool(e, "AlphaChannel", false),
			scalePercent: p.scalePercent(choice(&v, e, "Resolution", anyResolution, resolutionNames)),
			source:       v.spriteSource(e),
		}
	}
	if v.err != nil {
		return nil, v.err
	}
	if err := checkImageSize(p.Width, p.Height); err != nil {
		return nil, fmt.Errorf("the game's resolution: %w", err)
	}
	return p, nil
}

// isAGS4 counts the previews numbered 3.99 as AGS 4.
func isAGS4(editorVersion string) bool {
	first, rest, _ := strings.Cut(editorVersion, ".")
	major, _ := parseInt(first)
	return major >= 4 || major == 3 && strings.HasPrefix(rest, "99")
}

func (v *values) gameSize(settings *element) image.Point {
	if settings.string("CustomResolution") == "" {
		// Older editors offer a fixed list, with names such as R320x200.
		if w, h, ok := parsePair(strings.TrimPrefix(settings.string("Resolution"), "R"), "x", parseInt); ok {
			return image.Pt(w, h)
		}
		v.reject(settings, "CustomResolution", "the game's width and height")
	}
	return v.point(settings, "CustomResolution")
}

func (v *values) palette(list *element) *gamePalette {
	var p gamePalette
	for _, e := range list.items("PaletteEntry") {
		index := v.byte(e, "Index")
		p.colors[index] = v.color(e, "Red", "Green", "Blue")
		p.gamewide[index] = e.string("Type") != "Background"
	}
	return &p
}

func (v *values) color(e *element, red, green, blue string) color.NRGBA {
	return color.NRGBA{R: v.byte(e, red), G: v.byte(e, green), B: v.byte(e, blue), A: 255}
}

func (v *values) byte(e *element, name string) uint8 { return uint8(v.intIn(e, name, 0, 0, 255)) }
