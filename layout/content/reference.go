package content

import "github.com/kitty-typeset/kitty/layout/display"

// Step changes a counter. Counters start at 0 and change in document order, so content that is
// measured or discarded uses up no number.
type Step struct {
	Meta
	Counter string
	// To sets the counter instead of adding one.
	To Opt[int]
	// Resets names the counters that go back to 0, such as those of deeper sections.
	Resets []string
}

// Count prints a counter.
type Count struct {
	Meta
	Counter  string
	Numerals display.Numerals
}

// Label records a place, for references, contents, indexes and running heads. It prints nothing.
// Without an ID it is given one, which Entry reports.
type Label struct {
	Meta
	// Kind is the list that Context.Entries and Page.Marks find the label in, such as "figure".
	Kind string
	// Level and Key are for whoever reads the entries: a heading's depth, a term to sort by.
	Level int
	Key   string
	// Fields is what a Ref can quote, such as "number" and "title".
	Fields map[string]Node
}

// Entry is one occurrence of a Label in the document.
type Entry struct {
	ID    string
	Label *Label
	// StartsPage says that no line comes before the label on its page. Only Page.Marks knows that.
	StartsPage bool
}

// Ref quotes a field of the Label whose ID is To, which may come later. Counters in the field
// read as they did at the label; its notes, floats, labels, steps, ids and links are left out.
// It makes no link by itself.
type Ref struct {
	Meta
	To, Field string
}

// PageRef prints the number of the page where the node whose ID is To starts.
type PageRef struct {
	Meta
	To string
	// CountsOnPage prints instead which of the labels of its kind on that page the node is, as notes that are numbered
	// by the page need.
	CountsOnPage bool
	// Format, if not nil, writes the number in the place of the page's own numerals.
	Format func(int) string
}

// PageList prints the pages of several nodes in order, each once and each a link, with
// consecutive pages as a range: "3, 7–9".
type PageList struct {
	Meta
	To []string
	// Ranges adds every page from the first node of each pair to the second.
	Ranges [][2]string
	// Separator and Dash default to ", " and "–".
	Separator, Dash string
}

// PageNumber prints the number of its own page or, with Total, Page.Total.
type PageNumber struct {
	Meta
	Total bool
	// Format, if not nil, writes the number in the place of the page's own numerals. Total then counts all pages.
	Format func(int) string
}

// Bookmark adds the plain text of Title to the outline, below the last one of a lower Level.
type Bookmark struct {
	Meta
	Level int
	Title Node
}

// Contextual is content that depends on where it stands or on the rest of the document: a table
// of contents, an index, a bibliography, end notes, text scaled to fit.
type Contextual struct {
	Meta
	// Build runs on the goroutine that called layout. It runs again when what it asked of the
	// context has changed, so it must not mind being repeated.
	Build func(Context) (Node, error)
}

// Context is what a Contextual may ask, during the call only.
type Context interface {
	// Entries returns the labels of a kind in the whole document, in order.
	Entries(kind string) []Entry
	// Preceding is how many of those entries come before this place.
	Preceding(kind string) int
	// Lookup finds a label by its ID.
	Lookup(id string) (*Label, bool)
	Counter(name string) int
	// Resolve returns a length in points, with the inherited size and the page's text width.
	Resolve(Length) display.Pt
	// Measure sets content in the inherited style and leaves no trace. A zero width is unlimited.
	Measure(node Node, width display.Pt) (Size, error)
}

// Size is the result of measuring.
type Size struct {
	// Width is what the content needs, up to the width that it was given.
	Width, Height display.Pt
	// Baseline is the depth of the first baseline from the top.
	Baseline display.Pt
	Lines    int
	// Demerits is how poor the line breaks of its paragraphs are, on TeX's scale: less is better.
	Demerits float64
}
