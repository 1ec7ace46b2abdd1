package pdfout_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
)

const prose = "The office of a difficult affluent whale (AVATAR, \\fjord) is to baffle the naïve, and it does so daily."

// painter is a page made of a function.
type painter func(*display.List)

func (p painter) Paint(list *display.List) { p(list) }

func pageOf(paint ...painter) display.Page {
	return display.Page{Width: 595, Height: 842, Content: painter(func(list *display.List) {
		for _, p := range paint {
			p(list)
		}
	})}
}

func documentOf(pages ...display.Page) *display.Document { return &display.Document{Pages: pages} }

func shaperFor(t testing.TB, library *fonts.Library, query fonts.Query) *fonts.Shaper {
	font, err := library.Select(query)
	require.NoError(t, err)
	shaper, err := font.Shaper(fonts.Shaping{Language: "en"})
	require.NoError(t, err)
	return shaper
}

func bundled(t testing.TB, family string) *fonts.Shaper {
	return shaperFor(t, fonts.NewLibrary(fonts.Options{NoSystemFonts: true}), fonts.Query{Family: family})
}

// line sets text at 10 points with word spaces of a given width, as layout would.
func line(t testing.TB, shaper *fonts.Shaper, y display.Pt, space fonts.Em, text string) painter {
	const size = 10
	var set display.List
	var pen fonts.Em
	for piece := range strings.SplitSeq(strings.ReplaceAll(text, " ", "\n \n"), "\n") {
		word, err := shaper.Shape(piece)
		require.NoError(t, err)
		require.Empty(t, word.Missing())
		for _, run := range word.Runs {
			if last := len(set.Runs) - 1; last < 0 || set.Runs[last].Face != run.Face {
				glyphs, text := int32(len(set.Glyphs)), int32(len(set.Text))
				set.AddRun(display.Run{
					Face: run.Face, Size: size, Origin: display.Point{X: 50, Y: y},
					Glyphs: display.Span{Start: glyphs}, Text: display.Span{Start: text},
				})
			}
			for i, glyph := range run.Glyphs {
				placed := display.Glyph{ID: uint16(glyph.ID), X: float32(pen+glyph.XOffset) * size, Y: -float32(glyph.YOffset) * size}
				if i == 0 || glyph.Cluster != run.Glyphs[i-1].Cluster {
					cluster := clusterText(word, run, glyph)
					placed.TextLen, set.Text = uint16(len(cluster)), append(set.Text, cluster...)
				}
				set.Glyphs, pen = append(set.Glyphs, placed), pen+glyph.Advance
			}
			last := &set.Runs[len(set.Runs)-1]
			last.Glyphs.End, last.Text.End = int32(len(set.Glyphs)), int32(len(set.Text))
		}
		if piece == " " {
			pen += space - word.Advance
		}
	}
	return func(list *display.List) {
		for _, run := range set.Runs {
			glyphs, text := int32(len(list.Glyphs)), int32(len(list.Text))
			list.Glyphs, list.Text = append(list.Glyphs, set.GlyphsOf(&run)...), append(list.Text, set.TextOf(&run)...)
			run.Glyphs, run.Text = display.Span{Start: glyphs, End: int32(len(list.Glyphs))}, display.Span{Start: text, End: int32(len(list.Text))}
			list.AddRun(run)
		}
	}
}

func clusterText(word *fonts.Word, run fonts.Run, glyph fonts.Glyph) string {
	end := run.End
	for _, other := range run.Glyphs {
		if other.Cluster > glyph.Cluster {
			end = min(end, int(other.Cluster))
		}
	}
	return word.Text[glyph.Cluster:end]
}

// book has pages of so many lines, no two alike.
func book(t testing.TB, shaper *fonts.Shaper, pages, lines int) *display.Document {
	document := documentOf()
	words := strings.Fields(prose)
	for page := range pages {
		var paint []painter
		for row := range lines {
			turn := (page*7 + row*row) % len(words)
			text := fmt.Sprint(page+1, " ", strings.Join(slices.Concat(words[turn:], words[:turn]), " "))
			paint = append(paint, line(t, shaper, display.Pt(60+14*row), 0.2+fonts.Em((page+row*row)%97)/800, text))
		}
		document.Pages = append(document.Pages, pageOf(paint...))
	}
	return document
}

func write(t testing.TB, document *display.Document) []byte {
	var file bytes.Buffer
	require.NoError(t, pdfout.Write(t.Context(), &file, document, pdfout.Options{}))
	return file.Bytes()
}
