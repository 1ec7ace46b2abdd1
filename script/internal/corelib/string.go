package corelib

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

func stringMethods() []*vm.Function {
	return slices.Concat(
		aliases(vm.IntrinsicStringLength, "length(text: string)", stringLength, "size"),
		aliases(vm.IntrinsicParseInt, "toInt(text: string, radix?: int)", toInt, "toInteger", "parseInt"),
		aliases(vm.NoIntrinsic, "toDouble(text: string)", toDouble, "parseDouble"),
		aliases(vm.NoIntrinsic, "chars(text: string)", chars, "splitUtf8String"),
		[]*vm.Function{
			vm.NewFunction("isIntegerString(text: string, radix?: int)", isIntegerString),
			vm.NewFunction("utf8Length(text: string)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				return vm.Int(utf8.RuneCountInString(args[0].Str())), nil
			}),
			vm.NewFunction("getStringFromCode(code: int)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				return c.CopyString(string(rune(intOr(args[0], 0))))
			}),
			vm.NewFunction("format(text: string)", toString),
			vm.NewIntrinsic(vm.IntrinsicSubString,
				"subString(text: string, start?: number, count?: number)", partOfString(byCount)),
			vm.NewIntrinsic(vm.IntrinsicSlice,
				"slice(text: string, start?: number, end?: number)", partOfString(byEnd)),
			vm.NewShortcut(vm.NoIntrinsic, "trim(text: string, characters?: string)", trimmed(strings.Trim)),
			vm.NewShortcut(vm.NoIntrinsic, "trimLeft(text: string, characters?: string)", trimmed(strings.TrimLeft)),
			vm.NewShortcut(vm.NoIntrinsic, "trimRight(text: string, characters?: string)", trimmed(strings.TrimRight)),
			vm.NewFunction("padStart(text: string, width: number, fill?: string)", padded(true)),
			vm.NewFunction("padEnd(text: string, width: number, fill?: string)", padded(false)),
			vm.NewIntrinsic(vm.IntrinsicToUpper, "toUpper(text: string, start?: number, count?: number)",
				recased(unicode.ToUpper, 'a')),
			vm.NewIntrinsic(vm.IntrinsicToLower, "toLower(text: string, start?: number, count?: number)",
				recased(unicode.ToLower, 'A')),
			vm.NewFunction("lines(text: string)", lines),
			vm.NewFunction("quote(text: string)", rewritten(strconv.Quote)),
			vm.NewFunction("escapeHtml(text: string)", rewritten(html.EscapeString)),
			vm.NewFunction("next(text: string)", rewritten(successor)),
			vm.NewFunction("parentPath(path: string)", rewritten(func(path string) string {
				if last := strings.LastIndexAny(path, pathSeparators); last >= 0 {
					return path[:max(last, 1)]
				}
				return ""
			})),
			vm.NewFunction("filename(path: string)", rewritten(filename)),
			vm.NewFunction("extension(path: string)", rewritten(extension)),
			vm.NewFunction("stem(path: string)", rewritten(func(path string) string {
				return strings.TrimSuffix(filename(path), extension(path))
			})),
		})
}

func stringLength(_ *vm.Context, args []vm.Value) (vm.Value, error) {
	return vm.Int(len(args[0].Str())), nil
}

func chars(c *vm.Context, args []vm.Value) (vm.Value, error) {
	return characters(c, args[0].Str())
}

// characters takes each byte that is no part of a character for one.
func characters(c *vm.Context, text string) (vm.Value, error) {
	array, parts, err := newParts(c, utf8.RuneCountInString(text))
	for i := range parts {
		size := 1
		if text[0] >= utf8.RuneSelf {
			_, size = utf8.DecodeRuneInString(text)
		}
		parts[i] = vm.String(text[:size])
		text = text[size:]
	}
	return array, err
}

// newParts makes an array for the caller to fill with the parts of a text, if it fits the script's memory.
func newParts(c *vm.Context, count int) (array vm.Value, parts []vm.Value, err error) {
	const fewParts = 1024
	if count > fewParts {
		if err := c.Reserve(count * vm.ValueSize); err != nil {
			return vm.Value{}, nil, err
		}
	}
	o, parts := c.NewArrayOfValues(count)
	return o.Value(), parts, nil
}

