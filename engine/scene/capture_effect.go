package scene

import "github.com/multiplane2d/multiplane/drawable"

// effects writes a list of effects, unless it is empty.
func (c *capture) effects(key string, effects []drawable.Effect) {
	if len(effects) == 0 {
		return
	}
	// A system gives back as values the effects that a game's view may hold as pointers.
	_ = c.judge.SetEffects(c.judgeID, effects...) // A frame has accepted them.
	c.key(key).open('[')
	for _, e := range c.judge.Effects(c.judgeID) {
		c.open('{')
		c.effect(e)
		c.close('}')
	}
	c.close(']')
}

func (c *capture) effect(e drawable.Effect) {
	switch e := e.(type) {
	case drawable.Blur:
		c.key("kind").string("blur")
		c.key("sigma").number(e.Sigma)
	case drawable.Shadow:
		c.key("kind").string("shadow")
		c.key("offset").numbers(e.OffsetX, e.OffsetY)
		c.key("sigma").number(e.Sigma)
		c.key("color").color(e.Color.NRGBA())
	case drawable.Glow:
		c.key("kind").string("glow")
		c.key("sigma").number(e.Sigma)
		c.key("color").color(e.Color.NRGBA())
	case drawable.Outline:
		c.key("kind").string("outline")
		c.key("width").number(e.Width)
		c.key("color").color(e.Color.NRGBA())
	case drawable.ColorMatrix:
		c.key("kind").string("color-matrix")
		c.key("matrix").open('[')
		for _, row := range e {
			c.numbers(row[:]...)
		}
		c.close(']')
	case drawable.PaletteSwap:
		c.key("kind").string("palette-swap")
		c.key("colors").open('[')
		for _, swap := range e {
			c.open('[')
			c.color(swap.From.NRGBA())
			c.color(swap.To.NRGBA())
			c.close(']')
		}
		c.close(']')
	}
}
