package gameobj

import (
	"cmp"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/drawable/text"
)

// listMargin is the pixels to the left and right of a list's text.
const listMargin = 2

// A List is rows of text, of which a click selects one.
type List struct {
	Cells
	Items []string
	// Selected is an index into Items. Any other number selects nothing.
	Selected int
	Style    text.Style
	// RowHeight defaults to that of a line of text.
	RowHeight int

	rows  []caption
	ruler caption // an empty line, to measure
}

// NewList returns a grey list with nothing selected.
func NewList(bounds image.Rectangle, items ...string) *List {
	return &List{Cells: Cells{Widget: Widget{Bounds: bounds, Panel: plain(48)}, Highlight: plain(112)}, Items: items, Selected: -1}
}

func (l *List) leave() {
	for i := range l.rows {
		l.rows[i].release()
	}
	l.ruler.release()
	l.rows = nil
}

func (l *List) touch(t touch, aim Aim) Aim {
	i, ok := l.cellUnder(t, len(l.Items))
	aim.Clicked = ok && t.pressed
	if aim.Clicked {
		l.Selected = i
	}
	return aim
}

func (l *List) update(time.Duration) error {
	line, err := l.ruler.set(l.home, l.content, " ", l.Style)
	err = cmp.Or(err, l.arrange(len(l.Items), image.Pt(l.Panel.inside(l.Bounds.Size()).Dx(), cmp.Or(l.RowHeight, line.Y)), l.Selected))
	first, end := l.layout.inSight()
	for len(l.rows) < end-first {
		l.rows = append(l.rows, caption{})
	}
	// A row keeps its caption while it is in sight, so scrolling lays out only the new ones.
	for i := first; i < first+len(l.rows); i++ {
		item, box := "", l.layout.boxOf(i)
		if i < end && l.Skin == nil {
			item = l.Items[i]
		}
		box.Min.X, box.Max.X = box.Min.X+listMargin, box.Max.X-listMargin
		err = cmp.Or(err, l.rows[i%len(l.rows)].fit(l.home, l.content, item, l.Style, box, Middle))
	}
	return err
}
