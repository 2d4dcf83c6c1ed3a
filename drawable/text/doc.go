// Package text shows strings as drawables.
//
// A [Cache] belongs to one drawable.System and keeps glyphs there as shared
// images. Each [Text] made from it is one id. [Text.Set] says what it reads and
// in what [Style], and [Text.Place] pushes its Props. Both may be called every
// frame, and cost a comparison when nothing changed. [Text.SetRuns] mixes colours,
// fonts and images in one text.
//
// The zero Style is white, 16 pixels to the em, in a built-in font. A font file
// gives the same pixels on every processor, and stays sharp at any zoom.
//
// A Cache and its texts need the system to themselves during each call. A [Font]
// may be shared by any number of caches and goroutines.
package text
