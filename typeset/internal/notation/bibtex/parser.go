package bibtex

import (
	"fmt"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
)

type parser struct {
	*Database
	source *diag.Source
	text   string
	at     int
	room   budget.Room
	file   File
}

func (p *parser) pos() diag.Pos { return p.source.At(p.at) }

func (p *parser) spend(bytes int) error {
	p.file.Bytes += int64(bytes)
	return p.room.Admit(p.file.Bytes)
}

func (p *parser) expected(what string) *diag.Diagnostic {
	found := "the end of the file"
	if c, size := utf8.DecodeRuneInString(p.text[p.at:]); size > 0 {
		found = fmt.Sprintf("%q", string(c))
	}
	return diag.Errorf(p.pos(), "expected %s, but found %s", what, found)
}

// skipSpace passes comments too, which run from % to the end of the line.
func (p *parser) skipSpace() {
	for {
		rest := strings.TrimLeftFunc(p.text[p.at:], unicode.IsSpace)
		p.at = len(p.text) - len(rest)
		if !strings.HasPrefix(rest, "%") {
			return
		}
		p.skipLine()
	}
}

func (p *parser) skipLine() {
	_, rest, _ := strings.Cut(p.text[p.at:], "\n")
	p.at = len(p.text) - len(rest)
}

// take passes a character if it comes next.
func (p *parser) take(c byte) bool {
	p.skipSpace()
	if p.at == len(p.text) || p.text[p.at] != c {
		return false
	}
	p.at++
	return true
}

// word passes the characters up to a space or one of some others.
func (p *parser) word(enders string) string {
	p.skipSpace()
	rest := p.text[p.at:]
	endsWord := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(enders, c) }
	length := strings.IndexFunc(rest, endsWord)
	if length < 0 {
		length = len(rest)
	}
	p.at += length
	return rest[:length]
}

func (p *parser) name() string { return p.word(`"#%'(),={}@`) }

// parseFile passes whatever stands between the entries, as BibTeX does.
func (p *parser) parseFile() error {
	for {
		next := strings.IndexAny(p.text[p.at:], "@%")
		if next < 0 {
			return nil
		}
		p.at += next
		if p.text[p.at] == '%' {
			p.skipLine()
		} else if err := p.parseCommand(); err != nil {
			return err
		}
	}
}

func (p *parser) parseCommand() error {
	start := p.pos()
	p.at++
	kind := strings.ToLower(p.name())
	var closer byte
	switch {
	case p.take('{'):
		closer = '}'
	case p.take('('):
		closer = ')'
	case kind != "comment" && (start.Offset == 0 || p.text[start.Offset-1] == '\n'):
		return p.expected("{ after @" + kind)
	default:
		// This is some remark, or an e-mail address in one.
		return nil
	}
	switch kind {
	case "comment":
		if closer == ')' {
			return nil
		}
		_, err := p.delimited('}')
		return err
	case "preamble":
		preamble, err := p.parseValue()
		p.defineMacros(preamble.text)
		return err
	case "string":
		fields, err := p.parseFields(start, closer)
		for _, f := range fields {
			p.abbreviations[f.name] = f.value
		}
		return err
	}
	return p.parseEntry(&Entry{Type: kind, Pos: start}, closer)
}

func (p *parser) parseEntry(entry *Entry, closer byte) (err error) {
	entry.Key = p.word(",=" + string(closer))
	if p.take('=') {
		return diag.Errorf(entry.Pos, "the entry has no key").WithHint("begin it as @" + entry.Type + "{key,")
	}
	entry.fields, err = p.parseFields(entry.Pos, closer)
	if err != nil {
		return err
	}
	p.file.Entries = append(p.file.Entries, entry)
	if key := strings.ToLower(entry.Key); p.entries[key] == nil {
		p.entries[key] = entry
	}
	const bytesPerEntry, bytesPerField = 200, 100
	return p.spend(bytesPerEntry + bytesPerField*len(entry.fields))
}

func (p *parser) parseFields(start diag.Pos, closer byte) ([]field, error) {
	var fields []field
	for {
		hasComma := false
		for p.take(',') {
			hasComma = true
		}
		if p.take(closer) {
			return fields, nil
		}
		if p.at == len(p.text) || p.text[p.at] == '@' {
			return nil, diag.Errorf(start, "the entry is not closed").
				WithHint("a " + string(closer) + " is missing, at its end or in one of its fields")
		}
		if !hasComma && len(fields) > 0 {
			return nil, p.expected("a comma after the field " + fields[len(fields)-1].name)
		}
		name := strings.ToLower(p.name())
		if name == "" {
			return nil, p.expected("the name of a field")
		}
		if !p.take('=') {
			return nil, p.expected("= after " + name)
		}
		v, err := p.parseValue()
		if err != nil {
			return nil, err
		}
		fields = append(fields, field{name, v})
	}
}

// parseValue reads one or more parts with # between them.
func (p *parser) parseValue() (value, error) {
	whole, err := p.parsePart()
	if err != nil || !p.take('#') {
		return whole, err
	}
	texts := []string{whole.text}
	p.file.Bytes += int64(len(whole.text))
	for hasMore := true; hasMore; hasMore = p.take('#') {
		part, err := p.parsePart()
		if err != nil {
			return value{}, err
		}
		// Abbreviations that each repeat the last can double a text with every line.
		if err := p.spend(len(part.text)); err != nil {
			return value{}, err
		}
		texts = append(texts, part.text)
		if whole.fault == nil {
			whole.fault = part.fault
		}
	}
	return value{text: strings.Join(texts, ""), pos: whole.pos, fault: whole.fault}, nil
}

func (p *parser) parsePart() (value, error) {
	if p.take('{') {
		return p.delimited('}')
	}
	if p.take('"') {
		return p.delimited('"')
	}
	pos := p.pos()
	word := p.name()
	if word == "" {
		return value{}, p.expected("a value in braces or quotation marks")
	}
	if defined, isDefined := p.abbreviations[strings.ToLower(word)]; isDefined {
		return defined, nil
	}
	v := value{text: word, pos: pos}
	if isNumber := word[0] >= '0' && word[0] <= '9'; !isNumber && csl.MonthNamed(word) == 0 {
		v.fault = diag.Errorf(pos, "no @string defines %.60s", word)
	}
	return v, nil
}

// explain adds a hint to the fault of an abbreviation. That takes a search, so it waits until the fault matters.
func (d *Database) explain(v value) *diag.Diagnostic {
	fault := *v.fault
	fault.Hint = diag.Suggest(strings.ToLower(v.text), maps.Keys(d.abbreviations))
	if fault.Hint == "" {
		fault.Hint = "put text in braces, or name the file with the @string first"
	}
	return &fault
}

// delimited reads up to a closer that is outside any braces. The opener has been passed.
func (p *parser) delimited(closer byte) (value, error) {
	start := p.at
	depth := 0
	for ; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '"' && p.text[p.at-1] == '\\':
		case c == closer && depth == 0:
			v := value{text: p.text[start:p.at], pos: p.source.At(start), isInPlace: true}
			p.at++
			return v, nil
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return value{}, diag.Errorf(p.source.At(start-1), "this quotation is not closed, or has a } too many")
		case c == '}':
			depth--
		}
	}
	return value{}, diag.Errorf(p.source.At(start-1), "this %c is never closed", p.text[start-1])
}
