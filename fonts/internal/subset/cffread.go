package subset

import (
	"errors"
	"sort"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// standardStrings is how many strings every CFF font has without listing them.
const standardStrings = 391

// cffFont is a name-keyed or CID-keyed font. The first kind is read as one of the second with a single subfont.
type cffFont struct {
	table                             sfnt.Table
	name                              []byte
	top                               dict
	strings, globalSubrs, charstrings index
	fontDicts                         index
}

// subfont is what a group of glyphs shares.
type subfont struct {
	matrix  []byte
	private dict
	subrs   index
}

func readCFF(table sfnt.Table) (*cffFont, error) {
	font := &cffFont{table: table}
	var names, tops index
	var err error
	at := table.U8(2)
	for _, next := range [...]*index{&names, &tops, &font.strings, &font.globalSubrs} {
		if *next, at, err = readIndex(table, at); err != nil {
			return nil, err
		}
	}
	if font.name, err = names.item(0); err != nil {
		return nil, err
	}
	if font.top, err = tops.dict(0); err != nil {
		return nil, err
	}
	if font.top.has(keyCharstringType) && font.top.operand(keyCharstringType, 0) != 2 {
		return nil, errors.New("its outlines are not Type 2 charstrings")
	}
	if font.charstrings, _, err = readIndex(table, font.top.operand(keyCharStrings, 0)); err != nil {
		return nil, err
	}
	if font.keyedByCID() {
		font.fontDicts, _, err = readIndex(table, font.top.operand(keyFDArray, 0))
	}
	return font, err
}

func (x index) dict(i int) (dict, error) {
	data, err := x.item(i)
	if err != nil {
		return nil, err
	}
	return readDict(data)
}

func (f *cffFont) keyedByCID() bool { return f.top.has(keyROS) }

// subfontOf returns the number of a glyph's subfont.
func (f *cffFont) subfontOf(glyph int) int {
	if !f.keyedByCID() {
		return 0
	}
	at := f.top.operand(keyFDSelect, 0)
	if byGlyph := f.table.U8(at) == 0; byGlyph {
		return f.table.U8(at + 1 + glyph)
	}
	ranges := at + 3
	next := sort.Search(f.table.U16(at+1), func(i int) bool { return f.table.U16(ranges+3*i) > glyph })
	return f.table.U8(ranges + 3*next - 1)
}

func (f *cffFont) readSubfont(number int) (sub subfont, err error) {
	owner := f.top
	if f.keyedByCID() {
		if owner, err = f.fontDicts.dict(number); err != nil {
			return subfont{}, err
		}
		sub.matrix = owner.find(keyFontMatrix).encoded
	} else if f.top.has(keyFontMatrix) {
		// A reader multiplies the font's matrix by the subfont's, which by default would scale it again.
		sub.matrix = appendEntry(nil, keyFontMatrix, 1, 0, 0, 1, 0, 0)
	}
	size := owner.operand(keyPrivate, 0)
	start := owner.operand(keyPrivate, 1)
	data, ok := f.table.Slice(start, start+size)
	if !ok {
		return subfont{}, errDamagedCFF
	}
	if sub.private, err = readDict(data); err == nil && sub.private.has(keySubrs) {
		sub.subrs, _, err = readIndex(f.table, start+sub.private.operand(keySubrs, 0))
	}
	return sub, err
}
