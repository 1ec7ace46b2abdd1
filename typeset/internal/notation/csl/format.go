package csl

import (
	"cmp"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// Job is all that one bibliography is made of.
type Job struct {
	Style *Style
	// Language is a tag such as de-AT. The default is the style's, or else American English.
	Language string
	// Items are the works to list, cited or not.
	Items []*Item
	// Citations are in the order of the document. Each of their items is one of Items.
	Citations []Citation
	Order     Order
	Room      budget.Room
}

// Citation is one place where a document cites.
type Citation struct {
	Cites []Cite
	// Note counts the notes of the document up to the one that holds the citation. It is 0 in the text.
	Note int
	Form Form
	// KeepsOrder leaves the cites as they are written, even if the style would sort them.
	KeepsOrder bool
	// FollowsWords and PrecedesWords say that a citation of a note style is only part of a sentence.
	FollowsWords, PrecedesWords bool
}

// Form says how a citation stands in its sentence.
type Form uint8

const (
	// Whole is the citation as the style has it.
	Whole Form = iota
	// Narrative takes the first cite's author out, for the sentence to name.
	Narrative
	// AuthorAlone gives only that author. It has no bearing on which cites are first, or "ibid.".
	AuthorAlone
)

// Cite is the mention of one work in a citation.
type Cite struct {
	Item           *Item
	Prefix, Suffix rich.Text
	// Locator is a place in the work, and Label its kind, which is "page" by default.
	Locator, Label string
	// Place is a locator and a suffix as a writer puts them, such as "pp. 3-5, and passim". It stands for those fields.
	Place       rich.Text
	HidesAuthor bool
}

// Result has a text for each citation of the job, and the entries in their order.
type Result struct {
	Citations []FormattedCitation
	Entries   []Entry
	// Bytes is about how much memory it holds.
	Bytes int64
}

// FormattedCitation has an Author only if the citation names one.
type FormattedCitation struct{ Author, Text rich.Text }

// Entry is a work in the bibliography.
type Entry struct {
	Item *Item
	// Number is the work's place in the list, and Year is as citations give it, with its letter.
	Number int
	Year   string
	// Name is a citation of the work alone.
	Name string
	// Label is what the style sets in the margin, such as a number, and Text is the rest.
	Label, Text rich.Text
}

// work is an item with what the processor has settled for it.
type work struct {
	*Item
	number int
	// firstNote is the note that first cites it, or 0.
	firstNote int
	distinctions
}

type processor struct {
	style     *Style
	locale    *locale
	collator  *collate.Collator
	keyBuffer collate.Buffer
	works     []*work
	// namesakes has the people who are cited by each family name.
	namesakes map[string]*namesakes
	// labels has the locale's words for the kinds of locator. It is made when it is first needed.
	labels []locatorLabel

	room budget.Room
	// held counts the bytes of the result, and passing those of the rendering that is under way.
	held, passing int64
	steps         int
	err           error
}

// Format makes the citations and the bibliography of a job.
func Format(job Job) (*Result, error) {
	locale, err := job.Style.localeFor(cmp.Or(job.Language, job.Style.Language, "en-US"))
	if err != nil {
		return nil, err
	}
	p := &processor{
		style:    job.Style,
		locale:   locale,
		collator: collate.New(language.Make(locale.language), collate.IgnoreCase),
		room:     job.Room,
	}
	citations := p.gather(job)
	p.sortWorks(job.Order, citations)
	for _, c := range citations {
		p.sortCites(c)
	}
	p.findPositions(citations)
	p.disambiguate()
	result := &Result{}
	for _, c := range citations {
		result.Citations = append(result.Citations, p.formatCitation(c))
	}
	result.Entries = p.formatEntries()
	result.Bytes = p.held
	if p.err != nil {
		return nil, p.err
	}
	return result, nil
}

// gather makes a work of each item, and joins the cites to them.
func (p *processor) gather(job Job) []citation {
	works := make(map[*Item]*work, len(job.Items))
	for _, item := range job.Items {
		works[item] = &work{Item: item}
		p.works = append(p.works, works[item])
	}
	citations := make([]citation, len(job.Citations))
	for i, given := range job.Citations {
		citations[i].Citation = given
		for _, c := range given.Cites {
			citations[i].cites = append(citations[i].cites, cite{Cite: p.readPlace(c), work: works[c.Item]})
		}
	}
	return citations
}

// finish makes a text part of the result.
func (p *processor) finish(text rich.Text) rich.Text {
	p.held += sizeOf(text)
	return text.Finish(p.locale.quotes)
}

func sizeOf(text rich.Text) int64 {
	const bytesPerPiece = 48
	size := len(text) * bytesPerPiece
	for _, piece := range text {
		size += len(piece.Text)
	}
	return int64(size)
}

// spend counts a text that a rendering has made.
func (p *processor) spend(text rich.Text) {
	const bytesBetweenChecks = 1 << 20
	p.passing += sizeOf(text)
	if p.passing > bytesBetweenChecks {
		p.check()
	}
}

// mayGoOn is asked before each element, since a few macros that each call the next twice make billions of them.
func (p *processor) mayGoOn() bool {
	const stepsBetweenChecks = 4096
	p.steps++
	if p.steps%stepsBetweenChecks == 0 {
		p.check()
	}
	return p.err == nil
}

func (p *processor) check() {
	if p.err == nil {
		p.err = p.room.Admit(p.held + p.passing)
	}
}
