package corelib

import (
	"errors"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"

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
	compiled map[string]*regexp2.Regexp
}

func (p *patternCache) compile(source string) (*regexp2.Regexp, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if pattern := p.compiled[source]; pattern != nil {
		return pattern, nil
	}
	if len(source) > maxPatternSize {
		return nil, vm.Errorf(regexException, "a pattern may have at most %d bytes", maxPatternSize)
	}
	source = strings.Clone(source)
	pattern, err := regexp2.Compile(oniguruma().Replace(source), regexp2.Multiline, regexp2.OptionMaintainCaptureOrder(),
		regexp2.OptionMaxBacktrackingStackSize(backtrackSlots))
	if err != nil {
		return nil, vm.Errorf(regexException, "%v", err)
	}
	if pattern.MatchTimeout = matchTime; p.compiled == nil || len(p.compiled) == cachedPatterns {
		p.compiled = map[string]*regexp2.Regexp{}
	}
	p.compiled[source] = pattern
	return pattern, nil
}

// oniguruma rewrites the POSIX classes that Kilite's own engine has and regexp2 would silently skip.
var oniguruma = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\\`, `\\`, `\[`, `\[`,
		"[:alpha:]", `\p{L}\p{M}`, "[:digit:]", `\d`, "[:alnum:]", `\p{L}\p{M}\d`, "[:upper:]", `\p{Lu}`, "[:lower:]", `\p{Ll}`,
		"[:space:]", `\s`, "[:blank:]", `\p{Zs}\t`, "[:punct:]", `\p{P}`, "[:cntrl:]", `\p{Cc}`, "[:word:]", `\w`,
		"[:xdigit:]", `0-9A-Fa-f`, "[:ascii:]", `\x00-\x7f`, "[:graph:]", `\p{L}\p{M}\p{N}\p{P}\p{S}`,
		"[:print:]", `\p{L}\p{M}\p{N}\p{P}\p{S}\p{Zs}`)
})

// search walks through the matches of a pattern in a text.
type search struct {
	pattern *regexp2.Regexp
	text    string
	start   int
	last    *regexp2.Match
}

func (s *search) Measure(m *vm.Meter) { m.Visit(vm.String(s.text)) }

// next returns nil after the last match, and then begins again.
func (s *search) next() (_ *regexp2.Match, err error) {
	if s.last == nil {
		s.last, err = s.pattern.FindStringMatchStartingAt(s.text, s.start)
	} else {
		s.last, err = s.pattern.FindNextMatch(s.last)
	}
	switch {
	case errors.Is(err, regexp2.ErrMatchTimeout):
		return nil, vm.Errorf(regexException, "a match took more than %v", matchTime).
			WithHint("look for a repetition inside a repetition, such as (a+)+")
	case err != nil:
		return nil, vm.Errorf(regexException, "%v", err)
	}
	return s.last, nil
}

func (s *search) nextGroups(c *vm.Context) (vm.Value, error) {
	m, err := s.next()
	if m == nil {
		return vm.Bool(false), err
	}
	return groups(c, m), nil
}

func eachMatch(c *vm.Context, pattern *regexp2.Regexp, text string, visit func(*regexp2.Match) error) error {
	for s := (search{pattern: pattern, text: text}); ; {
		m, err := s.next()
		if m == nil {
			return err
		}
		if err := visit(m); err != nil {
			return err
		}
		if err := c.Poll(); err != nil {
			return err
		}
	}
}

func groupText(group *regexp2.Group) vm.Value {
	if len(group.Captures) == 0 {
		return vm.Value{}
	}
	return vm.String(group.String())
}

// groups makes an array of { string, begin, end }, in which a named group is a field too.
func groups(c *vm.Context, m *regexp2.Match) vm.Value {
	array := c.NewArray()
	for _, group := range m.Groups() {
		begin, length := group.ByteRange()
		if len(group.Captures) == 0 {
			begin, length = -1, 0
		}
		record := c.NewRecord([]string{"string", "begin", "end"}, groupText(&group), vm.Int(begin), vm.Int(begin+length)).Value()
		c.Push(array, record)
		if _, err := strconv.Atoi(group.Name); err != nil {
			c.Set(array, group.Name, record)
		}
	}
	return array.Value()
}

// matchOperator is =~, with its operands in either order. In a loop's condition it has a cursor, and moves on.
func matchOperator(c *vm.Context, args []vm.Value) (vm.Value, error) {
	subject, re, cursor := args[0], regexOf(args[1]), args[2].Object()
	if re == nil {
		subject, re = args[1], regexOf(args[0])
	}
	if host := subject.Host(); re == nil || subject.Kind() != vm.KindString && !subject.IsNull() && (host == nil || !host.Class().IsText) {
		return vm.Value{}, vm.Errorf(typeMismatchException, "=~ needs a string and a Regex, not %s and %s", args[0].TypeName(), args[1].TypeName())
	}
	if subject.IsNull() {
		return vm.Bool(false), nil
	}
	text, err := c.ToString(subject)
	if err != nil {
		return vm.Value{}, err
	}
	s := &search{pattern: re.pattern, text: text}
	if cursor != nil {
		if earlier := regexOf(cursor.Get("search")); earlier != nil && earlier.source == re.source && earlier.text == text {
			s = &earlier.search
		} else {
			walking := &regex{search: *s, source: re.source}
			c.Define(cursor, "search", c.NewHost(regexClass(), walking))
			s = &walking.search
		}
	}
	return s.nextGroups(c)
}

// regex is a Regex. Its search is that of the methods reset and find.
type regex struct {
	search
	source string
	group  vm.Value
}

func (re *regex) Measure(m *vm.Meter) {
	re.search.Measure(m)
	m.Add(len(re.source) * patternBytesPerByte)
	m.Visit(re.group)
}

func regexOf(v vm.Value) *regex {
	re, _ := vm.HostData[*regex](v)
	return re
}

func (l *library) newRegex(c *vm.Context, args []vm.Value) (vm.Value, error) {
	pattern, err := l.patterns.compile(args[0].Str())
	if err != nil {
		return vm.Value{}, err
	}
	c.Charge(len(args[0].Str()) * patternBytesPerByte)
	return c.NewHost(regexClass(), &regex{search: search{pattern: pattern}, source: args[0].Str()}), nil
}

func (l *library) regexFunctions() []*vm.Function {
	return []*vm.Function{
		vm.NewFunction("create(pattern: string)", l.newRegex),
		vm.NewFunction("escape(text: string)", rewritten(regexp2.Escape)),
	}
}

var regexClass = sync.OnceValue(func() *vm.HostClass {
	property := func(name string, get func(*regex) vm.Value) *vm.Function {
		return vm.NewFunction(name+"(regex: Regex)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			return get(regexOf(args[0])), nil
		})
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
			property("isRegex", func(*regex) vm.Value { return vm.Bool(true) }),
		),
		Methods: vm.Methods(
			property("toString", func(re *regex) vm.Value { return vm.String("/" + re.source + "/") }),
			vm.NewFunction("test(regex: Regex, text: string)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				m, err := (&search{pattern: regexOf(args[0]).pattern, text: args[1].Str()}).next()
				return vm.Bool(m != nil), err
			}),
			vm.NewFunction("reset(regex: Regex, text: string)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				re := regexOf(args[0])
				re.search = search{pattern: re.pattern, text: args[1].Str()}
				return args[0], nil
			}),
			vm.NewFunction("setPosition(regex: Regex, start: number)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				re := regexOf(args[0])
				re.start, re.last = position(intOr(args[1], 0), len(re.text)), nil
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
	anchored, err := callBuiltin(c, "$regex", vm.String(`\A(?:`+re.source+`)\z`))
	if err == nil {
		re.group, err = (&search{pattern: regexOf(anchored).pattern, text: re.text}).nextGroups(c)
	}
	return vm.Bool(re.group.Truthy()), err
}
