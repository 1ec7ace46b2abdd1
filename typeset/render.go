package typeset

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/beevik/etree"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/typeset/internal/assets"
	"github.com/kitty-typeset/kitty/typeset/internal/bind"
	"github.com/kitty-typeset/kitty/typeset/internal/dispatch"
	"github.com/kitty-typeset/kitty/typeset/internal/prefetch"
	"github.com/kitty-typeset/kitty/typeset/internal/printrun"
	"github.com/kitty-typeset/kitty/typeset/internal/replace"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// MaxDocumentSize is the most bytes that a document may have. One more is enough to have a larger one refused.
const MaxDocumentSize = xmlsrc.MaxSize

type (
	// BatchPlace is where a record stands in a batch. Its zero value is that of a document by itself.
	BatchPlace = printrun.Place
	// Asked says which of the numbers that depend on other records a layout has read.
	Asked = printrun.Asked
)

// Job is one document to set.
type Job struct {
	// Path is a file of XML or, by its extension, of HTML, Markdown, an EPUB, or one record of CSV or JSON.
	// If XML is set, it is only the name in diagnostics, what tells the format, and where relative paths start.
	// Without it, HTML and JSON are known by their start.
	Path string
	// XML is the document's bytes, in the encoding that they declare.
	XML []byte
	// Document or Element, if one is set, takes the place of XML. An element is set as a document of its own.
	// Neither may change until the job is done.
	Document *etree.Document
	Element  *etree.Element
	// JSON, if it is set, is one record, and takes the place of XML.
	JSON []byte
	// Value, if it is set, is one record as a Go value. It is read as the JSON that encoding/json makes of it.
	Value any
	// Join names more files, which follow the first in one book.
	Join []string
	// Encoding is that of Markdown or HTML without a byte order mark, such as shift_jis.
	// The default is UTF-8, or what the HTML declares.
	Encoding string
	// Sheet is the name or the number of the sheet that has the record, if Path is a workbook.
	Sheet string
	// Node, if set, is a parsed document's root or one record in it, and takes the place of Path and XML.
	// Jobs may share a document; layouts cannot change it.
	Node *xmlsrc.Node

	// IsData says that somebody else wrote the document. Unless Options.Root is set, it then reads no other file
	// and chooses no layout. The layout's own paths still lead where they would otherwise.
	IsData bool
	// Root, if it is set, takes the place of this document's default root. Options.Root comes before it.
	Root string

	// Params are what the layout reads with param.
	Params map[string]string
	// InputParams names those of Params that came from whoever wrote the document. A path in one reaches only
	// what the document may.
	InputParams []string
	// Place is what the layout is told of the document's place in a batch.
	Place BatchPlace
	// Limits take the place of the template's, as far as they are not zero.
	Limits Limits
	// Strict makes every warning an error.
	Strict bool
	// Draft prints a placeholder for content that cannot be printed, and makes that error a warning.
	Draft bool
	// Log takes what the layout prints, which is otherwise discarded.
	Log io.Writer
	// Pages picks those that are written. Links and bookmarks to the others are left out.
	Pages PageRanges
	// DebugBoxes draws the outlines of areas, blocks and lines, and the baselines.
	DebugBoxes bool
	// Locate asks for the pages of faults, or for a map of all the sources.
	Locate Locating

	// inquiry is set by Explain, and is otherwise nil.
	inquiry *inquiry
	// makesPDF says that the job's pages become a PDF of their own, which can be signed.
	makesPDF bool
}

// paths lists the job's files.
func (j *Job) paths() []string { return append([]string{cmp.Or(j.Path, "document.xml")}, j.Join...) }

// Report says how a job went, whether or not it failed.
type Report struct {
	Warnings Diagnostics
	// Pages counts those that were picked.
	Pages int
	// IsEncrypted says that the document has a password, for its readers or its owner.
	IsEncrypted bool
	// Inputs are the files that were read or looked for, fonts aside, and Outputs those that were written.
	Inputs, Outputs []string
	// Asked says on what of the job's Place the pages depend.
	Asked Asked
	// SourceMap is nil unless the job asked for it and got as far as pages. It numbers them all, picked or not.
	SourceMap *SourceMap
	Times     Times
}

// Times is how long each stage took.
type Times struct {
	Parse time.Duration
	// Compile is the wait for a layout that the document chose. PDF is the time to write, whatever the format.
	Compile, Rules, Layout, PDF time.Duration
}

