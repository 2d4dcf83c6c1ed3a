package software

import "time"

// pacer finds out whether light frames are quicker on one thread. That depends on how long
// threads take to wake and to reach each other's caches, which differs from machine to
// machine and from minute to minute. So now and then it tries the other way for a few frames.
type pacer struct {
	alone bool // light passes get no helpers
	asked bool // this frame had a light pass that could be shared

	frames int // since the last trial ended
	// The quickest of the frames just before the trial, and of those at its end.
	before, during time.Duration
}

const (
	// A pass of more work than this, in pixels, is always shared.
	lightWork = 40 * pixelsPerThread

	trialStart, trialEnd = 120, 128
	// The first frames of a trial are left out, since they move pixels between caches.
	framesCompared = 4
)

func newPacer() pacer { return pacer{frames: trialStart - 3*framesCompared} }

// helpers returns how many to give a pass of so much work.
func (p *pacer) helpers(work int) int {
	n := work/pixelsPerThread - 1
	if n > 0 && work < lightWork {
		if p.asked = true; p.alone {
			return 0
		}
	}
	return n
}

// timing reports whether finish needs the time of the next frame.
func (p *pacer) timing() bool { return p.frames >= trialStart-framesCompared }

func (p *pacer) finish(took time.Duration) {
	if !p.asked {
		return
	}
	quickest, left := &p.before, trialStart-p.frames
	if left <= 0 {
		quickest, left = &p.during, trialEnd-p.frames
	}
	if left == framesCompared || took < *quickest {
		*quickest = took
	}
	p.asked = false
	switch p.frames++; p.frames {
	case trialStart:
		p.alone = !p.alone
	case trialEnd:
		p.frames, p.alone = 0, p.alone == (p.during < p.before)
	}
}
