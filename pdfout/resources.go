package pdfout

import (
	"fmt"
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
	"github.com/kitty-typeset/kitty/pdfout/raster"
)

// resources numbers a file's fonts and images in the order of their first use.
type resources struct {
	fonts  []*font
	byFace map[writing]*font
	images map[[32]byte]*image
	// parts has those written so far, by name. Only the writer's goroutine touches it.
	parts map[string]pdf.Ref
	// pages counts those numbered so far.
	pages int
	// printsFields makes fields part of the pages, for a standard that allows no annotation on what is printed.
	printsFields bool
}

// writing is a face and a direction, which in a PDF make a font.
type writing struct {
	face     *fonts.Face
	vertical bool
}

// resource is what fonts and images have in common.
type resource struct {
	number int
	// lastPage is the latest that lists the resource.
	lastPage int
	// ref is set on the writer's goroutine, once a page that uses the resource is written.
	ref pdf.Ref
}

type image struct {
	resource
	pdf.Image
}

// embeddable is a display.Image that a PDF can hold, such as a *raster.Image.
type embeddable interface{ Embedding() *pdf.Image }

// EmbeddingOf returns the objects that show a picture.
func EmbeddingOf(picture display.Image) (*pdf.Image, error) {
	if glyph, isGlyph := picture.(*display.GlyphImage); isGlyph {
		var err error
		picture, err = glyph.Load(func(file []byte) (display.Image, error) { return raster.Load(file) })
		if err != nil {
			return nil, fmt.Errorf("a glyph of a colour font: %w", err)
		}
	}
	source, ok := picture.(embeddable)
	if !ok {
		return nil, fmt.Errorf("a PDF cannot hold an image of type %T", picture)
	}
	return source.Embedding(), nil
}

// pageResources is what the content of one page refers to.
type pageResources struct {
	partUses
	// runFonts, codes and pictures parallel the list's Runs, Glyphs and Pictures.
	runFonts []runFont
	codes    []uint16
	pictures []*image
	// marks has the tag of each piece of marked content, and deepest is how far saved states nest.
	marks   []display.Tag
	deepest int
	shapes  map[shownShape]*part
	// forms has the marked content that is not in the page's own operators.
	forms []*formMarks
	// widgets are left out of the page's operators.
	widgets []placedWidget
}

// runFont has the advances that its font had when the run was numbered, since later pages go on adding to them.
type runFont struct {
	font     *font
	advances []fonts.Em
}

// reset keeps the memory of the last page, and makes room for the codes of some glyphs.
func (use *pageResources) reset(glyphs int) {
	*use = pageResources{
		partUses: partUses{fonts: use.fonts[:0], images: use.images[:0]},
		runFonts: use.runFonts[:0],
		codes:    slices.Grow(use.codes[:0], glyphs)[:glyphs],
		pictures: use.pictures[:0],
		marks:    use.marks[:0],
	}
}

// number finds the fonts, codes and images of the next page. Pages take turns, so that the numbers never vary.
func (r *resources) number(list *display.List, use *pageResources) error {
	r.pages++
	use.reset(len(list.Glyphs))
	if !r.printsFields {
		use.widgets = widgetsOf(list)
	}
	for i := range list.Runs {
		run := &list.Runs[i]
		font := r.font(writing{run.Face, run.Upright}, len(list.GlyphsOf(run)))
		if font.lastPage != r.pages {
			font.lastPage = r.pages
			use.fonts = append(use.fonts, font)
		}
		font.assignCodes(use.codes[run.Glyphs.Start:run.Glyphs.End], list.GlyphsOf(run), list.TextOf(run))
		use.runFonts = append(use.runFonts, runFont{font, font.advances})
	}
	for _, picture := range list.Pictures {
		source, err := EmbeddingOf(picture.Image)
		if err != nil {
			return err
		}
		image := r.image(source)
		if image.lastPage != r.pages {
			image.lastPage = r.pages
			use.images = append(use.images, image)
		}
		use.pictures = append(use.pictures, image)
	}
	return nil
}

// font returns one with room for so many more glyphs. A face whose codes run out goes on in another.
func (r *resources) font(face writing, glyphs int) *font {
	f := r.byFace[face]
	if f == nil || len(f.glyphs)+glyphs > codesPerFont {
		if r.byFace == nil {
			r.byFace = map[writing]*font{}
		}
		f = newFont(face, len(r.fonts))
		r.fonts = append(r.fonts, f)
		r.byFace[face] = f
	}
	return f
}

func (r *resources) image(source *pdf.Image) *image {
	if r.images == nil {
		r.images = map[[32]byte]*image{}
	}
	if r.images[source.Digest] == nil {
		r.images[source.Digest] = &image{resource{number: len(r.images)}, *source}
	}
	return r.images[source.Digest]
}
