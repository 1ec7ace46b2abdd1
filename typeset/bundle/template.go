package bundle

import (
	"regexp"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// addNamedByTemplate adds a template's pictures and style sheets, and the folders that its asset() starts with.
func (g *gathering) addNamedByTemplate(path string, data []byte) {
	template, err := htmltemplate.Compile(path, data)
	if err != nil {
		return // It is only a page in a folder, or its fault shows when it is used.
	}
	for _, address := range template.Addresses {
		g.addAddress(path, address, template.Page().Element().Pos())
	}
	call := regexp.MustCompile(`\basset\(\s*(?:'([^']*)'|"([^"]*)")?\s*(\))?`)
	for n := range template.Page().Root().Descendants() {
		if n.Kind() == xmlsrc.TextNode && n.Parent().LocalName() == "style" {
			g.noteFamilies(n.Text())
			for offset, address := range css.Addresses(n.Text()) {
				g.addAddress(path, address, n.PosAt(offset))
			}
		}
		for a := range n.Attributes() {
			g.noteFamilies(a.Text())
			for _, match := range call.FindAllStringSubmatch(a.Text(), -1) {
				g.addAssetAt(a.Pos(), match[1]+match[2], match[3] != "")
			}
		}
	}
}

// addAddress adds the file that a sheet or a template names, if that is a file.
func (g *gathering) addAddress(from, address string, pos diag.Pos) {
	address = css.FileOf(address)
	path, err := confine.ResolveURI(from, address)
	if err != nil || address == "" {
		return
	}
	if err := g.addFile(path); err != nil {
		g.warnOfLeftOut(pos, "file", err)
	}
}

// noteFamilies keeps what some CSS may name fonts in: the properties for that, and its variables.
func (g *gathering) noteFamilies(text string) {
	if !strings.Contains(text, "font") {
		return
	}
	// In the shorthand, the families follow the last word that has a digit.
	declaration := regexp.MustCompile(`(?:font-family\s*:|--[\w-]+\s*:|font\s*:[^;},"']*\d\S*\s)([^;}!]*)`)
	for _, match := range declaration.FindAllStringSubmatch(text, -1) {
		g.families = append(g.families, match[1])
	}
}
