package batch

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Setup is all that decides, besides a record, what its PDF holds.
type Setup struct {
	// Layout is the file of a script or of a template. If it is empty, each input names its own.
	Layout  string
	Options typeset.Options
	// Roots has the default root of each input that the operator named, by its path. The other inputs
	// bring only data. [Job.Open] fills it in.
	Roots map[string]string
	// Params, InputParams, Strict, Draft and Log are those of a [typeset.Job].
	Params        map[string]string
	InputParams   []string
	Strict, Draft bool
	Log           io.Writer
	// Workers is how many records are set at once on this machine. It is the number of processors if it is 0.
	Workers int
}

// Version names the program, whose PDFs may differ from those of another.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return info.Main.Version
}

// FontFiles lists the fonts in each of the font folders.
func (s *Setup) FontFiles() [][]string {
	lists := make([][]string, len(s.Options.FontDirs))
	for i, folder := range s.Options.FontDirs {
		lists[i] = fonts.FilesIn(folder)
	}
	return lists
}

// Job returns a job that lacks only its document.
func (s *Setup) Job() typeset.Job {
	return typeset.Job{Params: s.Params, InputParams: s.InputParams, Strict: s.Strict, Draft: s.Draft, Log: s.Log}
}

// WorkerCount is Workers, or its default.
func (s *Setup) WorkerCount() int { return cmp.Or(s.Workers, runtime.GOMAXPROCS(0)) }

// inParallel runs work on each of the workers, and waits for them.
func (s *Setup) inParallel(work func()) {
	var workers sync.WaitGroup
	for range s.WorkerCount() {
		workers.Go(work)
	}
	workers.Wait()
}

// Setter is a compiled Setup. It is safe for concurrent use.
type Setter struct {
	*Setup
	Template *typeset.Template
}

// Compile compiles the layout.
func (s *Setup) Compile() (setter *Setter, err error) {
	setter = &Setter{Setup: s}
	if s.Layout == "" {
		setter.Template, err = typeset.ByDocument(s.Options)
	} else {
		setter.Template, err = typeset.Compile(s.Layout, s.Options)
	}
	return setter, err
}

// Result is what setting a record gave: a PDF or errors.
type Result struct {
	PDF   []byte
	Pages int
	// IsEncrypted says that the PDF has a password.
	IsEncrypted bool
	// Inputs are the files that the layout read or looked for.
	Inputs           []string
	Errors, Warnings []Problem
	// Asked says on what of its place the result depends.
	Asked typeset.Asked
}

// Set sets one record by itself. The PDF is in the buffer's memory.
func (s *Setter) Set(ctx context.Context, record *xmlsrc.Node, buffer *bytes.Buffer) Result {
	return s.SetAt(ctx, record, typeset.BatchPlace{}, buffer)
}

// SetAt is Set for a record with a place in a batch.
func (s *Setter) SetAt(ctx context.Context, record *xmlsrc.Node, place typeset.BatchPlace, buffer *bytes.Buffer) Result {
	buffer.Reset()
	report, err := s.Template.Render(ctx, buffer, s.jobFor(record, place))
	result := resultOf(report, err)
	result.PDF = buffer.Bytes()
	return result
}

// SetPages is SetAt up to the finished pages, which are nil if there are errors.
func (s *Setter) SetPages(ctx context.Context, record *xmlsrc.Node, place typeset.BatchPlace) (*display.Document, Result) {
	pages, report, err := s.Template.Pages(ctx, s.jobFor(record, place))
	if err != nil {
		pages = nil
	}
	return pages, resultOf(report, err)
}

func (s *Setter) jobFor(record *xmlsrc.Node, place typeset.BatchPlace) typeset.Job {
	if record.Parent().Kind() == xmlsrc.RootNode {
		record = record.Parent() // as when the file is built alone
	}
	job := s.Job()
	job.Limits = s.Options.Limits
	job.Node = record
	job.Place = place
	s.setRoot(&job)
	return job
}

func resultOf(report *typeset.Report, err error) Result {
	return Result{
		Pages:       report.Pages,
		IsEncrypted: report.IsEncrypted,
		Inputs:      report.Inputs,
		Asked:       report.Asked,
		Errors:      Problems(err),
		Warnings:    ProblemsOf(report.Warnings),
	}
}

func cannotWrite(path string, err error) error {
	return confine.PathError("cannot write", filepath.Clean(path), err)
}
