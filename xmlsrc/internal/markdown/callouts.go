package markdown

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// callout is a type of admonition, with the kind of <aside> that looks most like it.
type callout struct{ name, kind string }

// calloutKinds has the types of GitHub, MkDocs, Quarto and Docusaurus, by their kind.
var calloutKinds = []struct {
	kind  string
	types []string
}{
	{"note", []string{
		"note", "info", "abstract", "summary", "tldr", "todo", "seealso", "question", "help", "faq", "example",
		"quote", "cite",
	}},
	{"tip", []string{"tip", "hint", "success", "check", "done"}},
	{"important", []string{"important"}},
	{"warning", []string{"warning", "attention"}},
	{"caution", []string{"caution"}},
	{"danger", []string{"danger", "error", "failure", "fail", "missing", "bug"}},
}

// calloutOf returns that of the first class which names one, or the zero value.
func calloutOf(classes []string) callout {
	for _, class := range classes {
		name := strings.TrimPrefix(strings.ToLower(class), "callout-")
		for _, row := range calloutKinds {
			if slices.Contains(row.types, name) {
				return callout{name: name, kind: row.kind}
			}
		}
	}
	return callout{}
}

// statementNames are the classes that make a block one of the vocabulary's numbered statements, or a proof.
var statementNames = []string{
	"theorem", "lemma", "corollary", "proposition", "conjecture", "definition", "example", "remark", "proof",
}

// container converts a fenced div, an admonition or a tab.
func (r *reader) container(source *container) {
	block := element("div", r.at(source.Pos()))
	r.setAttributes(block, source.attributes)
	r.add(block)
	title := r.titleOf(source)
	r.fill(block, func() { r.children(source) })

	statement := slices.IndexFunc(source.classes, func(class string) bool {
		return slices.Contains(statementNames, class)
	})
	own := calloutOf(source.classes)
	switch {
	case source.id == "refs":
		r.placeBibliography(block)
	case statement >= 0 && (!source.isCallout || own.kind == ""):
		block.name = source.classes[statement]
		if source.hasClass("unnumbered") && block.name != "proof" {
			block.set("numbered", "no")
		}
	case source.hasClass("algorithm") && !source.isCallout:
		block.name = "algorithm"
	case own.kind != "" || source.isCallout:
		block.name = "aside"
		block.set("kind", cmp.Or(own.kind, "note"))
	}

	if block.name == "div" {
		block.isFenced = true
		if title != nil {
			// It is headed as a <details> is.
			title.name = "div"
			title.set("class", "summary")
		}
	} else if title == nil {
		title = takeTitle(block)
	}
	// The layout has a word for each kind, in the language of the text.
	if title == nil && block.name == "aside" && own.name != block.get("kind") {
		title = element("title", block.pos).addText(withCapital(cmp.Or(own.name, source.classes[0])))
	}
	if title != nil && block.name == "algorithm" {
		title.name = "caption"
	}
	if title != nil {
		block.children = slices.Insert(block.children, 0, title)
	}
}

// titleOf returns the title that a block's first line gives it, or nil.
func (r *reader) titleOf(source *container) *node {
	title := element("title", r.at(source.Pos()))
	if source.hasTitle {
		r.fillRun(title, func() { r.fragment(source.title) })
		return title
	}
	if written := source.get("title", "name", "caption"); written != "" {
		return title.add(proseNode(written, title.pos))
	}
	return nil
}

// takeTitle takes a block's first child as its title if that is a heading, as in Quarto, or pandoc's div for one.
func takeTitle(block *node) *node {
	if len(block.children) == 0 {
		return nil
	}
	first := block.children[0]
	if first.level() == 0 && first.get("class") != "title" {
		return nil
	}
	block.children = block.children[1:]
	first.unwrapSoleParagraph()
	title := element("title", first.pos)
	if id := first.get("id"); id != "" {
		title.add(element("span", first.pos, "id", id))
	}
	return title.add(first.children...)
}

func withCapital(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

// recognizeAlert makes an <aside> of a quotation that begins with the mark of an alert, such as [!NOTE].
func recognizeAlert(quote *node) {
	if len(quote.children) == 0 || quote.children[0].name != "p" {
		return
	}
	first := quote.children[0]
	own, pieces := alertMark(first)
	if own.kind == "" {
		return
	}
	first.children = first.children[pieces:]
	// The mark's line may end in two spaces.
	if len(first.children) > 0 && first.children[0].name == "br" {
		first.children = first.children[1:]
	}
	if len(first.content()) == 0 {
		quote.children = quote.children[1:]
	}
	quote.name = "aside"
	quote.set("kind", own.kind)
	if own.name != own.kind {
		quote.children = slices.Insert(quote.children, 0, element("title", first.pos).addText(withCapital(own.name)))
	}
}

// alertMark returns the type of the mark that begins a paragraph, and how many texts goldmark has cut the mark into.
func alertMark(paragraph *node) (own callout, pieces int) {
	start := ""
	for i, n := range paragraph.children {
		start += n.text
		if !n.isText() || len(start) > len("[!IMPORTANT]") {
			break
		}
		if strings.HasPrefix(start, "[!") && strings.HasSuffix(start, "]") {
			return calloutOf([]string{strings.Trim(start, "[!]")}), i + 1
		}
	}
	return callout{}, 0
}
