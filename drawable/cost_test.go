package drawable_test

import (
	"image"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

// These tests count work, where benchmarks time it. Each is an ordinary pattern that must cost
// what is visible and what changed.

// work returns how often each shortcut is taken while change runs.
func (r rig) work(change func()) map[string]int {
	before := r.Shortcuts()
	change()
	after := r.Shortcuts()
	for name := range after {
		after[name] -= before[name]
	}
	return after
}

// field scatters sprites over a square of so many a side, 50 pixels apart.
func (r rig) field(parent id, side int, img drawable.Image) (ids []id) {
	for i := range side * side {
		ids = append(ids, r.Add(parent, props{Image: img, X: float64(i % side * 50), Y: float64(i / side * 50)}))
	}
	return ids
}

func TestResizingAnImageWakesOnlyItsUsers(t *testing.T) {
	r, s := newRig(t), looking(200, 200)
	r.field(id{}, 60, r.image(filled(8, 8, red)))
	tag := r.image(filled(8, 8, blue))
	r.Add(id{}, props{Image: tag, X: 2000})
	r.rebuild(s, 3)
	work := r.work(func() {
		r.ok(r.ReplaceImage(tag, filled(9, 8, blue)))
		if f := r.frame(s); damaged(f.Screen()) != 0 {
			t.Error("the screen is damaged")
		}
	})
	if work["unfiled"] != 1 {
		t.Errorf("%d drawables left the index", work["unfiled"])
	}
}

func TestFarGroupsWithMoversAreNotEntered(t *testing.T) {
	r, s := newRig(t), looking(200, 200)
	img := r.image(filled(8, 8, red))
	var movers []id
	for chunk := range 100 {
		g := r.AddGroup(id{}, props{X: float64(chunk % 10 * 500), Y: float64(chunk / 10 * 500)})
		movers = append(movers, r.field(g, 10, img)[0])
	}
	r.rebuild(s, 3)
	work := r.work(func() {
		for frame := range 50 {
			for _, d := range movers {
				r.ok(r.Move(d, float64(frame), 5, 0))
			}
			r.frame(s)
		}
	})
	if work["remeasured"] != 0 || work["unfiled"] > 10 || r.Members() > 200 {
		t.Errorf("%v, and %d members", work, r.Members())
	}
}

func TestGroupThatLeavesTheCameraIsMeasuredAgain(t *testing.T) {
	r, s := newRig(t), looking(200, 200)
	g := r.AcquireGroup()
	flock := r.field(g, 5, r.image(filled(8, 8, red)))
	r.frame(s)
	for i, d := range flock {
		r.ok(r.Move(d, 5000, float64(i), 0))
	}
	r.rebuild(s, 10)
	if work := r.work(func() { r.rebuild(s, 5) }); work["groupsCulled"] != 5 {
		t.Errorf("it was culled in %d of 5 frames", work["groupsCulled"])
	}
}

func TestCamerasKeepOnlyWhatIsNearThem(t *testing.T) {
	r, s := newRig(t), looking(400, 400)
	r.field(id{}, 100, r.image(filled(8, 8, red)))
	for i := range 64 {
		port := image.Rect(0, 0, 50, 50).Add(image.Pt(i%8*50, i/8*50))
		s.Views = append(s.Views, view{Viewport: port, Center: drawable.At(float64(70*i), float64(70*i))})
	}
	for range 3 {
		r.rebuild(s, 1)
		if r.Members() > 10*len(s.Views) {
			t.Errorf("%d cameras keep %d members", len(s.Views), r.Members())
		}
	}
}

func TestHitsBetweenMovesUseTheIndex(t *testing.T) {
	r, s := newRig(t), looking(2000, 2000)
	ids := r.field(id{}, 40, r.image(filled(8, 8, red)))
	looked := 0
	for i, d := range ids {
		x, y := float64(i%40*50+20), float64(i/40*50+20)
		r.ok(r.Move(d, x, y, y))
		if hit, _ := r.Hit(s, x, y, drawable.ByBox); hit.ID != d {
			t.Fatalf("hit %v, want %v", hit.ID, d)
		}
		looked += r.Movers(id{})
	}
	if each := looked / len(ids); each > 200 {
		t.Errorf("each hit looked over %d movers", each)
	}
}

func TestFarPatchesStayApart(t *testing.T) {
	r, s := newRig(t), looking(512, 512)
	img := r.image(filled(512, 512, red))
	r.Add(id{}, props{Image: img})
	var w witness
	for frame := range 3 {
		for _, at := range []image.Point{{8 * frame, 0}, {500, 500 - 8*frame}} {
			r.ok(r.UpdateImage(img, at, filled(4, 4, blue)))
		}
		f := r.frame(s)
		w.check(r, f)
		if patches := f.Images[1].Patches; frame > 0 && (len(patches) != 2 || damaged(f.Screen()) > 4*16*16) {
			t.Errorf("the patches are %v, and the damage %v", patches, f.Screen().Damage)
		}
	}
}

func TestTileUnderAMinimapCostsOneCell(t *testing.T) {
	const side = 100
	s := looking(100, 100, view{Center: drawable.At(8*side, 8*side), Zoom: times(0.06)})
	var pictures [2][][]byte
	for which, o := range []drawable.Options{{}, {Plain: true}} {
		r := rig{o.NewSystem(), t}
		other := r.image(chart(3, 5, 99))
		floor := r.shape(id{}, props{}, tiles(side, side, 16, r.image(chart(16, 16, 0))))
		r.frame(s)
		work := r.work(func() {
			for i := range 20 {
				r.ok(r.SetTile(floor, 5+i, 3*i+5, []drawable.Tile{{}, {Image: other}}[i%2]))
				pictures[which] = append(pictures[which], r.shot(s).Pix)
			}
		})
		if !o.Plain && (work["baked"] != 0 || work["bakedCellsEdited"] != 20) {
			t.Errorf("20 edits took %v", work)
		}
	}
	if !slices.EqualFunc(pictures[0], pictures[1], slices.Equal) {
		t.Error("the pictures differ from the plain system's")
	}
}
