package bibtex

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// converter makes an item of an entry. It goes on after a fault, and keeps the first.
type converter struct {
	*Database
	entry  *Entry
	fields map[string]value
	item   *csl.Item
	// isEnglish says that the titles are in title case, which CSL wants undone.
	isEnglish      bool
	keepsParticles bool
	err            error
}

// Item returns the work that an entry describes, with the variables that pandoc would give it.
// The language is that of the entries which name none.
func (d *Database) Item(entry *Entry, language string) (*csl.Item, error) {
	fields, err := d.fieldsOf(entry, nil)
	if err != nil {
		return nil, err
	}
	c := converter{Database: d, entry: entry, fields: fields, item: csl.NewItem(entry.Key, entry.Pos)}
	if own := cmp.Or(c.word("langid"), c.word("language")); own != "" {
		language = languageTag(own)
		c.item.Set("language", rich.Of(language))
	}
	c.isEnglish = strings.HasPrefix(language, "en")
	options := strings.Split(strings.ReplaceAll(c.word("options"), " ", ""), ",")
	c.keepsParticles = slices.Contains(options, "useprefix") || slices.Contains(options, "useprefix=true")

	c.convertType()
	c.convertNames()
	c.convertTitles()
	c.convertNumbers()
	c.convertPublisher()
	c.convertDates()
	c.convertAddresses()
	return c.item, c.err
}

// IsWork is false for the entries that only hold fields for others, or group them.
func (e *Entry) IsWork() bool { return e.Type != "xdata" && e.Type != "set" && e.Key != "" }

func (c *converter) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *converter) has(name string) bool { return c.fields[name].text != "" }

// value returns the first of some fields that the entry has.
func (c *converter) value(names ...string) value {
	index := slices.IndexFunc(names, c.has)
	if index < 0 {
		return value{}
	}
	v := c.fields[names[index]]
	if v.fault != nil {
		c.fail(c.explain(v))
	}
	v, err := c.expandMacros(v)
	c.fail(err)
	return v
}

func (c *converter) text(names ...string) rich.Text { return readTeX(c.value(names...)) }

// word returns a field that is a keyword.
func (c *converter) word(name string) string {
	return strings.ToLower(strings.TrimSpace(c.fields[name].text))
}

// plain is for names and dates, which have no marks.
func (c *converter) plain(text rich.Text) string {
	for _, piece := range text {
		if piece.Kind == rich.Unknown {
			c.fail(UnknownCommand(piece))
		}
	}
	quotes := rich.Quotes{Open: "“", Close: "”", InnerOpen: "‘", InnerClose: "’"}
	// One name must be one string, however its accents are encoded.
	return norm.NFC.String(text.Finish(quotes).String())
}

// UnknownCommand returns the fault of a piece that is rich.Unknown.
func UnknownCommand(piece rich.Piece) *diag.Diagnostic {
	switch piece.Text {
	case "{":
		return diag.Errorf(piece.Pos, "braces and commands nest more than %d deep", rich.MaxDepth)
	case `\(`:
		return diag.Errorf(piece.Pos, `the formula has no \) to end it`)
	}
	return diag.Errorf(piece.Pos, "the command %s is not known", piece.Text).
		WithHint(`define it in the file, as in @preamble{"\newcommand{` + piece.Text + `}{…}"}`)
}

func (c *converter) convertType() {
	var genre string
	c.item.Type, genre = itemType(c.entry.Type, c.word("entrysubtype"))
	if c.entry.Type == "unpublished" && (c.has("eventtitle") || c.has("eventdate") || c.has("venue")) {
		c.item.Type = "speech"
	}
	c.item.Set("genre", rich.Of(genre))
	c.item.Set("genre", c.text("type"))
	c.item.Set("genre", rich.Of(genreNamed(strings.TrimSpace(c.fields["type"].text))))
	c.item.Set("note", rich.Join(". ", c.text("note"), c.text("addendum")))
	c.item.Set("status", c.text("pubstate"))
	c.item.Set("citation-label", c.text("shorthand", "label"))
	// Few styles print these, so their faults must not stop the others.
	c.item.Set("abstract", readTeX(c.fields["abstract"]))
	c.item.Set("annote", readTeX(c.fields["annotation"]))
	c.item.Set("keyword", readTeX(c.fields["keywords"]))
}

