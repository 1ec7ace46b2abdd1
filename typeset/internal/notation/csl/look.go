package csl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// look has the attributes that most elements take.
type look struct {
	prefix, suffix string
	// marks are the quotation marks and formats, innermost first.
	marks        []rich.Mark
	textCase     rich.Case
	stripPeriods bool
	// isOfTerm says that the text is in the language of the locale, and not in that of the work.
	isOfTerm bool
	// display has one mark at most, which goes round the affixes too.
	display []rich.Mark
}

type markAttribute struct {
	name  string
	words []string
	marks []rich.Mark
}

var formatAttributes = [...]markAttribute{
	{"font-style", []string{"normal", "italic", "oblique"}, []rich.Mark{rich.Upright, rich.Italic, rich.Oblique}},
	{"font-variant", []string{"normal", "small-caps"}, []rich.Mark{rich.NormalCaps, rich.SmallCaps}},
	{"font-weight", []string{"normal", "bold", "light"}, []rich.Mark{rich.Regular, rich.Bold, rich.Light}},
	{"text-decoration", []string{"none", "underline"}, []rich.Mark{rich.NoUnderline, rich.Underline}},
	{
		"vertical-align",
		[]string{"baseline", "sup", "sub"},
		[]rich.Mark{rich.Baseline, rich.Superscript, rich.Subscript},
	},
}

var displayAttribute = markAttribute{
	"display",
	[]string{"block", "left-margin", "right-inline", "indent"},
	[]rich.Mark{rich.Block, rich.LeftMargin, rich.RightInline, rich.Indent},
}

// textCases are in the order of rich.Case.
var textCases = []string{"", "lowercase", "uppercase", "capitalize-first", "capitalize-all", "sentence", "title"}

func (r *styleReader) look(n *xmlsrc.Node) look {
	l := look{
		prefix:       attribute(n, "prefix"),
		suffix:       attribute(n, "suffix"),
		textCase:     rich.Case(slices.Index(textCases, r.choice(n, "text-case", textCases...))),
		stripPeriods: r.flag(n, "strip-periods"),
		isOfTerm:     n.LocalName() == "label" || attribute(n, "term") != "",
		display:      r.appendMark(nil, n, displayAttribute),
	}
	if r.flag(n, "quotes") {
		l.marks = append(l.marks, rich.Quoted)
	}
	for _, format := range formatAttributes {
		l.marks = r.appendMark(l.marks, n, format)
	}
	return l
}

func (r *styleReader) appendMark(marks []rich.Mark, n *xmlsrc.Node, a markAttribute) []rich.Mark {
	if _, isGiven := n.Attr(a.name); !isGiven {
		return marks
	}
	return append(marks, a.marks[slices.Index(a.words, r.choice(n, a.name, a.words...))])
}

// dress gives a text the whole look. No text stays none.
func (l *look) dress(s *scope, text rich.Text) rich.Text {
	if len(text) == 0 {
		return nil
	}
	text = l.format(s, text).Between(l.prefix, l.suffix)
	if s.inBibliography {
		for _, mark := range l.display {
			text = text.Marked(mark)
		}
	}
	return text
}

// format gives a text all that goes within the affixes.
func (l *look) format(s *scope, text rich.Text) rich.Text {
	s.spend(text)
	if l.stripPeriods {
		text = text.Replace(func(words string) string { return strings.ReplaceAll(words, ".", "") })
	}
	if l.textCase != rich.AsWritten {
		if language := l.language(s); l.textCase != rich.Title || isEnglish(language) {
			text = text.InCase(l.textCase, language)
		}
	}
	for _, mark := range l.marks {
		text = text.Marked(mark)
	}
	return text
}

func (l *look) language(s *scope) string {
	if l.isOfTerm {
		return s.locale.language
	}
	return cmp.Or(s.work.Fields["language"].String(), s.locale.language)
}

func isEnglish(language string) bool { return strings.HasPrefix(strings.ToLower(language), "en") }
