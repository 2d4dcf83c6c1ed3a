package ags

import (
	"errors"
	"io/fs"

	"golang.org/x/text/encoding"

	"github.com/multiplane2d/multiplane/drawable/finder"
)

const gameFile = "Game.agf"

// A Project is an opened AGS project. Its methods may be called from several
// goroutines at once if its file system allows that, as [os.DirFS] does.
type Project struct {
	Name          string
	Width, Height int // of the screen; a room may be larger

	// AGS4 says how a sprite of scaled size w by h stands on a position.
	// In AGS 4 its top left is X - (w-1)*Anchor.X, Y - (h-1)*Anchor.Y, so its
	// last row lies on Y. In AGS 3 it is X - w*Anchor.X, Y - h*Anchor.Y, with
	// each product rounded down, so its last row lies just above Y.
	AGS4 bool

	TicksPerSecond         int  // the unit of every delay
	PixelPerfect           bool // clicks pass through a sprite's clear pixels
	ScalesCharacterOffsets bool // area scaling applies to a character's offsets too

	Characters []Character  // by id
	Player     int          // index into Characters, or -1 if that is empty
	Views      map[int]View // by id, from 1, with gaps

	fsys                fs.FS
	rooms               map[int]string // the path of each room's file or folder
	sprites             *spriteSet     // or nil, if the sprites come from their source images
	sources             sourceFiles
	spriteInfos         map[int]spriteInfo
	palette             *gamePalette
	rescalesAssets      bool
	textEncoding        encoding.Encoding // of WFN fonts, and of compiled rooms that name none
	scalesSpeedWithMask bool              // a walking speed is in cells of the room's mask
	ui                  *userInterface
}

// Open reads the project whose Game.agf is at the root of fsys. The Project
// reads rooms and sprites from fsys later, but holds no file open.
func Open(fsys fs.FS) (*Project, error) {
	p, err := parseFile(fsys, finder.In(fsys, ".", gameFile), maxXMLBytes, parseGame)
	if err != nil {
		return nil, err
	}
	p.fsys, p.sources.finder.FS = fsys, fsys

	spriteFile := finder.In(fsys, ".", "acsprset.spr")
	p.sprites, err = openSpriteSet(fsys, spriteFile)
	if err == nil {
		err = p.checkSpritesComplete()
	}
	if errors.Is(err, fs.ErrNotExist) {
		p.sprites = nil
	} else if err != nil {
		return nil, finder.InFile(spriteFile, err)
	}
	if err := p.findRooms(); err != nil {
		return nil, err
	}
	return p, nil
}
