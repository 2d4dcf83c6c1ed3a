package ags

import (
	"cmp"
	"fmt"
)

// A Character is a figure that can walk from room to room.
type Character struct {
	Name     string // in scripts, such as "cEgo"
	RealName string // as the player sees it
	Room     int    // where it starts; often a number that no room has
	Placement

	// Keys of [Project.Views], or 0 for none.
	NormalView, IdleView, SpeechView, BlinkView int

	AnimationDelay  int  // ticks between walking frames, before each frame's own Delay
	MovementSpeed   int  // pixels a step; -n means 1/n
	MovementSpeedY  int  // the same, straight up or down the screen
	SpeechDelay     int  // ticks between talking frames
	IdleDelay       int  // ticks between idle frames
	IdleAfter       int  // seconds of standing still before the idle view plays
	Turns           bool // it turns on the spot before it walks
	DiagonalLoops   bool
	StepsWithFrames bool // it takes a step for each walking frame, not for each tick
	ScalesSpeed     bool // area scaling applies to its speed too
}

func (v *values) characters(list, settings *element) []Character {
	var characters []Character
	for id, e := range v.sortedByID(list.items("Character")) {
		if v.int(e, "ID", id) != id {
			v.reject(e, "ID", fmt.Sprintf("%d, since characters are numbered from 0 without gaps", id))
		}
		c := Character{
			Name:            e.string("ScriptName"),
			RealName:        e.string("RealName"),
			Room:            v.int(e, "StartingRoom", -1),
			Placement:       v.placement(e, characterAnchor),
			NormalView:      v.int(e, "NormalView", 0),
			IdleView:        v.int(e, "IdleView", 0),
			SpeechView:      v.int(e, "SpeechView", 0),
			BlinkView:       v.int(e, "BlinkingView", 0),
			SpeechDelay:     v.int(e, "SpeechAnimationDelay", 5),
			IdleAfter:       v.int(e, "IdleDelay", 20),
			Turns:           v.bool(e, "TurnBeforeWalking", false) && v.bool(settings, "TurnBeforeWalking", true),
			AnimationDelay:  v.int(e, "AnimationDelay", 4),
			MovementSpeed:   v.int(e, "MovementSpeed", 3),
			DiagonalLoops:   v.bool(e, "DiagonalLoops", true),
			StepsWithFrames: v.bool(e, "MovementLinkedToAnimation", true),
			ScalesSpeed:     v.bool(e, "AdjustSpeedWithScaling", false),
		}
		c.MovementSpeedY = c.MovementSpeed
		if !v.bool(e, "UniformMovementSpeed", true) {
			c.MovementSpeed = v.int(e, "MovementSpeedX", c.MovementSpeed)
			c.MovementSpeedY = cmp.Or(v.int(e, "MovementSpeedY", 0), c.MovementSpeed)
		}
		c.IdleDelay = v.int(e, "IdleAnimationDelay", c.AnimationDelay+5)
		if v.bool(settings, "UseGlobalSpeechAnimationDelay", false) {
			c.SpeechDelay = v.int(settings, "GlobalSpeechAnimationDelay", 5)
		}
		characters = append(characters, c)
	}
	return characters
}
