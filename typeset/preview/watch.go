// Package preview builds a document again whenever a file that it read changes, and shows the PDF in a browser.
// It knows nothing of terminals or flags.
package preview

import (
	"bytes"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/typeset/internal/replace"
)

// Document is what to build.
type Document struct {
	batch.Setup
	// Paths has several files if they are to be joined.
	Paths []string
	// Encoding and Sheet are those of a [typeset.Job].
	Encoding, Sheet string
	// Output is the file that each good PDF replaces.
	Output string
	// Prepare, if it is set, completes the setup before each compiling.
	// It names the files that it reads to Options.Observe.
	Prepare func(*batch.Setup) error
	// Begin, if it is set, is called before each build.
	Begin func()
}

// Build is the outcome of one build. It has no PDF if the document is at fault.
type Build struct {
	PDF              []byte
	Pages            int
	Errors, Warnings typeset.Diagnostics
	// SourceMap is that of the PDF.
	SourceMap *typeset.SourceMap
	// Unwritten says why a good PDF could not be written to its file, and is otherwise nil.
	Unwritten error
	Time      time.Duration
}

// Watch builds the document now and after each change, and calls show each time, until the context ends.
// A change during a build abandons it.
func (d *Document) Watch(ctx context.Context, show func(Build)) {
	var files *watched
	var template *typeset.Template
	for {
		if d.Begin != nil {
			d.Begin()
		}
		started := time.Now()
		var build Build
		if template == nil {
			files = newWatched(d.Options.FontDirs)
			template, build.Errors = d.compile(files.add)
		}
		building, abandon := context.WithCancel(ctx)
		changes := make(chan map[string]bool)
		go func() {
			changed := files.await(ctx)
			abandon()
			changes <- changed
		}()
		if template != nil {
			build = d.build(building, template)
		}
		build.Time = time.Since(started)
		if building.Err() == nil {
			show(build)
		}
		changed := <-changes
		if ctx.Err() != nil {
			return
		}
		if slices.ContainsFunc(slices.Collect(maps.Keys(changed)), d.mayBeInTemplate) {
			template = nil
		}
	}
}

func (d *Document) compile(observe func(path string)) (*typeset.Template, typeset.Diagnostics) {
	for _, path := range d.Paths {
		observe(path)
	}
	setup := d.Setup
	setup.Options.Observe = observe
	if d.Prepare != nil {
		if err := d.Prepare(&setup); err != nil {
			return nil, diag.AsList(err)
		}
	}
	setter, err := setup.Compile()
	return setter.Template, diag.AsList(err)
}

// mayBeInTemplate reports whether a change to a file calls for a new template. The commonest change, that of
// the text, does not, and so the template keeps its shaped words, its images and its native code.
func (d *Document) mayBeInTemplate(path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".xml", ".md": // A page of HTML may be the layout.
		return false
	}
	return !slices.Contains(d.Paths, path)
}

func (d *Document) build(ctx context.Context, template *typeset.Template) Build {
	job := d.Job()
	job.Path = d.Paths[0]
	job.Join = d.Paths[1:]
	job.Encoding = d.Encoding
	job.Sheet = d.Sheet
	job.Locate = typeset.LocateAll
	var pdf bytes.Buffer
	report, err := template.Render(ctx, &pdf, job)
	build := Build{Warnings: report.Warnings, Errors: diag.AsList(err)}
	if err == nil {
		// The pages are shown even if a reader has the file locked.
		build.PDF = pdf.Bytes()
		build.Pages = report.Pages
		build.SourceMap = report.SourceMap
		build.Unwritten = replace.Bytes(d.Output, report.Inputs, build.PDF)
	}
	return build
}
