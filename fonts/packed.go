package fonts

import (
	"bytes"

	"github.com/go-text/typesetting/font"

	"github.com/kitty-typeset/kitty/fonts/internal/woff"
)

// Packed is a face as plain data, from which another process can embed the same glyphs.
type Packed struct {
	// File is the whole font file, and Index the face's in it.
	File  []byte
	Index int

	Path, Family        string
	Weight              Weight
	Italic, HasPictures bool
	Variations          []font.Variation
	Ranges              []Range
}

// Pack returns the face with a copy of its file.
func (f *Face) Pack() (*Packed, error) {
	e := f.entry
	p := &Packed{
		Path: e.path, Family: e.family, Weight: e.weight, Italic: e.italic, HasPictures: e.hasPictures,
		Variations: e.variations, Ranges: e.ranges,
	}
	if e.embedded != nil {
		p.File = e.embedded
		return p, nil
	}
	p.Index = e.index
	err := e.guard(func() error {
		data, err := e.read()
		if err == nil {
			data, err = woff.Unpack(data)
		}
		p.File = bytes.Clone(data) // A file is mapped only while its entry lives.
		return err
	})
	if err != nil {
		return nil, fileError(e.path, err)
	}
	return p, nil
}

// Unpack returns a face that belongs to no library.
func (p *Packed) Unpack() (*Face, error) {
	e := &entry{
		style: style{weight: p.Weight, italic: p.Italic},
		identity: identity{
			family: p.Family, path: p.Path, hasPictures: p.HasPictures, ranges: p.Ranges, embedded: p.File, index: p.Index,
		},
		variations: p.Variations,
	}
	return e.open()
}
