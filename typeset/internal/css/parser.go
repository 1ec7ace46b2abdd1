package css

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Parser reads declarations and style sheets on behalf of whatever knows the properties. It recovers from errors as
// CSS Syntax Level 3 says. Any of its functions may be nil.
type Parser struct {
	// Expand appends a declaration to a list, or else the longhands that it stands for.
	Expand func(to []Declaration, d Declaration) []Declaration
	// Supports answers @supports.
	Supports func(name, value string) bool
	// Warn is told of each selector and at-rule that is not applied.
	Warn func(at diag.Pos, format string, args ...any)
	// OverLimit is told which limit a sheet has passed.
	OverLimit func(at diag.Pos, limit string)
	// Spend is told of the bytes that reading takes, as it goes. Once it says no, reading ends with a part of the
	// result. It is not told of a short list of declarations.
	Spend func(bytes int) bool
}

// Locator returns the position of a byte of the text that is being read.
type Locator func(offset int) diag.Pos

// reading is a parser at work on one text.
type reading struct {
	Parser
	text       string
	locate     Locator
	meter      *meter
	sheet      *Sheet
	namespaces namespaces
	// stage says which rules may still come.
	stage stage
	// ruleCount has one for each selector of each run of declarations, which nesting could make quadratic.
	ruleCount int
}

type stage uint8

const (
	beforeImports stage = iota
	amongImports
	amongNamespaces
	amongRules
)

// context is what stands round a rule.
type context struct {
	scope *Scope
	// selectors is nil outside a style rule.
	selectors *selectorList
	pos       diag.Pos
}

// Declarations reads a list such as a style attribute holds.
func (p Parser) Declarations(text string, locate Locator) (all []Declaration) {
	s := scanner{text: text, meter: meter{allow: p.Spend}}
	r := reading{Parser: p, text: text, locate: locate, meter: &s.meter}
	r.readBlock(s.rest(), func(found []Declaration) { all = append(all, found...) }, func([]Token) {})
	return all
}

// ReadSheet adds the rules in a text to a sheet.
func (p Parser) ReadSheet(into *Sheet, text string, locate Locator) {
	s := scanner{text: text, meter: meter{allow: p.Spend}}
	r := reading{Parser: p, text: text, locate: locate, meter: &s.meter, sheet: into}
	// Only one rule's tokens are held at a time.
	var rule []Token
	for t := s.next(0); t.Kind != End; t = s.next(0) {
		if len(rule) == 0 && (t.Kind == Space || t.IsDelim("<!--") || t.IsDelim("-->")) {
			continue
		}
		rule = append(rule, t)
		if endsRule(rule[0], t) {
			r.readRule(rule, context{})
			rule = rule[:0]
			s.meter.held = 0
		}
	}
	if len(rule) > 0 {
		r.readRule(rule, context{})
	}
	s.meter.settle()
	if p.OverLimit == nil || s.meter.isStopped {
		return
	}
	if s.tooDeepAt > 0 {
		p.OverLimit(locate(s.tooDeepAt-1), fmt.Sprintf("brackets may be nested only %d deep", deepestBrackets))
	}
	if r.ruleCount > len(text) {
		p.OverLimit(locate(0), "its nested rules may come to no more selectors than it has bytes")
	}
}

func endsRule(start, t Token) bool {
	return t.Kind == Braces || start.Kind == AtKeyword && t.IsDelim(";")
}

func (r *reading) warn(at Token, format string, args ...any) {
	if r.Warn != nil {
		r.Warn(r.locate(int(at.Start)), format, args...)
	}
}

