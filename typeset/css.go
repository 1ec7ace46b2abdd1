package typeset

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/bind"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// styledLayout is the built-in layout of a page that looks as it would in a browser.
const styledLayout = "html"

// browserSheets returns the default sheet, and then those for pages with a very old doctype and a transitional one.
var browserSheets = sync.OnceValue(func() (sheets []*diag.Source) {
	for _, name := range []string{"html/default.css", "html/quirks.css", "html/limited-quirks.css"} {
		sheets = append(sheets, builtinSheet(name))
	}
	return sheets
})

var fieldsSheet = sync.OnceValue(func() *diag.Source { return builtinSheet("html/fields.css") })

func builtinSheet(name string) *diag.Source {
	data, _ := styles.ReadFile(path.Join("styles", name)) // It is embedded.
	return diag.NewSource(report.BuiltinPrefix+name, string(data))
}

func defaultSheetsWithFields(doc *xmlsrc.Document) []*diag.Source {
	return append(slices.Clip(defaultSheets(doc)), fieldsSheet())
}

func defaultSheets(doc *xmlsrc.Document) []*diag.Source {
	sheets := browserSheets()
	switch doc.Mode() {
	case xmlsrc.HTMLQuirks:
		return sheets[:2]
	case xmlsrc.HTMLLimitedQuirks:
		return []*diag.Source{sheets[0], sheets[2]}
	default:
		return sheets[:1]
	}
}

// decideCSS says which style sheets a document gets, and whose look it has under them.
func (r *rendering) decideCSS(top *xmlsrc.Node) (bind.CSS, error) {
	decided := bind.CSS{Sheets: r.options.CSS, Defaults: defaultSheets}
	if r.job.Params["form-fields"] == "yes" {
		decided.Defaults = defaultSheetsWithFields
	}
	if given, ok := r.job.Params["css"]; ok {
		word := strings.ToLower(strings.TrimSpace(given))
		decided.IgnoresOwn = word == "no" || word == "false"
		// A layout of the user's may mean something else by that name.
		if r.program == nil && !decided.IgnoresOwn && !slices.Contains([]string{"yes", "true"}, word) {
			return decided, diag.Errorf(diag.Pos{}, "--set css: expected yes or no, not %.60q", given).
				WithHint("to add a style sheet, pass it with --css")
		}
	}
	doc := top.Document()
	root := doc.Element()
	// A book that is joined from several files keeps its own design, and so does a page that is asked to be one.
	_, hasStyle := r.job.Params["style"]
	if decided.IgnoresOwn || hasStyle && r.program == nil || top.Kind() != xmlsrc.RootNode || assemble.FirstFile(doc) != root {
		return decided, nil
	}
	switch style := vocabularyOf(root); {
	case style == "xhtml":
		decided.IsStyledPage = len(decided.Sheets) > 0 || styled.HasCSS(doc)
	case style == "" && root.LocalName() != "document":
		decided.IsStyledPage = len(decided.Sheets) > 0 || styled.HasInstruction(doc)
	}
	return decided, nil
}
