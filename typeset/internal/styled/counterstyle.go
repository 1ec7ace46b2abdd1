package styled

import (
	"cmp"
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// The limits of counter styles. A number that passes one is written in decimal digits.
const (
	mostSymbols   = 120
	mostFallbacks = 8
	// longestSymbol is in bytes.
	longestSymbol = 1000
)

//go:embed counterstyles.css
var predefinedText string

// predefinedStyles has the rules of CSS Counter Styles Level 3, by their names.
var predefinedStyles = sync.OnceValue(func() map[string]*css.AtRule {
	var sheet css.Sheet
	css.Parser{}.ReadSheet(&sheet, predefinedText, func(int) diag.Pos { return diag.Pos{} })
	rules := map[string]*css.AtRule{}
	for i, rule := range sheet.AtRules {
		rules[rule.Prelude] = &sheet.AtRules[i]
	}
	return rules
})

// counterStyles are a document's ways of writing numbers.
type counterStyles struct {
	declared map[string]*css.AtRule
	resolved map[string]*counterStyle
}

// counterStyle is what an @counter-style rule describes.
type counterStyle struct {
	system string
	// first is the number of the first symbol in the fixed system.
	first   int
	symbols []string
	// weights has one for each symbol in the additive system.
	weights []int
	// ranges is nil if the system decides.
	ranges         [][2]int
	negative       [2]string
	prefix, suffix string
	padLength      int
	padSymbol      string
	fallback       string
}

func (s *counterStyles) declare(rule *css.AtRule) {
	if slices.Contains([]string{"none", "decimal", "disc", "circle", "square"}, css.Lower(rule.Prelude)) {
		return
	}
	if s.declared == nil {
		s.declared = map[string]*css.AtRule{}
	}
	s.declared[rule.Prelude] = rule
}

// named returns a style, which is decimal if there is none of that name.
func (s *counterStyles) named(name string) *counterStyle {
	if known := s.resolved[name]; known != nil {
		return known
	}
	if s.resolved == nil {
		s.resolved = map[string]*counterStyle{}
	}
	style := s.describe(name, 0)
	s.resolved[name] = &style
	return &style
}

// describe takes the number of styles that extend this one.
func (s *counterStyles) describe(name string, depth int) counterStyle {
	rule := cmp.Or(s.declared[name], predefinedStyles()[css.Lower(name)])
	if rule == nil || depth > mostFallbacks {
		rule = predefinedStyles()["decimal"]
	}
	style := counterStyle{system: "symbolic", first: 1, negative: [2]string{"-"}, suffix: ". "}
	for _, d := range rule.Declarations {
		if words := css.Solid(css.Tokens(d.Value)); d.Name == "system" && len(words) == 2 && words[0].Is("extends") {
			style = s.describe(words[1].Text, depth+1)
		}
	}
	for _, d := range rule.Declarations {
		if value := css.Solid(css.Tokens(d.Value)); len(value) > 0 {
			style.set(d.Name, value)
		}
	}
	return style
}

func (s *counterStyle) set(descriptor string, value []css.Token) {
	var texts []string
	var numbers []int
	for _, t := range value {
		switch {
		case t.Kind == css.Number:
			numbers = append(numbers, int(min(max(t.Number, math.MinInt32), math.MaxInt32)))
		case t.Is("infinite") && descriptor == "range":
			numbers = append(numbers, [...]int{math.MinInt32, math.MaxInt32}[len(numbers)%2])
		case (t.Kind == css.Ident || t.Kind == css.String) && len(t.Text) <= longestSymbol:
			texts = append(texts, t.Text)
		}
	}
	firstText := strings.Join(texts[:min(len(texts), 1)], "")
	switch {
	case descriptor == "system" && !value[0].Is("extends"):
		s.system = value[0].Word()
		s.first = append(numbers, 1)[0]
	case descriptor == "symbols":
		s.symbols = texts
	case descriptor == "additive-symbols" && len(texts) == len(numbers):
		s.symbols = texts
		s.weights = numbers
	case descriptor == "range" && len(numbers)%2 == 0:
		s.ranges = nil
		for pair := range slices.Chunk(numbers, 2) {
			s.ranges = append(s.ranges, [2]int(pair))
		}
	case descriptor == "negative":
		s.negative = [2]string(append(texts, "", ""))
	case descriptor == "prefix":
		s.prefix = firstText
	case descriptor == "suffix":
		s.suffix = firstText
	case descriptor == "pad" && len(numbers) == 1:
		s.padLength = min(numbers[0], mostSymbols)
		s.padSymbol = firstText
	case descriptor == "fallback":
		s.fallback = firstText
	}
}

// marker returns a number with what stands round it in a list.
func (s *counterStyles) marker(name string, n int) string {
	if css.Lower(name) == "none" {
		return ""
	}
	style := s.named(name)
	return style.prefix + s.format(name, n) + style.suffix
}

// format writes a number in a style, or else in the first of its fallbacks that can.
func (s *counterStyles) format(name string, n int) string {
	if css.Lower(name) == "none" {
		return ""
	}
	for i := 0; i < mostFallbacks && name != ""; i++ {
		style := s.named(name)
		if text, ok := style.format(n); ok {
			return text
		}
		name = style.fallback
	}
	return strconv.Itoa(n)
}

func (s *counterStyle) format(n int) (string, bool) {
	isInRange := func(r [2]int) bool { return r[0] <= n && n <= r[1] }
	hasSign := n < 0 && s.system != "cyclic" && s.system != "fixed"
	if s.ranges != nil && !slices.ContainsFunc(s.ranges, isInRange) || len(s.symbols) == 0 {
		return "", false
	}
	if hasSign && s.ranges == nil && s.system != "numeric" {
		return "", false
	}
	var sign [2]string
	if hasSign {
		sign = s.negative
		n = -n
	}
	text, ok := s.spell(n)
	missing := s.padLength - utf8.RuneCountInString(sign[0]+text+sign[1])
	return sign[0] + strings.Repeat(s.padSymbol, max(missing, 0)) + text + sign[1], ok
}

// spell applies the system to a number, which is not negative unless the system has no sign.
func (s *counterStyle) spell(n int) (text string, ok bool) {
	count := len(s.symbols)
	switch s.system {
	case "cyclic":
		return s.symbols[((n-1)%count+count)%count], true
	case "fixed":
		if n < s.first || n-s.first >= count {
			return "", false
		}
		return s.symbols[n-s.first], true
	case "symbolic":
		if n < 1 || n/count > mostSymbols {
			return "", false
		}
		return strings.Repeat(s.symbols[(n-1)%count], (n-1)/count+1), true
	case "alphabetic":
		for rest := n; rest > 0 && count > 1; rest = (rest - 1) / count {
			text = s.symbols[(rest-1)%count] + text
		}
		return text, n > 0 && count > 1
	case "numeric":
		for rest := n; rest > 0 && count > 1; rest /= count {
			text = s.symbols[rest%count] + text
		}
		return cmp.Or(text, s.symbols[0]), count > 1
	default:
		return s.add(n)
	}
}

// add spells a number as a sum of symbols, as Roman numerals do.
func (s *counterStyle) add(n int) (text string, ok bool) {
	for i, weight := range s.weights[:min(len(s.weights), len(s.symbols))] {
		if weight == 0 && n == 0 && text == "" {
			return s.symbols[i], true
		}
		if weight > 0 && n/weight <= mostSymbols {
			text += strings.Repeat(s.symbols[i], n/weight)
			n %= weight
		}
	}
	return text, n == 0 && text != ""
}
