package styled

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Many documents have the same text in a style element, each at a place of its own. So that they can share one
// compiled sheet, its positions are only offsets in that text, with no source. Each document puts them in their place.

// embedding is the text of a style element, which may be in several nodes.
type embedding struct {
	text  string
	parts []*xmlsrc.Node
	// starts has the offset of each part in the text.
	starts []int
}

func embeddingOf(style *xmlsrc.Node) *embedding {
	e := new(embedding)
	var texts []string
	length := 0
	for n := range style.Children() {
		if n.Kind() == xmlsrc.TextNode && n.Text() != "" {
			e.parts = append(e.parts, n)
			texts = append(texts, n.Text())
			e.starts = append(e.starts, length)
			length += len(n.Text())
		}
	}
	e.text = strings.Join(texts, "") // This does not copy the usual single part.
	return e
}

// place returns the position in the document for one in the sheet. The embedding is nil for the sheet of a file,
// whose positions are whole.
func (e *embedding) place(pos diag.Pos) diag.Pos {
	if e == nil {
		return pos
	}
	after, _ := slices.BinarySearch(e.starts, pos.Offset+1)
	return e.parts[after-1].PosAt(pos.Offset - e.starts[after-1])
}

func (e *embedding) placeDeclarations(declarations []css.Declaration) []css.Declaration {
	if e == nil {
		return declarations
	}
	placed := slices.Clone(declarations)
	for i := range placed {
		placed[i].Pos = e.place(placed[i].Pos)
	}
	return placed
}

func (e *embedding) placeAtRules(rules []css.AtRule) []css.AtRule {
	if e == nil {
		return rules
	}
	placed := slices.Clone(rules)
	for i := range placed {
		rule := &placed[i]
		rule.Pos = e.place(rule.Pos)
		rule.Declarations = e.placeDeclarations(rule.Declarations)
		rule.Nested = e.placeAtRules(rule.Nested)
	}
	return placed
}

// compileEmbedded returns nil if there is no memory for the sheet. The operator's is kept however large it is.
func (l *loader) compileEmbedded(e *embedding, isOperators bool) *css.Sheet {
	if !l.page.hold(sheetGrowth * len(e.text)) {
		return nil
	}
	offsetOnly := func(offset int) diag.Pos { return diag.Pos{Offset: offset} }
	if isOperators && e.text != "" {
		file := sheetFile{path: e.parts[0].Pos().String(), bytes: e.text}
		return l.accept(l.compileOnce(file, func() compiled { return l.compile(e.text, offsetOnly) }), e)
	}
	cache := &l.page.config.Cache.embedded
	if known, ok := cache.Load(e.text); ok {
		known.isCutShort = !l.page.hold(known.size)
		return l.accept(known, e)
	}
	// What is kept must not hold on to a whole document.
	text := strings.Clone(e.text)
	result := l.compile(text, offsetOnly)
	if !result.isCutShort {
		cache.StoreSized(text, result, len(text)+result.size)
	}
	return l.accept(result, e)
}
