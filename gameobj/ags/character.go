package ags

import "fmt"

// A Character is a figure that can walk from room to room.
type Character struct {
	Name     string // in scripts, such as "cEgo"
	RealName string // as the player sees it
	Room     int    // where it starts; often a number that no room has
	Placement

	// Keys of [Project.Views], or 0 for none.
	NormalView, IdleView, SpeechView int

	AnimationDelay  int // ticks between walking frames, before each frame's own Delay
	MovementSpeed   int // pixels a step; -n means 1/n
	DiagonalLoops   bool
	StepsWithFrames bool // it takes a step for each walking frame, not for each tick
	ScalesSpeed     bool // area scaling applies to its speed too
}

func (v *values) characters(list *element) []Character {
	var characters []Character
	for id, e := range v.sortedByID(list.items("Character")) {
		if v.int(e, "ID", id) != id {
			v.reject(e, "ID", fmt.Sprintf("%d, since characters are numbered from 0 without gaps", id))
		}
		characters = append(characters, Character{
			Name:            e.string("ScriptName"),
			RealName:        e.string("RealName"),
			Room:            v.int(e, "StartingRoom", -1),
			Placement:       v.placement(e, characterAnchor),
			NormalView:      v.int(e, "NormalView", 0),
			IdleView:        v.int(e, "IdleView", 0),
			SpeechView:      v.int(e, "SpeechView", 0),
			AnimationDelay:  v.int(e, "AnimationDelay", 4),
			MovementSpeed:   v.int(e, "MovementSpeed", 3),
			DiagonalLoops:   v.bool(e, "DiagonalLoops", true),
			StepsWithFrames: v.bool(e, "MovementLinkedToAnimation", true),
			ScalesSpeed:     v.bool(e, "AdjustSpeedWithScaling", false),
		})
	}
	return characters
}
