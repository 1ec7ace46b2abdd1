package corelib

import (
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/kitty-typeset/kitty/script/internal/syntax"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const regexException = "RegexException"

const (
	// matchTime is how long one match may take, since nothing else can interrupt it.
	matchTime = 2 * time.Second
	// backtrackSlots lets a repeated group span about a million characters.
	backtrackSlots = 1 << 23
	maxPatternSize = 64 << 10
	cachedPatterns = 256
	// patternBytesPerByte is about what a compiled pattern takes for each byte of its source.
	patternBytesPerByte = 256
)

// patternCache makes a literal cheap to evaluate again. A program's contexts share it.
type patternCache struct {
	mutex    sync.Mutex
	compiled map[regexText]*regexp2.Regexp
}

// regexText is a regular expression as it was written.
type regexText struct{ source, flags string }

func (p *patternCache) compile(c *vm.Context, re regexText) (*regexp2.Regexp, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if pattern := p.compiled[re]; pattern != nil {
		return pattern, nil
	}
	if strings.Trim(re.flags, syntax.RegexFlags) != "" {
		return nil, vm.Errorf(regexException, "the flags must be letters from %s, not %q", syntax.RegexFlags, re.flags)
	}
	if len(re.source) > maxPatternSize {
		return nil, vm.Errorf(regexException, "a pattern may have at most %d bytes", maxPatternSize)
	}
	c.Charge(len(re.source) * patternBytesPerByte)
	// The cache outlives the context, and must not keep alive a document that the pattern was cut from.
	re = regexText{strings.Clone(re.source), strings.Clone(re.flags)}
	pattern, err := regexp2.Compile(oniguruma().Replace(re.expression()), regexp2.Multiline,
		regexp2.OptionMaintainCaptureOrder(), regexp2.OptionMaxBacktrackingStackSize(backtrackSlots))
	if err != nil {
		return nil, vm.Errorf(regexException, "%v", err)
	}
	pattern.MatchTimeout = matchTime
	if p.compiled == nil || len(p.compiled) == cachedPatterns {
		p.compiled = map[regexText]*regexp2.Regexp{}
	}
	p.compiled[re] = pattern
	return pattern, nil
}

// oniguruma rewrites what Kilite's own engine has, and regexp2 would skip or read otherwise.
var oniguruma = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		// These stay as they are, so that what follows an escape is not taken for one of the others.
		`\\`, `\\`,
		`\[`, `\[`,
		`\(`, `\(`,

		`\h`, `\p{ASCII_Hex_Digit}`,
		`\H`, `\P{ASCII_Hex_Digit}`,
		"(?m)", "(?s)",
		"(?m:", "(?s:",
		"[:alpha:]", `\p{L}\p{M}`,
		"[:digit:]", `\d`,
		"[:alnum:]", `\p{L}\p{M}\d`,
		"[:upper:]", `\p{Lu}`,
		"[:lower:]", `\p{Ll}`,
		"[:space:]", `\s`,
		"[:blank:]", `\p{Zs}\t`,
		"[:punct:]", `\p{P}`,
		"[:cntrl:]", `\p{Cc}`,
		"[:word:]", `\w`,
		"[:xdigit:]", `0-9A-Fa-f`,
		"[:ascii:]", `\x00-\x7f`,
		"[:graph:]", `\p{L}\p{M}\p{N}\p{P}\p{S}`,
		"[:print:]", `\p{L}\p{M}\p{N}\p{P}\p{S}\p{Zs}`,
	)
})

// matchOperator is =~, with its operands in either order. In a loop's condition it has a cursor, and moves on.
func matchOperator(c *vm.Context, args []vm.Value) (vm.Value, error) {
	subject := args[0]
	re := regexOf(args[1])
	cursor := args[2].Object()
	if re == nil {
		subject = args[1]
		re = regexOf(args[0])
	}
	if re == nil || !subject.IsText() && !subject.IsNull() {
		return vm.Value{}, vm.Errorf(typeMismatchException,
			"=~ needs a string and a Regex, not %s and %s", args[0].TypeName(), args[1].TypeName())
	}
	if subject.IsNull() {
		return vm.Bool(false), nil
	}
	text, err := c.ToString(subject)
	if err != nil {
		return vm.Value{}, err
	}
	s := re.in(text)
	if cursor != nil {
		earlier := regexOf(cursor.Get("search"))
		if earlier != nil && earlier.regexText == re.regexText && earlier.text == text {
			s = &earlier.search
		} else {
			walking := &regex{search: *s, regexText: re.regexText}
			c.Define(cursor, "search", c.NewHost(regexClass(), walking))
			s = &walking.search
		}
	}
	return s.nextGroups(c)
}

