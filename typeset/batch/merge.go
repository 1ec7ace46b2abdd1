package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/typeset/internal/replace"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

var errNothingToMerge = errors.New("no record could be set, so there is no PDF")

// MergeFile is Merge to a file, which is replaced only by a complete PDF, and never if the batch read it.
func (j *Job) MergeFile(ctx context.Context, path string, bookmark *Pattern) (summary Summary, err error) {
	old, _ := os.Stat(path)
	// The errors of the batch are kept apart, since replace would call each of them a failure to write.
	var mergeErr error
	err = replace.File(path, j.inputNames(), func(w io.Writer) error {
		summary, mergeErr = j.merge(ctx, namedWriter{w, path}, bookmark, func(inputs []string) error {
			if old != nil && replace.IsAmong(old, inputs) {
				return cannotWrite(path, errIsInput)
			}
			return nil
		})
		return mergeErr
	})
	return summary, cmp.Or(mergeErr, err)
}

// namedWriter puts the user's name for a file in its errors.
type namedWriter struct {
	io.Writer
	path string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		err = cannotWrite(w.path, err)
	}
	return n, err
}

// Merge streams one PDF with the records in order. Each keeps its own page numbers, and has a bookmark with the text
// of a pattern. If that is nil, the text is the record's title, or else its number. Records that fail are left out.
func (j *Job) Merge(ctx context.Context, w io.Writer, bookmark *Pattern) (Summary, error) {
	return j.merge(ctx, w, bookmark, func([]string) error { return nil })
}

// merge stops if checkInputs refuses the files that a record's layout has read.
func (j *Job) merge(
	ctx context.Context, w io.Writer, bookmark *Pattern, checkInputs func([]string) error,
) (Summary, error) {
	setter, sources, err := j.start(ctx)
	if err != nil {
		return Summary{}, err
	}
	options := j.Options.PDF
	if options.Password != "" || options.PasswordFrom != "" {
		return Summary{}, errors.New("a merged PDF cannot be encrypted")
	}
	merged, err := pdfout.NewMerger(w, j.mergedTitle(), options.Options)
	if err != nil {
		return Summary{}, err
	}
	if err := j.sign(merged); err != nil {
		return Summary{}, err
	}
	p := &pipeline{job: j, setter: setter, window: 8 * j.WorkerCount()}
	p.work = func(ctx context.Context, tasks <-chan *Task) error {
		setter.inParallel(func() {
			for t := range tasks {
				inputs := setter.setPages(ctx, t, bookmark)
				if ctx.Err() != nil {
					return
				}
				t.fatal = checkInputs(inputs)
				t.end()
			}
		})
		return nil
	}
	followsTwoSided := false
	p.collect = func(t *Task) error {
		if t.outcome.Status != Written {
			return nil
		}
		// A record whose rectos and versos differ has its sheets to itself.
		startsOnVerso := p.summary.Pages%2 == 1
		if startsOnVerso && (t.pages.IsTwoSided || followsTwoSided) {
			merged.AddBlankPage()
			p.summary.Pages++
		}
		followsTwoSided = t.pages.IsTwoSided
		t.outcome.FirstPage = p.summary.Pages + 1
		return merged.Add(ctx, t.pages)
	}
	summary, err := p.run(ctx, sources)
	switch {
	case err != nil:
		return summary, err
	case summary.Written == 0:
		return summary, errNothingToMerge
	}
	return summary, merged.Close(ctx)
}

// sign gives a new merged file its signature, if the batch signs.
func (j *Job) sign(merged *pdfout.Merger) error {
	if j.Options.Signer == nil {
		return nil
	}
	signature, err := j.Options.Signer.Signature()
	if err != nil {
		return fmt.Errorf("cannot sign: %w", err)
	}
	merged.Sign(signature)
	return nil
}

// mergedTitle names a merged PDF after its data if it is to meet a standard, which may ask for a title.
func (j *Job) mergedTitle() string {
	if len(j.Inputs) == 0 || j.Options.PDF.Standards == 0 {
		return ""
	}
	return bareName(j.Inputs[0].Name)
}

// setPages gives a task its pages, titled for their bookmark, and returns the files that the layout read.
func (s *Setter) setPages(ctx context.Context, t *Task, bookmark *Pattern) (inputs []string) {
	pages, report, err := s.Template.Pages(ctx, s.jobFor(t.Record))
	if err == nil && bookmark != nil {
		asItIs := func(_ *xpath.Expr, value string) (string, error) { return value, nil }
		pages.Metadata.Title, err = bookmark.expand(ctx, t, asItIs)
	}
	result := resultOf(report, err)
	t.outcome.Warnings = append(t.outcome.Warnings, result.Warnings...)
	if err != nil {
		t.fail(result.Errors)
		return result.Inputs
	}
	if pages.Metadata.Title == "" {
		pages.Metadata.Title = fmt.Sprintf("Record %d", t.outcome.Number)
	}
	t.pages = pages
	t.outcome.Status = Written
	t.outcome.Pages = result.Pages
	return result.Inputs
}