// Render sets a document and writes its PDF in one call of w.Write, so that w gets nothing from a job that fails.
// The same job gives the same bytes. The report is never nil.
func (t *Template) Render(ctx context.Context, w io.Writer, job Job) (*Report, error) {
	job.makesPDF = true
	return t.render(ctx, job, func(ctx context.Context, r *rendering, pages *display.Document) error {
		write := r.pdfOf(ctx, pages)
		return replace.Whole(w, func(buffer io.Writer) error { return write(r.memory.Buffer(buffer)) })
	})
}

// RenderFile is Render to a file, which is replaced only by a complete PDF, and never if the job read it.
// Missing folders are made.
func (t *Template) RenderFile(ctx context.Context, path string, job Job) (*Report, error) {
	job.makesPDF = true
	return t.render(ctx, job, func(ctx context.Context, r *rendering, pages *display.Document) error {
		r.report.Outputs = []string{path}
		return replace.File(path, r.report.Inputs, r.pdfOf(ctx, pages))
	})
}

func (r *rendering) pdfOf(ctx context.Context, pages *display.Document) func(io.Writer) error {
	return func(w io.Writer) error {
		picked := pages.Excerpt(r.picked)
		if err := r.checkFonts(picked); err != nil {
			return err
		}
		return pdfout.Write(ctx, w, picked, r.options.PDF.Options)
	}
}

// Pages is Render up to the finished pages, which [pdfout.Merger] can join with those of other jobs.
func (t *Template) Pages(ctx context.Context, job Job) (pages *display.Document, report *Report, err error) {
	report, err = t.render(ctx, job, func(_ context.Context, r *rendering, all *display.Document) error {
		pages = all.Excerpt(r.picked)
		return r.checkFonts(pages)
	})
	return pages, report, err
}

// rendering is the state of one job.
type rendering struct {
	*Template
	job    Job
	report Report
	limits Limits
	memory *budget.Memory
	// start is where the document or the record begins.
	start diag.Pos
	// files is what this job may read, and root the first folder below which it may, or "".
	files assets.Files
	root  string
	// found are the warnings, and the errors that did not end the job at once.
	found diag.List
	// lastTime is when the stage under way began.
	lastTime time.Time
	// prefetching is what other cores do ahead for this job.
	prefetching prefetch.Group
	// picked has the indexes of the pages to write.
	picked    []int
	passwords passwords
	// signature is nil unless the job signs.
	signature *display.Signature
}

func (t *Template) newRendering(job Job) *rendering {
	limits := job.Limits.Or(t.options.Limits).OrDefault()
	return &rendering{Template: t, job: job, limits: limits, memory: budget.New(limits.Memory), lastTime: time.Now()}
}

// delivery does something with a job's finished pages, before the job's context ends.
type delivery func(ctx context.Context, r *rendering, pages *display.Document) error

// render is behind every way of setting a document. It keeps the limits, and conceals passwords in all that it returns.
func (t *Template) render(ctx context.Context, job Job, deliver delivery) (report *Report, err error) {
	r := t.newRendering(job)
	report = &r.report
	r.passwords.secrets = t.secretsOfAll()
	defer r.passwords.conceal(report, &err)
	ctx, cancel := r.limits.StartClock(ctx)
	defer cancel()
	defer containPanic(&err)
	pages, err := r.checkedPages(ctx)
	if err != nil {
		return report, r.explainLimits(diag.AsList(err))
	}
	err = deliver(ctx, r, pages)
	if refusals, ok := errors.AsType[diag.List](err); ok {
		err = refusals // They are about the document, not the file that it was going to.
	}
	r.lap(&report.Times.PDF)
	if err != nil {
		report.Outputs = nil
		return report, r.explainLimits(diag.AsList(err))
	}
	return report, nil
}

// containPanic keeps a fault of ours in one document from ending a server's other work. It must be deferred.
func containPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = diag.List{prefetch.InternalError(cause)}
	}
}

