// Package hyphen finds where words may be hyphenated, by Liang's method. Patterns are read in
// place from packed tries that are compiled into the program, so a language costs nothing to load.
// It knows nothing of fonts or lines.
package hyphen

import (
	_ "embed"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

//go:generate go run ./pack en-us en-gb be bg ca cy da de-1996 el-monoton es et eu fi fr ga gl grc hr is it la lt nb nl pl pt ru sl sv th tr uk

// tries begins with a line that gives the name and size of each, as in "en-us:1234 de:567".
//
//go:embed patterns/tries
var tries string

// Patterns is the packed trie of one language. The zero value hyphenates nothing.
//
// The trie branches on the bytes of UTF-8. After a header (the fewest letters before and after a
// hyphen, and the offset of the weights) come cells, with the edge for byte b of the state at base
// s in cell s+b. A cell holds its byte, the base of the state that it leads to, and the offset of
// that state's weights: a count, then pairs of position and weight.
type Patterns struct{ trie string }

const (
	headerSize = 5
	cellSize   = 6
	// usualWord is how many bytes are hyphenated without allocating.
	usualWord = 126
)

// For returns the patterns for a BCP 47 tag, and whether there are any.
func For(tag string) (Patterns, bool) {
	language, rest, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(tag), "_", "-"), "-")
	region, _, _ := strings.Cut(rest, "-")
	switch language {
	case "en":
		switch region {
		case "gb", "ie", "au", "nz", "za", "in":
			language = "en-gb"
		default:
			language = "en-us"
		}
	case "no", "nn":
		language = "nb"
	}
	index, rest, _ := strings.Cut(tries, "\n")
	for entry := range strings.FieldsSeq(index) {
		name, digits, _ := strings.Cut(entry, ":")
		size, _ := strconv.Atoi(digits)
		if name == language || strings.HasPrefix(name, language+"-") {
			return Patterns{rest[:size]}, true
		}
		rest = rest[size:]
	}
	return Patterns{}, false
}

// Points appends the byte offsets at which a word of letters may be hyphenated.
func (p Patterns) Points(points []int, word string) []int {
	if p.trie == "" {
		return points
	}
	var buffer [usualWord + 2]byte
	text := append(buffer[:0], '.')
	letters := 0
	for _, r := range word {
		// The few letters whose small form has another length stay as they are, to keep the offsets.
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			r = lower
		}
		text = utf8.AppendRune(text, r)
		letters++
	}
	text = append(text, '.')
	left := int(p.trie[0])
	right := int(p.trie[1])
	if letters < left+right || len(text) != len(word)+2 {
		return points
	}
	var room [usualWord + 3]byte
	weights := append(room[:0], make([]byte, len(text)+1)...)
	for start := range text {
		if utf8.RuneStart(text[start]) {
			p.match(text[start:], weights[start:])
		}
	}
	before := 0
	for offset := range word {
		if before >= left && letters-before >= right && weights[offset+1]%2 == 1 {
			points = append(points, offset)
		}
		before++
	}
	return points
}

// match raises the weights by those of every pattern that text begins with.
func (p Patterns) match(text, weights []byte) {
	table := uint24(p.trie[2:])
	base := 0
	for _, b := range text {
		cell := p.trie[headerSize+(base+int(b))*cellSize:]
		if cell[0] != b {
			return
		}
		if offset := int(cell[4]) | int(cell[5])<<8; offset != 0 {
			pairs := p.trie[table+offset:]
			for i := range int(pairs[0]) {
				at := pairs[1+2*i]
				weights[at] = max(weights[at], pairs[2+2*i])
			}
		}
		base = uint24(cell[1:])
		if base == 0 {
			return
		}
	}
}

func uint24(s string) int { return int(s[0]) | int(s[1])<<8 | int(s[2])<<16 }
