package wasmbuild

import "encoding/binary"

// The assembler of Go 1.26 knows no vector instruction, so a kernel that needs them is assembled as a
// function that only carries its real body. It pushes and drops these i64 constants: the
// bytes of carrierMark, the length of the body, and the body, eight bytes at a time.
const carrierMark = "raw body"

// carriedBody returns the body that f carries, if it does.
func (f *function) carriedBody() (body []byte, ok bool) {
	mark := with(opI64Const, int64(binary.LittleEndian.Uint64([]byte(carrierMark))))
	rest, isGo := cutPrefix(f.code, loadStackPointer...)
	rest, isCarrier := cutPrefix(rest, mark, op(opDrop))
	if !isGo || !isCarrier {
		return nil, false
	}
	var words []byte
	for ; len(rest) > 1 && rest[0].op == opI64Const && rest[1].op == opDrop; rest = rest[2:] {
		words = binary.LittleEndian.AppendUint64(words, uint64(rest[0].value))
	}
	in := reader{rest: words}
	body = in.bytes(int(uint32(in.littleEndian(8))))
	return body, in.err == nil
}
