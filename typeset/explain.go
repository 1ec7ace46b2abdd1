package typeset

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/sourcemap"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/dispatch"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type (
	// Treatment is the rules and styles that an element got in one mode.
	Treatment = dispatch.Treatment
	// Origin is a rule, a style, an attribute or a parameter, with its place and its properties.
	Origin = dispatch.Origin
	// Property is one of those properties.
	Property = dispatch.Property
)

// Place is where an element is. File is the job's document, or one that it includes. With no Column it means
// the first element that begins on the line, or else the one that holds the line.
type Place struct {
	File         string
	Line, Column int
}

// Explanation says why an element looks as it does.
type Explanation struct {
	Element *xmlsrc.Node
	// Others are the elements that begin later on the line, if no column was given.
	Others []*xmlsrc.Node
	// Treatments has one for each mode in which the layout took the element up. It is empty if the rule for
	// one of the Ancestors read the element itself, or left it out.
	Treatments []Treatment
	// Ancestors has the treatment of each that got one, from the parent to the root. A property of theirs is overridden
	// if it does not reach the element in its first mode.
	Ancestors []Treatment
	// Page counts from 1, and PageLabel is the number printed on it. Page is 0 if nothing of the place is printed.
	Page      int
	PageLabel string
}

// Explain sets a document without writing it, and says how the layout treated one element.
// There may be an explanation even if the job then fails.
func (t *Template) Explain(ctx context.Context, job Job, place Place) (*Explanation, *Report, error) {
	inquiry := &inquiry{place: place}
	job.inquiry = inquiry
	job.Locate = LocateAll
	report, err := t.render(ctx, job, func(context.Context, *rendering, *display.Document) error { return nil })
	explanation := inquiry.explanation()
	if explanation != nil && report.SourceMap != nil {
		page := inquiry.page(report.SourceMap)
		explanation.Page = page.Number
		explanation.PageLabel = page.Label
	}
	return explanation, report, err
}

// inquiry follows an element through a job.
type inquiry struct {
	place Place
	// start and lineEnd are the offsets of the place and of the end of its line.
	start, lineEnd int
	element        *xmlsrc.Node
	others         []*xmlsrc.Node
	trace          dispatch.Trace
}

// begin finds the element, and returns the trace for the rules to fill in. It is nil if nothing is asked.
func (q *inquiry) begin(top *xmlsrc.Node) (dispatch.Trace, error) {
	if q == nil {
		return nil, nil
	}
	if err := q.find(top); err != nil {
		return nil, err
	}
	q.trace = dispatch.Trace{}
	for n := q.element; n != nil; n = n.Parent() {
		q.trace[n] = nil
	}
	return q.trace, nil
}

func (q *inquiry) find(top *xmlsrc.Node) error {
	source, err := q.place.sourceIn(top)
	if err != nil {
		return err
	}
	start, end, _ := source.RestOfLine(q.place.Line, q.place.Column)
	// before is the last node to begin at the place or before it.
	var before *xmlsrc.Node
	for n := range top.Top().Descendants() {
		pos := n.Pos()
		if pos.Source != source {
			continue
		}
		if q.place.Column == 0 && n.Kind() == xmlsrc.ElementNode && start <= pos.Offset && pos.Offset < end {
			q.others = append(q.others, n)
		} else if pos.Offset <= start && (before == nil || pos.Offset >= before.Pos().Offset) {
			before = n
		}
	}
	q.start = start
	q.lineEnd = end
	q.element = before
	if len(q.others) > 0 {
		q.element = q.others[0]
		q.others = q.others[1:]
	}
	for q.element != nil && q.element.Kind() != xmlsrc.ElementNode {
		q.element = q.element.Parent()
	}
	if q.element == nil {
		return fmt.Errorf("there is no element at line %d of %s", q.place.Line, q.place.File)
	}
	return nil
}

// sourceIn returns the one of a document's sources that has the place.
func (p Place) sourceIn(top *xmlsrc.Node) (*diag.Source, error) {
	wanted, _ := filepath.Abs(p.File)
	isSeen := map[*diag.Source]bool{nil: true}
	var ofFile []*diag.Source
	for n := range top.Top().Descendants() {
		source := n.Pos().Source
		if isSeen[source] {
			continue
		}
		isSeen[source] = true
		if path, _ := filepath.Abs(source.Name); path == wanted {
			ofFile = append(ofFile, source)
		}
	}
	if ofFile == nil {
		return nil, fmt.Errorf("the document has nothing from %s", p.File)
	}
	source := diag.HolderOf(p.Line, ofFile)
	if source == nil {
		return nil, fmt.Errorf("%s has no line %d", p.File, p.Line)
	}
	return source, nil
}

