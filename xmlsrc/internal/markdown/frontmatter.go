package markdown

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// value is a piece of front matter, from YAML or TOML alike.
type value struct {
	kind valueKind
	pos  diag.Pos
	// text is that of a scalar, items those of a list, and fields those of a mapping.
	text   string
	items  []value
	fields []field
}

type valueKind int

const (
	// absent is YAML's null, and the value of a key that is not there.
	absent valueKind = iota
	scalar
	list
	mapping
)

// field is an entry of a mapping.
type field struct {
	// key is in lower case, and spelling is as YAML has it.
	key, spelling string
	pos           diag.Pos
	value         value
}

// get returns the value of the first of some keys that a mapping has.
func (v value) get(keys ...string) value {
	for _, key := range keys {
		for _, f := range v.fields {
			if f.key == key && f.value.kind != absent {
				return f.value
			}
		}
	}
	return value{}
}

// asList takes a single value as a list of one.
func (v value) asList() []value {
	switch v.kind {
	case absent:
		return nil
	case list:
		return v.items
	}
	return []value{v}
}

// asText joins the items of a list with commas. It fails for a mapping, and for a list that holds more than scalars.
func (v value) asText() (text string, ok bool) {
	var texts []string
	for _, item := range v.asList() {
		switch item.kind {
		case scalar:
			texts = append(texts, strings.TrimSpace(item.text))
		case list, mapping:
			return "", false
		}
	}
	return strings.Join(texts, ", "), true
}

// asYesOrNo knows the several words for each of older YAML, which much front matter follows.
func (v value) asYesOrNo() (isYes, ok bool) {
	switch strings.ToLower(v.text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// frontMatter reads YAML between lines of ---, or TOML between lines of +++, at the start of the present file.
// It also returns the offset at which the Markdown begins.
func (r *reader) frontMatter() (fields []field, end int) {
	if content, end := fencedStart(r.source.Text, "+++", "+++"); end > 0 {
		return r.readTOML(content, strings.Index(r.source.Text, "\n"), "the front matter"), end
	}
	if content, end := fencedStart(r.source.Text, "---", "---", "..."); end > 0 {
		if fields, ok := r.readYAML(content); ok {
			return fields, end
		}
	}
	return nil, 0
}

// fencedStart returns what lies between a first line that is a fence and the next line that closes it, and the offset
// after that line, or 0. The content begins with the first line's end, so that its lines count as the file's do.
func fencedStart(source, opening string, closings ...string) (content string, end int) {
	firstLine, rest, _ := strings.Cut(source, "\n")
	if strings.TrimRight(firstLine, htmlSpace) != opening {
		return "", 0
	}
	offset := len(source) - len(rest)
	for line := range strings.Lines(rest) {
		if slices.Contains(closings, strings.TrimRight(line, htmlSpace)) {
			return source[len(firstLine):offset], offset + len(line)
		}
		offset += len(line)
	}
	return "", 0
}

// atColumn returns a place that a library gives as a line and a column. Column 0 is the first that is not blank.
func (r *reader) atColumn(line, column int) diag.Pos {
	// Counting columns again for each item of a very long line would take quadratic time.
	const farthest = 1000
	offset, _, _ := r.source.RestOfLine(line, min(column, farthest))
	return r.at(offset)
}
