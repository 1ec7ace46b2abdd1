package markdown

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// mdBook's {{#include file}} and MkDocs's --8<-- "file" are replaced before the text is parsed, as those programs do,
// since what they bring may be code, a part of a line, or definitions of links.

// expansion is a chapter with its directives replaced.
type expansion struct {
	written, expanded *diag.Source
	splices           []splice
}

// splice has the offsets of a directive in the written text, and of what it brought in the expanded one.
type splice struct{ writtenStart, writtenEnd, start, end int }

// origin gives included text the place of its directive. The paths in it then start at the chapter, as in mdBook.
func (e *expansion) origin(pos diag.Pos) diag.Pos {
	if e == nil || pos.Source != e.expanded {
		return pos
	}
	before := sort.Search(len(e.splices), func(i int) bool { return e.splices[i].start > pos.Offset })
	if before == 0 {
		return e.written.At(pos.Offset)
	}
	last := e.splices[before-1]
	if pos.Offset < last.end {
		return e.written.At(last.writtenStart)
	}
	return e.written.At(last.writtenEnd + pos.Offset - last.end)
}

// Each pattern has the groups escape, name and argument.
var (
	mdBookDirective = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\\?)\{\{\s*#(include|rustdoc_include|playground|title)\s+([^}\n]+)\}\}`)
	})
	mkDocsDirective = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(;?)-+(8<)-+[ \t]+["']([^"'\n]+)["']`)
	})
	// Each of these has the groups edge and name.
	mdBookAnchor = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`ANCHOR(_END)?:\s*([\w-]+)`) })
	mkDocsAnchor = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`-8<-+[ \t]+\[[ \t]*(?:start|(end))[ \t]*:[ \t]*([\w-]+)`)
	})
)

// expand returns the source that is to be parsed.
func (r *reader) expand(written *diag.Source) *diag.Source {
	text, splices := r.replaceDirectives(written)
	if splices == nil {
		return written
	}
	expanded := diag.NewSource(written.Name, text)
	r.out.expansion = &expansion{written: written, expanded: expanded, splices: splices}
	return expanded
}

func (r *reader) replaceDirectives(source *diag.Source) (text string, splices []splice) {
	pattern, sign := mdBookDirective, "{{"
	if r.book.isMkDocs {
		pattern, sign = mkDocsDirective, "-8<-"
	}
	if !strings.Contains(source.Text, sign) {
		return source.Text, nil
	}
	var all strings.Builder
	done := 0
	for _, match := range pattern().FindAllStringSubmatchIndex(source.Text, -1) {
		group := func(i int) string { return source.Text[match[2*i]:match[2*i+1]] }
		start, end := match[0], match[1]
		margin, beginsLine := marginBefore(source.Text[done:start], done == 0)
		var brought string
		switch {
		case r.out.Failed(), r.book.isMkDocs && !beginsLine:
			continue
		case group(1) != "":
			brought = group(0)[1:]
		case group(2) != "title":
			brought = r.bring(source, group(2), strings.TrimSpace(group(3)), source.At(start))
			// Within a list or a quotation, each line needs what the first has before it.
			r.reserve(int64(len(brought)+len(margin)*strings.Count(brought, "\n")), source.At(start))
			brought = strings.ReplaceAll(brought, "\n", "\n"+margin)
		}
		all.WriteString(source.Text[done:start])
		splices = append(splices, splice{start, end, all.Len(), all.Len() + len(brought)})
		all.WriteString(brought)
		done = end
	}
	all.WriteString(source.Text[done:])
	return all.String(), splices
}

// marginBefore returns the indentation and the marks of quotation that end a text, if they are all of its last line.
func marginBefore(text string, isAtStart bool) (margin string, beginsLine bool) {
	before := strings.TrimRight(text, " \t>")
	if strings.HasSuffix(before, "\n") || before == "" && isAtStart {
		return text[len(before):], true
	}
	return "", false
}

// bring returns the lines that a directive asks for. Those that rustdoc_include would hide are simply left out.
func (r *reader) bring(from *diag.Source, name, argument string, pos diag.Pos) string {
	reference, _, _ := strings.Cut(argument, " ")
	relativeTo := from.Name
	if r.book.isMkDocs {
		reference, relativeTo = argument, r.book.settingsPath
	}
	if isWebAddress(reference) {
		r.warn(pos, "%s is not included, since nothing is fetched", reference)
		return ""
	}
	reference, part, _ := strings.Cut(reference, ":")
	source, err := r.loadText(relativeTo, reference, part == "")
	if err != nil {
		r.failToInclude(err, "cannot include "+reference, pos)
		return ""
	}
	lines, err := r.book.partOf(strings.Split(strings.TrimSuffix(source.Text, "\n"), "\n"), part)
	if err != nil {
		r.warn(pos, "nothing is included, since %s %v", reference, err)
	}
	text := strings.Join(lines, "\n")
	r.countInclusion(source.Name, len(text), pos)
	if name == "playground" {
		return "```rust\n" + text + "\n```\n"
	}
	if slices.Contains(r.reading, source.Name) {
		return text
	}
	firstLine := 1
	if len(lines) > 0 {
		firstLine += linesBefore(source.Text, lines[0])
	}
	source = diag.NewExcerpt(source.Name, text, firstLine, 1)
	r.reading = append(r.reading, filepath.Clean(source.Name))
	text, _ = r.replaceDirectives(source)
	r.reading = r.reading[:len(r.reading)-1]
	return text
}

func linesBefore(text, line string) int {
	before, _, _ := strings.Cut(text, line)
	return strings.Count(before, "\n")
}

// partOf returns the lines that 2, 2:, :10, 2:10 or the name of an anchor selects.
func (b *bookSettings) partOf(lines []string, part string) ([]string, error) {
	from, to, isRange := strings.Cut(part, ":")
	first, err := strconv.Atoi(from)
	if err != nil && from != "" {
		return b.anchored(lines, from)
	}
	last, err := strconv.Atoi(to)
	switch {
	case from != "" && !isRange && !b.isMkDocs:
		last = max(first, 1)
	case err != nil:
		last = len(lines)
	}
	first = max(first, 1)
	if first > min(last, len(lines)) {
		return nil, fmt.Errorf("has no lines %s", part)
	}
	return lines[first-1 : min(last, len(lines))], nil
}

// anchored returns the lines between the marks of an anchor, without the marks of any others.
func (b *bookSettings) anchored(lines []string, name string) (kept []string, err error) {
	pattern := mdBookAnchor()
	if b.isMkDocs {
		pattern = mkDocsAnchor()
	}
	isInside, isFound := false, false
	for _, line := range lines {
		match := pattern.FindStringSubmatch(line)
		switch {
		case match == nil && isInside:
			kept = append(kept, line)
		case match != nil && match[2] == name:
			isInside = match[1] == ""
			isFound = isFound || isInside
		}
	}
	if !isFound {
		return nil, errors.New("has no anchor " + name)
	}
	return kept, nil
}

// withoutHiddenLines takes from a listing the lines that mdBook shows only on request.
func (b *bookSettings) withoutHiddenLines(lines []*node, language, info string) []*node {
	prefix := b.hiddenPrefixes[language]
	if _, own, ok := strings.Cut(info, "hidelines="); ok {
		prefix = own[:strings.IndexAny(own+" ", ", ")]
	}
	var shown []*node
	for _, line := range lines {
		code := strings.TrimSpace(line.text)
		switch {
		case prefix != "":
			if strings.HasPrefix(code, prefix) {
				continue
			}
		case language != "rust":
		case code == "#" || strings.HasPrefix(code, "# "):
			continue
		case strings.HasPrefix(code, "##"):
			line.text = strings.Replace(line.text, "##", "#", 1)
		}
		shown = append(shown, line)
	}
	return shown
}
