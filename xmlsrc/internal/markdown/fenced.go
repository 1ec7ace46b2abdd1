package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// fenced converts a block between fences, whose first line may say language:option=value,option=value.
func (r *reader) fenced(n *ast.FencedCodeBlock) {
	pos := r.at(n.Pos())
	info := ""
	if n.Info != nil {
		info = unescape(string(n.Info.Segment.Value(r.bytes)))
	}
	beforeOptions, optionsText, _ := strings.Cut(info, ":")
	language := languageIn(beforeOptions)
	var given attributes
	if !r.isKiTTy {
		given = attributesOfListing(info)
		language = given.languageOr(language, info)
	}
	if given.format != "" {
		r.rawBlock(n, given.format)
		return
	}
	switch strings.ToLower(language) {
	case "math":
		formula := r.withLines(element("math", pos, "display", "block"), n)
		r.add(formula)
		r.labelFormula(formula, optionsIn(optionsText)["label"])
	case "chart":
		r.add(r.withLines(element("chart", pos), n))
	default:
		pre := r.withLines(listing(language, optionsText, pos), n)
		if r.book != nil && !r.book.isMkDocs {
			pre.children = r.book.withoutHiddenLines(pre.children, language, info)
		}
		r.addListing(pre, given)
	}
}

// attributesOfListing reads those in braces after a fence, or those that MkDocs writes without: py title="a.py".
func attributesOfListing(info string) attributes {
	if brace := strings.Index(info, "{"); brace >= 0 {
		if given, length := scanAttributes(info[brace:]); length > 0 {
			return given
		}
	}
	if first, rest, _ := strings.Cut(info, " "); !strings.Contains(first, "=") {
		info = rest
	}
	given, _ := scanAttributes("{" + info + "}")
	return given
}

// listingClasses say how a listing is shown, and are no languages.
var listingClasses = []string{"numberLines", "number-lines", "lineAnchors", "line-anchors", "no-copy", "annotate"}

// languageOr returns the first class if all of a listing's first line is attributes.
func (a attributes) languageOr(language, info string) string {
	if !strings.HasPrefix(info, "{") {
		language, _, _ = strings.Cut(language, "{")
		return language
	}
	for _, class := range a.classes {
		if !slices.Contains(listingClasses, class) {
			return class
		}
	}
	if a.id != "" || a.classes != nil {
		return ""
	}
	return language
}

// addListing gives a listing its numbers, its marked lines and its title.
func (r *reader) addListing(pre *node, given attributes) {
	start := given.get("startFrom", "start-from", "linenums")
	first, _, _ := strings.Cut(start, " ")
	firstNumber, err := strconv.Atoi(first)
	if err == nil {
		pre.set("start", first)
	} else {
		firstNumber = 1
	}
	if given.hasClass("numberLines", "number-lines") {
		pre.set("numbers", "yes")
	}
	pre.set("mark", markedLines(given.get("hl_lines"), firstNumber))
	r.setAttributes(pre, attributes{id: given.id, classes: given.classes})
	if title := given.get("title", "filename"); title != "" {
		r.add(element("div", pre.pos, "class", "filename").addText(title))
	}
	if words := given.get("caption", "lst-cap"); words != "" {
		caption := element("caption", pre.pos)
		r.fillWithExcerpt(caption, words, pre.pos)
		pre = element("listing", pre.pos, "id", pre.remove("id")).add(caption, pre)
	}
	r.add(pre)
}

