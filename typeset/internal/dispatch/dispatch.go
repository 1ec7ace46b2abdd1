// Package dispatch runs a layout's rules over a DOM. It knows nothing of the functions that rules make content with.
//
// The layout's top level fills a [Rulebook]. The [Dispatcher] then takes the document from its root. For each node it
// finds the best rule, has the styler work out the node's look, moves the [Cursor] there and calls the rule, which
// usually asks for the node's children in turn. Last it puts the look on what the rule made. A node without a rule
// gives its text, or the content of its children.
package dispatch

import (
	"context"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/prefetch"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Config is what a dispatcher works with.
type Config struct {
	Layout *Layout
	Script *script.Context
	// Top is where the rules start: a document's root, or one record.
	Top    *xmlsrc.Node
	Params map[string]string
	// Trace, unless it is nil, is filled in for the elements that are its keys.
	Trace Trace
	// Builder must be ready by the time that a rule runs.
	Builder *fragment.Builder
	Log     *report.Log
	Blame   *report.Blame
	Words   *prefetch.Words
	// Sheets returns the document's CSS, or nil. It is called once the layout has declared all that it will.
	Sheets func() (*styled.Page, error)
	// Next is the script's function that calls [Dispatcher.Next].
	Next *script.Function
	// TableStyle returns the style that a table usually gives its rows.
	TableStyle func() *content.Style
}

// Dispatcher applies the rules to one document. It belongs to one goroutine.
type Dispatcher struct {
	Rulebook *Rulebook
	Cursor   Cursor
	Params   Params
	// Outermost is the document's element, or the record.
	Outermost *xmlsrc.Node
	// DocumentStyle is that of the outermost element. It is known once a rule has run.
	DocumentStyle *content.Style

	config   Config
	styler   styler
	coverage coverage
	// tracer is nil unless an explanation is wanted.
	tracer *tracer
	// makeForeign is nil except while foreign content is being made.
	makeForeign foreignMaker
	// likelyStyle is nil, or one that the content in hand will probably be put in. It only guides prefetching.
	likelyStyle *content.Style
	draft       rowDraft
}

// New returns a dispatcher with an open rulebook.
func New(ctx context.Context, config Config) *Dispatcher {
	d := &Dispatcher{
		Rulebook: newRulebook(ctx, config.Layout, config.Script),
		Cursor:   Cursor{script: config.Script},
		Params:   Params{given: config.Params},
		config:   config,
	}
	d.styler = styler{book: d.Rulebook, looks: config.Layout.looks, cursor: &d.Cursor, log: config.Log}
	d.styler.illustrate = func(box *content.Box) *content.Box { return config.Builder.Illustrate(box) }
	d.StartAt(config.Top, config.Trace)
	return d
}

// StartAt has the rules applied to a document or a record, before they have begun. The trace may be nil.
func (d *Dispatcher) StartAt(top *xmlsrc.Node, trace Trace) {
	d.config.Top = top
	d.Outermost = outermostOf(top)
	if trace != nil {
		d.tracer = &tracer{trace: trace, styler: &d.styler, outermost: d.Outermost}
	}
}

func outermostOf(top *xmlsrc.Node) *xmlsrc.Node {
	if top.Kind() == xmlsrc.RootNode {
		return top.Document().Element()
	}
	return top
}

// ApplyToDocument returns what the rules make of the whole.
func (d *Dispatcher) ApplyToDocument() (*fragment.Fragment, error) {
	if err := d.begin(); err != nil {
		return nil, err
	}
	all := new(fragment.Fragment)
	if err := d.applyTo(all, d.config.Top, ""); err != nil {
		return nil, err
	}
	d.coverage.hasMatched = d.coverage.hasMatched || d.styler.hasMatched || d.styler.sheets != nil
	d.coverage.check(d.Rulebook, d.Outermost, d.config.Log)
	return all, nil
}

// begin closes the rulebook, if that has not been done. The styles of the outermost element become the document's,
// so that notes, headers and footers inherit them too.
func (d *Dispatcher) begin() error {
	if d.Rulebook.isClosed() {
		return nil
	}
	if err := d.Rulebook.close(d.Outermost); err != nil {
		return err
	}
	if err := d.styler.takeSheets(d.config.Sheets); err != nil {
		return err
	}
	looks := d.config.Layout.looks
	var whole *cascade.Look
	for _, n := range []*xmlsrc.Node{d.config.Top.Top(), d.Outermost} {
		style, err := d.styler.styleOf(cascade.Query{Node: n})
		if err != nil {
			return err
		}
		whole = looks.Merge(whole, style.look)
	}
	// In a vocabulary, parameters stand for the attributes of the outermost element.
	if len(d.Rulebook.vocabularies) > 0 {
		given, err := d.Params.look(looks)
		if err != nil {
			return err
		}
		whole = looks.Merge(whole, given)
		if d.tracer != nil {
			d.tracer.ofParams = given
		}
	}
	d.DocumentStyle, _ = whole.Parts()
	if d.DocumentStyle != nil {
		d.Cursor.inherited = append(d.Cursor.inherited, d.DocumentStyle)
	}
	return nil
}

// ApplyToChildren returns what the rules make of the children of the node that is being processed.
func (d *Dispatcher) ApplyToChildren() (*fragment.Fragment, error) {
	if err := d.begin(); err != nil {
		return nil, err
	}
	if d.Cursor.Node() == nil {
		return nil, report.Misuse("pass it the nodes", "apply() without arguments can only be used in a rule")
	}
	made := new(fragment.Fragment)
	return made, d.appendChildren(made)
}

// Apply returns what the rules make of a node, or of an array of them. A copy does not take its elements' ids.
func (d *Dispatcher) Apply(nodes script.Value, mode string, isCopy bool) (*fragment.Fragment, error) {
	if err := d.begin(); err != nil {
		return nil, err
	}
	wasCopying := d.Cursor.isCopying
	d.Cursor.isCopying = wasCopying || isCopy
	made := new(fragment.Fragment)
	err := d.applyToAll(made, nodes, mode, 0)
	d.Cursor.isCopying = wasCopying
	return made, err
}

func (d *Dispatcher) applyToAll(to *fragment.Fragment, v script.Value, mode string, nesting int) error {
	if n := script.AsNode(v); n != nil {
		return d.applyTo(to, n, mode)
	}
	if v.IsNull() {
		return nil
	}
	if !v.IsArray() {
		return report.Misuse(`select them with n.xpath("...")`, "apply needs XML nodes, not %s", v.TypeName())
	}
	if err := d.config.Builder.EnterArray(nesting); err != nil {
		return err
	}
	for array, i := v.Object(), 0; i < array.Len(); i++ {
		if err := d.applyToAll(to, array.At(i), mode, nesting+1); err != nil {
			return err
		}
	}
	return nil
}

func (d *Dispatcher) appendChildren(to *fragment.Fragment) error {
	parent := d.Cursor.Place()
	if parent.node.WithholdsChild("") {
		return report.Misuse("", "%v", xmlsrc.ErrWithheld)
	}
	var before, after content.Node
	if css := d.Cursor.at.style.css; css != nil {
		before = css.Before
		after = css.After
	}
	if err := d.appendGenerated(to, before); err != nil {
		return err
	}
	for n := parent.node.FirstChild(); n != nil; n = n.NextSibling() {
		if err := d.applyTo(to, n, parent.mode); err != nil {
			return err
		}
	}
	return d.appendGenerated(to, after)
}

// appendGenerated appends the content of a pseudo-element, which may be nil.
func (d *Dispatcher) appendGenerated(to *fragment.Fragment, node content.Node) error {
	if node == nil {
		return nil
	}
	return d.config.Builder.Append(to, fragment.Wrap(node))
}

// applyTo appends what the best rule and all the styles make of a node.
func (d *Dispatcher) applyTo(to *fragment.Fragment, n *xmlsrc.Node, mode string) error {
	if d.makeForeign != nil {
		return d.processForeign(to, n)
	}
	err := d.process(to, Place{n, mode})
	if err != nil {
		d.config.Blame.Note(err, n)
	}
	return err
}

// Styled puts the style of any node on some content. It returns no content if the node is hidden.
func (d *Dispatcher) Styled(n *xmlsrc.Node, made *fragment.Fragment) (*fragment.Fragment, error) {
	if err := d.begin(); err != nil {
		return nil, err
	}
	if n == d.Cursor.Node() {
		d.Cursor.at.isStyled = true
		return d.styler.apply(d.Cursor.at.style, made), nil
	}
	place := Place{n, d.Cursor.Mode()}
	style, err := d.styler.styleOf(d.Rulebook.styleQuery(place, noRule))
	if err != nil {
		return nil, err
	}
	if d.tracer != nil {
		d.tracer.noteElement(place, style, false)
	}
	if style.look.IsHidden() {
		return new(fragment.Fragment), nil
	}
	return d.styler.apply(style, made), nil
}