func lines(c *vm.Context, args []vm.Value) (vm.Value, error) {
	return stringArray(c, func(yield func(string) bool) {
		for line := range strings.Lines(args[0].Str()) {
			if !yield(strings.TrimRight(line, "\r\n")) {
				return
			}
		}
	})
}

const pathSeparators = `/\`

func filename(path string) string { return path[strings.LastIndexAny(path, pathSeparators)+1:] }

func extension(path string) string {
	name := filename(path)
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && name != ".." {
		return name[dot:]
	}
	return ""
}

func rewritten(rewrite func(string) string) vm.HostFunc {
	return func(c *vm.Context, args []vm.Value) (vm.Value, error) { return c.NewString(rewrite(args[0].Str())) }
}

func partOfString(resolve spanResolver) vm.HostFunc {
	return func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
		from, to := resolve(args[1], args[2], len(args[0].Str()))
		return vm.String(args[0].Str()[from:to]), nil
	}
}

// trimmed leaves no-break and ideographic spaces by default, since in a document they are meant.
func trimmed(trim func(text, characters string) string) vm.Shortcut {
	return func(text, characters vm.Value) vm.Value {
		if characters.IsNull() {
			return vm.String(trim(text.Str(), " \t\n\v\f\r"))
		}
		return vm.String(trim(text.Str(), characters.Str()))
	}
}

func padded(atStart bool) vm.HostFunc {
	return func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		text := args[0].Str()
		fill := []rune(args[2].Str())
		if len(fill) == 0 {
			fill = []rune{' '}
		}
		missing := max(0, intOr(args[1], 0)-utf8.RuneCountInString(text))
		whole, part := string(fill), string(fill[:missing%len(fill)])
		if err := c.ReserveBytes(len(text) + missing/len(fill)*len(whole) + len(part)); err != nil {
			return vm.Value{}, err
		}
		padding := strings.Repeat(whole, missing/len(fill)) + part
		if atStart {
			return vm.String(padding + text), nil
		}
		return vm.String(text + padding), nil
	}
}

// recased changes the characters that begin within a span of bytes, and keeps bytes that are no character.
// In ASCII it changes just the 26 letters from first on.
func recased(recase func(rune) rune, first byte) vm.HostFunc {
	const letters, caseBit = 26, 'a' - 'A'
	return func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		text := args[0].Str()
		from, to := byCount(args[1], args[2], len(text))
		for from < to && text[from] < utf8.RuneSelf && text[from]-first >= letters {
			from++
		}
		if from == to {
			return args[0], nil
		}
		result := append(make([]byte, 0, vm.MaxArenaString), text[:from]...)
		for from < to {
			if character := text[from]; character < utf8.RuneSelf {
				if character-first < letters {
					character ^= caseBit
				}
				result = append(result, character)
				from++
				continue
			}
			r, size := utf8.DecodeRuneInString(text[from:])
			if r == utf8.RuneError {
				result = append(result, text[from:from+size]...)
			} else {
				result = utf8.AppendRune(result, recase(r))
			}
			from += size
		}
		return c.CopyBytes(append(result, text[from:]...))
	}
}

// wrapAround returns the first digit or letter in place of the last.
func wrapAround(c byte) (first byte, wraps bool) {
	switch c {
	case '9':
		return '0', true
	case 'z':
		return 'a', true
	case 'Z':
		return 'A', true
	}
	return c, false
}

// successor counts on like an odometer of digits and letters: az, ba; 1.9.9, 2.0.0; zz, aaa.
func successor(text string) string {
	next := []byte(text)
	leftmost := -1
	for i := len(next) - 1; i >= 0; i-- {
		if first, wraps := wrapAround(next[i]); wraps {
			next[i] = first
			leftmost = i
		} else if digitValue(next[i]) < maxRadix {
			next[i]++
			return string(next)
		}
	}
	if leftmost >= 0 {
		// Every place has wrapped round, so a new one goes before them: a letter like the leftmost, or else 1.
		return string(slices.Insert(next, leftmost, max(next[leftmost], '1')))
	}
	last, size := utf8.DecodeLastRuneInString(text)
	if size == 0 {
		return ""
	}
	return text[:len(text)-size] + string(last+1)
}
