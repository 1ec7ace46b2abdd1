package galley

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Composer turns content into flows, for a block that holds other content. It is used on the
// document's goroutine only. A fault that stops the document does not return: see flow.Job.Abort.
type Composer interface {
	Job() *flow.Job
	// Style applies own, which may be nil, to an inherited style.
	Style(inherited *style.Computed, own *content.Style, pos diag.Pos) *style.Computed
	// Flow composes children, whose counters, labels and notes take effect in the order of the
	// calls. Each ID among owners becomes an anchor at the start of the flow.
	Flow(s *style.Computed, children []content.Node, owners ...*content.Meta) *Flow
	// MayBePhrase reports whether a text here can do without a flow, and be an inline.Phrase of the Factory's.
	MayBePhrase(s *style.Computed, text string) bool
	Factory() *inline.Factory
	// Detached composes content that is made while pages are filled, such as a carried total. It
	// leaves no trace in counters or labels. Unlike Flow, it may be called from Next, within flow.Job.Alone.
	Detached(s *style.Computed, children []content.Node) *Flow
	// Enter makes a new element of the structure the one that content is added to, and returns it with the
	// one before, which Leave restores. Both are nil where there is no structure.
	Enter(role display.Role, m *content.Meta, s *style.Computed) (inner, outer *display.Element)
	Leave(outer *display.Element)
	// CountNode charges the job for a node that a block takes apart by itself, such as a cell.
	CountNode(content.Node)
	// Report records a fault in the content itself, whatever becomes of its layout.
	Report(*diag.Diagnostic)
}
