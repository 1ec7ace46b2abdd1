package bind

import (
	"context"
	"io"
	"time"

	"golang.org/x/text/collate"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/tex"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Job is one document's part of a run.
type Job struct {
	// Top is where the rules start: a document's root, or one record.
	Top    *xmlsrc.Node
	Params map[string]string
	// InputParams names those of Params that came with the input, and not from the operator.
	InputParams []string
	Files       Files
	Limits      script.Limits
	// InputSize is the part of the memory limit that the DOM has taken.
	InputSize int64
	// MostPages is the page limit, or 0 for none.
	MostPages int
	// Log takes what the script prints.
	Log io.Writer
	// Secrets, unless it is nil, takes the passwords that the script passes to encrypt.
	Secrets *diag.Secrets
	// Trace, unless it is nil, is filled in for the elements that are its keys.
	Trace Trace
	// Standards names those that the PDF is to meet.
	Standards []string
	// Now, unless it is zero, stands in for the clock.
	Now time.Time
}

// Run is a program at work on one document, with its own globals. It belongs to one goroutine.
type Run struct {
	// Diagnostics are the warnings, and the errors that leave a placeholder on the page.
	Diagnostics diag.List
	// Inputs are the files that the layout has read.
	Inputs []string

	program *Program
	job     Job
	c       *script.Context
	env     xpath.Env
	scope   *scope

	// outermost is the document's element, or the record.
	outermost *xmlsrc.Node
	sheet     sheet
	at        place
	// inherited are the styles of the elements being processed, outermost first.
	inherited []*content.Style
	ahead     forerunner
	fault     fault

	metadata    display.Metadata
	page        pageDesign
	images      map[imageKey]*imageFile
	imagesAhead imagesAhead
	inlineSVGs  map[inlineSVG]*svg.Picture
	heldBytes   int
	// contentSize is that of the finished body.
	contentSize int64
	pageBreaks  int
	macros      tex.Macros
	readParams  map[string]bool
	reported    map[report]bool
	// operatorPaths are those that asset gave, and those of the files that the layout has loaded by its own paths.
	operatorPaths map[string]bool
	// callbacks are the functions that content holds for layout to call.
	callbacks        []script.Value
	hasErrors        bool
	lastID           int
	collator         *collate.Collator
	collatorLanguage string
	styleOfAll       *content.Style
	// isCopying is set while rules make content that stands elsewhere too, and so must not take its elements' ids.
	isCopying bool
	// modeRead is where a mode is read to, which saves allocating a place for each declaration.
	modeRead string
}

// Start prepares a run. Close it once the document is laid out, since headers and contents call back into it.
func (p *Program) Start(ctx context.Context, job Job) *Run {
	c := p.code.NewContext(ctx, script.Config{Limits: job.Limits, Stdout: job.Log, Stderr: job.Log, Now: job.Now})
	r := script.Attached[Run](c)
	r.program, r.job, r.c, r.scope = p, job, c, p.plainScope
	r.env.Context = limited{ctx, c}
	r.page = plainPage()
	r.heldBytes = int(job.InputSize)
	c.Charge(r.heldBytes)
	r.sheet.open(p)
	if r.outermost = job.Top; job.Top.Kind() == xmlsrc.RootNode {
		r.outermost = job.Top.Document().Element()
	}
	script.SetFileReader(c, func(_ *script.Context, path string) (string, []byte, error) { return r.readFile(path) })
	script.SetXMLHost(c, script.XMLHost{
		Scope: func(*script.Context) *script.XPathScope { return r.scope.expressions },
	})
	return r
}

// limited puts the matching of patterns under the script's limits.
type limited struct {
	context.Context
	script *script.Context
}

func (l limited) Err() error { return l.script.Poll() }

// End stops the run's script.
func (r *Run) End() error {
	r.imagesAhead.loading.Wait()
	return r.c.Close()
}

// Document runs the layout's top level, then its rules.
func (r *Run) Document() (*content.Document, error) {
	defer r.ahead.stop()
	if _, err := r.program.code.Run(r.c); err != nil {
		return nil, r.diagnose(err)
	}
	// Going through the script's engine puts all of the rules under its clock.
	v, err := r.c.Call(internals().start.Value())
	if err != nil {
		return nil, r.diagnose(err)
	}
	all, err := r.gather(v)
	if err != nil {
		return nil, r.diagnose(err)
	}
	r.contentSize = all.size
	// Faults in the design of the pages are reported at the body.
	body := &content.Group{Meta: content.Meta{Pos: r.outermost.Pos()}, Children: all.nodes}
	r.metadata.Language = r.language()
	return &content.Document{Metadata: r.metadata, Style: r.styleOfAll, Master: r.master(r.page), Body: body}, nil
}

// MemoryHeld returns about how many bytes the input, the script and the finished content take.
func (r *Run) MemoryHeld() int64 { return r.c.MemoryHeld() + r.contentSize }

// Metadata returns what the layout has said of the document so far. A header may yet have added a password.
func (r *Run) Metadata() display.Metadata { return r.metadata }

func (r *Run) start([]script.Value) (script.Value, error) {
	if err := r.ready(); err != nil {
		return script.Value{}, err
	}
	var all piece
	if err := r.applyTo(&all, r.job.Top, ""); err != nil {
		return script.Value{}, err
	}
	r.checkCoverage()
	return r.value(&all)
}

// ready ends the declarations. The styles of the outermost element become the document's,
// so that notes, headers and footers inherit them too.
func (r *Run) ready() error {
	if r.sheet.rules != nil {
		return nil
	}
	r.sheet.close()
	if err := r.chooseVocabulary(); err != nil {
		return err
	}
	var all *props.Look
	for _, n := range []*xmlsrc.Node{r.job.Top.Top(), r.outermost} {
		finish, err := r.finishOf(n, "", true)
		if err != nil {
			return err
		}
		all = r.program.looks.Merge(all, finish.look)
	}
	given, err := r.lookOfParams()
	if r.styleOfAll, _ = r.program.looks.Merge(all, given).Parts(); r.styleOfAll != nil {
		r.inherited = append(r.inherited, r.styleOfAll)
	}
	return err
}

// pos is where diagnostics about new content point: at the element being processed, or else into the script.
func (r *Run) pos() diag.Pos {
	if n := r.at.node; n != nil && n.Pos().IsValid() {
		return n.Pos()
	}
	return r.c.Caller()
}

func (r *Run) meta(role display.Role) content.Meta { return content.Meta{Pos: r.pos(), Role: role} }

// callBack makes content with a script's function on behalf of layout, as if the rules were still at some place.
func (r *Run) callBack(at place, f script.Value, args ...script.Value) (content.Node, error) {
	outer := r.at
	r.at = place{node: at.node, mode: at.mode}
	defer func() { r.at = outer }()
	v, err := r.c.Call(internals().collect.Value(), append([]script.Value{f}, args...)...)
	if err != nil {
		r.blame(err, at.node)
		return nil, r.diagnose(err)
	}
	return r.node(v)
}

// collect calls a function and reads its result as content, within the script's limits.
func (r *Run) collect(args []script.Value) (script.Value, error) {
	v, err := r.c.Call(args[0], args[1:]...)
	if err != nil {
		return v, err
	}
	made, err := r.gather(v)
	if err != nil {
		return v, resultError(args[0], err)
	}
	return r.value(made)
}
