// Package ags reads Adventure Game Studio projects: the folder that the AGS
// editor saves, from version 3.0.3 to AGS 4.
//
// [Open] reads the settings, characters and views, and notes where the rooms
// and sprites are. [Project.Room] and [Project.Sprite] decode one of those on
// each call, and the caller owns the result. Values come out
// in the same plain units whichever AGS version wrote them.
//
// [Project.Stage] goes on to set the whole game up as the objects of package
// gameobj: its rooms, characters, GUIs, cursors, items and speech.
//
// Every error is one line that starts with the name of the file at fault,
// relative to the project's folder. One about a size matches [render.ErrLimit].
//
// # What is read
//
// File and folder names match in any letter case. Scripts, dialogs and audio are not read.
//
//   - Game.agf is XML in the encoding that it declares, which a UTF-8 or UTF-16 byte-order mark
//     overrides. It gives the settings, characters, views, palette, GUIs, cursors and items.
//   - acsprset.spr may be of versions 4 to 6 or 10 to 12, with 8, 16, 24 or 32 bits a pixel, raw or in
//     RLE, LZW or deflate, and with or without a palette for each sprite.
//   - If that file is missing, sprites come from their PNG, BMP, GIF and JPEG sources, cut and keyed as
//     Game.agf says. Those with no file show as nothing.
//   - Fonts are agsfntN.ttf, agsfntN.wfn or files in Fonts, with outline fonts or automatic outlines. A
//     missing one is agsfnt0.wfn, or else the built-in font.
//   - A room of AGS 3 is roomN.crm, of versions 29 to 33 or 36306, with 8, 16, 24 or 32 bits a pixel.
//     Its names are in the code page that it names, or else in the game's text encoding, or else in the
//     code page that Game.agf declares, or else in Windows-1252.
//   - A room of AGS 4 is the folder Rooms/N, with data.xml and PNG files. The .crm files of such a
//     project are build output, and are ignored.
//
// Damage to a room, or to a sprite's pixels, is reported when that one is read.
//
// The tests read six real projects. Forms that those lack, among them 24-bit pixels, LZW sprites and
// room version 32, are checked only against files that the tests write.
//
// # Limits
//
// Each is checked before memory is taken for the pixels or the file.
//
//   - An image is limited by [render.CheckImageSize], and by what its codec can unpack from each byte:
//     9 bytes for LZW, 128 for RLE, and 1,032 for deflate and PNG.
//   - There may be 2^24 sprite slots.
//   - An XML file may have 256 MiB, and elements 256 deep.
//   - A room file, a PNG or one sprite's data may have 1 GiB. So may the whole sprite set where files
//     lack random access, as in a zip archive.
//   - A room may have 5 backgrounds. A .crm room may have 256 objects, 50 hotspots, and 16 each of
//     walk-behinds, walkable areas and regions.
//   - A font may have 64 MiB, a size of 512 pixels, and a multiplier and an outline of 16. A letter
//     over 2,048 pixels a side is left out.
//   - A source GIF may have 512 KiB if frames after its first are used.
//   - What is painted of a GUI, a control or speech may be 4,096 pixels a side, with 3,000 bytes of
//     wrapped text.
package ags