// page returns that of the place itself, since an element may run over several. If the element prints nothing
// there, it is the element's first page, or else that of the rest of the line.
func (q *inquiry) page(sources *SourceMap) sourcemap.Page {
	start := q.element.Pos()
	end := endOf(q.element)
	source := start.Source
	if spot, isFound := sources.FindBetween(source.At(max(q.start, start.Offset)), min(end, q.lineEnd)); isFound {
		return spot.Page
	}
	if spot, isFound := sources.FindBetween(start, end); isFound {
		return spot.Page
	}
	spot, _ := sources.FindBetween(source.At(q.start), q.lineEnd)
	return spot.Page
}

// endOf returns the offset of what follows an element in its file.
func endOf(element *xmlsrc.Node) int {
	start := element.Pos()
	for n := element; n != nil; n = n.Parent() {
		for next := n.NextSibling(); next != nil; next = next.NextSibling() {
			if pos := next.Pos(); pos.Source == start.Source && pos.Offset > start.Offset {
				return pos.Offset
			}
		}
	}
	return math.MaxInt
}

func (q *inquiry) explanation() *Explanation {
	e := &Explanation{Element: q.element, Others: q.others}
	var mode string
	setBy := map[string]string{}
	// A contents entry or a running head may be made first, but is not what is asked about.
	byMode := func(a, b *Treatment) int { return cmp.Compare(a.Mode, b.Mode) }
	for i, t := range slices.SortedFunc(slices.Values(q.trace[q.element]), byMode) {
		if i == 0 {
			mode = t.Mode
			markOverridden(t, setBy, false)
		} else {
			markOverridden(t, map[string]string{}, false)
		}
		e.Treatments = append(e.Treatments, *t)
	}
	for n := q.element; n != nil; n = n.Parent() {
		if all := q.trace[n.Parent()]; len(all) > 0 {
			t := slices.MinFunc(all, byMode)
			if i := slices.IndexFunc(all, func(t *Treatment) bool { return t.Mode == mode }); i >= 0 {
				t = all[i]
			}
			markOverridden(t, setBy, true)
			e.Ancestors = append(e.Ancestors, *t)
		}
	}
	if e.Treatments == nil && e.Ancestors == nil {
		return nil // The job failed before the rules got so far.
	}
	return e
}

// markOverridden marks the properties that are set already, and adds the others to those. setBy has, for each
// property that is set, the kind of the origin that set it.
func markOverridden(t *Treatment, setBy map[string]string, isAncestor bool) {
	// Important CSS wins over the layout's styles too.
	for _, origin := range t.Styles {
		for _, p := range origin.Properties {
			if p.IsImportant && !isAncestor {
				markDeclaration(&p, setBy, false)
			}
		}
	}
	for _, origin := range slices.Concat(t.Styles, t.Rules) {
		// Within one origin the last is the strongest.
		for i := range slices.Backward(origin.Properties) {
			p := &origin.Properties[i]
			if origin.Kind == "css" {
				markDeclaration(p, setBy, isAncestor)
				continue
			}
			shorthandSetBy := setBy[cascade.Find(p.Name).Shorthand]
			// Attributes have no order, and margin-top always wins over margin among them.
			isCovered := shorthandSetBy != "" && (shorthandSetBy != "attribute" || origin.Kind != "attribute")
			p.IsOverridden = setBy[p.Name] != "" || isCovered || isAncestor && !p.IsInherited
			setBy[p.Name] = cmp.Or(setBy[p.Name], origin.Kind)
		}
	}
}

// markDeclaration is for one of CSS, which has been weighed against the rest of the element's CSS already.
func markDeclaration(p *Property, setBy map[string]string, isAncestor bool) {
	isOpen := func(name string) bool { return setBy[name] == "" || p.IsImportant && !isAncestor }
	isCovered := len(p.Decides) > 0 && !slices.ContainsFunc(p.Decides, isOpen)
	p.IsOverridden = p.IsOverridden || isCovered || isAncestor && !p.IsInherited
	for _, name := range p.Decides {
		setBy[name] = cmp.Or(setBy[name], "css")
	}
}
