package dispatch

import (
	"context"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Rulebook is what a layout has declared in one run: its rules, styles and vocabularies.
// It is open while the layout's top level runs, and is closed when the first node is processed.
type Rulebook struct {
	layout *Layout
	script *script.Context
	scope  *scope
	// env is for matching patterns.
	env xpath.Env

	declared rules.Declarations
	// makers has one for each declared rule.
	makers []maker
	// table is nil until the rulebook is closed.
	table        *rules.Table
	styles       cascade.Sheet
	vocabularies []vocabulary
}

// maker is a rule's function.
type maker struct {
	function  script.Value
	form      RuleForm
	takesNext bool
}

// RuleForm says how a rule's function is called.
type RuleForm uint8

const (
	// Scripted is a function of the node, and perhaps of next.
	Scripted RuleForm = iota
	// Wrapper is a constructor, which gets what the node's children make.
	Wrapper
	// RowWrapper and CellWrapper are the wrappers that make a row and a cell with no look of their own.
	RowWrapper
	CellWrapper
)

// limited puts the matching of patterns under the script's limits.
type limited struct {
	context.Context
	script *script.Context
}

// Err also counts a step of the script.
func (l limited) Err() error { return l.script.Poll() }

func newRulebook(ctx context.Context, layout *Layout, c *script.Context) *Rulebook {
	b := &Rulebook{layout: layout, script: c, scope: layout.plainScope}
	b.env.Context = limited{ctx, c}
	b.declared = layout.rules.Declare()
	b.makers = make([]maker, 0, b.declared.Expected())
	b.styles = cascade.NewSheet(layout.looks, &layout.styles)
	return b
}

// Measure counts the selectors, and what the rules' closures hold, toward the script's memory.
func (b *Rulebook) Measure(m *script.Meter) {
	const selectorSize = 100
	m.Add(selectorSize * (len(b.makers) + len(b.styles.Selectors())))
	for _, rule := range b.makers {
		m.Visit(rule.function)
	}
	for _, v := range b.vocabularies {
		m.Visit(v.attributes.Value())
	}
}

// XPathScope returns the prefixes that the script's expressions may use.
func (b *Rulebook) XPathScope() *script.XPathScope { return b.scope.expressions }

// AddPrefix gives a namespace a prefix in the patterns and expressions that follow.
func (b *Rulebook) AddPrefix(prefix, uri string) { b.scope = b.scope.with(prefix, uri) }

// AddRule declares the function that makes the content of some nodes.
func (b *Rulebook) AddRule(pattern, mode string, function script.Value, form RuleForm) error {
	selector, err := b.selector(pattern, mode)
	if err != nil {
		return err
	}
	f := function.Function()
	count, isVariadic := f.Params()
	b.declared.Add(selector)
	b.makers = append(b.makers, maker{function: function, form: form, takesNext: count > 1 || isVariadic})
	// While a run only repeats the rules of the last, their names are known already.
	if b.declared.Expected() == 0 && form == Scripted {
		oneLine := strings.Join(strings.Fields(pattern), " ")
		b.layout.RuleNames.Store(report.Function{Source: f.Pos().Source, Name: f.Name()}, oneLine)
	}
	return nil
}

// AddStyle declares a look for some nodes.
func (b *Rulebook) AddStyle(pattern, mode string, look *cascade.Look) error {
	selector, err := b.selector(pattern, mode)
	if err != nil {
		return err
	}
	b.styles.Add(selector, look)
	return nil
}

// ForgetBuiltins drops the rules, styles and vocabularies that built-in layouts have declared so far.
func (b *Rulebook) ForgetBuiltins() error {
	if b.isClosed() {
		return report.Misuse("move it to the top level of the script", "the rules are already being applied")
	}
	isUsers := func(s rules.Selector) bool { return !report.IsBuiltin(s.Pos) }
	selectors, makers := b.declared.Selectors, b.makers
	b.declared = b.layout.rules.Declare()
	b.makers = nil
	for i, selector := range selectors {
		if isUsers(selector) {
			b.declared.Add(selector)
			b.makers = append(b.makers, makers[i])
		}
	}
	b.styles = b.styles.Only(isUsers, &b.layout.styles)
	b.vocabularies = nil
	return nil
}

// AddVocabulary declares the attributes that rules read in documents whose outermost element matches a pattern.
func (b *Rulebook) AddVocabulary(root string, attributes *script.Object) error {
	selector, err := b.selector(root, "")
	if err != nil {
		return err
	}
	b.vocabularies = append(b.vocabularies, vocabulary{selector.Pattern, attributes})
	return nil
}

func (b *Rulebook) selector(text, mode string) (rules.Selector, error) {
	if b.isClosed() {
		return rules.Selector{}, report.Misuse("move it to the top level of the script",
			"rules and styles cannot be declared once they are being applied")
	}
	const charge = 200
	b.script.Charge(charge)
	pos := b.script.Caller()
	pattern, err := b.scope.pattern(text, IsStrict(pos.Source))
	precedence := slices.Index(b.layout.sources, pos.Source)
	return rules.Selector{Pattern: pattern, Mode: mode, Precedence: precedence, Pos: pos}, err
}

func (b *Rulebook) isClosed() bool { return b.table != nil }

// close ends the declarations, and keeps the vocabularies that are about a document's outermost element.
func (b *Rulebook) close(outermost *xmlsrc.Node) error {
	b.table = b.declared.Table()
	b.styles.Close()
	var chosen []vocabulary
	for _, v := range b.vocabularies {
		for _, alternative := range v.root.Alternatives {
			ok, err := alternative.Match(outermost, &b.env)
			if err != nil {
				return err
			}
			if ok {
				chosen = append(chosen, v)
			}
		}
	}
	b.vocabularies = chosen
	return nil
}

// noRule is the index of the rule for a node that has none.
const noRule = -1

// nextRule returns the index of the best rule that is left among some matches, or noRule.
func (b *Rulebook) nextRule(matches *rules.Matches) (int, error) {
	index, err := matches.Next(&b.env)
	if err != nil {
		return noRule, diag.Errorf(b.declared.Selectors[index].Pos, "%w", err)
	}
	return index, nil
}

// hasForm is false for noRule.
func (b *Rulebook) hasForm(rule int, form RuleForm) bool {
	return rule != noRule && b.makers[rule].form == form
}

// styleQuery asks for the styles that go with a rule: those without a mode go only with a rule without one.
func (b *Rulebook) styleQuery(place Place, rule int) cascade.Query {
	hasMode := rule != noRule && b.declared.Selectors[rule].Mode != ""
	return cascade.Query{Node: place.node, Mode: place.mode, OnlyOfMode: hasMode}
}

// elementNames returns those that the pattern of some rule or style ends in.
func (b *Rulebook) elementNames() []string {
	return slices.AppendSeq(slices.Collect(b.table.ElementNames()), b.styles.ElementNames())
}
