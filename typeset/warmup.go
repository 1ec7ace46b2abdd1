package typeset

import (
	"context"
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// The work in this file only fills caches, on another core, while the script compiles.
// A fault that it meets shows again when the document is set.

// warmUp gets the default font ready.
func warmUp(library *fonts.Library) {
	if font, err := library.Select(fonts.Query{}); err == nil {
		if shaper, err := font.Shaper(fonts.Shaping{Language: "en", Direction: fonts.LeftToRight}); err == nil {
			_, _ = shaper.Shape("the")
		}
	}
}

// bytesReadAhead is about as much text as can be shaped while a built-in style compiles and starts.
const bytesReadAhead = 4 << 10

// readAhead shapes and hyphenates the first words of a document that leaves its font to a built-in style.
func readAhead(ctx context.Context, engine *layout.Engine, document *xmlsrc.Node) {
	if _, hasFont := document.Attr("font"); hasFont || document.LocalName() != "document" {
		return
	}
	style := &content.Style{Hyphenate: content.Set(true), Align: content.Set(content.Justify)}
	if lang, ok := document.Attr("lang"); ok {
		style.Lang = content.Set(lang)
	}
	var texts []string
	room := bytesReadAhead
	for n := range document.Descendants() {
		if n.Kind() == xmlsrc.TextNode {
			if room -= len(n.Text()); room < 0 {
				break
			}
			texts = append(texts, n.Text())
		}
	}
	go func() {
		defer containPanic(new(error))
		// Layout may catch up, and then the two meet in the middle.
		for _, text := range slices.Backward(texts) {
			const usualMeasure = 400
			_, _ = engine.Measure(ctx, nil, &content.Text{Text: text}, usualMeasure, style)
		}
	}()
}
