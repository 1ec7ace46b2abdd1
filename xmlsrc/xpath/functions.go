package xpath

import (
	"math"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// builtin is one of XPath's own functions. One that takes 0 or 1 arguments is given the context node for 0.
type builtin struct {
	result       Type
	fewest, most int
	takesNodes   bool
	body         func(arguments) Value
}

const unlimited = math.MaxInt

// arguments evaluates a call's arguments as the types that the function wants.
type arguments struct {
	run   *run
	focus focus
	list  []operand
}

func (a arguments) text(i int) string    { return a.run.text(a.list[i].expr, a.focus) }
func (a arguments) number(i int) float64 { return a.run.number(a.list[i].expr, a.focus) }
func (a arguments) truth() bool          { return a.run.truth(a.list[0].expr, a.focus) }
func (a arguments) nodes() []*xmlsrc.Node {
	return a.run.nodes(a.list[0].expr, a.focus, a.list[0].offset)
}

// builtins has for each function its result, its fewest and most arguments, whether it takes nodes, and its body.
var builtins = sync.OnceValue(func() map[string]builtin {
	return map[string]builtin{
		"last":          {NumberType, 0, 0, false, func(a arguments) Value { return Number(float64(a.focus.size)) }},
		"position":      {NumberType, 0, 0, false, func(a arguments) Value { return Number(float64(a.focus.position)) }},
		"count":         {NumberType, 1, 1, true, func(a arguments) Value { return Number(float64(len(a.nodes()))) }},
		"current":       {NodeSetType, 0, 0, false, func(a arguments) Value { return NodeSet(a.run.current) }},
		"id":            {NodeSetType, 1, 1, false, byID},
		"local-name":    ofFirstNode((*xmlsrc.Node).LocalName),
		"namespace-uri": ofFirstNode((*xmlsrc.Node).NamespaceURI),
		"name":          ofFirstNode((*xmlsrc.Node).Name),

		"string":           {StringType, 0, 1, false, toString},
		"concat":           {StringType, 2, unlimited, false, concat},
		"starts-with":      {BooleanType, 2, 2, false, startsWith},
		"contains":         {BooleanType, 2, 2, false, contains},
		"substring-before": {StringType, 2, 2, false, substringBefore},
		"substring-after":  {StringType, 2, 2, false, substringAfter},
		"substring":        {StringType, 2, 3, false, substring},
		"string-length":    {NumberType, 0, 1, false, stringLength},
		"normalize-space":  {StringType, 0, 1, false, normalizeSpace},
		"translate":        {StringType, 3, 3, false, translate},

		"boolean": {BooleanType, 1, 1, false, func(a arguments) Value { return Boolean(a.truth()) }},
		"not":     {BooleanType, 1, 1, false, func(a arguments) Value { return Boolean(!a.truth()) }},
		"true":    {BooleanType, 0, 0, false, func(arguments) Value { return Boolean(true) }},
		"false":   {BooleanType, 0, 0, false, func(arguments) Value { return Boolean(false) }},
		"lang":    {BooleanType, 1, 1, false, lang},

		"number":  {NumberType, 0, 1, false, toNumber},
		"sum":     {NumberType, 1, 1, true, sum},
		"floor":   ofNumber(math.Floor),
		"ceiling": ofNumber(math.Ceil),
		"round":   ofNumber(round),
	}
})

func ofFirstNode(property func(*xmlsrc.Node) string) builtin {
	return builtin{StringType, 0, 1, true, func(a arguments) Value {
		if nodes := a.nodes(); len(nodes) > 0 {
			return String(property(nodes[0]))
		}
		return String("")
	}}
}

func ofNumber(f func(float64) float64) builtin {
	return builtin{NumberType, 1, 1, false, func(a arguments) Value { return Number(f(a.number(0))) }}
}

// toNumber is never strict, since number(x) is the way to ask whether x is a number.
func toNumber(a arguments) Value { return Number(a.run.atom(a.list[0].expr, a.focus).Number()) }

func toString(a arguments) Value {
	argument := a.list[0].expr
	if isCall(argument, "number") {
		return String(argument.eval(a.run, a.focus).String()) // for the test string(number(x)) = 'NaN'
	}
	return a.run.textValue(argument, a.focus)
}

func startsWith(a arguments) Value { return Boolean(strings.HasPrefix(a.text(0), a.text(1))) }

func contains(a arguments) Value { return Boolean(strings.Contains(a.text(0), a.text(1))) }

func stringLength(a arguments) Value { return Number(float64(utf8.RuneCountInString(a.text(0)))) }

func normalizeSpace(a arguments) Value {
	v := a.run.textValue(a.list[0].expr, a.focus)
	v.text = strings.Join(words(v.text), " ")
	return v
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' && strings.ContainsRune(scan.Space, r) })
}

func byID(a arguments) Value {
	var found collector
	add := func(ids string) {
		for _, id := range words(ids) {
			if n := a.focus.node.Document().ElementByID(id); n != nil {
				found.nodes = append(found.nodes, n)
			} else if a.focus.node.Document().IsPart() {
				panic(withheld(0))
			}
		}
		found.trim()
	}
	v := a.list[0].eval(a.run, a.focus)
	if v.typ != NodeSetType {
		add(v.String())
	}
	for _, n := range v.nodes {
		add(a.run.textOf(n))
	}
	return Value{nodes: inDocumentOrder(found.nodes)}
}

func concat(a arguments) Value {
	var joined strings.Builder
	for i, arg := range a.list {
		text := a.text(i)
		if joined.Len()+len(text) > maxString {
			panic(errorf(arg.offset, "the string would be longer than the limit of %d MiB", maxString>>20))
		}
		joined.WriteString(text)
	}
	return String(joined.String())
}

func substringBefore(a arguments) Value {
	text := a.text(0)
	return String(text[:max(0, strings.Index(text, a.text(1)))])
}

func substringAfter(a arguments) Value {
	_, after, _ := strings.Cut(a.text(0), a.text(1))
	return String(after)
}

// substring compares positions as floats, since XPath defines by those what NaN and the infinities select.
func substring(a arguments) Value {
	text := a.text(0)
	first := round(a.number(1))
	end := math.Inf(1)
	if len(a.list) == 3 {
		end = first + round(a.number(2))
	}
	from := len(text)
	position := 0.0
	for i := range text {
		position++
		if position >= first && position < end {
			from = min(from, i)
		} else if from < i {
			return String(text[from:i])
		}
	}
	return String(text[from:])
}

func translate(a arguments) Value {
	const dropped = -1
	replacements := map[rune]rune{}
	to := []rune(a.text(2))
	for i, r := range []rune(a.text(1)) {
		if _, earlier := replacements[r]; earlier {
			continue
		}
		replacements[r] = dropped
		if i < len(to) {
			replacements[r] = to[i]
		}
	}
	return String(strings.Map(func(r rune) rune {
		if replacement, ok := replacements[r]; ok {
			return replacement
		}
		return r
	}, a.text(0)))
}

func lang(a arguments) Value {
	for n := a.focus.node; n != nil; n = n.Parent() {
		if tag, ok := n.Attr("xml:lang"); ok {
			return Boolean(strings.HasPrefix(strings.ToLower(tag)+"-", strings.ToLower(a.text(0))+"-"))
		}
	}
	return Boolean(false)
}

func sum(a arguments) Value {
	nodes := a.nodes()
	if len(nodes) == 0 {
		a.run.checkColumn(a.list[0].expr, a.focus)
	}
	if a.run.strict != nil {
		return Number(a.run.strictSum(nodes))
	}
	total := 0.0
	for _, n := range nodes {
		total += parseNumber(a.run.textOf(n))
	}
	return Number(total)
}

// round takes halves upward, and keeps the sign of a zero.
func round(x float64) float64 {
	whole := math.Floor(x)
	if x-whole >= 0.5 {
		whole++
	}
	return math.Copysign(whole, x)
}
