package sheet

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"strconv"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
	"github.com/multiplane2d/multiplane/render"
)

// Grid is a sheet of equal cells. Its frames run along each row from the top,
// and are named "0", "1" and so on. Cells that do not fit whole are left out.
type Grid struct {
	CellWidth, CellHeight int
	// Margin is the pixels above and left of the first cell, and Spacing those between cells.
	Margin, Spacing int
	// Columns and Count are the cells in a row and in all. With 0, as many as fit.
	Columns, Count int
}

// Load cuts an image file into frames.
func (g Grid) Load(sys *drawable.System, fsys fs.FS, name string) (*Sheet, error) {
	found, _ := finder.Find(fsys, name)
	header, err := imagefile.ReadHeader(fsys, found)
	if err != nil {
		return nil, err
	}
	return g.cut(newSheet(sys, name), source{header: header})
}

// Cut copies img into sys and cuts it into frames.
func (g Grid) Cut(sys *drawable.System, img image.Image) (*Sheet, error) {
	if img == nil {
		return nil, fmt.Errorf("grid: %w image: nil", drawable.ErrInvalid)
	}
	return g.cut(newSheet(sys, "grid"), source{supplied: img})
}

func (g Grid) cut(s *Sheet, src source) (*Sheet, error) {
	frames, err := g.layOut(src.size())
	if err == nil {
		err = s.addPage(page{src, frames})
	}
	if err != nil {
		s.Release()
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	return s, nil
}

func (g Grid) layOut(size image.Point) ([]packedFrame, error) {
	if err := render.CheckImageSize(size.X, size.Y); err != nil {
		return nil, err
	}
	if min(g.CellWidth, g.CellHeight) < 1 || min(g.Margin, g.Spacing, g.Columns, g.Count) < 0 || g.Spacing > render.MaxImageSide {
		return nil, fmt.Errorf("%w grid %+v: cells need a size, and nothing may be negative or larger than an image", drawable.ErrInvalid, g)
	}
	fit := func(side, cell int) int {
		if cell > side-g.Margin {
			return 0
		}
		return 1 + (side-g.Margin-cell)/(cell+g.Spacing)
	}
	across, rows := fit(size.X, g.CellWidth), fit(size.Y, g.CellHeight)
	columns := cmp.Or(g.Columns, across)
	count := cmp.Or(g.Count, columns*rows)
	if columns > across || count == 0 || count > columns*rows {
		return nil, fmt.Errorf("the image is %dx%d, which holds only %d by %d cells of %dx%d", size.X, size.Y, across, rows, g.CellWidth, g.CellHeight)
	}
	if count > MaxFrames {
		return nil, overLimit("the number of frames", MaxFrames)
	}
	frames := make([]packedFrame, count)
	cell := image.Pt(g.CellWidth, g.CellHeight)
	for i := range frames {
		at := image.Pt(g.Margin+i%columns*(cell.X+g.Spacing), g.Margin+i/columns*(cell.Y+g.Spacing))
		frames[i] = packedFrame{
			Frame{Name: strconv.Itoa(i), Width: cell.X, Height: cell.Y, Duration: DefaultDuration},
			packing{stored: image.Rectangle{Min: at, Max: at.Add(cell)}, size: cell},
		}
	}
	return frames, nil
}