// markedLines turns MkDocs's "2 4-6", which counts from 1, into the numbers that the lines have.
func markedLines(written string, firstNumber int) string {
	var ranges []string
	for field := range strings.FieldsSeq(strings.ReplaceAll(written, ",", " ")) {
		from, to, isRange := strings.Cut(field, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		if 0 < first && first <= last {
			ranges = append(ranges, strconv.Itoa(first+firstNumber-1)+"-"+strconv.Itoa(last+firstNumber-1))
		}
	}
	return strings.Join(ranges, ", ")
}

// languageIn finds the name in what other programs write after a fence: {.go}, rust,no_run or js title="a.js".
func languageIn(info string) string {
	language := strings.Trim(info, "{.} ")
	if end := strings.IndexAny(language, ", "); end >= 0 {
		language = language[:end]
	}
	// A block may have options and no language.
	if strings.Contains(language, "=") {
		return ""
	}
	return language
}

func listing(language, optionsText string, pos diag.Pos) *node {
	given := optionsIn(optionsText)
	pre := element("pre", pos, "lang", language)
	hasBareLineNumber := slices.Contains(strings.Split(optionsText, ","), "lineNumber")
	if hasBareLineNumber || given["lineNumber"] == "true" {
		pre.set("numbers", "yes")
	} else if given["lineNumber"] == "false" {
		pre.set("numbers", "no")
	}
	pre.set("data-box", given["box"])
	pre.set("color", color(given["color"]))
	pre.set("fill", color(given["bgcolor"]))
	return pre
}

// labelFormula numbers a formula that has a label. Labels such as A(0.2)/B(0.6) number the lines at those depths.
func (r *reader) labelFormula(formula *node, label string) {
	lineLabels := strings.Split(label, "/")
	if len(lineLabels) == 1 {
		name, _, _ := strings.Cut(label, "(")
		r.labels.add(name, formula)
		return
	}
	var source strings.Builder
	for _, line := range formula.children {
		source.WriteString(line.text)
	}
	// The formula is rewritten in an environment that numbers each line.
	environment := "gather"
	tex := strings.TrimSpace(source.String())
	if strings.HasPrefix(tex, `\begin{aligned}`) && strings.HasSuffix(tex, `\end{aligned}`) {
		environment = "align"
		tex = strings.TrimPrefix(tex, `\begin{aligned}`)
		tex = strings.TrimSuffix(tex, `\end{aligned}`)
	}
	rows := rowsOf(tex)
	for i, rowTag := range r.rowTags(lineLabels, len(rows), formula.pos) {
		rows[i] += rowTag
	}
	formula.children = nil
	formula.addText(`\begin{` + environment + `}` + strings.Join(rows, `\\`) + `\end{` + environment + `}`)
}

// rowTags returns a \label or \notag for each row of a formula.
func (r *reader) rowTags(lineLabels []string, rows int, pos diag.Pos) []string {
	tags := slices.Repeat([]string{`\notag`}, rows)
	firstFree := 0
	for i, label := range lineLabels {
		name, depth, _ := strings.Cut(strings.TrimSuffix(label, ")"), "(")
		row := firstFree
		if fraction, err := strconv.ParseFloat(depth, 64); err == nil && fraction >= 0 && fraction <= 1 {
			// Each later label needs a row too.
			lastFree := rows - len(lineLabels) + i
			row = max(firstFree, min(int(fraction*float64(rows)), lastFree))
		}
		if row >= rows {
			r.warn(pos, "the formula has no line left for the label %.60q", name)
			break
		}
		// This element stays out of the tree. It only carries the id to the references.
		anchor := element("math", pos)
		r.labels.add(name, anchor)
		tags[row] = `\label{` + anchor.get("id") + `}`
		firstFree = row + 1
	}
	return tags
}

// rowsOf parts TeX at the line ends that are outside groups and environments.
func rowsOf(tex string) (rows []string) {
	start, depth := 0, 0
	for i := 0; i < len(tex); i++ {
		rest := tex[i:]
		switch {
		case rest[0] == '{', strings.HasPrefix(rest, `\begin`):
			depth++
		case rest[0] == '}', strings.HasPrefix(rest, `\end`):
			depth--
		case strings.HasPrefix(rest, `\\`) && depth == 0:
			rows = append(rows, tex[start:i])
			start = i + len(`\\`)
			i++
		case rest[0] == '\\':
			// The next character is escaped.
			i++
		}
	}
	if strings.TrimSpace(tex[start:]) != "" {
		rows = append(rows, tex[start:])
	}
	return rows
}
