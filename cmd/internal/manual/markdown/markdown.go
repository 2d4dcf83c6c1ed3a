// Package markdown takes the pages of the manual apart, for the tests that hold them true.
package markdown

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Page is a Markdown file, taken apart.
type Page struct {
	Path   string // in the checkout, with forward slashes
	Blocks []Block
	// Prose has an entry for each line of the file, which is empty for those of a block.
	Prose []string
}

// Block is a fenced block of code.
type Block struct {
	Page     string // the path of its page
	Line     int    // the line of the page on which its text starts
	Language string
	Text     string
	// Picture is the path in the checkout of the image that directly follows it, or "".
	Picture string
}

func (b Block) String() string { return fmt.Sprintf("%s:%d", b.Page, b.Line) }

// Read reads the page that has a path in a checkout.
func Read(checkout, path string) (Page, error) {
	text, err := os.ReadFile(filepath.Join(checkout, path))
	return Parse(path, string(text)), err
}

// Parse takes a page's text apart.
func Parse(name, text string) Page {
	image := regexp.MustCompile(`^!\[.*\]\((.*)\)$`)
	page := Page{Path: name}
	var open, justClosed *Block
	for i, line := range strings.Split(text, "\n") {
		prose := ""
		language, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case isFence && open != nil:
			open, justClosed = nil, open
		case isFence:
			page.Blocks = append(page.Blocks, Block{Page: name, Line: i + 2, Language: language})
			open = &page.Blocks[len(page.Blocks)-1]
		case open != nil:
			open.Text += line + "\n"
		case line != "":
			prose = line
			if match := image.FindStringSubmatch(line); match != nil && justClosed != nil {
				justClosed.Picture = path.Join(path.Dir(name), match[1])
			}
			justClosed = nil
		}
		page.Prose = append(page.Prose, prose)
	}
	return page
}