// checkedPages returns the pages, unless something that was found on the way is an error.
func (r *rendering) checkedPages(ctx context.Context) (*display.Document, error) {
	pages, err := r.pages(ctx)
	// A panic on another core may have damaged what the job took from a cache, so it comes before any other result.
	if fault := cmp.Or(r.prefetching.Wait(), r.warmingUp.Wait()); fault != nil {
		return nil, fault
	}
	if err == nil {
		err = r.locate(ctx, pages)
	}
	if faults := append(r.judge(), diag.AsList(err)...); len(faults) > 0 {
		return nil, faults
	}
	if r.picked, err = r.job.Pages.indexes(len(pages.Pages)); err != nil {
		return nil, diag.AsList(err)
	}
	r.report.Pages = len(r.picked)
	return pages, nil
}

// lap records how long a stage took, and starts the clock for the next.
func (r *rendering) lap(stage *time.Duration) {
	now := time.Now()
	*stage = now.Sub(r.lastTime)
	r.lastTime = now
}

// pages takes the document as far as finished pages.
func (r *rendering) pages(ctx context.Context) (*display.Document, error) {
	top, err := r.parse(ctx)
	r.lap(&r.report.Times.Parse)
	if err != nil {
		return nil, err
	}
	if err := r.passwords.find(ctx, r.Template, top); err != nil {
		return nil, err
	}
	if err := r.beginSignature(); err != nil {
		return nil, err
	}
	if r.program == nil {
		r.firstDocument.Do(func() {
			r.prefetching.UsualFonts(r.shared.Fonts, top.Document().Element())
			r.prefetching.FirstWords(ctx, r.shared.Layout, top.Document().Element())
		})
	}
	sheets, err := r.decideCSS(top)
	if err != nil {
		return nil, err
	}
	program, err := r.chooseProgram(top, sheets.IsStyledPage)
	r.lap(&r.report.Times.Compile)
	if err != nil {
		return nil, err
	}
	// The elements of a template are not there until it has been filled.
	var trace dispatch.Trace
	if !program.FillsTemplate() {
		if trace, err = r.job.inquiry.begin(top); err != nil {
			return nil, err
		}
	}
	place := &printrun.Reader{Place: r.job.Place}
	run := program.Start(ctx, bind.Job{
		Top: top, Params: r.job.Params, InputParams: r.job.InputParams, Files: r.files, CSS: sheets,
		Limits: r.limits.ofScript(), InputSize: sizeOfInput(top), MostPages: r.limits.Pages,
		Log: r.passwords.logFor(r.job.Log, program.MayEncrypt()), Secrets: r.passwords.secrets,
		Standards: r.options.PDF.Standards.Names(), Now: r.options.PDF.Date, Trace: trace, Prefetch: &r.prefetching,
		TraceOfPage: r.job.inquiry.begin, Place: place, Signature: r.signature,
	})
	defer func() {
		_ = run.End() // a layout opens nothing that could fail to close
		r.found = append(r.found, run.Diagnostics()...)
		r.report.Asked = place.Asked
		r.report.Inputs = slices.Concat(r.report.Inputs, program.Files(), program.MissingImports, run.Inputs())
	}()
	document, err := run.Document()
	r.lap(&r.report.Times.Rules)
	if err != nil {
		return nil, err
	}
	if err := r.memory.Spend(run.MemoryHeld()); err != nil {
		return nil, err
	}
	options := layout.Options{
		BeforeLines: run.StopPrefetching,
		MaxPages:    r.limits.Pages, Memory: r.memory, Untagged: r.options.PDF.Untagged, Guides: r.job.DebugBoxes,
	}
	pages, found, err := r.shared.Layout.Layout(ctx, document, options)
	run.NoteRules(found)
	r.found = append(r.found, found...)
	r.lap(&r.report.Times.Layout)
	if err == nil {
		run.CheckParams()
		pages.Metadata = run.Metadata()
		r.complete(&pages.Metadata, top)
		if protection := pages.Metadata.Protection; protection != nil {
			protection.MayFill = run.HasFields()
		}
	}
	return pages, err
}

// judge puts the warnings in the report and returns the errors, each in the order of its file.
func (r *rendering) judge() (faults diag.List) {
	slices.SortStableFunc(r.found, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos.File(), b.Pos.File()), cmp.Compare(a.Pos.Offset, b.Pos.Offset))
	})
	for _, found := range r.found {
		d := *found
		if r.job.Strict || d.Severity == diag.Error && !r.job.Draft {
			d.Severity = diag.Error
			faults = append(faults, &d)
		} else {
			d.Severity = diag.Warning
			r.report.Warnings = append(r.report.Warnings, &d)
		}
	}
	return faults
}
