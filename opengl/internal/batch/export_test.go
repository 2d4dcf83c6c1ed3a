package batch

func (b *Batcher) KnownOpaque() int { return b.round.grouper.knownOpaque }
