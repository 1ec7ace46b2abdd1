package sfnt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Font is one face of a file that is in memory.
type Font struct {
	Directory
	file Table
	// zeroed are the offsets in the file of some fields of 16 bits.
	zeroed []int
}

// Open returns the face at an index of a font file, having checked that it has what drawing text needs.
func Open(file []byte, index int) (Font, error) {
	directories, err := ReadDirectories(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return Font{}, err
	}
	if index >= len(directories) {
		return Font{}, fmt.Errorf("it has no face %d", index)
	}
	font := Font{Directory: directories[index], file: file}
	if !font.HasOutlines() && !font.Has("CBDT") && !font.Has("sbix") {
		return Font{}, errors.New("it has neither TrueType nor CFF outlines, nor bitmaps in colour")
	}
	for _, required := range [...]struct {
		tag  string
		size int
	}{{"head", 54}, {"hhea", 36}, {"maxp", 6}, {"cmap", 4}, {"hmtx", max(4, 4*font.Table("hhea").U16(34))}} {
		if len(font.Table(required.tag)) < required.size {
			return Font{}, fmt.Errorf("its %q table is missing or too short", required.tag)
		}
	}
	if units := font.UnitsPerEm(); units < 16 || units > 16384 {
		return Font{}, fmt.Errorf("it claims %d units to the em", units)
	}
	if font.GlyphCount() == 0 || font.Table("hhea").U16(34) == 0 {
		return Font{}, errors.New("it has no glyphs")
	}
	return font, nil
}

// Table returns a table without copying it. An absent table is empty.
func (f Font) Table(tag string) Table {
	start, length := f.find(tag)
	table, _ := f.file.Slice(start, start+length)
	return table
}

// HasOutlines is false of a font that has only bitmaps.
func (f Font) HasOutlines() bool { return f.Has("glyf") || f.Has("CFF ") || f.Has("CFF2") }

// UnitsPerEm returns the size of the design grid.
func (f Font) UnitsPerEm() int { return f.Table("head").U16(18) }

// GlyphCount returns the number of glyphs.
func (f Font) GlyphCount() int { return f.Table("maxp").U16(4) }

// Widths is the horizontal metrics of every glyph.
type Widths struct {
	hmtx Table
	long int
}

// Widths returns a copy of the horizontal metrics, which outlives the file.
func (f Font) Widths() Widths { return Widths{slices.Clone(f.Table("hmtx")), f.Table("hhea").U16(34)} }

// Heights returns the vertical metrics, which have the same form, without copying them.
func (f Font) Heights() Widths { return Widths{f.Table("vmtx"), f.Table("vhea").U16(34)} }

// WidthsOf returns metrics with an advance for each glyph, and no bearings.
func WidthsOf(advances []int) Widths {
	w := Widths{long: len(advances)}
	for _, advance := range advances {
		w.hmtx = AppendU16(w.hmtx, max(advance, 0), 0)
	}
	return w
}

// Advance returns how far a glyph moves the pen, in font units.
func (w Widths) Advance(glyph int) int { return w.hmtx.U16(4 * min(glyph, w.long-1)) }

// Bearing returns a glyph's left side bearing, in font units.
func (w Widths) Bearing(glyph int) int {
	if glyph < w.long {
		return w.hmtx.I16(4*glyph + 2)
	}
	return w.hmtx.I16(2*w.long + 2*glyph)
}

// Outlines is a face's TrueType outlines.
type Outlines struct {
	glyf, loca Table
	isLong     bool
}

// Outlines finds the tables of outlines.
func (f Font) Outlines() Outlines {
	return Outlines{f.Table("glyf"), f.Table("loca"), f.Table("head").U16(50) != 0}
}

// Of returns a glyph's entry in the glyf table, which is empty for a blank glyph.
func (o Outlines) Of(glyph int) (Table, error) {
	loca := o.loca
	start := 2 * loca.U16(2*glyph)
	end := 2 * loca.U16(2*glyph+2)
	needed := 2*glyph + 4
	if o.isLong {
		start = loca.U32(4 * glyph)
		end = loca.U32(4*glyph + 4)
		needed = 4*glyph + 8
	}
	outline, ok := o.glyf.Slice(start, end)
	if !ok || needed > len(loca) || len(outline) > 0 && len(outline) < 10 {
		return nil, fmt.Errorf("the outline of glyph %d is damaged", glyph)
	}
	return outline, nil
}

// Zeroing returns a face in which [Font.Only] shows zero for the fields of 16 bits at some offsets of a table.
func (f Font) Zeroing(tag string, fields []int) Font {
	start, _ := f.find(tag)
	f.zeroed = make([]int, len(fields))
	for i, field := range fields {
		f.zeroed[i] = start + field
	}
	return f
}

// Only returns a font file that shows just the given tables of the face, without copying them.
func (f Font) Only(tags ...string) *io.SectionReader {
	directory := slices.Clone(f.header)
	for record := range slices.Chunk(f.records, recordSize) {
		if slices.Contains(tags, string(record[:4])) {
			directory = append(directory, record...)
		}
	}
	binary.BigEndian.PutUint16(directory[4:], uint16((len(directory)-headerSize)/recordSize))
	for record := range slices.Chunk(directory[headerSize:], recordSize) {
		binary.BigEndian.PutUint32(record[8:], uint32(record.U32(8)+len(directory)))
	}
	return io.NewSectionReader(joined{directory, f.file, f.zeroed}, 0, int64(len(directory)+len(f.file)))
}

// joined reads as its head followed by its tail.
type joined struct {
	head, tail []byte
	// zeroed are the offsets in the tail of fields of 16 bits that read as zero.
	zeroed []int
}

func (j joined) ReadAt(p []byte, at int64) (int, error) {
	n := copy(p, j.head[min(at, int64(len(j.head))):])
	n += copy(p[n:], j.tail[min(max(at-int64(len(j.head)), 0), int64(len(j.tail))):])
	for _, field := range j.zeroed {
		if start := int64(len(j.head)+field) - at; -2 < start && start < int64(n) {
			clear(p[max(start, 0):min(start+2, int64(n))])
		}
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}
