package fonts

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"

	"github.com/kitty-typeset/kitty/fonts/internal/picture"
	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// A Picture is a glyph in colour, such as an emoji. Its lengths are in ems, with y upward.
// The glyph itself has no outline, in [Face.Outlines] or in a subset, and only carries the text.
type Picture = picture.Picture

// The parts of a [Picture]. A layer is a *PictureShape, a *PictureGroup or a *PictureBitmap.
type (
	PictureLayer    = picture.Layer
	PictureShape    = picture.Shape
	PictureGroup    = picture.Group
	PictureBitmap   = picture.Bitmap
	PictureColor    = picture.Color
	PictureGradient = picture.Gradient
)

// The ways in which a [PictureGroup] masks the layers after it.
const (
	NoMask    = picture.NoMask
	CoverMask = picture.CoverMask
	LightMask = picture.LightMask
)

func hasPictureTables(directory sfnt.Directory) bool {
	return directory.Has("COLR") || directory.Has("CBDT") || directory.Has("sbix") || directory.Has("SVG ")
}

// HasPictures reports whether any of the face's glyphs may be a [Picture].
func (f *Face) HasPictures() bool { return f.entry.hasPictures }

// Picture returns that of a glyph, or nil. A damaged one is nil too, but shaping has then failed with its error.
func (f *Face) Picture(glyph GlyphID) *Picture {
	found, _ := f.readPicture(glyph)
	return found
}

func (f *Face) readPicture(glyph GlyphID) (*Picture, error) {
	if !f.HasPictures() || glyph == Blank {
		return nil, nil
	}
	return f.pictures.get(glyph, func() (found *Picture, err error) {
		parsed, err := f.withPictures.get(f.entry, f.parsePictures)
		if err != nil {
			return nil, err
		}
		err = f.entry.guard(func() error {
			found, err = picture.Read(font.NewFace(parsed), font.GID(glyph), f.readOutline)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("glyph %d cannot be drawn: %w", glyph, err)
		}
		return found, nil
	})
}

func (f *Face) parsePictures() (*font.Font, error) {
	raw, err := f.entry.load()
	if err != nil {
		return nil, err
	}
	tags := []string{"hhea", "hmtx", "COLR", "CPAL", "CBDT", "CBLC", "sbix"}
	if !raw.Has("COLR") {
		tags = append(tags, "SVG ") // A font with both has the same pictures in each, and these are much larger.
	}
	parsed, err := f.entry.parse(tags...)
	if err != nil {
		return nil, err
	}
	// The library drops a damaged table in silence, and the glyphs would print as nothing.
	if raw.Has("COLR") && parsed.COLR == nil {
		return nil, errors.New(`its "COLR" table is damaged`)
	}
	if (raw.Has("CBDT") || raw.Has("sbix")) && len(parsed.BitmapSizes()) == 0 {
		return nil, errors.New("its table of bitmaps is damaged")
	}
	return parsed, nil
}

// checkPictures reads those of a run, so that a fault in one is reported with the text that needs it.
func (r *Run) checkPictures(text string) error {
	if !r.Face.HasPictures() {
		return nil
	}
	for i, glyph := range r.Glyphs {
		found, err := r.Face.readPicture(glyph.ID)
		if err != nil {
			return err
		}
		// An emoji font may have blanks for the digits and signs, only to make keycaps of them. They are missing.
		isSign := text[glyph.Cluster] > ' ' && text[glyph.Cluster] < utf8.RuneSelf
		if found == nil && isSign && r.Face.isBlank(glyph.ID) {
			r.Glyphs[i].ID = 0
		}
	}
	return nil
}

func (f *Face) isBlank(glyph GlyphID) bool {
	outlines, err := f.readOutlines([]GlyphID{glyph})
	return err == nil && len(outlines[0]) == 0
}