// source returns tokens as they were written, unless they need tidying.
func (r *reading) source(tokens []Token) string {
	if len(tokens) == 0 {
		return ""
	}
	text := r.text[tokens[0].Start:tokens[len(tokens)-1].Stop]
	if strings.Contains(text, `\`) || strings.Contains(text, "/*") || int(tokens[len(tokens)-1].Stop) == len(r.text) {
		return Write(tokens...) // The end of the text may have closed a string or a bracket.
	}
	return text
}

// readBlock reads declarations and rules in any mixture. It hands each run of declarations over as one list.
func (r *reading) readBlock(tokens []Token, declare func([]Declaration), nest func(rule []Token)) {
	var run []Declaration
	for len(tokens) > 0 && !r.meter.isStopped {
		if tokens[0].Kind == Space || tokens[0].IsDelim(";") {
			tokens = tokens[1:]
			continue
		}
		isCustom := tokens[0].Kind == Ident && IsCustomProperty(tokens[0].Text)
		end := slices.IndexFunc(tokens, func(t Token) bool { return t.IsDelim(";") || t.Kind == Braces && !isCustom })
		if end < 0 {
			end = len(tokens)
		}
		if end < len(tokens) && tokens[end].Kind == Braces {
			if len(run) > 0 {
				declare(run)
			}
			run = nil
			nest(tokens[:end+1])
		} else if d, ok := r.declaration(tokens[:end]); ok && r.meter.spend(declarationSize) {
			run = r.expand(run, d)
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	if len(run) > 0 {
		declare(run)
	}
}

func (r *reading) expand(to []Declaration, d Declaration) []Declaration {
	if r.Expand == nil {
		return append(to, d)
	}
	return r.Expand(to, d)
}

// declaration reads a name, a colon and a value.
func (r *reading) declaration(tokens []Token) (d Declaration, ok bool) {
	name := first(tokens)
	if name.Kind != Ident || name.Text == "--" {
		return d, false
	}
	value := Trim(tokens[1:])
	if !first(value).IsDelim(":") {
		return d, false
	}
	value, d.IsImportant = cutImportant(Trim(value[1:]))
	d.Name = name.Text
	if !IsCustomProperty(d.Name) {
		d.Name = Lower(d.Name)
	}
	if len(value) == 0 && !IsCustomProperty(d.Name) || !isWellFormed(value) {
		return d, false
	}
	d.Value = r.source(value)
	d.Pos = r.locate(int(name.Start))
	return d, true
}

func cutImportant(tokens []Token) (value []Token, isImportant bool) {
	if len(tokens) == 0 || !tokens[len(tokens)-1].Is("important") {
		return tokens, false
	}
	before := Trim(tokens[:len(tokens)-1])
	if len(before) == 0 || !before[len(before)-1].IsDelim("!") {
		return tokens, false
	}
	return Trim(before[:len(before)-1]), true
}

// isWellFormed reports whether tokens could be the value of some property.
func isWellFormed(value []Token) bool {
	isBroken := func(t Token) bool { return t.Kind == Bad || t.Calls("var") && !isReference(t.Children) }
	return !slices.ContainsFunc(value, endsValue) && !Contains(value, isBroken)
}

func endsValue(t Token) bool { return t.IsDelim("!") || t.IsDelim(";") }

// readRule reads one from its first token to its block or semicolon.
func (r *reading) readRule(tokens []Token, around context) {
	if r.meter.isStopped {
		return
	}
	last := tokens[len(tokens)-1]
	prelude := tokens
	if endsRule(tokens[0], last) {
		prelude = tokens[:len(tokens)-1]
	}
	if tokens[0].Kind == AtKeyword {
		r.readAtRule(tokens[0], Trim(prelude[1:]), last, around)
		return
	}
	if last.Kind != Braces {
		return
	}
	selectors, ok := r.selectorsOfRule(prelude, around.selectors)
	if !ok {
		r.warn(tokens[0], "the CSS selector %.60q is not applied", r.source(Trim(prelude)))
		return
	}
	r.stage = amongRules
	r.readBody(last.Children, context{around.scope, selectors, r.locate(int(tokens[0].Start))})
}

// readBody reads what is between the braces of a style rule, or of a rule that groups others.
func (r *reading) readBody(tokens []Token, around context) {
	if around.selectors != nil {
		declare := func(run []Declaration) {
			r.ruleCount += len(around.selectors.members)
			if r.ruleCount > len(r.text) {
				return
			}
			rule := Rule{Declarations: run, Scope: around.scope, Pos: around.pos}
			rule.ReadsAttributes = slices.ContainsFunc(run, readsAttribute)
			for _, rule.Selector = range around.selectors.members {
				if !r.meter.spend(ruleSize) {
					return
				}
				r.sheet.add(rule)
			}
		}
		r.readBlock(tokens, declare, func(rule []Token) { r.readRule(rule, around) })
		return
	}
	for tokens = Trim(tokens); len(tokens) > 0; tokens = Trim(tokens) {
		end := 1 + slices.IndexFunc(tokens, func(t Token) bool { return endsRule(tokens[0], t) })
		if end == 0 {
			end = len(tokens)
		}
		r.readRule(tokens[:end], around)
		tokens = tokens[end:]
	}
}
