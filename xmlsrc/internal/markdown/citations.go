package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// citationMark is pandoc's [see @a, p. 3; -@b], or its @a [p. 3].
type citationMark struct {
	ast.CodeSpan
	works []citedWork
	// written is the citation as it stands in the source.
	written string
}

type citedWork struct {
	key string
	// offset is that of the @ in the source.
	offset int
	// form is that of <cite>.
	form           string
	prefix, suffix []text.Segment
}

func isKeyCharacter(c rune) bool {
	return c == '_' || unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark)
}

// scanKey reads @key or @{key} at the start of a text, and returns its length or 0.
func scanKey(source string) (key string, length int) {
	const longest = 500
	rest := source[1:min(len(source), longest)]
	if inside, hasBrace := strings.CutPrefix(rest, "{"); hasBrace {
		key, _, isClosed := strings.Cut(inside, "}")
		if !isClosed || key == "" || strings.ContainsAny(key, htmlSpace) {
			return "", 0
		}
		return key, len("@{}") + len(key)
	}
	end := 0
	for i, c := range rest {
		// A sign belongs to the key only if it stands alone between its letters.
		isInnerSign := i > 0 && i == end && strings.ContainsRune(":.#$%&-+?<>~/", c)
		if isKeyCharacter(c) {
			end = i + utf8.RuneLen(c)
		} else if !isInnerSign {
			break
		}
	}
	if end == 0 {
		return "", 0
	}
	return rest[:end], len("@") + end
}

// mayPrecedeKey tells a citation from a mail address, and from a part of a web address.
func mayPrecedeKey(c rune) bool { return (isWide(c) || !isKeyCharacter(c)) && c != '/' }

// crossReferenceKinds begin the ids that pandoc-crossref and Quarto refer to, as in @fig:whale and @fig-whale.
var crossReferenceKinds = []string{"fig", "tbl", "eq", "sec", "lst", "thm", "lem", "cor", "prp", "def", "exm"}

// isCrossReference reports whether a key names a part of the document, and not a work.
func (r *reader) isCrossReference(key string) bool {
	end := strings.IndexAny(key, ":-")
	if end < 0 || !slices.Contains(crossReferenceKinds, strings.ToLower(key[:end])) {
		return false
	}
	// The target may be in a file that is joined to this one.
	return r.declaredIDs[withSmallInitial(key)] || r.IsChapter && key[end] == ':'
}

// withSmallInitial gives the id in @Fig:whale, which is how a sentence begins.
func withSmallInitial(key string) string { return strings.ToLower(key[:1]) + key[1:] }

// declaredIDsIn finds the ids that begin attributes.
func declaredIDsIn(source string) map[string]bool {
	ids := map[string]bool{}
	for {
		_, rest, found := strings.Cut(source, "{#")
		if !found {
			return ids
		}
		var id string
		id, source = cutName(rest)
		ids[id] = true
	}
}

func (r *reader) canCite(key string) bool {
	return key != "" && (r.Series.bibliography != nil || r.isCrossReference(key))
}

// parseCitationInText reads @key, and the brackets that may follow it.
func (r *reader) parseCitationInText(parent ast.Node, in text.Reader, _ parser.Context) ast.Node {
	before := in.PrecendingCharacter()
	block, offset := r.blockAt(parent, in)
	key, length := scanKey(block.text[offset:])
	if !mayPrecedeKey(before) || !r.canCite(key) {
		return nil
	}
	works := []citedWork{{key: key, offset: block.posAt(offset).Offset, form: "text"}}
	end := offset + length
	opener := end
	if startsWithAny(block.text[end:], htmlSpace) {
		opener++
	}
	closer, hasBrackets := block.citationEnd(opener)
	if hasBrackets && !r.isCrossReference(key) {
		parts := block.citationParts(opener+1, closer)
		others, areCitations := r.citedWorks(block, parts[1:])
		// Brackets that begin with a key are a citation of their own.
		if areCitations && parts[0].keyStart < 0 {
			works[0].suffix = block.between(parts[0].start, parts[0].end)
			works = append(works, others...)
			end = closer + 1
		}
	}
	in.Advance(end - offset)
	return &citationMark{works: works, written: block.text[offset:end]}
}

