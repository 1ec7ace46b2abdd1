package csl

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Order says how a bibliography is sorted.
type Order uint8

const (
	// ByStyle leaves it to the style. What that does not sort is in the order of AsCited.
	ByStyle Order = iota
	// AsListed keeps the order of the job's items.
	AsListed
	// ByAuthor sorts by the authors as a sentence would name them, and then by date.
	ByAuthor
	// AsCited goes by each work's first citation. Works that are not cited come last.
	AsCited
)

type sortKey struct {
	// A key has either a variable or the elements of a macro.
	variable     string
	macro        []element
	isDescending bool
	settings     []nameSetting
}

func (r *styleReader) sortKey(n *xmlsrc.Node) sortKey {
	key := sortKey{
		variable:     attribute(n, "variable"),
		isDescending: r.choice(n, "sort", "ascending", "descending") == "descending",
		settings:     r.nameSettings(n, true),
	}
	if key.variable == "" {
		key.macro = r.macroCalledBy(n)
	}
	return key
}

// sortWorks puts the works in the order of the bibliography, and numbers them.
func (p *processor) sortWorks(order Order, citations []citation) {
	if order == ByStyle || order == AsCited {
		p.sortAsCited(citations)
	}
	p.numberWorks()
	l := p.style.bibliography
	switch {
	case order == ByAuthor:
		keys := []sortKey{{macro: []element{plainAuthor}}, {variable: "issued"}}
		sortBy(p.works, keys, func(w *work) *scope { return p.citeScope(cite{work: w}) })
	case order == ByStyle && l != nil:
		sortBy(p.works, l.keys, p.entryScope)
	}
	slices.SortStableFunc(p.works, func(a, b *work) int { return cmp.Compare(a.List, b.List) })
	// A list that counts down keeps the numbers by which it was sorted.
	countsDown := order == ByStyle && l != nil && len(l.keys) > 0 &&
		l.keys[0].variable == "citation-number" && l.keys[0].isDescending
	if !countsDown {
		p.numberWorks()
	}
}

func (p *processor) sortAsCited(citations []citation) {
	isPlaced := map[*work]bool{}
	var sorted []*work
	place := func(w *work) {
		if !isPlaced[w] {
			isPlaced[w] = true
			sorted = append(sorted, w)
		}
	}
	for _, citation := range citations {
		for _, c := range citation.cites {
			place(c.work)
		}
	}
	for _, w := range p.works {
		place(w)
	}
	p.works = sorted
}

func (p *processor) numberWorks() {
	for i, w := range p.works {
		w.number = i + 1
	}
}

// sortCites moves no cite past the writer's own words, such as "see also", which would then be about another work.
func (p *processor) sortCites(c citation) {
	if c.KeepsOrder || len(p.style.citation.keys) == 0 {
		return
	}
	for _, run := range c.runs() {
		// What the keys do not part goes as in the bibliography, so that 1984a comes before 1984b.
		slices.SortStableFunc(run, func(a, b cite) int { return cmp.Compare(a.work.number, b.work.number) })
		sortBy(run, p.style.citation.keys, p.citeScope)
	}
}

// runs cuts the cites round each that has a prefix or a suffix, or whose author the sentence names.
func (c citation) runs() [][]cite {
	var runs [][]cite
	isFixed := func(i int) bool {
		return c.cites[i].Prefix != nil || c.cites[i].Suffix != nil || i == 0 && c.Form != Whole
	}
	start := 0
	for i := range c.cites {
		if next := i + 1; next == len(c.cites) || isFixed(i) || isFixed(next) {
			runs = append(runs, c.cites[start:next])
			start = next
		}
	}
	return runs
}

// sortBy is stable, and puts what has no value for a key last.
func sortBy[T any](list []T, keys []sortKey, scopeOf func(T) *scope) {
	if len(list) < 2 || len(keys) == 0 {
		return
	}
	type row struct {
		member T
		// values are made when they are first compared, since the first key mostly decides.
		values [][]byte
	}
	valueOf := func(r *row, index int) []byte {
		if index == len(r.values) {
			r.values = append(r.values, scopeOf(r.member).sortValue(&keys[index]))
		}
		return r.values[index]
	}
	rows := make([]*row, len(list))
	for i, member := range list {
		rows[i] = &row{member: member}
	}
	slices.SortStableFunc(rows, func(a, b *row) int {
		for i, key := range keys {
			x, y := valueOf(a, i), valueOf(b, i)
			order := bytes.Compare(x, y)
			if key.isDescending || len(x) == 0 || len(y) == 0 {
				order = -order
			}
			if order != 0 {
				return order
			}
		}
		return 0
	})
	for i, r := range rows {
		list[i] = r.member
	}
}

func (s *scope) sortValue(key *sortKey) []byte {
	s.sorting = key
	s.passing = 0
	var text string
	switch variable := key.variable; {
	case variable == "":
		text = rich.Join("", s.renderAll(key.macro, nil)...).String()
	case isNameVariable(variable):
		options := defaultNameOptions
		options.apply(key.settings)
		text = s.abbreviate(s.namesOf(variable), options).text(s, nil).String()
	case isDateVariable(variable):
		text = sortableDate(s.work.Dates[variable], func(dateUnit) bool { return true })
	case isNumberVariable(variable):
		text = sortableNumber(s.field(variable).String())
	default:
		text = s.field(variable).String()
	}
	if text = withoutPunctuation(text); text == "" {
		return nil
	}
	s.keyBuffer.Reset()
	return slices.Clone(s.collator.KeyFromString(&s.keyBuffer, text))
}

var withoutApostrophes = strings.NewReplacer("’", "", "'", "")

// withoutPunctuation leaves the words, and the tabs that part names.
func withoutPunctuation(text string) string {
	parts := strings.Split(withoutApostrophes.Replace(text), "\t")
	for i, part := range parts {
		words := strings.FieldsFunc(part, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsPunct(c) })
		parts[i] = strings.Join(words, " ")
	}
	return strings.TrimRight(strings.Join(parts, "\t"), "\t")
}
