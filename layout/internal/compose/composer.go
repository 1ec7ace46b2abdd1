// Package compose walks a content tree in document order and turns it into flows. It works out
// counters, labels, references and which paragraphs there are, but sets no line and fills no page.
//
// A walk takes what lies ahead of it from the walk before, so a document is walked until its labels
// stand still, and again whenever page numbers change. Shaped paragraphs carry over between walks.
//
// [Composer.Body] makes the walks (composer.go). In each, a flowMaker looks at every node and finds it to be one of
// three kinds. An inline node becomes spans of the open paragraph (inline.go). A note, a float or a label takes no
// room where it stands, and is attached there as an event (aside.go). A block ends the paragraph and becomes parts of
// the flow (block.go). On the way, it steps counters (counter.go), indexes labels (label.go), follows references
// (quote.go), prints page numbers that may have to be put right (late.go), and tags the structure (structure.go).
package compose

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/mathset"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Pt is a length in points.
type Pt = frame.Pt

// Composer composes one document, on one goroutine.
type Composer struct {
	job     *flow.Job
	factory *inline.Factory
	sheet   *style.Sheet
	root    *style.Computed
	// formulas is nil until there is one.
	formulas *mathset.Setter
	// fieldStyles lets the fields of a long form share theirs. It is nil until there is one.
	fieldStyles map[fieldVariant]*content.Style
	lastInner   innerBoxes

	walk
	// in is what surrounds the node in hand.
	in        surroundings
	structure structure
	// previous is the index of the walk before, or nil.
	previous *labelIndex
	late     lateValues
	// built has what each contextual node made in the last walk.
	built      map[occurrence]*contextual
	paragraphs paragraphLists
	// spans holds those of the paragraphs that are open, the innermost last.
	spans []inline.Span
	// sampled is scratch memory for guessing languages.
	sampled []string
	// depth is how deeply the node in hand is nested.
	depth int
	// paidNodes is how many nodes the job's memory has been charged for.
	paidNodes int
}

// walk is what starts afresh each time the document is composed.
type walk struct {
	index    *labelIndex
	counters counters
	// master is that of the pages that the walk has reached.
	master *content.Master
	naming naming
	faults diag.List
	// firstGuess is the first place where the walk relied on the one before.
	firstGuess content.Node
	// presumed are ids that it took on trust.
	presumed []string
	// textArea is about how much paper the text so far covers, in square points.
	textArea Pt
	// How many of each have been met so far.
	lateCount, nodeCount, noteCount int
	boxCount                        int32
	occurrences                     map[*content.Contextual]int
}

// purpose says which of content's side effects count.
type purpose uint8

const (
	// printing is content in its own place, where everything counts.
	printing purpose = iota
	// alternative is an alternative to printed content. Its ids and labels are known already.
	alternative
	// detached content leaves no trace in the document's labels.
	detached
)

// surroundings is what content inherits besides its style.
type surroundings struct {
	purpose purpose
	link    *content.Link
	// element is nil for content that is no part of the structure.
	element *display.Element
	// paged is true where page breaks work, and floating where floats leave their place.
	paged, floating bool
	// pageName is that of the pages that the boxes around the content ask for.
	pageName string
	// inRuby is true where there can be no block.
	inRuby bool
	// fixed is true at a fixed place on the paper.
	fixed bool
	// notes, if not nil, collects the notes that cannot be called from where they stand.
	notes *[]*pagebreak.Note
	// columnDepth counts the sets of columns around the content.
	columnDepth int
	// noteDepth counts the notes around the content.
	noteDepth int
	// quote is nil except in content that a reference repeats.
	quote *quotation
	// standIn is the id of the outermost FirstFit.
	standIn string
	// page is that of the furniture being composed.
	page *content.Page
	// measuring is true in content that a script only asks the size of.
	measuring bool
	// enclosures counts the tables and floats around the content.
	enclosures int
}

// New returns a composer for content that inherits styles, the outermost first.
func New(
	job *flow.Job, caches *inline.Caches, sheet *style.Sheet, pos diag.Pos, styles ...*content.Style,
) *Composer {
	c := &Composer{job: job, factory: caches.For(job), sheet: sheet}
	c.index = newLabelIndex()
	for _, own := range styles {
		c.root = c.Style(c.root, own, pos)
	}
	c.root = c.Style(c.root, nil, pos)
	return c
}

// Release lets go of all that the composer holds. Tables on the finished pages still point to it, and would otherwise
// keep the content in memory, and with its callbacks the script and the DOM.
func (c *Composer) Release() { *c = Composer{} }

// Root returns the document's style.
func (c *Composer) Root() *style.Computed { return c.root }

// Job returns the job that the composer works for.
func (c *Composer) Job() *flow.Job { return c.job }

// Style applies own, which may be nil, to an inherited style.
func (c *Composer) Style(inherited *style.Computed, own *content.Style, pos diag.Pos) *style.Computed {
	s, err := c.sheet.Derive(inherited, own, pos)
	if err != nil {
		c.job.Abort(err)
	}
	return s
}

// Report records a fault in the content, unless that is only being measured.
func (c *Composer) Report(d *diag.Diagnostic) {
	if !c.in.measuring {
		c.faults = append(c.faults, d)
	}
}

// Faults returns those of the latest walk, and of what has been composed since.
func (c *Composer) Faults() diag.List { return c.faults }

// mostWalks is far more than contents that list themselves and the like need.
const mostWalks = 8

