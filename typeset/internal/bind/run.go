package bind

import (
	"context"
	"io"
	"time"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/assets"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/dispatch"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/tex"
	"github.com/kitty-typeset/kitty/typeset/internal/prefetch"
	"github.com/kitty-typeset/kitty/typeset/internal/printrun"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/schema"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Job is one document's part of a run.
type Job struct {
	// Top is where the rules start: a document's root, or one record.
	Top    *xmlsrc.Node
	Params map[string]string
	// InputParams names those of Params that came with the input, and not from the operator.
	InputParams []string
	Files       assets.Files
	CSS         CSS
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
	Trace dispatch.Trace
	// TraceOfPage, unless it is nil, gives the one for a page that has been filled from a template.
	TraceOfPage func(top *xmlsrc.Node) (dispatch.Trace, error)
	// Standards names those that the PDF is to meet.
	Standards []string
	// Signature, unless it is nil, is the one that the PDF will have.
	Signature *display.Signature
	// Prefetch runs what is done ahead for the job. The caller waits for it after End.
	Prefetch *prefetch.Group
	// Place answers for the record's in its batch. If it is nil, the document is by itself.
	Place *printrun.Reader
	// Now, unless it is zero, stands in for the clock.
	Now time.Time
}

// Run is a program at work on one document, with its own globals. It belongs to one goroutine.
// It does little itself: it joins the parts that the API's functions work with.
type Run struct {
	program *Program
	job     Job
	script  *script.Context

	dispatcher *dispatch.Dispatcher
	cursor     *dispatch.Cursor
	looks      *cascade.Looks
	build      fragment.Builder
	assets     *assets.Loader
	memory     heldMemory
	log        report.Log
	blame      report.Blame
	queue      *prefetch.Queue
	formulas   *prefetch.Formulas

	// The rest is what the layout has said or made so far.
	metadata   display.Metadata
	page       pageDesign
	sheets     sheets
	template   templating
	macros     tex.Macros
	fields     fieldRegister
	collators  collators
	settings   []settingsObject
	nodeKeys   map[*xmlsrc.Node]int
	pageBreaks int
	lastID     int
	// bodySize is the memory of the finished content.
	bodySize int64
}

// Start prepares a run. End it once the document is laid out, since headers and contents call back into it.
func (p *Program) Start(ctx context.Context, job Job) *Run {
	c := p.code.NewContext(ctx, script.Config{Limits: job.Limits, Stdout: job.Log, Stderr: job.Log, Now: job.Now})
	r := script.Attached[Run](c)
	r.program = p
	r.job = job
	if job.Place == nil {
		r.job.Place = new(printrun.Reader)
	}
	r.script = c
	r.looks = &p.looks
	r.page = plainPage()
	r.blame.Rules = &p.rules.RuleNames
	r.queue = job.Prefetch.Queue()
	r.formulas = r.queue.Formulas()
	r.memory = heldMemory{script: c, limit: job.Limits.Memory, bytes: int(job.InputSize)}
	r.dispatcher = dispatch.New(ctx, dispatch.Config{
		Layout:  p.rules,
		Script:  c,
		Top:     job.Top,
		Params:  job.Params,
		Trace:   job.Trace,
		Builder: &r.build,
		Log:     &r.log,
		Blame:   &r.blame,
		Words:   r.queue.Words(p.Layout),
		Sheets:  r.loadSheets,
		Next:    internals().next,

		TableStyle: func() *content.Style { return plainTable().Style },
	})
	r.cursor = &r.dispatcher.Cursor
	r.build = fragment.Builder{Script: c, Pos: r.cursor.Pos, MemoryLimit: job.Limits.Memory, InputSize: job.InputSize}
	r.assets = assets.NewLoader(assets.Config{
		Cache: &p.images,
		Provenance: assets.Provenance{
			Files:       job.Files,
			Document:    job.Top.Document(),
			Literals:    p.literals,
			Params:      job.Params,
			InputParams: job.InputParams,
		},
		Place:    r.cursor,
		Memory:   &r.memory,
		Log:      &r.log,
		Prefetch: job.Prefetch,
	})
	r.build.Illustrate = r.assets.Illustrate
	c.Charge(r.memory.bytes)
	script.SetFileReader(c, func(_ *script.Context, path string) (string, []byte, error) {
		return r.assets.ReadFile(path)
	})
	script.SetXMLHost(c, script.XMLHost{
		Scope: func(*script.Context) *script.XPathScope { return r.dispatcher.Rulebook.XPathScope() },
	})
	return r
}

// StopPrefetching gives the other cores back. Until then they shape the words that the rules have met.
func (r *Run) StopPrefetching() { r.queue.Stop() }

// End stops the run's script.
func (r *Run) End() error {
	r.queue.Stop()
	return r.script.Close()
}

// Document runs the layout's top level, then its rules.
func (r *Run) Document() (*content.Document, error) {
	if _, err := r.program.code.Run(r.script); err != nil {
		return nil, r.blame.Diagnose(err)
	}
	if !r.template.declare.IsNull() && !r.template.isFilled {
		return nil, diag.Errorf(diag.Pos{}, "the layout uses kitty.template, but has filled no template").
			WithHint(`call template("FILE.html") at its top level`)
	}
	// Going through the script's engine puts all of the rules under its clock.
	made, err := r.script.Call(internals().start.Value())
	if err != nil {
		return nil, r.blame.Diagnose(err)
	}
	r.checkMembers()
	all, err := r.build.Gather(made)
	if err != nil {
		return nil, r.blame.Diagnose(err)
	}
	r.bodySize = all.Size
	r.metadata.Language = r.cursor.Language()
	doc := &content.Document{
		Metadata: r.metadata,
		Style:    withFaces(r, r.dispatcher.DocumentStyle),
		Master:   r.page.master(r),
		// Faults in the design of the pages are reported at the body.
		Body: &content.Group{Meta: content.Meta{Pos: r.dispatcher.Outermost.Pos()}, Children: all.Nodes},
	}
	if r.sheets.page != nil {
		r.sheets.page.DesignDocument(doc)
	}
	return doc, nil
}

// Survey runs the layout's top level in place of Document, and adds what it declares for this kind of document to v.
func (r *Run) Survey(v *schema.Vocabulary) error {
	if _, err := r.program.code.Run(r.script); err != nil {
		return r.blame.Diagnose(err)
	}
	if err := r.dispatcher.Rulebook.Survey(r.job.Top, v); err != nil {
		return r.blame.Diagnose(err)
	}
	return nil
}

// Measure counts what the run holds toward the script's memory.
func (r *Run) Measure(m *script.Meter) {
	r.memory.measure(m)
	r.dispatcher.Rulebook.Measure(m)
}

// MemoryHeld returns about how many bytes the input, the script and the finished content take.
func (r *Run) MemoryHeld() int64 { return r.script.MemoryHeld() + r.bodySize }

// Metadata returns what the layout has said of the document so far. A header may yet have added a password.
func (r *Run) Metadata() display.Metadata { return r.metadata }

// HasFields reports whether the layout has made any for a reader to fill in.
func (r *Run) HasFields() bool { return len(r.fields.byName) > 0 }

// Diagnostics returns the warnings, and the errors that left a placeholder on the page.
func (r *Run) Diagnostics() diag.List { return r.log.Diagnostics }

// Inputs returns the files that the layout has read.
func (r *Run) Inputs() []string { return r.assets.Inputs }

// NoteRules adds to each fault of misplaced text the rule that made the text.
func (r *Run) NoteRules(faults diag.List) { r.dispatcher.NoteRules(faults) }

// CheckParams warns of each parameter that the layout never asked for.
func (r *Run) CheckParams() {
	// With a built-in style, that parameter was used before any script ran.
	_, hasStyle := r.job.Params["style"]
	if hasStyle && r.program.isBuiltin() {
		r.dispatcher.Params.Get("style")
	}
	r.dispatcher.Params.Check(&r.log)
}