func (c *converter) convertNames() {
	add := func(variable, field string) {
		if names := c.namesIn(c.value(field)); len(names) > 0 {
			c.item.Names[variable] = append(c.item.Names[variable], names...)
		}
	}
	add("author", "author")
	add("translator", "translator")
	add("container-author", "bookauthor")
	add("director", "director")
	for _, field := range []string{"editor", "editora", "editorb", "editorc"} {
		add(editorVariable(c.word(field+"type")), field)
	}
}

// title returns a field in sentence case.
func (c *converter) title(name string) rich.Text {
	if !c.isEnglish {
		return c.text(name)
	}
	return c.text(name).InCase(rich.Untitle, "")
}

// fullTitle joins fields such as booktitle, booksubtitle and booktitleaddon, given their prefix.
func (c *converter) fullTitle(prefix string) rich.Text {
	withSubtitle := rich.Join(": ", c.title(prefix+"title"), c.title(prefix+"subtitle"))
	return rich.Join(". ", withSubtitle, c.title(prefix+"titleaddon"))
}

func (c *converter) convertTitles() {
	item := c.item
	item.Set("title", c.fullTitle(""))
	item.Set("container-title", rich.Join(": ", c.text("journaltitle"), c.text("journalsubtitle")))
	switch {
	case c.entry.Type == "periodical":
		item.Set("container-title", c.text("title"))
		delete(item.Fields, "title")
		item.Set("title", c.fullTitle("issue"))
	case isPart(c.entry.Type) && c.has("maintitle"):
		item.Set("container-title", c.fullTitle("main"))
		item.Set("volume-title", c.fullTitle("book"))
	case c.has("maintitle"):
		item.Set("title", c.fullTitle("main"))
		item.Set("volume-title", c.fullTitle(""))
	case isPart(c.entry.Type) || item.Type != "book" && !c.has("journaltitle"):
		item.Set("container-title", c.fullTitle("book"))
	}
	if !c.has("maintitle") || isPart(c.entry.Type) {
		if c.has("subtitle") {
			item.Set("title-short", c.title("title"))
		}
		item.Set("title-short", beforeColon(c.title("title")))
		item.Set("title-short", c.title("shorttitle"))
	}
	item.Set("container-title-short", c.text("shortjournal"))
	item.Set("collection-title", c.series())
	item.Set("original-title", c.title("origtitle"))
	item.Set("event-title", c.text("eventtitle"))
}

// series spells out BibLaTeX's keys for the series of a journal.
func (c *converter) series() rich.Text {
	key := c.word("series")
	if number, err := strconv.Atoi(key); err == nil && c.has("journaltitle") {
		return rich.Of(englishOrdinal(number) + " series")
	}
	switch key {
	case "newseries":
		return rich.Of("New series")
	case "oldseries":
		return rich.Of("Old series")
	}
	return c.title("series")
}

func englishOrdinal(number int) string {
	suffixes := [...]string{"th", "st", "nd", "rd"}
	last := number % 10
	if last < 0 || last >= len(suffixes) || number%100/10 == 1 {
		last = 0
	}
	return strconv.Itoa(number) + suffixes[last]
}

// beforeColon returns the main part of a title that has a subtitle, or else nothing.
func beforeColon(title rich.Text) rich.Text {
	for at := 0; at < len(title); at = title.End(at) + 1 {
		if main, _, hasColon := strings.Cut(title[at].Text, ":"); hasColon && title[at].IsWords() {
			return slices.Concat(title[:at], rich.Of(main))
		}
	}
	return nil
}

// number returns a field without its braces, so that a style can read its digits.
func (c *converter) number(names ...string) rich.Text {
	isBrace := func(p rich.Piece) bool { return p.IsMark() && p.Mark == rich.KeepCase }
	text := slices.DeleteFunc(c.text(names...), isBrace)
	if text.IsPlain() {
		return rich.Of(text.String())
	}
	return text
}

