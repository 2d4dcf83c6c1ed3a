package ags

import (
	"cmp"
	"errors"

	"github.com/multiplane2d/multiplane/drawable"
)

// A spriteCache adds each sprite to a system once. It keeps its first error and carries
// on with the zero Image, so that a stage is set up in straight lines.
type spriteCache struct {
	project *Project
	sys     *drawable.System
	colors  Room // has only the palette of the room that shows
	bySlot  map[int]drawable.Image
	// slots and images list the sprites in the order they were added.
	slots  []int
	images []drawable.Image
	err    error
}

func newSpriteCache(p *Project, sys *drawable.System) *spriteCache {
	return &spriteCache{project: p, sys: sys, bySlot: map[int]drawable.Image{}}
}

// image returns the sprite in a slot. Like AGS it falls back on sprite 0 for an empty
// slot. A sprite whose source image is missing shows nothing.
func (c *spriteCache) image(slot int) drawable.Image {
	if handle, known := c.bySlot[slot]; known {
		return handle
	}
	var handle drawable.Image
	sprite, err := c.project.Sprite(slot, &c.colors)
	if err == nil {
		handle, err = c.sys.AddImage(sprite)
	}
	switch {
	case err == nil:
		c.slots, c.images = append(c.slots, slot), append(c.images, handle)
	case !errors.Is(err, ErrNoSprite):
		c.err = cmp.Or(c.err, err)
		return handle
	case slot != 0 && c.project.sprites != nil:
		handle = c.image(0)
	}
	c.bySlot[slot] = handle
	return handle
}

// optional is image for the settings in which slot 0 means no picture.
func (c *spriteCache) optional(slot int) drawable.Image {
	if slot <= 0 {
		return drawable.Image{}
	}
	return c.image(slot)
}

// recolor gives the 8-bit sprites the colours of a room.
func (c *spriteCache) recolor(room *Room) {
	c.colors.palette = room.palette
	for i, slot := range c.slots {
		if set := c.project.sprites; set == nil || set.records[slot].depth != 1 {
			continue
		}
		sprite, err := c.project.Sprite(slot, &c.colors)
		if err == nil {
			err = c.sys.ReplaceImage(c.images[i], sprite)
		}
		c.err = cmp.Or(c.err, err)
	}
}

func (c *spriteCache) takeError() error {
	err := c.err
	c.err = nil
	return err
}

func (c *spriteCache) release() {
	for _, handle := range c.images {
		_ = c.sys.ReleaseImage(handle) // It fails only if the game released it already.
	}
	c.slots, c.images = nil, nil
}
