package wasmbuild

// A segment of data is segmentStart, its address, the end of that, its length and its bytes.
const segmentStart = "\x00\x41" // It goes to memory 0, at an i32.const.

// joinData returns the body of a data section that has one segment. The linker starts a new one
// after every eight zeros, and the addresses of all those compress far worse than the zeros do:
// the tutorial is 6% smaller gzipped without them.
func joinData(section []byte) ([]byte, error) {
	const mostMemory = 1 << 31
	in := reader{rest: section}
	var memory []byte
	for range in.count() {
		start := string(in.bytes(len(segmentStart)))
		address := in.signed()
		end := opcode(in.byte())
		data := in.sized()
		if start != segmentStart || end != opEnd || address < 0 || address >= mostMemory {
			return nil, errNotFromGo
		}
		if lack := int(address) + len(data) - len(memory); lack > 0 {
			memory = append(memory, make([]byte, lack)...)
		}
		copy(memory[address:], data)
	}
	const segments, address = 1, 0
	body := append([]byte{segments}, segmentStart...)
	return appendSized(append(body, address, byte(opEnd)), memory), in.err
}
