package preprocess

import (
	"strings"
	"unicode/utf8"
)

// scanner cuts source into tokens.
type scanner struct {
	rest string
	at   Position
}

// scan returns the tokens of source. The last is the End.
func scan(source string) []Token {
	source = strings.TrimPrefix(source, "\ufeff")
	source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	s := scanner{rest: source, at: Position{1, 1}}
	var tokens []Token
	for {
		before := len(s.rest)
		newLine := s.skipSpace()
		t := Token{Position: s.at, startsLine: newLine || len(tokens) == 0, afterSpace: len(s.rest) < before}
		if s.rest == "" {
			t.startsLine = true
			return append(tokens, t)
		}
		kind, length := measure(s.rest)
		t.Kind, t.Text = kind, s.rest[:length]
		tokens = append(tokens, t)
		s.advance(length)
	}
}

func (s *scanner) advance(bytes int) {
	for _, r := range s.rest[:bytes] {
		s.at.Column++
		if r == '\n' {
			s.at = Position{s.at.Line + 1, 1}
		}
	}
	s.rest = s.rest[bytes:]
}

// skipSpace passes space and comments, and reports whether a line ended among them. A line
// break after a backslash or within a comment does not count, so a directive goes on past it.
func (s *scanner) skipSpace() (newLine bool) {
	for s.rest != "" {
		switch {
		case strings.IndexByte(" \t\v\f\n", s.rest[0]) >= 0:
			newLine = newLine || s.rest[0] == '\n'
			s.advance(1)
		case strings.HasPrefix(s.rest, "\\\n"):
			s.advance(2)
		case strings.HasPrefix(s.rest, "//"):
			comment, _, _ := strings.Cut(s.rest, "\n")
			s.advance(len(comment))
		case strings.HasPrefix(s.rest, "/*"):
			comment, _, closed := strings.Cut(s.rest[2:], "*/")
			if !closed {
				s.at.Fail("this comment has no end")
			}
			s.advance(len(comment) + len("/**/"))
		default:
			return newLine
		}
	}
	return newLine
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' }

// measure returns the kind and the length of the token with which text begins.
func measure(text string) (Kind, int) {
	switch {
	case isLetter(text[0]):
		n := 1
		for n < len(text) && (isLetter(text[n]) || isDigit(text[n])) {
			n++
		}
		return Word, n
	case isDigit(text[0]), text[0] == '.' && len(text) > 1 && isDigit(text[1]):
		return Number, numberLength(text)
	}
	for _, symbol := range [...]string{
		"<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "++", "--",
		"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##",
	} {
		if strings.HasPrefix(text, symbol) {
			return Symbol, len(symbol)
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return Symbol, size
}

func numberLength(text string) int {
	hexadecimal := strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
	for n := 1; n < len(text); n++ {
		c, previous := text[n], text[n-1]
		exponentSign := (c == '+' || c == '-') && (previous == 'e' || previous == 'E') && !hexadecimal
		if !isDigit(c) && !isLetter(c) && c != '.' && !exponentSign {
			return n
		}
	}
	return len(text)
}
