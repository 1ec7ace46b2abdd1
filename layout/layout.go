// Package layout turns a content tree into pages: it numbers and resolves, breaks paragraphs into
// lines and chapters into pages, and returns a display list for any output to read. It knows no
// XML, script or PDF.
package layout

import (
	"context"
	"math"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/compose"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/paging"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Engine lays documents out. It keeps styles and shaped words from one to the next.
// Many goroutines may use it at once.
type Engine struct {
	styles *style.Cache
	caches inline.Caches
}

// Options limits one document.
type Options struct {
	// MaxPages is the most pages that it may have, or 0 for any number.
	MaxPages int
	// Memory counts what layout allocates, and stops it at a limit. It may be nil.
	Memory *budget.Memory
	// Untagged leaves out the logical structure.
	Untagged bool
	// Guides outlines areas, blocks and lines, and draws baselines. It moves nothing.
	Guides bool
	// BeforeLines, unless it is nil, is called before lines are broken, from when on layout uses every processor.
	BeforeLines func()
}

// NewEngine returns an engine that takes its fonts from library.
func NewEngine(library *fonts.Library) *Engine { return &Engine{styles: style.NewCache(library)} }

// Layout returns the pages of a document, of which there is at least one. The same document gives
// the same pages.
//
// The list holds the faults that layout could work round: warnings, and errors for content that the
// pages do not show properly. With an error, such as a missing font or a callback's, there are no pages.
func (e *Engine) Layout(
	ctx context.Context, doc *content.Document, options Options,
) (pages *display.Document, faults diag.List, err error) {
	if options.MaxPages <= 0 {
		options.MaxPages = math.MaxInt
	}
	err = flow.Run(ctx, options.Memory, func(job *flow.Job) {
		job.HasGuides = options.Guides
		job.BeforeLines = options.BeforeLines
		composer := compose.New(job, &e.caches, e.styles.NewSheet(), position(doc.Body), doc.Style)
		if !options.Untagged {
			composer.Tag(doc)
		}
		pages, faults = paging.Pages(composer, doc, options.MaxPages)
		pages.Structure, pages.ElementCount = composer.Structure()
		// The pages point to the job and the composer, but must not keep the caller's script or its DOM.
		job.BeforeLines = nil
		composer.Release()
		for i := 0; options.Guides && i < len(pages.Pages); i++ {
			pages.Pages[i].Content = display.Guided{Painter: pages.Pages[i].Content}
		}
	})
	return pages, faults, err
}

// Measure sets content that inherits styles, the outermost first, and leaves no trace. A zero width is unlimited,
// and so is a nil memory.
func (e *Engine) Measure(
	ctx context.Context, memory *budget.Memory, node content.Node, width display.Pt, styles ...*content.Style,
) (size content.Size, err error) {
	err = flow.Run(ctx, memory, func(job *flow.Job) {
		composer := compose.New(job, &e.caches, e.styles.NewSheet(), position(node), styles...)
		size = composer.Measure(composer.Root(), node, width)
	})
	return size, err
}

// Foresee gets the words of texts ready that are likely to be set with some styles. It changes no result.
func (e *Engine) Foresee(texts []string, styles []*content.Style) {
	_ = flow.Run(context.Background(), nil, func(job *flow.Job) { // A fault shows again when the text is set.
		root := compose.New(job, &e.caches, e.styles.NewSheet(), diag.Pos{}, styles...).Root()
		factory := e.caches.For(job)
		for _, text := range texts {
			factory.Prefetch(root, text)
		}
	})
}

func position(node content.Node) diag.Pos {
	if node == nil {
		return diag.Pos{}
	}
	return node.Info().Pos
}
