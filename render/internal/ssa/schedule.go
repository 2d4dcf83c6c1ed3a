package ssa

// scheduler orders each block so that an operation tends to follow one of its operands,
// which is then still in the accumulator.
type scheduler struct {
	nodes []node
	// position numbers the nodes in their new order, from 1. A region or a loop comes after its body.
	position []int
	count    int
}

func (b *Builder) schedule() (position []int) {
	s := scheduler{nodes: b.nodes, position: make([]int, len(b.nodes))}
	s.order(b.setup)
	s.order(b.main)
	return s.position
}

func (s *scheduler) order(in *block) {
	given := in.nodes
	in.nodes = nil
	// Uniform operations go as early as they can, so that no chain has to wait for one.
	for _, v := range given {
		if n := &s.nodes[v]; n.live && n.kind == carried {
			s.place(v)
		}
	}
	for _, v := range given {
		if !s.nodes[v].varying && s.ready(v, in) {
			s.placeWithUniformUsers(v)
		}
	}
	for _, v := range given {
		if n := &s.nodes[v]; n.live && s.position[v] == 0 {
			if n.body != nil {
				s.order(n.body)
			}
			s.placeChain(v)
		}
	}
}

func (s *scheduler) place(v Value) {
	s.count++
	s.position[v] = s.count
	in := s.nodes[v].block
	in.nodes = append(in.nodes, v)
}

// ready reports whether v is an operation of the block that can be placed now.
func (s *scheduler) ready(v Value, in *block) bool {
	n := &s.nodes[v]
	if !n.live || n.kind != operation || n.block != in || s.position[v] != 0 {
		return false
	}
	for _, arg := range n.args {
		if kind := s.nodes[arg].kind; s.position[arg] == 0 && kind != constant && kind != input {
			return false
		}
	}
	return true
}

func (s *scheduler) placeWithUniformUsers(v Value) {
	s.place(v)
	for placed := []Value{v}; len(placed) > 0; placed = placed[1:] {
		for _, user := range s.nodes[placed[0]].users {
			if !s.nodes[user].varying && s.ready(user, s.nodes[v].block) {
				s.place(user)
				placed = append(placed, user)
			}
		}
	}
}

// placeChain places v, and then for as long as it can a user of what it placed last.
func (s *scheduler) placeChain(v Value) {
	if !s.nodes[v].varying {
		s.placeWithUniformUsers(v)
		return
	}
	for found := true; found; {
		s.place(v)
		found = false
		for _, user := range s.nodes[v].users {
			if s.ready(user, s.nodes[v].block) {
				v, found = user, true
				break
			}
		}
	}
}
