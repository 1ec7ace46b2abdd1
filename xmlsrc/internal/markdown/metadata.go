package markdown

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// The keys of front matter that have an effect.
var (
	// textKeys each become an element of that name.
	textKeys = []string{"title", "subtitle", "date", "keywords"}
	// pageKeys each become an attribute of the document.
	pageKeys = []string{
		"lang", "paper", "orientation", "margin", "font", "size", "leading", "columns", "accent",
		"line-number-step", "theorem-counters", "theorem-numbers",
	}
	otherKeys = []string{"author", "authors", "abstract", "style"}
	// yesOrNoKeys have pandoc's two names for numbered among them.
	yesOrNoKeys = []string{"toc", "title-page", "smart", "numbered", "numbersections", "number-sections"}
)

var styleNames = []string{"article", "report", "book", "thesis"}

// The keys that have an effect only in the style thesis: its text, its Markdown and its settings.
var (
	thesisTextKeys  = []string{"degree", "institution", "department", "supervisor"}
	thesisBlockKeys = []string{"dedication", "declaration", "acknowledgements"}
	thesisPageKeys  = []string{"sides", "binding", "spacing", "open"}
)

func isKnownKey(key string) bool {
	return slices.Contains(slices.Concat(textKeys, pageKeys, otherKeys, yesOrNoKeys, citationKeys), key)
}

// metadata gives the document what its front matter says.
func (r *reader) metadata(fields []field) {
	// Each may become an attribute of one element.
	const mostKeys = 1000
	if len(fields) > mostKeys {
		r.out.Fail(diag.Errorf(fields[mostKeys].pos, "the front matter has more keys than the limit of %d", mostKeys))
		return
	}
	whole := value{kind: mapping, fields: fields}
	isThesis := strings.EqualFold(whole.get("style").text, "thesis")
	for _, f := range fields {
		switch {
		case f.value.kind == absent:
		case f.key == "author" || f.key == "authors":
			r.authors(f.value, whole)
		case f.key == "abstract", isThesis && slices.Contains(thesisBlockKeys, f.key):
			r.markdownField(f)
		case isThesis && slices.Contains(thesisTextKeys, f.key):
			for _, line := range f.value.asList() {
				r.add(element(f.key, line.pos).add(proseNode(nameOf(line), line.pos)))
			}
		case isThesis && slices.Contains(thesisPageKeys, f.key),
			f.key == "line-numbers" && (f.value.text == "continuous" || f.value.text == "page"):
			r.root.setAt(f.key, f.value.text, f.pos)
		case slices.Contains(yesOrNoKeys, f.key):
			r.yesOrNo(f)
		default:
			r.plainField(f)
		}
	}
}

func (r *reader) plainField(f field) {
	isPrinted := slices.Contains(textKeys, f.key)
	isSetting := slices.Contains(pageKeys, f.key)
	text, isText := f.value.asText()
	switch {
	case !isText && isPrinted:
		r.refuseStructure(f)
	case !isText && isSetting:
		// Other programs give these keys a structure of their own, and the page is whole without them.
		r.warn(f.pos, "%s has no effect, since it is not a plain value", f.key)
	case text == "":
	case isPrinted:
		r.add(element(f.key, f.pos).add(proseNode(text, f.pos)))
	case isSetting:
		r.root.setAt(f.key, text, f.pos)
	case f.key == "style":
		r.chooseStyle(text, f.pos)
	default:
		r.setData(strings.ReplaceAll(f.key, " ", "-"), text, f.pos)
	}
}

// chooseStyle passes over a value that is like no style's name, since other programs keep CSS under this key.
func (r *reader) chooseStyle(text string, pos diag.Pos) {
	name := strings.ToLower(text)
	if slices.Contains(styleNames, name) {
		r.root.setAt("style", name, pos)
		return
	}
	r.setData("style", text, pos)
	if hint := diag.Suggest(name, slices.Values(styleNames)); hint != "" {
		r.warn(pos, "there is no style %q; %s", text, hint)
	}
}

