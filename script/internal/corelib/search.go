package corelib

import (
	"math"
	"strings"

	"github.com/dlclark/regexp2/v2"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// searchMethods are the methods of strings that look for text or for a regular expression.
func searchMethods() []*vm.Function {
	test := func(holds func(text, part string) bool) vm.Shortcut {
		return func(text, part vm.Value) vm.Value { return vm.Bool(holds(text.Str(), part.Str())) }
	}
	locate := func(index func(text, part string) int) vm.Shortcut {
		return func(text, part vm.Value) vm.Value { return vm.Int(index(text.Str(), part.Str())) }
	}
	outside := func(index func(string, func(rune) bool) int) vm.Shortcut {
		return locate(func(text, characters string) int {
			return index(text, func(r rune) bool { return !strings.ContainsRune(characters, r) })
		})
	}
	return []*vm.Function{
		vm.NewShortcut(vm.IntrinsicStartsWith, "startsWith(text: string, part: string)", test(strings.HasPrefix)),
		vm.NewShortcut(vm.IntrinsicEndsWith, "endsWith(text: string, part: string)", test(strings.HasSuffix)),
		vm.NewShortcut(vm.NoIntrinsic, "includes(text: string, part: string)", test(strings.Contains)),
		vm.NewFunction("find(text: string, part: string|Regex, start?: number)", find),
		vm.NewShortcut(vm.NoIntrinsic, "findLast(text: string, part: string)", locate(strings.LastIndex)),
		vm.NewShortcut(vm.NoIntrinsic, "findFirstOf(text: string, characters: string)", locate(strings.IndexAny)),
		vm.NewShortcut(vm.NoIntrinsic, "findLastOf(text: string, characters: string)", locate(strings.LastIndexAny)),
		vm.NewShortcut(vm.NoIntrinsic, "findFirstNotOf(text: string, characters: string)", outside(strings.IndexFunc)),
		vm.NewShortcut(vm.NoIntrinsic, "findLastNotOf(text: string, characters: string)", outside(strings.LastIndexFunc)),
		vm.NewFunction("split(text: string, separator: string|Regex)", split),
		vm.NewFunction("replace(text: string, part: string|Regex, replacement: string|function)", replace),
		vm.NewFunction("match(text: string, pattern: Regex, all?)", match),
	}
}

// find gives a position for a string, and for a regular expression what =~ gives.
func find(c *vm.Context, args []vm.Value) (vm.Value, error) {
	text := args[0].Str()
	start := position(intOr(args[2], 0), len(text))
	if re := regexOf(args[1]); re != nil {
		return (&search{pattern: re.pattern, text: text, start: start}).nextGroups(c)
	}
	index := strings.Index(text[start:], args[1].Str())
	if index >= 0 {
		index += start
	}
	return vm.Int(index), nil
}

func split(c *vm.Context, args []vm.Value) (vm.Value, error) {
	text := args[0].Str()
	re := regexOf(args[1])
	if re == nil {
		return splitAtString(c, text, args[1].Str())
	}
	parts := c.NewArray()
	done := 0
	defer hold(c, parts.Value())()
	s := re.in(text)
	err := s.each(c, func() error {
		// An empty match separates only two characters.
		begin, end := s.span(&s.match.Group)
		if end > begin || begin > done && begin < len(text) {
			c.Push(parts, vm.String(text[done:begin]))
			done = end
		}
		return nil
	})
	c.Push(parts, vm.String(text[done:]))
	return parts.Value(), err
}

// splitAtString counts the parts first, so that their array is made at its full size.
func splitAtString(c *vm.Context, text, separator string) (vm.Value, error) {
	switch {
	case separator == "":
		return characters(c, text)
	case len(separator) == 1 && len(text) <= math.MaxUint8:
		return splitLine(c, text, separator[0]), nil
	}
	array, parts, err := newParts(c, strings.Count(text, separator)+1)
	if err != nil {
		return vm.Value{}, err
	}
	last := len(parts) - 1
	for i := range last {
		end := strings.Index(text, separator)
		parts[i] = vm.String(text[:end])
		text = text[end+len(separator):]
	}
	parts[last] = vm.String(text)
	return array, nil
}

// splitLine splits a short text at a byte. Its parts are so short that a search for each would cost more
// than one pass without a branch, which notes every position and moves on only at a separator.
func splitLine(c *vm.Context, text string, separator byte) vm.Value {
	var ends [math.MaxUint8 + 1]uint8
	var count uint8
	for i := range len(text) {
		ends[count] = uint8(i)
		if text[i] == separator {
			count++
		}
	}
	ends[count] = uint8(len(text))
	array, parts := c.NewArrayOfValues(int(count) + 1)
	start := 0
	for i := range parts {
		parts[i] = vm.String(text[start:ends[i]])
		start = int(ends[i]) + 1
	}
	return array.Value()
}

func replace(c *vm.Context, args []vm.Value) (vm.Value, error) {
	text := args[0].Str()
	replacement := args[2]
	b := builder{context: c}
	done := 0
	addResultOf := func(found vm.Value) error {
		result, err := c.Call(replacement, found)
		if err == nil && !result.IsNull() {
			var s string
			s, err = c.ToString(result)
			b.add(s)
		}
		return err
	}
	re := regexOf(args[1])
	if re == nil {
		return replaceString(&b, text, args[1], replacement, addResultOf)
	}
	s := re.in(text)
	err := s.each(c, func() error {
		begin, end := s.span(&s.match.Group)
		b.add(text[done:begin])
		done = end
		if replacement.Function() != nil {
			return addResultOf(s.groups(c))
		}
		expand(&b, replacement.Str(), s)
		return b.err
	})
	if err != nil {
		return vm.Value{}, err
	}
	b.add(text[done:])
	return b.value()
}

func replaceString(
	b *builder, text string, part, replacement vm.Value, addResultOf func(vm.Value) error,
) (vm.Value, error) {
	if part.Str() == "" || !strings.Contains(text, part.Str()) {
		return vm.String(text), nil
	}
	b.makeRoom(len(text) + len(replacement.Str()))
	for b.err == nil {
		before, after, found := strings.Cut(text, part.Str())
		if !found {
			break
		}
		b.add(before)
		text = after
		if replacement.Function() == nil {
			b.add(replacement.Str())
		} else if err := addResultOf(part); err != nil {
			return vm.Value{}, err
		}
	}
	b.add(text)
	return b.value()
}

// expand adds a replacement in which $1, ${name}, $& and $$ stand for a group, the whole match and a dollar sign.
func expand(b *builder, template string, s *search) {
	m := s.match
	for {
		before, after, found := strings.Cut(template, "$")
		b.add(before)
		if !found {
			return
		}
		var group *regexp2.Group
		rest := after
		switch {
		case after == "":
		case after[0] == '&':
			group = &m.Group
			rest = after[1:]
		case after[0] >= '0' && after[0] <= '9':
			group = m.GroupByNumber(int(after[0] - '0'))
			rest = after[1:]
		case after[0] == '{':
			if name, following, closed := strings.Cut(after[1:], "}"); closed {
				group = m.GroupByName(name)
				rest = following
			}
		}
		if group == nil {
			b.add("$")
			template = strings.TrimPrefix(after, "$")
		} else {
			b.add(s.textOf(group).Str())
			template = rest
		}
	}
}

// match gives the texts of the first match's groups or null; with all or the flag g, the text of every match.
func match(c *vm.Context, args []vm.Value) (vm.Value, error) {
	re := regexOf(args[1])
	texts := c.NewArray()
	s := re.in(args[0].Str())
	if args[2].Truthy() || re.has("g") {
		defer hold(c, texts.Value())()
		return texts.Value(), s.each(c, func() error {
			c.Push(texts, s.textOf(&s.match.Group))
			return nil
		})
	}
	if found, err := s.next(c); !found {
		return vm.Value{}, err
	}
	for _, group := range s.match.Groups() {
		c.Push(texts, s.textOf(&group))
	}
	return texts.Value(), nil
}
