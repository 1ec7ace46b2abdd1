package batch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/kitty-typeset/kitty/typeset/internal/replace"
)

// Run says how records are merged. They come in order, and those that fail are left out. Each keeps its own page
// numbers.
type Run struct {
	// Path is the file, which is replaced only by a complete PDF, and never if the batch read it. With Split it is the
	// pattern of the files, which may have the fields {$part} and {$number}. Without one, -{$part} is added to the name.
	Path string
	// Writer, if it is set, takes the place of Path. It allows neither Split nor Resume.
	Writer io.Writer
	// Bookmark is the text of each record's. If it is nil, that is the record's title, or else its number.
	Bookmark *Pattern
	// Duplex starts each record on a new sheet, and tells the layout that a sheet has two pages.
	Duplex bool
	// Labels, if it is set, puts the records' pages several to a sheet.
	Labels *Labels
	// Split, unless it is 0, is how many records go to each file, counting those that fail.
	Split int
	// Resume keeps the files that an earlier run made from the same records and template.
	Resume bool
	// Farm, if it is set, does the setting in place of this machine.
	Farm Farm
}

// Check returns the first fault that shows without any record.
func (r *Run) Check() error {
	switch {
	case r.Split < 0:
		return errors.New("a run cannot be split into files of fewer than one record")
	case r.Writer != nil && r.hasJournal():
		return errors.New("a run that is split or resumed needs the name of a file")
	}
	if r.Writer == nil {
		if _, err := r.names(); err != nil {
			return err
		}
	}
	if r.Labels != nil {
		return r.Labels.Check()
	}
	return nil
}

func (r *Run) hasJournal() bool { return r.Split > 0 || r.Resume }

var errNothingToMerge = errors.New("no record could be set, so there is no PDF")

// Merge is [Job.WriteRun] to a writer, with no more options than the bookmark.
func (j *Job) Merge(ctx context.Context, w io.Writer, bookmark *Pattern) (Summary, error) {
	return j.WriteRun(ctx, Run{Writer: w, Bookmark: bookmark})
}

// MergeFile is Merge to a file.
func (j *Job) MergeFile(ctx context.Context, path string, bookmark *Pattern) (Summary, error) {
	return j.writeOneFile(ctx, &merging{Run: Run{Path: path, Bookmark: bookmark}, job: j})
}

// WriteRun merges the records into one PDF, or into one for every so many. The error is for what stops the whole
// batch; records that fail are only counted.
func (j *Job) WriteRun(ctx context.Context, run Run) (summary Summary, err error) {
	if err := run.Check(); err != nil {
		return Summary{}, err
	}
	m := &merging{Run: run, job: j}
	if run.Labels != nil {
		m.labels, _ = run.Labels.sheet() // It has been checked.
	}
	switch {
	case run.hasJournal():
		return m.writeParts(ctx)
	case run.Writer != nil:
		return m.stream(ctx, run.Writer, func([]string) error { return nil })
	default:
		return j.writeOneFile(ctx, m)
	}
}

// merging is a run under way.
type merging struct {
	Run
	job      *Job
	pipeline *pipeline
	// labels is nil unless records share sheets.
	labels *labelSheet
}

// start makes a pipeline that lacks only what collects its records.
func (m *merging) start(ctx context.Context) ([]*source, error) {
	setter, sources, err := m.job.start(ctx)
	if err != nil {
		return nil, err
	}
	if options := &m.job.Options.PDF; options.Password != "" || options.PasswordFrom != "" {
		return nil, errors.New("a merged PDF cannot be encrypted")
	}
	farm := m.Farm
	if farm == nil {
		farm = pagesHere{m.job.WorkerCount()}
	}
	// The pages of so many records may wait here for one that is slow.
	const widestWindow = 1024
	m.pipeline = &pipeline{
		job: m.job, setter: setter, window: min(farm.Window(), widestWindow), isMerged: true,
		work: func(ctx context.Context, tasks <-chan *Task) error { return m.setInSequence(ctx, farm, tasks) },
	}
	return sources, nil
}

func (j *Job) writeOneFile(ctx context.Context, m *merging) (summary Summary, err error) {
	old, _ := os.Stat(m.Path)
	checkInputs := func(inputs []string) error {
		if old != nil && replace.IsAmong(old, inputs) {
			return cannotWrite(m.Path, errIsInput)
		}
		return nil
	}
	// The errors of the batch are kept apart, since replace would call each of them a failure to write.
	var mergeErr error
	err = replace.File(m.Path, j.inputNames(), func(w io.Writer) error {
		summary, mergeErr = m.stream(ctx, namedWriter{w, m.Path}, checkInputs)
		return mergeErr
	})
	return summary, cmp.Or(mergeErr, err)
}

// stream writes all the records as one PDF. It stops if checkInputs refuses the files that a record's layout has read.
func (m *merging) stream(ctx context.Context, w io.Writer, checkInputs func([]string) error) (Summary, error) {
	sources, err := m.start(ctx)
	if err != nil {
		return Summary{}, err
	}
	whole, err := m.newVolume(w, true)
	if err != nil {
		return Summary{}, err
	}
	p := m.pipeline
	p.collect = func(t *Task) error {
		if err := checkInputs(t.result.Inputs); err != nil {
			return err
		}
		if t.outcome.Status == Written {
			if err := whole.add(ctx, t.pages, &t.outcome); err != nil {
				return err
			}
		}
		return p.report(&t.outcome)
	}
	summary, err := p.run(ctx, sources)
	switch {
	case err != nil:
		return summary, err
	case summary.Written == 0:
		return summary, errNothingToMerge
	}
	err = whole.close(ctx)
	summary.Pages = whole.pages
	return summary, err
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

// mergedTitle names a merged PDF after its data if it is to meet a standard, which may ask for a title.
func (j *Job) mergedTitle() string {
	if len(j.Inputs) == 0 || j.Options.PDF.Standards == 0 {
		return ""
	}
	return bareName(j.Inputs[0].Name)
}
