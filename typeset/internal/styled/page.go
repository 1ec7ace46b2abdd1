// Package styled applies style sheets to one document. It knows nothing of scripts or of rules.
//
// [Load] gathers the sheets that a document names, and those of the operator. [Page.Prepare] then walks the elements
// in their order: it finds the rules that match each, has package cascade compute a style for all that are alike,
// and keeps the counters and quotes for generated content. Whoever makes the document's content asks for each
// [Element], and lets it make its box.
//
// Paged media are mapped onto what layout has. The rules of @page become masters (pagerules.go, paper.go). Named
// strings and running elements become labels, which margin boxes read as any running head does (placement.go,
// references.go).
package styled

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/assets"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/printrun"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Config is what a page's styles are made from.
type Config struct {
	// Top is a document's root, or one record.
	Top *xmlsrc.Node
	// Defaults are the browser's sheets. Without any, a layout gives the document its look, and CSS only adds to it.
	Defaults []*diag.Source
	// IgnoresOwn leaves out the document's own CSS.
	IgnoresOwn bool
	// IsVertical says that the layout has vertical pages.
	IsVertical bool
	// LayoutSheets and then Sheets follow the document's. They are the paths of the operator's files.
	LayoutSheets, Sheets []string

	Cache  *Cache
	Looks  *cascade.Looks
	Assets *assets.Loader
	Log    *report.Log
	Place  *printrun.Reader
	// Paper returns the size of one that has a name.
	Paper func(name string) (width, height display.Pt, ok bool)
	// Poll returns an error once the job must stop. Hold counts bytes that are kept, unless they are too many.
	Poll func() error
	Hold func(bytes int) error
}

// Page is the styles of one document. It belongs to one goroutine.
type Page struct {
	// FontFaces are the @font-face rules that hold.
	FontFaces []FontFace

	config  Config
	cascade cascade.Cascade
	// uses are the sheets in their order, imported ones before their importers.
	uses          []*use
	counterStyles counterStyles
	// styledBy gives the look that a layout's styles give to an element.
	styledBy func(*xmlsrc.Node) (*cascade.Look, error)

	// book is nil unless a publisher's CSS applies.
	book *book

	matching matching
	elements map[*xmlsrc.Node]*Element

	paging paging
	// marks has the labels and the bookmark of each element that has any.
	marks map[*xmlsrc.Node][]content.Node
	// counterMarks has the values of the counter that a label records, from the outermost in.
	counterMarks map[*content.Label][]int
	targets      map[string]target

	// err is the first reason to stop.
	err error
}

// FontFace is an @font-face rule.
type FontFace struct {
	css.AtRule
	// Resolve gives the path that an address in it means. One that is not a file's stays as it is.
	Resolve func(address string) string
	// IsPublishers marks one of a book, which can be set without it.
	IsPublishers bool
}

// Load reads a document's style sheets.
func Load(config Config) (*Page, error) {
	p := &Page{config: config, elements: map[*xmlsrc.Node]*Element{}}
	p.cascade = cascade.Cascade{
		Looks:        config.Looks,
		Viewport:     css.UsualViewport,
		IsOverLayout: p.IsOverLayout(),
		IsQuirky:     config.Top.Document().Mode() == xmlsrc.HTMLQuirks,
		Faces:        config.Assets.Fonts,
		Unsupported:  p.reportUnsupported,
	}
	p.cascade.Variables.Spend = p.hold
	p.uses = newLoader(p).gather()
	p.readPageRules()
	p.cascade.Viewport = p.viewport()
	p.readDescriptions()
	p.matching = newMatching(p)
	return p, p.err
}

// IsOverLayout reports whether the styles only add to the look that a layout gives.
func (p *Page) IsOverLayout() bool { return len(p.config.Defaults) == 0 }

// hold counts memory, and reports whether the work may go on.
func (p *Page) hold(bytes int) bool {
	if p.err == nil {
		p.err = p.config.Hold(bytes)
	}
	return p.mayGoOn()
}

func (p *Page) mayGoOn() bool {
	if p.err == nil {
		p.err = p.config.Poll()
	}
	return p.err == nil
}

// eachAtRule visits those of a name that hold, in their order.
func (p *Page) eachAtRule(name string, visit func(rule *css.AtRule, in *use)) {
	for _, u := range p.uses {
		for i := range u.atRules {
			if rule := &u.atRules[i]; rule.Name == name && u.stateOf(rule.Scope).holds {
				visit(rule, u)
			}
		}
	}
}

// readDescriptions takes in the rules that describe fonts, counter styles and variables.
func (p *Page) readDescriptions() {
	isTaken := map[*css.AtRule]bool{}
	p.eachAtRule("font-face", func(rule *css.AtRule, in *use) {
		// Many files of a book may link one sheet.
		if !isTaken[rule] || !in.isPublishers {
			p.FontFaces = append(p.FontFaces, FontFace{*rule, in.resolve, in.isPublishers})
		}
		isTaken[rule] = true
	})
	p.eachAtRule("counter-style", func(rule *css.AtRule, _ *use) { p.counterStyles.declare(rule) })
	registered := map[string]css.Registration{}
	p.eachAtRule("property", func(rule *css.AtRule, _ *use) {
		var registration css.Registration
		for _, d := range rule.Declarations {
			switch d.Name {
			case "initial-value":
				registration.Initial = d.Value
				registration.HasInitial = true
			case "inherits":
				registration.Inherits = css.Lower(d.Value) == "true"
			}
		}
		registered[rule.Prelude] = registration
	})
	p.cascade.Variables.Registered = registered
}

func (p *Page) reportUnsupported(d cascade.Candidate, isUnknown bool) {
	if isUnknown {
		p.config.Log.AddOnce("css "+d.Name, diag.Warningf(d.Pos, "the CSS property %.60s is not supported", d.Name))
		return
	}
	warning := diag.Warningf(d.Pos, "the CSS declaration \"%s: %.60s\" is not applied", d.Name, d.Value)
	p.config.Log.AddOnce("css "+d.Name+":"+d.Value, warning.WithHint("its value is wrong, or is not supported"))
}
