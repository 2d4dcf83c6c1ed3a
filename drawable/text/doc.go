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
//
// # Layout
//
// Lines break by Unicode's rules, and a word that is longer than a line breaks between its letters. A
// tab is four spaces. Spaces before a newline, or where a line wraps, take no room, and those at the
// very end of the string do. A soft hyphen, U+00AD, marks a place where a word may break, and shows
// only if it does.
//
// Mixed directions follow Unicode's bidirectional algorithm, with isolates, embeddings and paired
// brackets. Each paragraph takes its direction from its first letter that is outside an isolate.
// Letters are revealed in reading order, and a ligature appears with its first letter.
//
// A change of colour between runs keeps kerning and joining. A line may break on either side of an
// image, and a tall image makes its line taller. Keep an image at the same size while a text shows it.
//
// # Scaled text
//
// A text is laid out once, at its own size, so it breaks and measures the same at every zoom. At any
// scale but 1, each glyph and its outline are drawn as a [drawable.Path] is, with its memory and its
// limits, and Props.Filter has no effect. Glyphs are placed to a quarter of a pixel, and upright
// baselines to a whole one. A glyph may have 262,144 points once its curves are flattened.
//
// Pixel art is magnified as a sprite is: an Aliased style, a bitmap font, a font.Face, and any glyph
// that has no soft edge at its own size. So is a text with a material, whose shader reads the glyphs'
// own texels. Hit tests use the glyphs at their own size.
package text
