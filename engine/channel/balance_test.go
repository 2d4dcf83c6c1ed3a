package channel_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/channel"
)

func (r *rig) regions() (regions []image.Rectangle) {
	for _, s := range r.status() {
		regions = append(regions, s.Region)
	}
	return regions
}

// settles draws busy frames, and then many more in which nothing may move.
func (r *rig) settles(s *stage, frames int) {
	r.t.Helper()
	for range frames {
		r.drawsRight(s.busy())
	}
	settled := r.regions()
	for i := range 150 {
		r.drawsRight(s.busy())
		if !slices.Equal(r.regions(), settled) {
			r.t.Fatalf("in frame %d the regions moved from %v to %v", frames+i, settled, r.regions())
		}
	}
}

func (r *rig) expectCut(want, within float64) {
	r.t.Helper()
	if cut := float64(r.regions()[0].Max.Y); math.Abs(cut-want) > within {
		r.t.Errorf("the cut is at row %v, want %v", cut, want)
	}
}

func TestSplitSettlesAtThreeToOne(t *testing.T) {
	for name, slow := range map[string]func(*fake){
		"in drawing":      func(f *fake) { f.cost = perPixel(3 * time.Microsecond) },
		"in reading back": func(f *fake) { f.cost, f.readCost = perPixel(time.Microsecond), 2*time.Microsecond },
		"with noise and spikes": func(f *fake) {
			dice := rand.New(rand.NewPCG(1, 1))
			f.cost = func(r image.Rectangle) time.Duration {
				if f.draws%7 == 0 {
					return time.Second
				}
				return perPixel(time.Duration(2850 + dice.IntN(300)))(r)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, s := newRig(t, 2), newStage(t, 16, 400)
			r.fakes[0].cost = perPixel(time.Microsecond)
			slow(r.fakes[1])
			r.settles(s, 30)
			r.expectCut(300, 6)

			r.fakes[1].cost, r.fakes[1].readCost = r.fakes[0].cost, 0
			r.settles(s, 30)
			r.expectCut(200, 9)
		})
	}
}

func TestCutsComeToRestOnUnevenScenes(t *testing.T) {
	for _, band := range []struct{ top, bottom int }{{300, 400}, {50, 90}, {330, 340}, {77, 78}} {
		r, s := newRig(t, 2), newStage(t, 16, 400)
		heavy := image.Rect(0, band.top, 16, band.bottom)
		for _, f := range r.fakes {
			f.cost = func(r image.Rectangle) time.Duration {
				return time.Duration(r.Dy())*time.Microsecond + time.Duration(r.Intersect(heavy).Dy())*10*time.Millisecond/time.Duration(heavy.Dy())
			}
		}
		r.settles(s, 150)
		if heavy.Dy() > 1 {
			r.expectCut(float64(band.top+band.bottom)/2, 1+float64(heavy.Dy())/10)
		}
	}
}

func TestSmallAndStillFramesMoveNothing(t *testing.T) {
	r, s := newRig(t, 2), newStage(t, 200, 200)
	r.fakes[0].cost, r.fakes[1].cost = perPixel(time.Microsecond), perPixel(5*time.Microsecond)
	for range 4 { // just enough for a move to be due
		r.drawsRight(s.busy())
	}
	for i := range 40 {
		s.set(drawable.Props{X: float64(i / 2)})
		r.drawsRight(s.frame())
		r.expectCut(100, 0)
	}
	r.drawsRight(s.busy())
	r.expectCut(140, 1)

	r = newRig(t, 2)
	r.fakes[0].cost, r.fakes[1].cost = perPixel(1), perPixel(5)
	r.settles(s, 1)
}

func TestViewsShareChannelsByLoad(t *testing.T) {
	left, right := image.Rect(0, 0, 8, 240), image.Rect(8, 0, 16, 240)
	for n := 2; n <= 4; n++ {
		r, s := newRig(t, n, &channel.View{Rect: left}, &channel.View{Rect: right}), newStage(t, 16, 240)
		for _, loads := range [][2]int{{1, 1}, {7, 1}, {1, 3}, {1, 11}} {
			for _, f := range r.fakes {
				f.cost = func(r image.Rectangle) time.Duration {
					return perPixel(time.Duration(loads[r.Min.X/8]) * 10 * time.Microsecond)(r)
				}
			}
			r.settles(s, 150)
			times := map[*channel.Channel]time.Duration{}
			for _, s := range r.status() {
				times[s.Channel] += s.Time
			}
			even := perPixel(time.Duration(loads[0]+loads[1])*10*time.Microsecond)(left) / time.Duration(n)
			for c, took := range times {
				if took > even*5/4 {
					t.Errorf("with %d channels and loads %v, %s takes %v, and an even share is %v", n, loads, c.Name, took, even)
				}
			}
		}
	}
}