// Body composes the document, as often as it takes for every reference to see the final labels.
func (c *Composer) Body(doc *content.Document) *galley.Flow {
	for count := 1; ; count++ {
		c.walk = walk{index: newLabelIndex(), master: doc.Master, naming: naming{masterOf: doc.NamedMaster}}
		c.in = (surroundings{paged: true, floating: true, element: c.structure.root})
		if c.in.element != nil {
			c.structure.childrenMet[0] = 0
		}
		c.paragraphs.startWalk()
		body := c.compose(c.root, []content.Node{doc.Body})
		settled := c.guessedRight()
		c.previous = c.index
		if !settled && count == mostWalks {
			var pos diag.Pos
			if c.firstGuess != nil {
				pos = c.firstGuess.Info().Pos
			}
			c.job.Abort(diag.Errorf(pos,
				"the document's labels never settle: content that depends on them keeps changing them"))
		}
		if settled {
			body.IsGreedy = c.root.CSSModel
			return body
		}
	}
}

// Flow composes the content of a cell, a note, a float or the like.
func (c *Composer) Flow(s *style.Computed, children []content.Node, owners ...*content.Meta) *galley.Flow {
	outer := c.in
	c.in.paged, c.in.floating = false, false
	f := c.compose(s, children, owners...)
	c.in = outer
	return f
}

// Detached composes content that leaves no trace in counters or labels.
func (c *Composer) Detached(s *style.Computed, children []content.Node) *galley.Flow {
	outer, counters := c.in, c.counters.snapshot()
	c.in.purpose = detached
	c.in.element = nil
	f := c.Flow(s, children)
	c.in, c.counters = outer, counters
	return f
}

// Furniture composes a header or the like, for a page if that is known. Its notes follow it.
func (c *Composer) Furniture(node content.Node, page *content.Page) *galley.Flow {
	outer, counters := c.in, c.counters.snapshot()
	c.in = surroundings{purpose: detached, page: page}
	f := c.withOwnNotes(c.root, []content.Node{node})
	c.in, c.counters = outer, counters
	return f
}

func (c *Composer) compose(s *style.Computed, children []content.Node, owners ...*content.Meta) *galley.Flow {
	fm := c.newFlowMaker(s)
	for _, owner := range owners {
		fm.anchor(owner)
	}
	fm.children(s, children)
	return fm.finish()
}

// flowMaker is a flow in the making.
type flowMaker struct {
	*Composer
	galley.Builder
	// open is the paragraph that inline content goes into.
	open paragraph
	// block is the innermost, as far as its paragraphs care.
	block blockRules
	// afterParagraph is true if the last thing that showed was a paragraph block.
	afterParagraph bool
	// hasBoxesInLines is true once a group has been such a box.
	hasBoxesInLines bool
	// endsPages is true in a container or a floating box that can end a page, though not change its master.
	endsPages bool
}

// blockRules is what a block says about the paragraphs directly in it.
type blockRules struct {
	style    *style.Computed
	shape    []content.LineShape
	indented bool
	// node may be nil. groups has the opening spans of the groups within it that are open boxes.
	node   *content.Block
	groups []inline.Span
	// holdsItems is true directly within a flex container or a grid.
	holdsItems bool
}

func (c *Composer) newFlowMaker(s *style.Computed) flowMaker {
	return flowMaker{Composer: c, block: blockRules{style: s, indented: s.CSSModel}, open: paragraph{start: len(c.spans)}}
}

func (fm *flowMaker) finish() *galley.Flow {
	fm.endParagraph()
	return fm.Builder.Flow(fm.job)
}

func (fm *flowMaker) children(s *style.Computed, children []content.Node) {
	for len(children) > 0 {
		child, count := children[0], 1
		if s.CSSModel && content.IsTablePart(child) {
			child, count = strayTable(children)
		}
		fm.node(s, child)
		children = children[count:]
	}
}

// deepestContent is far beyond any real document, and stops content that contains itself.
const deepestContent = 4000

// node adds any node.
func (fm *flowMaker) node(s *style.Computed, node content.Node) {
	if node == nil {
		return
	}
	fm.descend(node)
	s = fm.onPage(s)
	if fm.block.holdsItems {
		node = fieldAsItem(node)
	}
	if box := boxOf(node); box.IsAbsolute() || box.IsFloat() && !fm.block.holdsItems {
		fm.outOfFlow(s, node)
	} else if !fm.inline(s, node) && !fm.outOfLine(s, node) {
		fm.blockNode(s, node)
	}
	fm.depth--
}

// onPage turns the style of the body as the present master has it.
func (c *Composer) onPage(s *style.Computed) *style.Computed {
	if c.in.paged {
		return c.sheet.Turn(s, c.master != nil && c.master.Vertical)
	}
	return s
}

// mostEnclosures is more than have room on a page. Each is cut again for every page that those around it try.
const mostEnclosures = 64

// enclose counts a table or a float until leave is called.
func (c *Composer) enclose(pos diag.Pos) (leave func()) {
	c.in.enclosures++
	if c.in.enclosures > mostEnclosures {
		const format = "tables, floats, flex containers and grids are nested deeper than the limit of %d"
		c.job.Abort(diag.Errorf(pos, format, mostEnclosures))
	}
	return func() { c.in.enclosures-- }
}

// descend counts a node and goes one level deeper. The caller decrements depth when it is done with the node.
func (c *Composer) descend(node content.Node) {
	c.CountNode(node)
	c.depth++
	if c.depth > deepestContent {
		c.job.Abort(diag.Errorf(node.Info().Pos, "content is nested more than %d deep", deepestContent))
	}
	if c.in.quote != nil {
		c.countQuotedNode()
	}
}
