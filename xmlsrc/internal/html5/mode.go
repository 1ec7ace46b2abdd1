package html5

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// withLowerCaseDoctype respells <!DOCTYPE HTML>, which the library wrongly takes for a cause of quirks.
func withLowerCaseDoctype(text string, doctype extent) string {
	const opening, name = "<!doctype", "html"
	rest := text[min(doctype.start+len(opening), doctype.end):doctype.end]
	rest = strings.TrimLeft(rest, space)
	if strings.HasPrefix(rest, name) || !hasPrefixFold(rest, name) {
		return text
	}
	at := doctype.end - len(rest)
	return text[:at] + name + text[at+len(name):]
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// modeOf returns the mode that a document type declaration selects, given its text and its identifiers.
func modeOf(declaration, publicID, systemID string) xmlsrc.Mode {
	if strings.EqualFold(declaration, "<!doctype html>") {
		return xmlsrc.HTMLStandards // Nearly every page has this one, which is not worth a parser.
	}
	// The library takes any public identifier without a system one for quirky, which is so of these two alone.
	needsSystemID := hasPrefixFold(publicID, "-//W3C//DTD HTML 4.01 Frameset//") ||
		hasPrefixFold(publicID, "-//W3C//DTD HTML 4.01 Transitional//")
	if publicID != "" && systemID == "" && !needsSystemID {
		declaration = strings.TrimSuffix(declaration, ">") + ` "about:legacy-compat">`
	}
	if isQuirky(declaration) {
		return xmlsrc.HTMLQuirks
	}
	// Those of HTML 4.01 come here only with a system identifier, since they are quirky without one.
	for _, prefix := range [...]string{
		"-//W3C//DTD XHTML 1.0 Frameset//", "-//W3C//DTD XHTML 1.0 Transitional//",
		"-//W3C//DTD HTML 4.01 Frameset//", "-//W3C//DTD HTML 4.01 Transitional//",
	} {
		if hasPrefixFold(publicID, prefix) {
			return xmlsrc.HTMLLimitedQuirks
		}
	}
	return xmlsrc.HTMLStandards
}

// isQuirky asks the library, which has the long list of old declarations but keeps its verdict private.
// The verdict shows in one place: only in quirks mode may a table stand in a paragraph.
func isQuirky(declaration string) bool {
	tree, err := html.Parse(strings.NewReader(declaration + "<p><table>"))
	if err != nil {
		return true
	}
	for n := range tree.Descendants() {
		if n.Data == "table" {
			return n.Parent.Data == "p"
		}
	}
	return true
}
