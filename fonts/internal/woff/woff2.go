package woff

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/andybalholm/brotli"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// knownTags are those that WOFF2's directory gives by number. The next number says that a tag is spelt out.
var knownTags = [...]string{
	"cmap", "head", "hhea", "hmtx", "maxp", "name", "OS/2", "post", "cvt ", "fpgm", "glyf", "loca", "prep", "CFF ",
	"VORG", "EBDT", "EBLC", "gasp", "hdmx", "kern", "LTSH", "PCLT", "VDMX", "vhea", "vmtx", "BASE", "GDEF", "GPOS",
	"GSUB", "EBSC", "JSTF", "MATH", "CBDT", "CBLC", "COLR", "CPAL", "SVG ", "sbix", "acnt", "avar", "bdat", "bloc",
	"bsln", "cvar", "fdsc", "feat", "fmtx", "fvar", "gvar", "hsty", "just", "lcar", "mort", "morx", "opbd", "prop",
	"trak", "Zapf", "Silf", "Glat", "Gloc", "Feat", "Sill",
}

// storedTable is an entry in WOFF2's directory.
type storedTable struct {
	tag string
	// length is what it takes in the one stream that holds all the tables.
	length        int
	isTransformed bool
}

// readWOFF2 returns tables that take about as many bytes as there is room for, at most. Of a collection it gives
// the first font.
func readWOFF2(file sfnt.Table, room int) (map[string]sfnt.Table, error) {
	const headerSize = 48
	in := &stream{rest: file}
	header := in.take(headerSize)
	var directory []storedTable
	total := 0
	for range header.U16(12) {
		stored := readStoredTable(in)
		directory = append(directory, stored)
		total += stored.length
		if total > room {
			return nil, errTooLarge
		}
	}
	isWanted := func(int) bool { return true }
	if bytes.HasPrefix(file[4:], []byte("ttcf")) {
		isWanted = readCollection(in)
	}
	packed := in.take(header.U32(20))
	if in.isSpoilt {
		return nil, errCutShort
	}
	all, err := readExactly(brotli.NewReader(bytes.NewReader(packed)), total)
	if err != nil {
		return nil, fmt.Errorf("its compressed data is damaged: %w", err)
	}

	in = &stream{rest: all}
	tables := map[string]sfnt.Table{}
	isTransformed := map[string]bool{}
	for i, stored := range directory {
		table := in.take(stored.length)
		if isWanted(i) {
			tables[stored.tag] = table
			isTransformed[stored.tag] = stored.isTransformed
		}
	}
	return tables, restore(tables, isTransformed)
}

func readStoredTable(in *stream) (stored storedTable) {
	flags := in.u8()
	if number := flags & 0x3F; number < len(knownTags) {
		stored.tag = knownTags[number]
	} else {
		stored.tag = string(in.take(4))
	}
	// Outlines are transformed in version 0, and the other tables in any but that.
	version := flags >> 6
	stored.isTransformed = version != 0
	if stored.tag == "glyf" || stored.tag == "loca" {
		stored.isTransformed = version == 0
	}
	stored.length = in.base128()
	if stored.isTransformed {
		stored.length = in.base128()
	}
	return stored
}

// readCollection passes the list of a collection's fonts, and returns which tables belong to the first.
func readCollection(in *stream) func(table int) bool {
	const versionSize, flavourSize = 4, 4
	in.take(versionSize)
	isInFirst := map[int]bool{}
	for font := range in.short255() {
		count := in.short255()
		in.take(flavourSize)
		for range count {
			table := in.short255()
			isInFirst[table] = isInFirst[table] || font == 0
			if in.isSpoilt {
				break
			}
		}
	}
	return func(table int) bool { return isInFirst[table] }
}

// restore gives the transformed tables their usual form.
func restore(tables map[string]sfnt.Table, isTransformed map[string]bool) error {
	if !isTransformed["glyf"] {
		if isTransformed["hmtx"] {
			return errors.New("its widths are transformed but its outlines are not")
		}
		return nil
	}
	glyphs, err := restoreOutlines(tables["glyf"])
	if err != nil {
		return err
	}
	tables["glyf"] = glyphs.glyf
	tables["loca"] = glyphs.loca
	// The outlines are not packed as tightly as they were, so they always get long offsets.
	const offsetFormatAt = 50
	if field, ok := tables["head"].Slice(offsetFormatAt, offsetFormatAt+2); ok {
		copy(field, []byte{0, 1})
	}
	if isTransformed["hmtx"] {
		tables["hmtx"], err = restoreWidths(tables["hmtx"], tables["hhea"].U16(34), glyphs.leftEdges)
	}
	return err
}

// restoreWidths puts back the side bearings that were left out because they equal the glyphs' left edges.
// Only the first glyphs have an advance of their own.
func restoreWidths(transformed sfnt.Table, withAdvance int, leftEdges []int) (sfnt.Table, error) {
	in := &stream{rest: transformed}
	flags := in.u8()
	advances := in.take(2 * withAdvance)
	var hmtx sfnt.Table
	for glyph, bearing := range leftEdges {
		isLeftOut := flags&2 != 0
		if glyph < withAdvance {
			isLeftOut = flags&1 != 0
			hmtx = sfnt.AppendU16(hmtx, advances.U16(2*glyph))
		}
		if !isLeftOut {
			bearing = in.u16()
		}
		hmtx = sfnt.AppendU16(hmtx, bearing)
	}
	if in.isSpoilt {
		return nil, errors.New("its widths are damaged")
	}
	return hmtx, nil
}
