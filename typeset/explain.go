package typeset

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/bind"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type (
	// Treatment is the rules and styles that an element got in one mode.
	Treatment = bind.Treatment
	// Origin is a rule, a style, an attribute or a parameter, with its place and its properties.
	Origin = bind.Origin
	// Property is one of those properties.
	Property = bind.Property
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
}

// Explain sets a document without writing it, and says how the layout treated one element.
// There may be an explanation even if the job then fails.
func (t *Template) Explain(ctx context.Context, job Job, place Place) (*Explanation, *Report, error) {
	inquiry := &inquiry{place: place}
	job.inquiry = inquiry
	report, err := t.render(ctx, job, func(context.Context, *rendering, *display.Document) error { return nil })
	return inquiry.explanation(), report, err
}

// inquiry follows an element through a job.
type inquiry struct {
	place   Place
	element *xmlsrc.Node
	others  []*xmlsrc.Node
	trace   bind.Trace
}

// begin finds the element, and returns the trace for the rules to fill in. It is nil if nothing is asked.
func (q *inquiry) begin(top *xmlsrc.Node) (bind.Trace, error) {
	if q == nil {
		return nil, nil
	}
	if err := q.find(top); err != nil {
		return nil, err
	}
	q.trace = bind.Trace{}
	for n := q.element; n != nil; n = n.Parent() {
		q.trace[n] = nil
	}
	return q.trace, nil
}

func (q *inquiry) find(top *xmlsrc.Node) error {
	wanted, _ := filepath.Abs(q.place.File)
	isWanted := map[*diag.Source]bool{nil: false}
	var start, end int
	var hasFile, hasLine bool
	// before is the last node to begin at the place or before it.
	var before *xmlsrc.Node
	for n := range top.Top().Descendants() {
		pos := n.Pos()
		if _, isKnown := isWanted[pos.Source]; !isKnown {
			path, _ := filepath.Abs(pos.File())
			if isWanted[pos.Source] = path == wanted; path == wanted {
				start, end, hasLine = pos.Source.RestOfLine(q.place.Line, q.place.Column)
				hasFile = true
			}
		}
		if !isWanted[pos.Source] {
			continue
		}
		if q.place.Column == 0 && n.Kind() == xmlsrc.ElementNode && start <= pos.Offset && pos.Offset < end {
			q.others = append(q.others, n)
		} else if pos.Offset <= start && (before == nil || pos.Offset >= before.Pos().Offset) {
			before = n
		}
	}
	if !hasFile {
		return fmt.Errorf("the document has nothing from %s", q.place.File)
	}
	if !hasLine {
		return fmt.Errorf("%s has no line %d", q.place.File, q.place.Line)
	}
	if q.element = before; len(q.others) > 0 {
		q.element, q.others = q.others[0], q.others[1:]
	}
	for q.element != nil && q.element.Kind() != xmlsrc.ElementNode {
		q.element = q.element.Parent()
	}
	if q.element == nil {
		return fmt.Errorf("there is no element at line %d of %s", q.place.Line, q.place.File)
	}
	return nil
}

func (q *inquiry) explanation() *Explanation {
	e := &Explanation{Element: q.element, Others: q.others}
	var mode string
	isSet := map[string]bool{}
	// A contents entry or a running head may be made first, but is not what is asked about.
	byMode := func(a, b *Treatment) int { return cmp.Compare(a.Mode, b.Mode) }
	for i, t := range slices.SortedFunc(slices.Values(q.trace[q.element]), byMode) {
		if i == 0 {
			mode = t.Mode
			cascade(t, isSet, false)
		} else {
			cascade(t, map[string]bool{}, false)
		}
		e.Treatments = append(e.Treatments, *t)
	}
	for n := q.element; n != nil; n = n.Parent() {
		if all := q.trace[n.Parent()]; len(all) > 0 {
			t := slices.MinFunc(all, byMode)
			if i := slices.IndexFunc(all, func(t *Treatment) bool { return t.Mode == mode }); i >= 0 {
				t = all[i]
			}
			cascade(t, isSet, true)
			e.Ancestors = append(e.Ancestors, *t)
		}
	}
	if e.Treatments == nil && e.Ancestors == nil {
		return nil // The job failed before the rules got so far.
	}
	return e
}

// cascade marks the properties that are set already, and adds the others to those.
func cascade(t *Treatment, isSet map[string]bool, isAncestor bool) {
	for _, origin := range slices.Concat(t.Styles, t.Rules) {
		for i := range origin.Properties {
			p := &origin.Properties[i]
			p.IsOverridden = isSet[p.Name] || isAncestor && !p.IsInherited
			isSet[p.Name] = true
		}
	}
}
