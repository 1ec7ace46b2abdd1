package typeset

import (
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// So much code makes Markdown technical, unless it has the marks of a paper.
const (
	technicalListings = 2
	// technicalCodePieces counts listings and code within lines together.
	technicalCodePieces = 10
)

// readsAsTechnical reports whether the <document> that Markdown became is a README, a manual or the like.
// KiTTy's dialect has designs of its own, so it never is.
func readsAsTechnical(top *xmlsrc.Node) bool {
	if dialect, _ := top.Attr("data-markdown"); dialect == "kitty" {
		return false
	}
	isReadme := strings.HasPrefix(strings.ToLower(filepath.Base(top.Pos().File())), "readme")
	if isReadme || top.Attribute("data-book") != nil {
		return true
	}
	listings, pieces := 0, 0
	for n := range top.Document().Element().Descendants() {
		if n.Kind() != xmlsrc.ElementNode {
			continue
		}
		switch n.LocalName() {
		case "abstract", "bibliography":
			return false
		case "pre":
			listings++
			pieces++
		case "code":
			pieces++
		}
	}
	return listings >= technicalListings || pieces >= technicalCodePieces
}
