package ags

import (
	"cmp"
	"time"

	"github.com/multiplane2d/multiplane/gameobj"
)

// A role is what the stage keeps for one character.
type role struct {
	room    int // out of date while the character is in the room that shows: see RoomOf
	dressed bool
}

// Character returns the one that has a name in scripts, such as "cEgo", or nil.
func (s *Stage) Character(name string) *gameobj.Character {
	for id, from := range s.project.Characters {
		if from.Name == name {
			return s.Characters[id]
		}
	}
	return nil
}

func (s *Stage) addCharacters() {
	p := s.project
	for id, from := range p.Characters {
		c := &gameobj.Character{
			Body:        from.body(cmp.Or(from.RealName, from.Name)),
			SteadySpeed: !from.ScalesSpeed, SpeedAtZoom: speedAtZoom,
			IdleAfter: time.Duration(max(from.IdleAfter, 0)) * time.Second,
		}
		c.UnscaledOffsets = !p.ScalesCharacterOffsets
		step := p.duration(0)
		if from.StepsWithFrames {
			step = p.duration(from.AnimationDelay)
			c.StepTime = step
		}
		c.Speed = stepLength(from.MovementSpeed) / step.Seconds()
		if from.MovementSpeedY != from.MovementSpeed {
			c.SpeedY = stepLength(from.MovementSpeedY) / step.Seconds()
		}
		if from.Turns {
			c.TurnTime = p.duration(from.AnimationDelay)
		}
		c.Voice = &gameobj.Speech{Speaker: c, Skin: s.speechSkin(id)}
		if id == p.Player {
			s.Player, s.Camera.Follow = c, c
		}
		s.Characters, s.cast = append(s.Characters, c), append(s.cast, role{room: from.Room})
	}
}

// stepLength returns the pixels in a step, for a setting in which -n means 1/n.
func stepLength(speed int) float64 {
	if speed < 0 {
		return -1 / float64(speed)
	}
	return float64(speed)
}

// speedAtZoom is how AGS's speed follows the zoom, which is by quarters.
func speedAtZoom(zoom int) float64 {
	quarters := 1
	for _, threshold := range [...]int{30, 60, 80, 115, 140, 170} {
		if zoom >= threshold {
			quarters++
		}
	}
	return float64(quarters) / 4
}

// dress gives a character its views, once. A large game has far more frames than any
// one room shows, so they are not all decoded at the start.
func (s *Stage) dress(id int) {
	if s.cast[id].dressed {
		return
	}
	s.cast[id].dressed = true
	c, from := s.Characters[id], s.project.Characters[id]
	loops := s.project.Views[from.NormalView].Loops
	// Later loops are often other animations. AGS walks with them only if the
	// character asks, all four are there, and the first is more than a pose.
	count := int(gameobj.DownRight)
	if from.DiagonalLoops && len(loops) >= len(c.View) && len(loops[count].Frames) > 1 {
		count = len(c.View)
	}
	for direction := range min(count, len(loops)) {
		c.View[direction] = s.frames(loops[direction], from.AnimationDelay)
	}
	for direction := range count {
		c.Idle[direction] = s.Loop(from.IdleView, direction, from.IdleDelay)
		if !s.project.ui.speech.portraits {
			c.Talk[direction] = s.Loop(from.SpeechView, direction, from.SpeechDelay)
		}
	}
	if s.project.ui.speech.portraits && c.Voice != nil {
		c.Voice.Portrait = s.Loop(from.SpeechView, 0, from.SpeechDelay)
		c.Voice.Blink = s.Loop(from.BlinkView, 0, 0)
	}
}
