package engine

import "time"

// maxLag is the most game time that is made up for after a stall. The rest is
// dropped: a game too slow for its rate then slows down and is still drawn.
const maxLag = 100 * time.Millisecond

// stepClock says how many steps each frame must run.
type stepClock struct {
	step    time.Duration
	due     time.Time // of the next step
	stepped time.Time // when steps were last taken, or left out to let the clock catch up
}

func newStepClock(step time.Duration, now time.Time) stepClock {
	return stepClock{step: step, due: now, stepped: now.Add(-step)}
}

// dueBy counts the steps that are due at a time.
func (c *stepClock) dueBy(t time.Time) int {
	if t.Before(c.due) {
		return 0
	}
	return int(t.Sub(c.due)/c.step) + 1
}

// take returns the number of steps that are due, and counts them as run. A step may run up
// to slack early or late if that keeps the steps evenly spread over the frames.
func (c *stepClock) take(now time.Time, slack time.Duration) int {
	if now.Sub(c.due) > maxLag {
		c.due = now.Add(-maxLag)
	}
	even := int((now.Sub(c.stepped) + slack) / c.step)
	steps := min(max(even, c.dueBy(now.Add(-slack))), c.dueBy(now.Add(slack)))
	c.due = c.due.Add(time.Duration(steps) * c.step)
	if steps > 0 || even > 0 {
		c.stepped = now
	}
	return steps
}

// fraction returns how much of the time from the last step to the next has passed.
func (c *stepClock) fraction(now time.Time) float64 {
	return min(max(1-float64(c.due.Sub(now))/float64(c.step), 0), 1)
}

// pace is the timing of [Engine.Run]: when a frame begins, and how many steps come before it.
type pace struct {
	clock     Clock
	pacer     Pacer // nil unless the display says when frames begin
	steps     stepClock
	nextFrame time.Time // counts only while frames come between steps
	began     time.Time // of this frame
}

func newPace(clock Clock, host Host, step time.Duration) *pace {
	pacer, _ := host.(Pacer)
	now := clock.Now()
	return &pace{clock: clock, pacer: pacer, steps: newStepClock(step, now), nextFrame: now}
}

// hasFramesBetweenSteps reports whether a display in this state has a clock of its own to draw on.
func (p *pace) hasFramesBetweenSteps(state DisplayState) bool {
	return p.pacer != nil || state.FrameInterval > 0
}

// awaitFrame waits for the next frame, which comes after interval or, if that is 0, with the next step.
func (p *pace) awaitFrame(interval time.Duration) {
	switch {
	case p.pacer != nil:
		ago := p.pacer.AwaitRefresh()
		p.began = p.clock.Now().Add(-ago)
	case interval > 0:
		p.nextFrame = p.nextFrame.Add(interval)
		p.sleepUntil(p.nextFrame)
		if p.began.Sub(p.nextFrame) > interval {
			p.nextFrame = p.began // missed frames are not made up for
		}
	default:
		p.sleepUntil(p.steps.due)
		p.nextFrame = p.began
	}
}

func (p *pace) sleepUntil(t time.Time) {
	if wait := t.Sub(p.clock.Now()); wait > 0 {
		p.clock.Sleep(wait)
	}
	p.began = p.clock.Now()
}

// resume drops the time that has passed since the last step.
func (p *pace) resume() { p.steps = newStepClock(p.steps.step, p.began) }

// takeSteps returns the number of steps to run before this frame.
func (p *pace) takeSteps(interpolating bool) int {
	if p.pacer == nil || interpolating {
		return p.steps.take(p.began, 0)
	}
	// When refreshes fall just where steps are due, the least jitter in either would give one
	// frame no step and the next frame two.
	return p.steps.take(p.began, p.steps.step/4)
}

// fraction returns how far this frame lies from the last step towards the next.
func (p *pace) fraction() float64 { return p.steps.fraction(p.began) }
