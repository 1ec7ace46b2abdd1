package bind

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// CSS is what a job says of style sheets.
type CSS struct {
	// Sheets are the paths of the operator's, which come after all others.
	Sheets []string
	// IsStyledPage says that the document is to look as it would in a browser, if its layout agrees.
	IsStyledPage bool
	// IgnoresOwn leaves out the document's own CSS.
	IgnoresOwn bool
	// Defaults returns a browser's sheets for a document.
	Defaults func(*xmlsrc.Document) []*diag.Source
}

// sheets is what a layout has said of them.
type sheets struct {
	// page is nil until the sheets have been read.
	page *styled.Page
	// own are the paths of the layout's.
	own []string
	// isStyledPage says that the layout has asked for a browser's look, and got it.
	isStyledPage bool
}

func cssAPI() []*script.Function {
	return []*script.Function{
		function("styledPage()", startStyledPage),
		function("stylesheet(path: string)", addStylesheet),
	}
}

// startStyledPage gives a page with CSS the look that it has in a browser, in the place of what the built-in styles
// have declared so far. It returns whether the document is such a page.
func startStyledPage(r *Run, _ []script.Value) (script.Value, error) {
	if !r.job.CSS.IsStyledPage || r.sheets.isStyledPage {
		return script.Bool(r.sheets.isStyledPage), nil
	}
	if err := r.dispatcher.Rulebook.ForgetBuiltins(); err != nil {
		return script.Value{}, err
	}
	r.sheets.isStyledPage = true
	r.page = pageDesign{Master: styled.UsualMaster()}
	return script.Bool(true), nil
}

func addStylesheet(r *Run, args []script.Value) (script.Value, error) {
	if r.sheets.page != nil || r.cursor.Node() != nil {
		return script.Value{}, report.Misuse("move it to the top level of the script",
			"style sheets cannot be added once the rules are being applied")
	}
	path, err := r.assets.Beside(r.script.Caller().File(), args[0].Str())
	if err == nil && !slices.Contains(r.sheets.own, path) {
		r.sheets.own = append(r.sheets.own, path)
	}
	return script.Value{}, err
}

// loadSheets reads all that there are, once the layout has declared its own. It returns nil if there are none.
func (r *Run) loadSheets() (*styled.Page, error) {
	job := &r.job.CSS
	doc := r.job.Top.Document()
	if len(r.job.Params) > 0 {
		r.dispatcher.Params.Get("css") // It has been used before any script ran.
	}
	hasOwn := !job.IgnoresOwn && (styled.HasInstruction(doc) || styled.IsBook(doc) && styled.HasCSS(doc))
	if !r.sheets.isStyledPage && !hasOwn && len(job.Sheets)+len(r.sheets.own) == 0 {
		return nil, nil
	}
	config := r.sheetsConfig(r.job.Top)
	config.IgnoresOwn = job.IgnoresOwn
	config.IsVertical = r.page.Vertical
	config.LayoutSheets = r.sheets.own
	config.Sheets = job.Sheets
	if r.sheets.isStyledPage {
		config.Defaults = job.Defaults(doc)
	}
	page, err := styled.Load(config)
	if err != nil {
		return nil, err
	}
	r.sheets.page = page
	if page.Design(&r.page.Master) {
		r.page.isLandscape.IsSet = false
	}
	return page, declareSheetFaces(r, page)
}

// sheetsConfig returns one that has no sheets but the document's own.
func (r *Run) sheetsConfig(top *xmlsrc.Node) styled.Config {
	return styled.Config{
		Top:    top,
		Cache:  &r.program.sheets,
		Looks:  r.looks,
		Assets: r.assets,
		Log:    &r.log,
		Place:  r.job.Place,
		Paper:  namedPaper,
		Poll:   r.script.Poll,
		Hold:   r.memory.Hold,
	}
}

func namedPaper(name string) (width, height display.Pt, ok bool) {
	if name == "ledger" { // That is what CSS calls this size.
		name = "tabloid"
	}
	size, err := convert("size", script.String(name), func(v *props.Value) (size [2]display.Pt) {
		size[0], size[1] = v.Paper()
		return size
	})
	return size[0], size[1], err == nil
}
