package engine

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Choice says which renderer to use. It is a flag.Value. The zero Choice means Auto.
//
// It may also list renderers that share the picture, each of them Software, OpenGL
// or a node's address: "software,opengl,node:127.0.0.1:7001".
type Choice string

// The choices.
const (
	// Auto takes OpenGL if a GPU runs it, and otherwise Software, which is many
	// times faster than OpenGL emulated on the same processor. An engine moves even
	// to that when a scene needs what Software lacks, and to Software when the
	// driver fails.
	Auto     Choice = "auto"
	Software Choice = "software"
	// OpenGL takes any GL 3.3, ES 3.0 or WebGL2, emulated or not, and fails if there is none.
	OpenGL Choice = "opengl"
)

func (c Choice) String() string { return string(cmp.Or(c, Auto)) }

// Set sets c to the choice of the given name, or list of names.
func (c *Choice) Set(names string) error {
	entries := Choice(names).entries()
	for _, entry := range entries {
		address, isNode := entry.node()
		switch {
		case isNode && !hasHostAndPort(address):
			return fmt.Errorf("renderer %q must be node:HOST:PORT", string(entry))
		case isNode, entry == Software, entry == OpenGL, entry == Auto && len(entries) == 1:
			continue
		case len(entries) == 1:
			return fmt.Errorf("unknown renderer %q: use auto, software, opengl, node:HOST:PORT or a list", names)
		default:
			return fmt.Errorf("a list of renderers holds software, opengl and node:HOST:PORT, not %q", string(entry))
		}
	}
	*c = Choice(names)
	return nil
}

func (c Choice) entries() (list []Choice) {
	for entry := range strings.SplitSeq(string(c), ",") {
		list = append(list, Choice(strings.TrimSpace(entry)))
	}
	return list
}

func (c Choice) node() (address string, ok bool) { return strings.CutPrefix(string(c), "node:") }

// hasHostAndPort does without package net, which would link the resolver into every game.
func hasHostAndPort(address string) bool {
	colon := strings.LastIndexByte(address, ':')
	port, err := strconv.ParseUint(address[colon+1:], 10, 16)
	return colon > 0 && err == nil && port != 0
}
