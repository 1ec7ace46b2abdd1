package markdown

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// titleLines returns the lines at the start of a file that begin with a percent sign, without it.
func (r *reader) titleLines(start int) (lines []text.Segment) {
	rest := r.source.Text[start:]
	for {
		rest = strings.TrimLeft(rest, "\n")
		comment, after, isClosed := strings.Cut(rest, "-->")
		if !strings.HasPrefix(comment, "<!--") || !isClosed {
			break
		}
		rest = after
	}
	for len(lines) < len(titleParts) && strings.HasPrefix(rest, "%") && (len(lines) > 0 || !strings.HasPrefix(rest, "%%")) {
		at := len(r.source.Text) - len(rest)
		line, after, _ := strings.Cut(rest, "\n")
		lines, rest = append(lines, text.NewSegment(at+1, at+len(line))), after
	}
	return lines
}

var titleParts = [...]string{"title", "author", "date"}

func (r *reader) titleBlock(lines []text.Segment) {
	for i, line := range lines {
		switch part := element(titleParts[i], r.at(line.Start)); strings.TrimSpace(r.source.Text[line.Start:line.Stop]) {
		case "":
		case "%TODAY%":
			r.add(part.add(element("today", part.pos)))
		default:
			r.add(r.line(part, func() { r.fragment(line) }))
		}
	}
}

// field is an entry of the front matter.
type field struct {
	key    string
	values []string
	pos    diag.Pos
}

// frontMatter reads the plain entries of YAML between lines of ---, or of TOML between lines of +++.
// It returns where the text begins.
func (r *reader) frontMatter(isMain bool) int {
	fence, rest, _ := strings.Cut(r.source.Text, "\n")
	separator := lookUp(strings.TrimSpace(fence), "---=: +++==")
	if separator == "" || !isAmong(strings.TrimSpace(fence), "--- +++") {
		return 0
	}
	var fields []field
	at := len(fence) + 1
	for line := range strings.Lines(rest) {
		pos, trimmed := r.at(at), strings.TrimSpace(line)
		at += len(line)
		key, value, isEntry := strings.Cut(line, separator)
		switch {
		case len(fields) > 0 && isAmong(strings.TrimRight(line, htmlSpace), "--- ... +++"):
			for _, f := range fields {
				if isMain {
					r.field(f)
				}
			}
			return at
		case isEntry && scan.IsName(strings.TrimRight(key, " ")):
			fields = append(fields, field{strings.ToLower(strings.TrimSpace(key)), valuesOf(value), pos})
		case len(fields) == 0 && !strings.HasPrefix(line, "#"):
			return 0
		case trimmed == "" || line[0] == '#':
		case !startsWithAny(line, " \t-[]"):
			return 0
		default:
			fields[len(fields)-1].continueWith(trimmed)
		}
	}
	return 0
}

func (f *field) continueWith(line string) {
	if item, isItem := strings.CutPrefix(line, "- "); isItem || len(f.values) == 0 {
		f.values = append(f.values, scalar(strings.TrimPrefix(item, "name:")))
	} else {
		f.values[len(f.values)-1] += " " + line
	}
}

func valuesOf(text string) (values []string) {
	text = strings.TrimSpace(text)
	switch {
	case strings.Trim(text, "|>+-") == "":
		return nil
	case !strings.HasPrefix(text, "[") || !strings.HasSuffix(text, "]"):
		return []string{scalar(text)}
	}
	start, quote := 1, byte(0)
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == quote:
			quote = 0
		case quote != 0 && i < len(text)-1:
		case c == ',' || i == len(text)-1:
			values, start = append(values, scalar(text[start:i])), i+1
		case (c == '"' || c == '\'') && strings.TrimSpace(text[start:i]) == "":
			quote = c
		}
	}
	return values
}

func scalar(text string) string {
	text = strings.TrimSpace(text)
	if len(text) >= 2 && text[0] == '\'' && text[len(text)-1] == '\'' {
		return strings.ReplaceAll(text[1:len(text)-1], "''", "'")
	}
	if unquoted, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return unquoted
	}
	text, _, _ = strings.Cut(text, " #")
	return text
}

func (r *reader) field(f field) {
	value := strings.Join(f.values, ", ")
	switch {
	case value == "":
	case f.key == "author" || f.key == "authors":
		for _, name := range f.values {
			r.add(element("author", f.pos).addText(name))
		}
	case isAmong(f.key, "title subtitle date abstract keywords"):
		r.add(element(f.key, f.pos).addText(value))
	case isAmong(f.key, "lang paper orientation margin font size leading columns accent"), f.key == "style" && isAmong(value, "article book"):
		r.root.setAt(f.key, value, f.pos)
	case f.key == "numbered":
		r.root.setAt(f.key, lookUp(value, "true=yes yes=yes false=no no=no"), f.pos)
	case f.key == "toc" && isAmong(value, "true yes"):
		r.add(element("toc", f.pos))
	default:
		r.setData(f.key, value, f.pos)
	}
}

// setData keeps a setting that only a user's layout may know.
func (r *reader) setData(name, value string, pos diag.Pos) {
	if scan.IsName(name) && !strings.Contains(name, ":") {
		r.root.setAt("data-"+name, value, pos)
	}
}
