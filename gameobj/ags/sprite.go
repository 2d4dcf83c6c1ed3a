package ags

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
)

// ErrNoSprite matches the error for an empty sprite slot. AGS itself draws
// sprite 0 in place of such a sprite.
var ErrNoSprite = errors.New("no such sprite")

// spriteInfo is what Game.agf knows of a sprite and the sprite set does not.
type spriteInfo struct {
	hasAlpha     bool
	scalePercent int // 200 or 50 if made for the other class of resolution, else 100
	source       spriteSource
}

// scaled returns the size at which the game shows the sprite.
func (i spriteInfo) scaled(width, height int) (int, int) {
	return max(1, width*i.scalePercent/100), max(1, height*i.scalePercent/100)
}

// Sprites returns the slots that hold a sprite, in ascending order.
func (p *Project) Sprites() []int {
	if p.sprites == nil {
		return p.slotsWhoseSource(true)
	}
	return slices.Sorted(maps.Keys(p.sprites.records))
}

// Sprite decodes the sprite in a slot, at the size the game shows it.
//
// An 8-bit sprite takes some of its colours from the room it is shown in. For
// a nil room they all come from the game's palette. Deeper sprites ignore room.
//
// Which pixels are clear depends on the sprite's depth:
//   - With 8 bits, those of palette index 0 are. With 16 or 24, the magenta ones are.
//   - With 32 bits, alpha counts in AGS 4 and where Game.agf sets AlphaChannel. In any other sprite
//     that Game.agf lists, magenta with alpha 0 is clear and all else is opaque. In one that it does
//     not list, alpha counts unless it is 0 throughout.
//
// Where an AGS 3 game allows relative resolutions, a sprite made for the other class of game is doubled
// or halved. A game is high-resolution if it has more pixels than 320x240.
func (p *Project) Sprite(slot int, room *Room) (*image.NRGBA, error) {
	if p.sprites == nil {
		return p.spriteFromSource(slot)
	}
	stored, err := p.scaledSprite(slot)
	if err != nil {
		return nil, fmt.Errorf("%s: sprite %d: %w", p.sprites.name, slot, err)
	}
	rule := colorKey
	if info, listed := p.spriteInfos[slot]; p.AGS4 || info.hasAlpha || !listed && stored.hasAlpha() {
		rule = alphaChannel
	}
	colors := &p.palette.colors
	if room != nil && room.palette != nil {
		colors = room.palette
	}
	return stored.toNRGBA(rule, colors), nil
}

func (p *Project) scaledSprite(slot int) (bitmap, error) {
	record, ok := p.sprites.records[slot]
	if !ok {
		return bitmap{}, ErrNoSprite
	}
	width, height := record.width, record.height
	if info, listed := p.spriteInfos[slot]; listed {
		width, height = info.scaled(width, height)
	}
	if err := checkImageSize(width, height); err != nil {
		return bitmap{}, err
	}
	stored, err := p.sprites.bitmap(record)
	if err != nil {
		return bitmap{}, err
	}
	return stored.stretched(width, height), nil
}

// checkSpritesComplete tells a cut-off sprite set from one that only leaves
// out empty slots at its end, which AGS allows.
func (p *Project) checkSpritesComplete() error {
	for slot := range p.spriteInfos {
		if p.sprites.slotsStored <= slot && slot < p.sprites.slotsStated {
			return fmt.Errorf("sprite %d: %w", p.sprites.slotsStored, errCutOff)
		}
	}
	return nil
}