func (r *reader) parseCitationInBrackets(parent ast.Node, in text.Reader, _ parser.Context) ast.Node {
	block, offset := r.blockAt(parent, in)
	closer, isClosed := block.citationEnd(offset)
	if !isClosed || !strings.Contains(block.text[offset:closer], "@") {
		return nil
	}
	works, ok := r.citedWorks(block, block.citationParts(offset+1, closer))
	if !ok {
		return nil
	}
	in.Advance(closer + 1 - offset)
	return &citationMark{works: works, written: block.text[offset : closer+1]}
}

// citationEnd is closerOf for brackets that are not those of a link, a span or a note.
func (b *blockText) citationEnd(opener int) (closer int, ok bool) {
	closer, ok = b.closerOf(opener)
	if !ok || b.text[opener+1] == '^' {
		return 0, false
	}
	after := b.text[closer+1:]
	hasLabel := strings.HasPrefix(after, "[") && !startsWithAny(after[1:], "@^")
	return closer, !hasLabel && !startsWithAny(after, "({")
}

// citationPart is what stands between semicolons. Its keyStart is the offset of its first key, or -1.
type citationPart struct{ start, end, keyStart int }

// citationParts always returns one at least. A semicolon that no key follows is part of the text before it.
func (b *blockText) citationParts(start, end int) []citationPart {
	parts := []citationPart{{start: start, end: end, keyStart: -1}}
	semicolon := -1
	for i := start; i < end; i++ {
		last := &parts[len(parts)-1]
		switch b.text[i] {
		case '\\':
			i++
		case '[':
			i = max(i, b.closers[i])
		case ';':
			semicolon = i
		case '@':
			before, _ := utf8.DecodeLastRuneInString(b.text[:i])
			_, length := scanKey(b.text[i:end])
			switch {
			case length == 0 || !mayPrecedeKey(before):
			case semicolon >= last.start:
				last.end = semicolon
				parts = append(parts, citationPart{start: semicolon + 1, end: end, keyStart: i})
			case last.keyStart < 0:
				last.keyStart = i
			}
		}
	}
	return parts
}

// citedWorks fails unless each part has a key.
func (r *reader) citedWorks(block *blockText, parts []citationPart) (works []citedWork, ok bool) {
	for _, part := range parts {
		if part.keyStart < 0 {
			return nil, false
		}
		key, length := scanKey(block.text[part.keyStart:part.end])
		if !r.canCite(key) {
			return nil, false
		}
		work := citedWork{key: key, offset: block.posAt(part.keyStart).Offset}
		prefix, hidesAuthor := strings.CutSuffix(block.text[part.start:part.keyStart], "-")
		if hidesAuthor {
			work.form = "year"
		}
		work.prefix = block.between(part.start, part.start+len(prefix))
		work.suffix = block.between(min(part.keyStart+length, part.end), part.end)
		works = append(works, work)
	}
	return works, true
}

func (r *reader) citation(m *citationMark) {
	pos := r.at(m.Pos())
	// As in [@name](address).
	if r.nearest("a") != nil {
		r.addText(m.written, pos)
		return
	}
	refersWithin := slices.ContainsFunc(m.works, func(w citedWork) bool { return r.isCrossReference(w.key) })
	holder := r.top()
	if len(m.works) > 1 && !refersWithin {
		holder = element("cites", pos)
		r.add(holder)
	}
	r.fill(holder, func() {
		for i, work := range m.works {
			if i > 0 && refersWithin {
				r.addText(", ", pos)
			}
			if r.isCrossReference(work.key) {
				r.crossReference(work)
			} else {
				r.cite(work)
			}
		}
	})
}

func (r *reader) cite(work citedWork) {
	cite := element("cite", r.at(work.offset), "to", work.key, "form", work.form)
	r.add(cite)
	r.fill(cite, func() {
		if !r.areBlank(work.prefix) {
			r.addWithFragment(element("prefix", cite.pos), work.prefix...)
		}
		r.fragment(work.suffix...)
	})
}

// crossReference prints only the number after a prefix or a minus, which is how an author gives it another name.
func (r *reader) crossReference(work citedWork) {
	reference := element("ref", r.at(work.offset), "to", withSmallInitial(work.key))
	hasPrefix := !r.areBlank(work.prefix)
	if hasPrefix || work.form == "year" {
		reference.set("show", "number")
	}
	if hasPrefix {
		r.fragment(work.prefix...)
		r.addText("\u00a0", reference.pos)
	}
	r.add(reference)
	if !r.areBlank(work.suffix) && startsWithAny(r.textOf(work.suffix[0]), htmlSpace) {
		r.addText(" ", reference.pos)
	}
	r.fragment(work.suffix...)
}
