package ags

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/multiplane2d/multiplane/drawable/finder"
)

// ErrNoRoom matches the error for a room that the project does not have.
var ErrNoRoom = errors.New("no such room")

// Rooms returns the numbers of the rooms in the project's folder, ascending.
func (p *Project) Rooms() []int {
	return slices.Sorted(maps.Keys(p.rooms))
}

// Room reads the room with the given number.
func (p *Project) Room(number int) (*Room, error) {
	name, ok := p.rooms[number]
	if !ok {
		return nil, p.noSuchRoom(number)
	}
	var room *Room
	var err error
	if p.AGS4 {
		room, err = p.readRoomFolder(name)
	} else {
		room, err = parseFile(p.fsys, name, maxFileBytes, p.parseCompiledRoom)
	}
	if err != nil {
		return nil, err
	}
	room.Number = number
	return room, nil
}

func (p *Project) noSuchRoom(number int) error {
	name := fmt.Sprintf("room%d.crm", number)
	if p.AGS4 {
		name = fmt.Sprintf("Rooms/%d", number)
	}
	var existing []string
	for _, n := range p.Rooms() {
		existing = append(existing, strconv.Itoa(n))
	}
	if len(existing) == 0 {
		return fmt.Errorf("%s: %w; the project has no rooms", name, ErrNoRoom)
	}
	return fmt.Errorf("%s: %w; the project's rooms are %s", name, ErrNoRoom, strings.Join(existing, ", "))
}

// findRooms ignores the .crm files of an AGS 4 project, which are build output
// in another layout.
func (p *Project) findRooms() error {
	dir, prefix, suffix := ".", "room", ".crm"
	if p.AGS4 {
		dir, prefix, suffix = finder.In(p.fsys, ".", "Rooms"), "", ""
	}
	entries, err := fs.ReadDir(p.fsys, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return finder.InFile(dir, err)
	}
	p.rooms = numbered(dir, entries, prefix, suffix)
	return nil
}

// numbered returns the paths of the entries whose name is a number between a
// lower-case prefix and suffix.
func numbered(dir string, entries []fs.DirEntry, prefix, suffix string) map[int]string {
	paths := map[int]string{}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		n, ok := parseInt(strings.TrimSuffix(strings.TrimPrefix(name, prefix), suffix))
		if ok && n >= 0 && name == prefix+strconv.Itoa(n)+suffix {
			paths[n] = path.Join(dir, entry.Name())
		}
	}
	return paths
}
