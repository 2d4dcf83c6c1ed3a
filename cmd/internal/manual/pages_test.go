//go:build !js

package manual

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/manual/markdown"
)

const checkout = "../../.."

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// readPages returns the pages that match some patterns, each of which must match one.
func readPages(t *testing.T, patterns ...string) []markdown.Page {
	t.Helper()
	var pages []markdown.Page
	for _, pattern := range patterns {
		paths, err := fs.Glob(os.DirFS(checkout), pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			page, err := markdown.Read(checkout, path)
			check(t, err)
			pages = append(pages, page)
		}
	}
	return pages
}

func allPages(t *testing.T) []markdown.Page {
	t.Helper()
	return readPages(t, "*.md", "docs/*.md", "cmd/*/README.md", "cmd/*/*/README.md")
}

// blocksIn returns the blocks in one language, page by page. It leaves out the pages that have none.
func blocksIn(t *testing.T, language string) [][]markdown.Block {
	t.Helper()
	var pages [][]markdown.Block
	for _, page := range allPages(t) {
		blocks := slices.DeleteFunc(page.Blocks, func(b markdown.Block) bool { return b.Language != language })
		if len(blocks) > 0 {
			pages = append(pages, blocks)
		}
	}
	if len(pages) == 0 {
		t.Fatalf("no page has a block of %s", language)
	}
	return pages
}

// Code that is only indented, or Go in a block with no language, would escape the other tests.
func TestAllCodeIsFencedAndLabelled(t *testing.T) {
	looksLikeGo := regexp.MustCompile(`:=|\bfunc\b`)
	for _, page := range allPages(t) {
		for i, line := range page.Prose {
			if strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t") {
				t.Errorf("%s:%d: put indented code in a fenced block", page.Path, i+1)
			}
		}
		for _, b := range page.Blocks {
			if b.Language != "go" && looksLikeGo.MatchString(b.Text) {
				t.Errorf("%v looks like Go, and is labelled %q", b, b.Language)
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range allPages(t) {
		for _, mistake := range brokenLinks(page) {
			t.Error(mistake)
		}
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	for text, want := range map[string]int{
		"# A `Page`, too\n[a](#a-page-too) [b](tutorial.md#art) [c](../cmd) [d](https://example.com)": 0,
		"[a](nowhere.md) [b](tutorial.md#nowhere) [c](#nowhere) ![d](pictures/nowhere.png)":           4,
	} {
		if got := brokenLinks(markdown.Parse("docs/page.md", text)); len(got) != want {
			t.Errorf("%s\nhas the broken links %q, want %d", text, got, want)
		}
	}
}

// link is where a link or an image of a page leads.
type link struct {
	line         int
	file, anchor string // The file is a path in the checkout.
}

// linksOf returns a page's links into the checkout.
func linksOf(page markdown.Page) []link {
	target := regexp.MustCompile(`\]\(([^):]+)\)`)
	var links []link
	for i, line := range page.Prose {
		for _, match := range target.FindAllStringSubmatch(line, -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			if file == "" {
				file = path.Base(page.Path)
			}
			links = append(links, link{i + 1, path.Join(path.Dir(page.Path), file), anchor})
		}
	}
	return links
}

func brokenLinks(page markdown.Page) []error {
	var mistakes []error
	for _, l := range linksOf(page) {
		if slices.ContainsFunc(page.Blocks, func(b markdown.Block) bool { return b.Picture == l.file }) {
			continue // The test that draws the block looks for it, and may be about to make it.
		}
		if err := follow(page, l); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s:%d: %w", page.Path, l.line, err))
		}
	}
	return mistakes
}

func follow(from markdown.Page, l link) (err error) {
	to := from
	switch {
	case l.anchor == "":
		_, err = os.Stat(filepath.Join(checkout, l.file))
		return err
	case l.file != from.Path:
		to, err = markdown.Read(checkout, l.file)
	}
	if err == nil && !slices.Contains(anchorsOf(to), l.anchor) {
		return fmt.Errorf("%s has no heading #%s", l.file, l.anchor)
	}
	return err
}

// anchorsOf returns the anchors that GitHub gives to a page's headings.
func anchorsOf(page markdown.Page) []string {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	var anchors []string
	for _, line := range page.Prose {
		if strings.HasPrefix(line, "#") {
			words := punctuation.ReplaceAllString(strings.TrimLeft(line, "# "), "")
			anchors = append(anchors, strings.ReplaceAll(strings.ToLower(words), " ", "-"))
		}
	}
	return anchors
}

func TestReadmeListsEveryPage(t *testing.T) {
	links := linksOf(readPages(t, "README.md")[0])
	for _, page := range readPages(t, "docs/*.md") {
		if !slices.ContainsFunc(links, func(l link) bool { return l.file == page.Path }) {
			t.Errorf("the README has no link to %s", page.Path)
		}
	}
}
