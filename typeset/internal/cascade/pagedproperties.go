package cascade

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// pagedProperties are those of paged media. Like generatedProperties they are for style sheets alone, since a script
// has pages(), label(), bookmark() and the like.
var pagedProperties = []Property{
	{Name: "page", Initial: "auto", isGenerated: true, setLook: checkedBy(css.ParseName)},
	{Name: "stringSet", Initial: "none", isGenerated: true, setLook: checkedBy(css.ParseStringSet)},
	{Name: "bookmarkLevel", Initial: "none", isGenerated: true, setLook: checkedBy(css.ParseLevel)},
	{Name: "bookmarkLabel", Initial: "content(text)", isGenerated: true, setLook: checkedBy(css.ParseContent)},
	{Name: "bookmarkState", Initial: "open", isGenerated: true, setLook: oneOf("open", "closed")},
	{Name: "footnoteDisplay", Initial: "block", isGenerated: true, setLook: oneOf("block", "compact")},
	{Name: "footnotePolicy", Initial: "auto", isGenerated: true, setLook: oneOf("auto", "line")},
	{Name: "floatReference", Initial: "inline", isGenerated: true, setLook: oneOf("inline", "column", "page")},
	// Whoever designs the pages checks the size, since that knows the names of papers.
	{Name: "pageSize", CSSNames: []string{"size"}, Initial: "auto", isGenerated: true, setLook: func(*Look, *Value) {}},
	{Name: "bleed", Initial: "auto", isGenerated: true, setLook: func(_ *Look, v *Value) { inset(v) }},
	{
		Name: "marks", Initial: "none", isGenerated: true,
		setLook: oneOf("none", "crop", "cross", "crop cross", "cross crop"),
	},
}

func oneOf(words ...string) func(*Look, *Value) {
	return func(_ *Look, v *Value) { Choice[int](v, words...) }
}

// leavesFlow reports whether a value of float or position is one of those with which CSS moves an element to another
// part of the page. Whoever makes the content does that, and the box itself stays as it is.
func leavesFlow(v *Value) bool {
	if !v.IsCSS() {
		return false
	}
	if v.Name == "position" {
		_, isRunning := css.ParseRunning(v.Text())
		return isRunning
	}
	return v.isKeyword("footnote", "top", "bottom", "block-start", "block-end", "snap", "snap-block")
}

// Declares reports whether a longhand is set on the element itself.
func (c *Computed) Declares(cssName string) bool { return c.values[findCSS(cssName)] != nil }

// InheritedStyle returns the text's style here as one, for content that is set away from the elements around it.
func (c *Computed) InheritedStyle(looks *Looks) *content.Style {
	var merged *Look
	for ; c != nil; c = c.parent {
		merged = looks.Merge(c.Look, merged)
	}
	style, _ := merged.Parts()
	return style
}
