// Package ags reads Adventure Game Studio projects: the folder that the AGS
// editor saves, from version 3.0.3 to AGS 4.
//
// [Open] reads the settings, characters and views, and notes where the rooms
// and sprites are. [Project.Room] and [Project.Sprite] decode one of those on
// each call and keep nothing, so the caller owns the result. Values come out
// in the same plain units whichever AGS version wrote them.
//
// [Project.Stage] goes on to set the whole game up as the objects of package
// gameobj: its rooms, characters, GUIs, cursors, items and speech.
//
// Every error is one line that starts with the name of the file at fault,
// relative to the project's folder. One about a size matches [render.ErrLimit].
package ags
