package gameobj

import (
	"cmp"
	"runtime"
	"slices"
	"time"
)

// A Script is a sequence that is written in order and takes many ticks, such as walk,
// then speak, then change room. Each of its methods waits while the game goes on, and
// only the function given to [Stage.Run] may call them.
//
// That function runs only inside [Stage.Update], which waits for it meanwhile. So it may
// touch anything that the game may, and the same ticks always give the same result.
type Script struct {
	stage *Stage
	body  func(*Script) error

	// The body has a goroutine, and not a coroutine from package iter, since one of
	// those cannot be stopped from outside the thread lock that a window holds.
	resume chan struct{}
	paused chan func() // with a call for the stage's goroutine to make, or nil

	// The wait is over when no time is left, and ready is nil or returns true.
	left  time.Duration
	ready func() bool

	stopped, ended bool
	err            error
}

// Run starts a script in the next Update. Any number can run at once, in the order they
// were started. The error that one returns comes from the Update in which it ends.
//
// A script has a goroutine of its own. [Stage.BeginTransition] is safe there, but call an OpenGL
// renderer directly only from the game's Update.
func (s *Stage) Run(body func(*Script) error) {
	if body != nil && !s.closed() {
		s.scripts.all = append(s.scripts.all, &Script{stage: s, body: body})
	}
}

// Busy reports whether a script is running. Most games then ignore clicks in the room.
func (s *Stage) Busy() bool {
	return slices.ContainsFunc(s.scripts.all, func(script *Script) bool { return !script.stopped && !script.ended })
}

// StopScripts ends every script where it waits, and runs their deferred calls. A script
// that calls it goes on to its own next wait. Walks and lines that have begun go on.
func (s *Stage) StopScripts() {
	for _, script := range s.scripts.all {
		script.stopped = true
	}
	if s.scripts.running == nil {
		s.scripts.sweep()
	}
}

// Until waits until done returns true, which it asks at once and then every tick.
func (s *Script) Until(done func() bool) { s.await(0, done) }

// Wait waits for a time.
func (s *Script) Wait(d time.Duration) { s.await(d, nil) }

func (s *Script) waiting() bool { return s.left > 0 || s.ready != nil && !s.ready() }

func (s *Script) await(d time.Duration, done func() bool) {
	s.left, s.ready = d, done
	if !s.stopped && s.waiting() {
		s.pause(nil)
	}
	if s.stopped {
		runtime.Goexit()
	}
}

// Walk walks a character to a point, and reports whether it got there.
func (s *Script) Walk(c *Character, x, y float64) bool {
	c.WalkTo(x, y)
	s.Until(func() bool { return len(c.route) == 0 })
	return c.position().pixel() == vec{x, y}.pixel()
}

// Say is [Stage.Say], and waits until the line is over or skipped.
func (s *Script) Say(c *Character, line string) {
	voice := s.stage.Say(c, line)
	s.Until(func() bool { return voice.Line() == "" })
}

// Play shows a loop once on an object, a character or an overlay that is being updated.
func (s *Script) Play(thing interface {
	Play(Loop)
	Playing() bool
}, loop Loop,
) {
	thing.Play(loop)
	s.Until(func() bool { return !thing.Playing() })
}

// Choose is [Stage.Offer], and waits for the player. It returns the index of the
// option, or -1 if there were none or another offer took their place.
func (s *Script) Choose(options ...string) int {
	d := &s.stage.Dialog
	s.stage.Offer(options...)
	offer := d.offers
	defer func() { // in case the script is stopped
		if d.offers == offer {
			d.withdraw()
		}
	}()
	s.Until(func() bool { return d.offers != offer || !d.Open() })
	if d.offers != offer {
		return -1
	}
	return d.Chosen()
}

// pause hands control to the stage's goroutine until that hands it back.
func (s *Script) pause(call func()) {
	s.paused <- call
	<-s.resume
}

func (s *Script) run() {
	defer func() {
		s.ended = true
		s.paused <- nil
	}()
	<-s.resume
	s.err = s.body(s)
}

// scripts is those of one stage.
type scripts struct {
	all     []*Script
	running *Script // the one that has control, or nil
}

// advance lets each script whose wait is over go on to its next.
func (q *scripts) advance(dt time.Duration) (err error) {
	if q.running != nil {
		return nil // a script has called Update
	}
	for _, script := range q.all {
		script.left = max(script.left, dt) - dt
		if !script.stopped && !script.waiting() {
			q.resume(script)
			err = cmp.Or(err, script.err)
		}
	}
	q.sweep()
	return err
}

func (q *scripts) resume(script *Script) {
	if script.resume == nil {
		script.resume, script.paused = make(chan struct{}), make(chan func())
		go script.run()
	}
	q.running = script
	defer func() { q.running = nil }()
	for {
		script.resume <- struct{}{}
		call := <-script.paused
		if call == nil {
			return
		}
		call()
	}
}

// sweep unwinds the stopped scripts, and forgets them and the ended ones.
func (q *scripts) sweep() {
	for _, script := range q.all {
		if script.stopped && !script.ended && script.resume != nil {
			q.resume(script)
		}
	}
	q.all = slices.DeleteFunc(q.all, func(script *Script) bool {
		return script.ended || script.stopped && script.resume == nil
	})
}

// onStageGoroutine makes a call on the goroutine that updates the stage, even from a
// script, since an OpenGL renderer belongs to one thread.
func (q *scripts) onStageGoroutine(call func() error) (err error) {
	if q.running == nil {
		return call()
	}
	q.running.pause(func() { err = call() })
	return err
}
