//go:build !js

package manual

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const checkout = "../../.."

// block is a fenced block of code.
type block struct {
	page     string // the path of its page in the checkout
	line     int    // the line of the page on which its text starts
	language string
	text     string
}

func (b block) String() string { return fmt.Sprintf("%s:%d", b.page, b.line) }

// pagesWith returns the blocks in one language, page by page. It leaves out the pages that have none.
func pagesWith(t *testing.T, language string) [][]block {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	check(t, err)
	paths = append(paths, filepath.Join(checkout, "README.md"), filepath.Join(checkout, "CONTRIBUTING.md"))

	var pages [][]block
	for _, path := range paths {
		text, err := os.ReadFile(path)
		check(t, err)
		page, err := filepath.Rel(checkout, path)
		check(t, err)
		blocks := blocksOf(filepath.ToSlash(page), string(text))
		blocks = slices.DeleteFunc(blocks, func(b block) bool { return b.language != language })
		if len(blocks) > 0 {
			pages = append(pages, blocks)
		}
	}
	if len(pages) == 0 {
		t.Fatalf("no page has a block of %s", language)
	}
	return pages
}

func blocksOf(page, text string) []block {
	var blocks []block
	inside := false
	for i, line := range strings.Split(text, "\n") {
		language, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case isFence && inside:
			inside = false
		case isFence:
			inside = true
			blocks = append(blocks, block{page: page, line: i + 2, language: language})
		case inside:
			blocks[len(blocks)-1].text += line + "\n"
		}
	}
	return blocks
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