func (c *converter) convertNumbers() {
	item := c.item
	switch {
	case strings.HasPrefix(item.Type, "article") || item.Type == "review":
		item.Set("issue", rich.Join(", ", c.number("number"), c.number("issue")))
	case isPart(c.entry.Type) || item.Type == "book" && c.entry.Type != "manual":
		item.Set("collection-number", c.number("number"))
	default:
		item.Set("number", c.number("number"))
	}
	item.Set("volume", rich.Join(".", c.number("volume"), c.number("part")))
	withEnDashes := func(pages string) string { return strings.ReplaceAll(pages, "—", "–") }
	item.Set("page", c.number("pages", "eid").Replace(withEnDashes))
	item.Set("edition", c.number("edition"))
	item.Set("version", c.number("version"))
	item.Set("chapter-number", c.number("chapter"))
	item.Set("number-of-pages", c.number("pagetotal"))
	item.Set("number-of-volumes", c.number("volumes"))
}

// list reads a field that BibLaTeX cuts at each "and". BibTeX does not, and so "Chapman and Hall" stays whole there.
func (c *converter) list(name string) rich.Text {
	if !c.has("date") && (!c.has("location") || c.has("address")) {
		return c.text(name)
	}
	var members []rich.Text
	for _, member := range splitAt(words(c.value(name)), "and") {
		members = append(members, textOf(member))
	}
	return rich.Join("; ", members...)
}

func (c *converter) convertPublisher() {
	publishers := []rich.Text{c.text("school"), c.list("institution"), c.list("organization"), c.text("howpublished")}
	c.item.Set("publisher", rich.Join("; ", append(publishers, c.list("publisher"))...))
	c.item.Set("publisher-place", c.list("address"))
	switch {
	case c.item.Type == "patent":
		c.item.Set("jurisdiction", c.list("location"))
	case c.has("address"):
		// The ACM gives the publisher's address, and the location of the conference.
		c.item.Set("event-place", c.list("location"))
	default:
		c.item.Set("publisher-place", c.list("location"))
	}
	c.item.Set("original-publisher", c.list("origpublisher"))
	c.item.Set("original-publisher-place", c.list("origlocation"))
	c.item.Set("event-place", c.text("venue"))
}

func (c *converter) convertDates() {
	variables := [...]struct{ name, prefix string }{
		{"issued", ""}, {"accessed", "url"}, {"event-date", "event"}, {"original-date", "orig"},
	}
	for _, variable := range variables {
		if date := c.date(variable.prefix); !date.IsZero() {
			c.item.Dates[variable.name] = date
		}
	}
}

// date reads a field such as origdate, or else origyear, origmonth and origday.
func (c *converter) date(prefix string) csl.Date {
	if c.has(prefix + "date") {
		// A tilde there means "about", and is no tie.
		return csl.ParseDate(strings.Trim(c.value(prefix+"date").text, "{}"))
	}
	date := csl.ParseDate(c.plain(c.text(prefix + "year")))
	if date.From.Year == 0 || date.From.Month != 0 || date.IsRange {
		return date
	}
	// The month is often more than a name: "June-July", or jun # "~5".
	monthAndDay := c.plain(readTeX(c.fields[prefix+"month"])) + " " + c.fields[prefix+"day"].text
	date.From = csl.DayIn(date.From.Year, monthAndDay)
	return date
}

func (c *converter) convertAddresses() {
	set := func(variable, text string) { c.item.Set(variable, rich.OfKind(rich.Verbatim, text)) }
	field := func(name string) string { return verbatim(c.value(name).text) }
	if eprint := field("eprint"); eprint != "" {
		switch c.word("eprinttype") {
		case "arxiv":
			set("URL", "https://arxiv.org/abs/"+strings.TrimPrefix(eprint, "arXiv:"))
		case "jstor":
			set("URL", "https://www.jstor.org/stable/"+eprint)
		case "pubmed", "pmid":
			set("URL", "https://www.ncbi.nlm.nih.gov/pubmed/"+eprint)
		case "googlebooks":
			set("URL", "https://books.google.com?id="+eprint)
		case "hdl":
			set("URL", "https://hdl.handle.net/"+eprint)
		}
	}
	for _, variable := range []string{"URL", "DOI", "ISBN", "ISSN", "PMID", "PMCID"} {
		set(variable, field(strings.ToLower(variable)))
	}
}