func (r *reader) refuseStructure(f field) {
	fault := diag.Errorf(f.pos, "the %s must be text, but it holds keys or lists of its own", f.key)
	r.out.Fail(fault.WithHint(quoteHint))
}

// setData keeps a setting that only a user's layout may know.
func (r *reader) setData(name, text string, pos diag.Pos) {
	if isUnprefixedName(name) {
		r.root.setAt("data-"+name, text, pos)
	}
}

// isUnprefixedName reports whether an attribute can have a name without a namespace being declared.
func isUnprefixedName(name string) bool { return scan.IsName(name) && !strings.Contains(name, ":") }

func (r *reader) yesOrNo(f field) {
	isYes, ok := f.value.asYesOrNo()
	switch {
	case !ok:
		r.warn(f.pos, "%s has no effect, since it is neither yes nor no", f.key)
	case f.key == "smart":
		r.Series.keepsPunctuation = !isYes
	case f.key == "toc":
		if isYes {
			r.add(element("toc", f.pos))
		}
	case f.key == "title-page":
		if isYes {
			r.root.setAt(f.key, "yes", f.pos)
		}
	case isYes:
		r.root.setAt("numbered", "yes", f.pos)
	default:
		r.root.setAt("numbered", "no", f.pos)
	}
}

// markdownField reads a value as a source of its own, since YAML has taken its indentation and quotes away.
func (r *reader) markdownField(f field) {
	text, isText := f.value.asText()
	if !isText {
		r.refuseStructure(f)
	}
	if text == "" {
		return
	}
	part := element(f.key, f.pos)
	r.add(part)
	r.fillWithExcerpt(part, text, f.value.pos)
}

// authors reads names, or mappings with a name and affiliations as pandoc's templates, Quarto and JOSS have them.
func (r *reader) authors(all, frontMatter value) {
	institutes := institutesByID(frontMatter.get("affiliations", "institute", "institutes"))
	for _, person := range all.asList() {
		if person.kind == absent || person.kind == scalar && strings.TrimSpace(person.text) == "" {
			continue
		}
		name := nameOf(person)
		if name == "" {
			fault := diag.Errorf(person.pos, "the author has no name")
			r.out.Fail(fault.WithHint("write the name alone, or as the key name beside the key affiliation"))
			return
		}
		author := element("author", person.pos).add(proseNode(name, person.pos))
		for _, given := range person.get("affiliation", "affiliations", "institute", "institution").asList() {
			for _, institute := range institutes.namedBy(given) {
				// One long name may be referred to many times.
				r.repeat(len(institute), given.pos)
				author.add(element("affiliation", given.pos).addText(institute))
			}
		}
		r.add(author)
	}
}

// nameOf returns the name of a person or an institute, which may be given whole or in parts.
func nameOf(v value) string {
	if v.kind != mapping {
		return strings.TrimSpace(v.text)
	}
	if name := v.get("name", "literal"); name.kind != absent {
		return nameOf(name)
	}
	parts := []string{
		v.get("given", "given-names").text,
		v.get("dropping-particle").text,
		v.get("non-dropping-particle", "name-particle").text,
		v.get("family", "family-names", "surname").text,
		v.get("suffix", "name-suffix").text,
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// instituteNames has the institutes that are listed apart from the authors, by the id that those refer to them with.
type instituteNames map[string]string

func institutesByID(all value) instituteNames {
	names := instituteNames{}
	for _, institute := range all.asList() {
		if id := institute.get("id", "index").text; id != "" {
			names[id] = nameOf(institute)
		}
	}
	return names
}

// namedBy returns the institutes that an affiliation stands for: those of its ids, as in "1, 2", or else itself.
func (names instituteNames) namedBy(affiliation value) (found []string) {
	own := nameOf(affiliation)
	if own == "" {
		own = affiliation.get("ref").text
	}
	if own == "" {
		return nil
	}
	for id := range strings.SplitSeq(own, ",") {
		name := names[strings.TrimSpace(id)]
		if name == "" {
			return []string{own}
		}
		found = append(found, name)
	}
	return found
}
