package compose

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// occurrence tells the uses of one node apart.
type occurrence struct {
	node  *content.Contextual
	count int
}

// contextual is a content.Context, and afterwards what was built with it.
type contextual struct {
	composer *Composer
	node     *content.Contextual
	style    *style.Computed
	result   content.Node
	// answers has a test for each thing that the result depends on, which passes while that holds.
	answers []func() bool
}

// build returns the content for this place, which is that of the last walk if nothing has changed.
func (c *Composer) build(s *style.Computed, n *content.Contextual) content.Node {
	x := &contextual{composer: c, node: n, style: s}
	if c.in.purpose != detached {
		if c.built == nil {
			c.built = map[occurrence]*contextual{}
		}
		if c.occurrences == nil {
			c.occurrences = map[*content.Contextual]int{}
		}
		key := occurrence{n, c.occurrences[n]}
		c.occurrences[n]++
		if old := c.built[key]; old != nil && old.style == s && old.isCurrent() {
			return old.result
		}
		c.built[key] = x
	}
	var err error
	if x.result, err = n.Build(x); err != nil {
		c.job.Abort(err)
	}
	return x.result
}

// isCurrent reports whether every question that the content asked still has the same answer.
func (x *contextual) isCurrent() bool {
	for _, holds := range x.answers {
		if !holds() {
			return false
		}
	}
	return true
}

// answer asks a question, and notes that the content depends on its answer.
func answer[T any](x *contextual, ask func() T, same func(a, b T) bool) T {
	given := ask()
	x.answers = append(x.answers, func() bool { return same(given, ask()) })
	return given
}

func equal[T comparable](a, b T) bool { return a == b }

func (x *contextual) Entries(kind string) []content.Entry {
	return answer(x, func() []content.Entry {
		return slices.Clip(x.composer.wholeIndex(x.node).entries[kind])
	}, sameEntries)
}

func (x *contextual) Preceding(kind string) int {
	return answer(x, func() int { return len(x.composer.index.entries[kind]) }, equal)
}

func (x *contextual) Lookup(id string) (*content.Label, bool) {
	label := answer(x, func() *content.Label {
		if a := x.composer.find(id, x.node); a != nil {
			return a.Label
		}
		return nil
	}, sameLabel)
	return label, label != nil
}

func (x *contextual) Counter(name string) int {
	return answer(x, func() int { return x.composer.counters.value(name) }, equal)
}

func (x *contextual) Resolve(length content.Length) Pt {
	return answer(x, func() Pt {
		root := x.composer.root
		measure, _ := Master(x.composer.master).TextArea(false, root.Size, root.Leading())
		return length.Resolve(x.style.Size, measure)
	}, equal)
}

func (x *contextual) Measure(node content.Node, width Pt) (size content.Size, err error) {
	c := x.composer
	// What was measured may refer to anything, so it is measured again if any label has changed.
	ahead, counters := c.previous, c.counters.snapshot()
	x.answers = append(x.answers, func() bool {
		return slices.Equal(counters.all, c.counters.all) && ahead != nil &&
			(ahead == c.previous || ahead.equal(c.previous))
	})
	in := c.in
	depth := c.depth
	spans := len(c.spans)
	err = c.job.Try(func() { size = c.Measure(x.style, node, width) })
	if err != nil {
		// The script may catch the error and go on, so what the abort left half done is undone.
		c.in = in
		c.depth = depth
		c.spans = c.spans[:spans]
		c.counters = counters
	}
	return size, err
}

// Measure sets content and leaves no trace. A zero width is unlimited.
func (c *Composer) Measure(s *style.Computed, node content.Node, width Pt) content.Size {
	outer := c.in
	c.in = surroundings{measuring: true, page: outer.page}
	var size content.Size
	nodeCount, paidNodes := c.nodeCount, c.paidNodes
	c.job.Briefly(func() { size = measure(c.Detached(s, []content.Node{node}), width) })
	c.nodeCount, c.paidNodes = nodeCount, paidNodes
	c.in = outer
	return size
}

func measure(f *galley.Flow, width Pt) content.Size {
	natural := f.Widths().Max
	if width <= 0 {
		width = natural
	}
	room := frame.Room{Width: width, Full: measuringHeight}
	whole := f.Whole(room)
	return content.Size{
		Width:    min(natural, width),
		Height:   whole.Height,
		Baseline: whole.Baseline,
		Lines:    whole.Lines,
		Demerits: f.Demerits(room),
	}
}

// measuringHeight stands in for the page, where there is none: the tallest that PDF allows.
const measuringHeight = 14400
