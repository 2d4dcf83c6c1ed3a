package software

import (
	"testing"
	"time"
)

func TestPacerFollowsTheQuickerWay(t *testing.T) {
	p := newPacer()
	for _, aloneTakes := range []time.Duration{50, 200, 90, 110} {
		slow, wasAlone := 0, p.alone
		for frame := range 4 * trialEnd {
			alone, took := p.helpers(5*pixelsPerThread) == 0, time.Duration(100)
			if alone {
				took = aloneTakes
			}
			if frame >= 2*trialEnd && took > min(aloneTakes, 100) {
				slow++
			}
			if alone != wasAlone {
				took, wasAlone = 1000, alone
			}
			if p.helpers(lightWork) == 0 {
				t.Fatal("a heavy pass got no helpers")
			}
			p.finish(took)
		}
		if want := 2 * (trialEnd - trialStart); slow != want {
			t.Errorf("where one thread takes %d%%, %d frames went the slower way, want the %d of two trials", aloneTakes, slow, want)
		}
	}
}
