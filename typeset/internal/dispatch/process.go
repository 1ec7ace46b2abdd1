package dispatch

import (
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// deepestRules leaves room for several rules at each level of the deepest document.
const deepestRules = 4 * xmlsrc.MaxDepth

// process appends the content of one node.
func (d *Dispatcher) process(to *fragment.Fragment, place Place) error {
	cursor := &d.Cursor
	if cursor.at.depth >= deepestRules {
		return report.Misuse("a rule that applies its own node never ends; use apply() for its children, or next()",
			"rules are nested more deeply than the limit of %d", deepestRules)
	}
	n := place.node
	var matches rules.Matches
	rule, style, err := d.match(place, &matches)
	if err != nil {
		return err
	}
	d.coverage.note(n, rule != noRule)
	if d.tracer != nil {
		d.tracer.noteElement(place, style, true)
	}
	if n == d.Outermost || n.Kind() == xmlsrc.RootNode {
		// The rest is the document's style, and a size in ems must not be applied twice.
		style.look = style.look.Uninherited()
	}
	if style.look.IsHidden() {
		return nil
	}
	if rule == noRule && n.Kind() == xmlsrc.ElementNode && len(d.Rulebook.vocabularies) > 0 {
		d.Rulebook.checkElement(place, d.config.Log)
	}

	outer := cursor.at
	outerStyles := len(cursor.inherited)
	cursor.at = frame{Place: place, style: style, depth: outer.depth + 1}
	if inherited, _ := style.look.Parts(); inherited != nil {
		cursor.inherited = append(cursor.inherited, inherited)
	}
	err = d.makeContent(to, rule, &matches)
	cursor.at = outer
	cursor.inherited = cursor.inherited[:outerStyles]
	return err
}

// match returns a node's best rule, or noRule, and its style. It leaves the other matches in rest.
func (d *Dispatcher) match(place Place, rest *rules.Matches) (rule int, style elementStyle, err error) {
	*rest = d.Rulebook.table.Match(place.node, place.mode)
	rule, err = d.Rulebook.nextRule(rest)
	if err == nil {
		style, err = d.styler.styleOf(d.Rulebook.styleQuery(place, rule))
	}
	return rule, style, err
}

// makeContent appends the styled content of the current node. The rest of the matches are for the rule's next.
func (d *Dispatcher) makeContent(to *fragment.Fragment, rule int, rest *rules.Matches) error {
	at := &d.Cursor.at
	if rule == noRule && at.style == (elementStyle{}) {
		return d.makeWithoutRule(to) // Most text comes this way, and needs no fragment of its own.
	}
	if d.Rulebook.hasForm(rule, RowWrapper) {
		outer := d.likelyStyle
		d.likelyStyle = d.config.TableStyle()
		defer func() { d.likelyStyle = outer }()
		if isDone, err := d.appendPlainRow(to); isDone || err != nil {
			return err
		}
	}
	var made *fragment.Fragment
	var err error
	if rule == noRule {
		made = new(fragment.Fragment)
		err = d.makeWithoutRule(made)
	} else {
		made, err = d.makeByRule(&d.Rulebook.makers[rule], rest)
		if d.tracer != nil {
			d.tracer.noteRule(at, rule, made)
		}
	}
	if err != nil {
		return err
	}
	// A rule that makes nothing drops its element, box and all.
	isDropped := rule != noRule && len(made.Nodes) == 0
	if !at.isStyled && !isDropped {
		made = d.styler.apply(at.style, made)
	}
	return d.config.Builder.Append(to, made)
}

func (d *Dispatcher) makeWithoutRule(to *fragment.Fragment) error {
	switch n := d.Cursor.Node(); n.Kind() {
	case xmlsrc.RootNode, xmlsrc.ElementNode:
		if err := d.config.Script.Poll(); err != nil {
			return err
		}
		return d.appendChildren(to)
	case xmlsrc.TextNode, xmlsrc.AttributeNode:
		d.config.Words.Add(n.Text(), d.Cursor.inherited, d.likelyStyle)
		return d.config.Builder.AppendText(to, n.Text(), d.Cursor.Pos())
	default:
		return nil
	}
}

// overridden is what a rule's next continues with.
type overridden struct {
	Place
	style   elementStyle
	matches rules.Matches
}

var overriddenClass = &script.HostClass{Name: "Rule"}

func (d *Dispatcher) makeByRule(rule *maker, rest *rules.Matches) (*fragment.Fragment, error) {
	result, err := d.callRule(rule, rest)
	if err != nil {
		return nil, err
	}
	made, err := d.config.Builder.Gather(result)
	if err != nil {
		return nil, report.InResult(rule.function, err)
	}
	return made, nil
}

func (d *Dispatcher) callRule(rule *maker, rest *rules.Matches) (script.Value, error) {
	c := d.config.Script
	if rule.form != Scripted {
		children, err := d.config.Builder.Result(d.ApplyToChildren())
		if err != nil {
			return script.Value{}, err
		}
		return c.Call(rule.function, children)
	}
	var next script.Value
	if rule.takesNext {
		state := &overridden{Place: d.Cursor.Place(), style: d.Cursor.at.style, matches: *rest}
		next = c.Bind(d.config.Next, c.NewHost(overriddenClass, state))
	}
	return c.Call(rule.function, script.Node(c, d.Cursor.Node()), next)
}

// Next returns what the rule that another has overridden makes. It takes the value that Config.Next was bound to.
func (d *Dispatcher) Next(bound script.Value) (*fragment.Fragment, error) {
	state, _ := script.HostData[*overridden](bound)
	matches := state.matches // A rule may call next twice.
	rule, err := d.Rulebook.nextRule(&matches)
	if err != nil {
		return nil, err
	}
	outer := d.Cursor.at
	d.Cursor.at = frame{Place: state.Place, style: state.style, depth: outer.depth + 1}
	made := new(fragment.Fragment)
	err = d.makeContent(made, rule, &matches)
	d.Cursor.at = outer
	d.Cursor.at.isStyled = outer.isStyled || outer.node == state.node
	return made, err
}
