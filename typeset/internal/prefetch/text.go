package prefetch

import (
	"context"
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// DefaultFont gets that font ready while a layout compiles.
func (g *Group) DefaultFont(library *fonts.Library) {
	g.Go(func() {
		font, err := library.Select(fonts.Query{})
		if err != nil {
			return
		}
		shaper, err := font.Shaper(fonts.Shaping{Language: "en", Direction: fonts.LeftToRight})
		if err != nil {
			return
		}
		_, _ = shaper.Shape("the")
	})
}

// usualFonts are those that the built-in styles give to some elements of a <document>.
var usualFonts = [...]struct {
	query    fonts.Query
	elements []string
}{
	{fonts.Query{Weight: fonts.Bold}, []string{"title", "h1", "h2", "strong", "b", "th", "dt"}},
	{fonts.Query{Italic: true}, []string{"em", "i", "subtitle"}},
	{fonts.Query{Family: "monospace"}, []string{"code", "pre"}},
}

// leavesFontToStyle reports whether a built-in style is likely to set a document in the default font.
func leavesFontToStyle(document *xmlsrc.Node) bool {
	_, hasFont := document.Attr("font")
	return !hasFont && document.LocalName() == "document"
}

// UsualFonts opens the other fonts that a built-in style is likely to choose for a document.
func (g *Group) UsualFonts(library *fonts.Library, document *xmlsrc.Node) {
	if !leavesFontToStyle(document) {
		return
	}
	for _, usual := range usualFonts {
		if slices.ContainsFunc(usual.elements, document.Document().MayHaveElement) {
			g.Go(func() { _, _ = library.Select(usual.query) })
		}
	}
}

// firstWordsSize is about as much text as can be shaped while a built-in style compiles and starts.
const firstWordsSize = 4 << 10

// FirstWords shapes and hyphenates the start of a document that leaves its font to a built-in style.
func (g *Group) FirstWords(ctx context.Context, engine *layout.Engine, document *xmlsrc.Node) {
	if !leavesFontToStyle(document) {
		return
	}
	style := &content.Style{Hyphenate: content.Set(true), Align: content.Set(content.Justify)}
	if lang, ok := document.Attr("lang"); ok {
		style.Lang = content.Set(lang)
	}
	var texts []string
	room := firstWordsSize
	for n := range document.Descendants() {
		if n.Kind() != xmlsrc.TextNode {
			continue
		}
		room -= len(n.Text())
		if room < 0 {
			break
		}
		texts = append(texts, n.Text())
	}
	g.Go(func() {
		// Layout may catch up, and then the two meet in the middle.
		for _, text := range slices.Backward(texts) {
			const usualMeasure = 400
			_, _ = engine.Measure(ctx, nil, &content.Text{Text: text}, usualMeasure, style)
		}
	})
}

// Words shapes a long document's words while the rules are still making its content. It belongs to one goroutine.
type Words struct {
	queue  *Queue
	engine *layout.Engine
	// filling is the next batch. size is that of all its texts, and longest that of the longest.
	filling       batch
	size, longest int
}

// batch is some texts, with the styles that the longest inherits. Most of the others will have the same.
type batch struct {
	texts  []string
	styles []*content.Style
}

const (
	batchSize = 16 << 10
	// What is shorter than shortestText is often a number in a table, which would only crowd words out of the cache.
	shortestText = 25
)

// Words returns an empty batch of words.
func (q *Queue) Words(engine *layout.Engine) *Words { return &Words{queue: q, engine: engine} }

// Add notes a text that is likely to be set in some styles, and within them in one more unless that is nil.
func (w *Words) Add(text string, styles []*content.Style, innermost *content.Style) {
	if w.queue.isStopped || len(text) < shortestText {
		return
	}
	if len(text) > w.longest {
		w.longest = len(text)
		w.filling.styles = append(w.filling.styles[:0], styles...)
		if innermost != nil {
			w.filling.styles = append(w.filling.styles, innermost)
		}
	}
	w.filling.texts = append(w.filling.texts, text)
	w.size += len(text)
	if w.size >= batchSize {
		full, engine := w.filling, w.engine
		w.queue.add(func() { engine.Foresee(full.texts, full.styles) })
		w.filling = batch{}
		w.size = 0
		w.longest = 0
	}
}
