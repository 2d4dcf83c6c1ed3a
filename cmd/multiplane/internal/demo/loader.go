package demo

import (
	"cmp"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// loader adds images and ids, and keeps the first error. With a room, they are the room's.
type loader struct {
	sys  *drawable.System
	room *gameobj.Room
	err  error
}

func (l *loader) note(err error) { l.err = cmp.Or(l.err, err) }

func (l *loader) image(img image.Image) drawable.Image {
	add := l.sys.AddImage
	if l.room != nil {
		add = l.room.AddImage
	}
	handle, err := add(img)
	l.note(err)
	return handle
}

func (l *loader) loop(each time.Duration, frames ...image.Image) (loop gameobj.Loop) {
	for _, img := range frames {
		loop = append(loop, gameobj.Frame{Image: l.image(img), Duration: each})
	}
	return loop
}

func (l *loader) id() drawable.ID {
	id, err := l.room.Acquire()
	l.note(err)
	return id
}
