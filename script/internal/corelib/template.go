package corelib

import (
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// template is a format that has been taken apart. It never changes.
type template struct {
	format string
	fields []field
	// end is the text after the last field.
	end string
	// used is the last of the values that a field takes, and inTurn how many fields take just the next.
	used, inTurn int
}

type field struct {
	before string
	// directive always has its position here, and written is how it stands after its %.
	directive directive
	written   string
}

const (
	// A context keeps up to maxKeptTemplates, whose formats are no longer than maxKeptFormat.
	maxKeptTemplates = 64
	maxKeptFormat    = 256
	// bytesPerField is about what a field takes, with its share of the spare room.
	bytesPerField = 160
)

// keptTemplates are a context's, by their formats, since a format is mostly used again and again.
type keptTemplates struct {
	byFormat map[string]*template
	// last spares a loop the search.
	last *template
}

func templateOf(c *vm.Context, format string) (*template, error) {
	if len(format) > maxKeptFormat {
		if err := c.Reserve(strings.Count(format, "%") * bytesPerField); err != nil {
			return nil, err
		}
		return readTemplate(format), nil
	}
	kept := vm.Attached[keptTemplates](c)
	if kept.last != nil && kept.last.format == format {
		return kept.last, nil
	}
	t := kept.byFormat[format]
	if t == nil {
		if kept.byFormat == nil || len(kept.byFormat) == maxKeptTemplates {
			kept.byFormat = map[string]*template{}
		}
		t = readTemplate(strings.Clone(format)) // it may be a part of something large
		kept.byFormat[t.format] = t
	}
	kept.last = t
	return t, nil
}

func readTemplate(format string) *template {
	t := &template{format: format}
	var text strings.Builder
	for {
		before, after, found := strings.Cut(format, "%")
		text.WriteString(before)
		if !found {
			t.end = text.String()
			return t
		}
		d, rest := readDirective(after)
		if d.verb == 0 {
			text.WriteString("%")
			format = strings.TrimPrefix(after, "%")
			continue
		}
		if d.position == 0 {
			t.inTurn++
			d.position = t.inTurn
		}
		t.used = max(t.used, d.position)
		t.fields = append(t.fields, field{text.String(), d, after[:len(after)-len(rest)]})
		text.Reset()
		format = rest
	}
}

// directive is %, an optional position such as 2$, flags, a width, a precision and a verb; or the short form %2%.
type directive struct {
	position         int // from 1, or 0 for the next value
	flags            string
	width, precision int // -1 when absent
	verb             byte
}

func isFlag(c byte) bool { return c == '-' || c == '+' || c == ' ' || c == '#' || c == '0' }

// readDirective reads what follows a %. The verb is 0 if that is no directive.
func readDirective(text string) (d directive, rest string) {
	number := func(text string) (int, string) {
		digits := leadingDigits(text, 10)
		if digits == "" {
			return -1, text
		}
		n, _ := strconv.Atoi(digits) // the largest int, if it is out of range
		return n, text[len(digits):]
	}
	n, after := number(text)
	if n > 0 && strings.HasPrefix(after, "%") {
		return directive{position: n, width: -1, precision: -1, verb: 's'}, after[1:]
	}
	if n > 0 && strings.HasPrefix(after, "$") {
		d.position = n
		text = after[1:]
	}
	rest = text
	for rest != "" && isFlag(rest[0]) {
		rest = rest[1:]
	}
	d.flags = text[:len(text)-len(rest)]
	d.precision = -1
	d.width, rest = number(rest)
	if strings.HasPrefix(rest, ".") {
		d.precision, rest = number(rest[1:])
		d.precision = max(d.precision, 0)
	}
	rest = strings.TrimLeft(rest, "l") // C's marks for a long value, which mean nothing here
	if rest == "" || strings.IndexByte("diuxXobcsaAeEfFgG", rest[0]) < 0 {
		return directive{}, ""
	}
	d.verb = rest[0]
	return d, rest[1:]
}
