package main

import (
	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

func defineInfo(c console, _ *pflag.FlagSet) func(string) error {
	return func(string) error {
		for _, choice := range []engine.Choice{engine.Software, engine.OpenGL, engine.Auto} {
			c.say("%s", choice)
			r, err := engine.Options{Renderer: choice, Host: window.Offscreen{}}.NewRenderer()
			switch {
			case err != nil:
				c.say("  unavailable:  %v", err)
				continue
			case choice != engine.Auto:
				c.say("  device:       %s\n  capabilities: %v", r.Device, r.Caps())
			case r.Fallback != nil:
				c.say("  takes:        %s\n  because:      %v", r.Name, r.Fallback)
			default:
				c.say("  takes:        %s", r.Name)
			}
			if err := r.Close(); err != nil {
				return err
			}
		}
		return nil
	}
}
