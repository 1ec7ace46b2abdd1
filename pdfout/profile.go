package pdfout

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf16"
)

// profile is what matters here of an ICC profile.
type profile struct {
	data        []byte
	name        string
	components  int
	isOfPrinter bool
}

// The layout of a profile: a header, the number of tags, and a table with the name, offset and size of each.
const (
	profileVersionAt    = 8
	profileClassAt      = 12
	profileSpaceAt      = 16
	profileConnectionAt = 20
	profileDateAt       = 24
	profileSignatureAt  = 36
	profileWhiteAt      = 68
	profileHeaderSize   = 128
	profileTableAt      = profileHeaderSize + 4
	profileEntrySize    = 12
)

var componentsOfSpaces = map[string]int{"GRAY": 1, "RGB ": 3, "CMYK": 4} //nolint:gocritic // A signature has four bytes.

// profileBytes reads a profile whose offsets may lead anywhere.
type profileBytes []byte

// span returns as much of a part as there is.
func (p profileBytes) span(at, size int) []byte {
	rest := p[min(at, len(p)):]
	return rest[:min(size, len(rest))]
}

func (p profileBytes) signature(at int) string { return string(p.span(at, 4)) }

// number gives 0 past the end, and never so much that a sum of a few could overflow.
func (p profileBytes) number(at int) int {
	field := p.span(at, 4)
	if len(field) < 4 {
		return 0
	}
	return int(min(binary.BigEndian.Uint32(field), math.MaxInt32/4))
}

func readProfile(data profileBytes) (profile, error) {
	const lastVersion = 4
	if len(data) < profileTableAt || data.signature(profileSignatureAt) != "acsp" || data.number(0) > len(data) {
		return profile{}, errors.New("the output profile is not an ICC profile, or is cut short")
	}
	class := data.signature(profileClassAt)
	p := profile{
		data:        data,
		name:        cmp.Or(data.description(), "Custom"),
		components:  componentsOfSpaces[data.signature(profileSpaceAt)],
		isOfPrinter: class == "prtr",
	}
	if p.components == 0 || data[profileVersionAt] > lastVersion || !p.isOfPrinter && class != "mntr" {
		return p, errors.New("the output profile must be that of a press or a screen, " +
			"in grey, RGB or CMYK, of version 4 or before")
	}
	return p, nil
}

// description returns the profile's name for people, or "".
func (p profileBytes) description() string {
	for i := range min(p.number(profileHeaderSize), len(p)/profileEntrySize) {
		entry := profileTableAt + i*profileEntrySize
		if p.signature(entry) == "desc" {
			return p.text(p.number(entry + 4))
		}
	}
	return ""
}

// text reads a tag that is ASCII, as in version 2, or else UTF-16 in several languages, of which it takes the first.
func (p profileBytes) text(tag int) string {
	const longest = 200
	if p.signature(tag) != "mluc" {
		const sizeAt, textAt = 8, 12
		text := p.span(tag+textAt, min(p.number(tag+sizeAt), longest))
		return strings.ToValidUTF8(string(bytes.TrimRight(text, "\x00")), "")
	}
	const sizeAt, offsetAt = 20, 24
	var units []uint16
	for pair := range slices.Chunk(p.span(tag+p.number(tag+offsetAt), min(p.number(tag+sizeAt), longest)), 2) {
		if len(pair) == 2 {
			units = append(units, binary.BigEndian.Uint16(pair))
		}
	}
	return strings.TrimRight(string(utf16.Decode(units)), "\x00")
}