// regex is a Regex. Its search is that of the methods reset and find.
type regex struct {
	search
	regexText
	group vm.Value
}

func (re *regex) Measure(m *vm.Meter) {
	re.search.Measure(m)
	m.Add(len(re.source) * patternBytesPerByte)
	m.Visit(re.group)
}

func (re *regex) in(text string) *search { return &search{pattern: re.pattern, text: text} }

func regexOf(v vm.Value) *regex {
	re, _ := vm.HostData[*regex](v)
	return re
}

func (l *library) newRegex(c *vm.Context, args []vm.Value) (vm.Value, error) {
	re := &regex{regexText: regexText{args[0].Str(), args[1].Str()}}
	var err error
	if re.pattern, err = l.patterns.compile(c, re.regexText); err != nil {
		return vm.Value{}, err
	}
	return c.NewHost(regexClass(), re), nil
}

func (re regexText) has(flags string) bool { return strings.ContainsAny(re.flags, flags) }

// expression is the source with the flags written into it. As in Oniguruma, m lets a dot match a line end.
func (re regexText) expression() string {
	expression := re.source
	if re.has("x") {
		expression = "(?x)" + expression + "\n" // which ends a comment
	}
	if re.has("i") {
		expression = "(?i)" + expression
	}
	if re.has("ms") {
		expression = "(?s)" + expression
	}
	if re.has("y") {
		expression = `\G(?:` + expression + ")"
	}
	return expression
}

func (l *library) regexFunctions() []*vm.Function {
	return []*vm.Function{
		vm.NewFunction("create(pattern: string, flags?: string)", l.newRegex),
		vm.NewFunction("escape(text: string)", rewritten(regexp2.Escape)),
	}
}

var regexClass = sync.OnceValue(func() *vm.HostClass {
	property := func(name string, get func(*regex) vm.Value) *vm.Function {
		return vm.NewFunction(name+"(regex: Regex)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			return get(regexOf(args[0])), nil
		})
	}
	flag := func(name, letters string) *vm.Function {
		return property(name, func(re *regex) vm.Value { return vm.Bool(re.has(letters)) })
	}
	onText := func(call vm.HostFunc) vm.HostFunc {
		return func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			args[0], args[1] = args[1], args[0]
			return call(c, args)
		}
	}
	return &vm.HostClass{
		Name: "Regex",
		Getters: vm.Methods(
			property("pattern", func(re *regex) vm.Value { return vm.String(re.source) }),
			property("source", func(re *regex) vm.Value { return vm.String(re.text) }),
			property("group", func(re *regex) vm.Value { return re.group }),
			flag("global", "g"), flag("ignoreCase", "i"), flag("multiline", "ms"),
			flag("extend", "x"), flag("sticky", "y"),
			property("isRegex", func(*regex) vm.Value { return vm.Bool(true) }),
		),
		Methods: vm.Methods(
			property("toString", func(re *regex) vm.Value { return vm.String("/" + re.source + "/" + re.flags) }),
			vm.NewFunction("test(regex: Regex, text: string)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				found, err := regexOf(args[0]).in(args[1].Str()).exists(c)
				return vm.Bool(found), err
			}),
			vm.NewFunction("reset(regex: Regex, text: string)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				re := regexOf(args[0])
				re.search = *re.in(args[1].Str())
				return args[0], nil
			}),
			vm.NewFunction("setPosition(regex: Regex, start: number)",
				func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
					re := regexOf(args[0])
					re.start = position(intOr(args[1], 0), len(re.text))
					re.match = nil
					return args[0], nil
				}),
			vm.NewFunction("find(regex: Regex)", func(c *vm.Context, args []vm.Value) (_ vm.Value, err error) {
				re := regexOf(args[0])
				re.group, err = re.nextGroups(c)
				return vm.Bool(re.group.Truthy()), err
			}),
			vm.NewFunction("matches(regex: Regex)", matchesWhole),
			vm.NewFunction("splitOf(regex: Regex, text: string)", onText(split)),
			vm.NewFunction("replaceOf(regex: Regex, text: string, replacement: string|function)", onText(replace)),
		),
	}
})

func matchesWhole(c *vm.Context, args []vm.Value) (vm.Value, error) {
	re := regexOf(args[0])
	anchored, err := callBuiltin(c, "$regex", vm.String(`\A(?:`+re.expression()+`)\z`))
	if err == nil {
		re.group, err = regexOf(anchored).in(re.text).nextGroups(c)
	}
	return vm.Bool(re.group.Truthy()), err
}
