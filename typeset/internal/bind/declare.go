package bind

import (
	"maps"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

func ruleAPI() []*script.Function {
	return []*script.Function{
		function("rule(pattern: string, options?: object|function, make?: function)", (*Run).rule),
		function("style(pattern: string, properties: object)", (*Run).style),
		function("xmlns(prefix: string, uri: string)", (*Run).xmlns),
		function("vocabulary(root: string, attributes: object)", (*Run).vocabulary),
		function("apply(...arguments)", (*Run).apply),
		function("styled(node: XmlNode, ...content)", (*Run).styled),
	}
}

// sheet is what a layout has declared in this run.
type sheet struct {
	declaredRules, declaredStyles rules.Declarations
	// makers and looks have an entry for each declared rule and style.
	makers       []maker
	looks        []*props.Look
	vocabularies []vocabulary
	coverage     coverage

	// The tables are nil until the declarations are over.
	rules, styles *rules.Table
}

// maker is a rule's function.
type maker struct {
	function  script.Value
	takesNext bool
}

func (s *sheet) open(p *Program) {
	s.declaredRules, s.declaredStyles = p.rules.Declare(), p.styles.Declare()
	s.makers, s.looks = make([]maker, 0, s.declaredRules.Expected()), make([]*props.Look, 0, s.declaredStyles.Expected())
}

func (s *sheet) close() { s.rules, s.styles = s.declaredRules.Table(), s.declaredStyles.Table() }

// Measure counts the images, and what the rules' closures hold, toward the script's memory.
func (r *Run) Measure(m *script.Meter) {
	const selectorSize = 100
	m.Add(r.heldBytes + selectorSize*(len(r.sheet.makers)+len(r.sheet.looks)))
	for _, rule := range r.sheet.makers {
		m.Visit(rule.function)
	}
	for _, f := range r.callbacks {
		m.Visit(f)
	}
}

// scope is a set of namespace prefixes, with all that has been compiled under it.
type scope struct {
	options     xpath.Options
	expressions *script.XPathScope
	patterns    memo.Map[patternKey, *rules.Pattern]
	wider       memo.Map[[2]string, *scope]
}

type patternKey struct {
	text     string
	isStrict bool
}

func newScope(namespaces map[string]string, strict *xpath.Strict) *scope {
	options := xpath.Options{Namespaces: namespaces, AnyNamespace: true, DocumentPrefixes: true, Strict: strict}
	return &scope{options: options, expressions: script.NewXPathScope(options)}
}

func (s *scope) pattern(text string, isStrict bool) (*rules.Pattern, error) {
	return s.patterns.Get(patternKey{text, isStrict}, func() (*rules.Pattern, error) {
		options := s.options
		if !isStrict {
			options.Strict = nil
		}
		alternatives, err := xpath.CompilePattern(text, options)
		return &rules.Pattern{Text: text, Alternatives: alternatives}, err
	})
}

func (r *Run) xmlns(args []script.Value) (_ script.Value, err error) {
	prefix, uri := args[0].Str(), args[1].Str()
	if prefix == "" || strings.Contains(prefix, ":") {
		return script.Value{}, misuse("a name without a prefix already matches in every namespace", "%q is not a prefix", prefix)
	}
	r.scope, err = r.scope.wider.Get([2]string{prefix, uri}, func() (*scope, error) {
		namespaces := map[string]string{}
		maps.Copy(namespaces, r.scope.options.Namespaces)
		namespaces[prefix] = uri
		return newScope(namespaces, r.scope.options.Strict), nil
	})
	return script.Value{}, err
}

var modeFields = props.Fields[string]{{Name: "mode", Set: func(mode *string, v *props.Value) { *mode = v.Text() }}}

// readMode returns the mode that some options give, which may be nil, or else the fallback.
func (r *Run) readMode(options *script.Object, fallback string) (string, error) {
	r.modeRead = fallback
	err := modeFields.Read(&r.modeRead, options)
	return r.modeRead, err
}

func (r *Run) selector(text, mode string) (rules.Selector, error) {
	if r.sheet.rules != nil {
		return rules.Selector{}, misuse("move it to the top level of the script", "rules and styles cannot be declared once they are being applied")
	}
	const charge = 200
	r.c.Charge(charge)
	pos := r.c.Caller()
	pattern, err := r.scope.pattern(text, isStrict(pos.Source))
	return rules.Selector{Pattern: pattern, Mode: mode, Precedence: slices.Index(r.program.sources, pos.Source), Pos: pos}, err
}

// contentMakers are an array and the functions that a rule usually ends with, whose results are their only purpose.
const contentMakers = "[] apply styled paragraph heading box span inlineBox link image drawing svg barcode formula listing inlineCode " +
	"table rowGroup row cell columns float note fixed pages pageBreak lineBreak space ref pageRef contextual"

func (r *Run) rule(args []script.Value) (script.Value, error) {
	mode, err := r.readMode(args[1].Object(), "")
	if err != nil {
		return script.Value{}, err
	}
	f := args[1]
	if f.Function() == nil {
		f = args[2]
	}
	if f.IsNull() {
		return script.Value{}, misuse(`write rule("p") { &(n) => paragraph(apply()) };`, "rule: the function is missing")
	}
	selector, err := r.selector(args[0].Str(), mode)
	if err != nil {
		return script.Value{}, err
	}
	if dropped := f.Function().Discarded(); dropped != "" && slices.Contains(strings.Fields(contentMakers), dropped) {
		r.report(diag.Warningf(selector.Pos, "this rule ends by making content that it does not return, so that is not printed").
			WithHint("put return before its last statement"))
	}
	count, variadic := f.Function().Params()
	r.sheet.declaredRules.Add(selector)
	r.sheet.makers = append(r.sheet.makers, maker{f, count > 1 || variadic})
	if isNew := r.sheet.declaredRules.Expected() == 0; isNew {
		r.program.patternOf.Store(functionName{f.Function().Pos().Source, f.Function().Name()}, strings.Join(strings.Fields(selector.Pattern.Text), " "))
	}
	return script.Value{}, nil
}

func (r *Run) style(args []script.Value) (script.Value, error) {
	r.modeRead = ""
	look, err := props.ReadLook(&r.program.looks, modeFields, &r.modeRead, args[1].Object())
	if err != nil {
		return script.Value{}, err
	}
	selector, err := r.selector(args[0].Str(), r.modeRead)
	if err == nil {
		r.sheet.declaredStyles.Add(selector)
		r.sheet.looks = append(r.sheet.looks, look)
	}
	return script.Value{}, err
}
