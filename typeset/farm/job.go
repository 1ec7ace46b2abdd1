package farm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kitty-typeset/kitty/pdfout/portable"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// job is a batch as a worker knows it: its compiled template, and copies of the files that it has read.
type job struct {
	*Queue
	id, folder string
	setter     func() (*batch.Setter, error)
	files      memo.Map[question, func() (string, error)]
	// trouble is a failure to get a file. It is no fault of the records, but the template may remember it.
	trouble atomic.Pointer[error]
	digests portable.Digests

	largeMu sync.Mutex
	large   map[string]*xmlsrc.Document

	// The worker's lock guards these.
	users    int
	lastUsed time.Time
}

func (q *Queue) newJob(ctx context.Context, id, folder string) *job {
	j := &job{Queue: q, id: id, folder: folder, large: map[string]*xmlsrc.Document{}}
	j.setter = sync.OnceValues(func() (*batch.Setter, error) { return j.compile(ctx) })
	return j
}

func (j *job) compile(ctx context.Context) (*batch.Setter, error) {
	s, err := downloadValue[jobSetup](ctx, j.Queue, j.id, question{About: aboutSetup})
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(j.folder, 0o700); err != nil {
		return nil, err
	}
	options := typeset.Options{NoSystemFonts: s.NoSystemFonts, Engine: s.Engine, Limits: s.Limits, PDF: s.PDF}
	options.Root = s.Root
	options.CSS = s.CSS
	if options.Signer, err = standInFor(s.Certificates); err != nil {
		return nil, err
	}
	options.Fetch = func(path string) (string, error) { return j.fetch(ctx, question{About: aboutFile, Name: path}) }
	options.FetchBelow = func(root, path string) (string, error) {
		return j.fetch(ctx, question{About: aboutFile, Name: path, Root: root})
	}
	for _, paths := range s.Fonts {
		folder, err := j.copyFonts(ctx, paths)
		if err != nil {
			return nil, err
		}
		options.FontDirs = append(options.FontDirs, folder)
	}
	setup := &batch.Setup{
		Layout: s.Layout, Options: options, Params: s.Params, InputParams: s.InputParams,
		Strict: s.Strict, Draft: s.Draft, Log: j.log,
	}
	// With no map at all, Fetch alone would decide what a record may read.
	setup.Roots = map[string]string{}
	maps.Copy(setup.Roots, s.Roots)
	return setup.Compile()
}

// copyFonts returns a folder with copies of the fonts in one of the batch's.
func (j *job) copyFonts(ctx context.Context, paths []string) (folder string, err error) {
	folder, err = os.MkdirTemp(j.folder, "fonts-")
	if err != nil {
		return "", err
	}
	for i, path := range paths {
		// The order of the names decides between equal faces, as that of the originals does.
		pattern := fmt.Sprintf("%06d-*%s", i, filepath.Ext(path))
		if _, err := j.copy(ctx, question{About: aboutFont, Name: path}, folder, pattern); err != nil {
			return "", err
		}
	}
	return folder, nil
}

// fetch returns the path of a copy of a file, which is downloaded the first time.
func (j *job) fetch(ctx context.Context, asked question) (local string, err error) {
	once, _ := j.files.Get(asked, func() (func() (string, error), error) {
		return sync.OnceValues(func() (string, error) {
			return j.copy(ctx, asked, j.folder, "file-")
		}), nil
	})
	local, err = once()
	if _, isRefusal := errors.AsType[*refusal](err); err != nil && !isRefusal {
		j.trouble.Store(&err)
	}
	return local, err
}

func (j *job) copy(ctx context.Context, asked question, folder, pattern string) (local string, err error) {
	file, err := os.CreateTemp(folder, pattern)
	if err != nil {
		return "", err
	}
	err = j.download(ctx, j.id, asked, file)
	closeErr := file.Close()
	return file.Name(), cmp.Or(err, closeErr)
}

// set returns a result for each record of a parcel, or an error if the parcel should be tried again.
func (j *job) set(ctx context.Context, p *parcel) (*reply, error) {
	setter, err := j.setter()
	if err != nil {
		return nil, err
	}
	records, err := p.unpack(func(id string, above *xmlsrc.Document) (*xmlsrc.Document, error) {
		return j.largeDocument(ctx, id, above)
	})
	if err != nil {
		return nil, err
	}
	if p.WantsPages {
		return j.setPages(ctx, setter, p, records)
	}
	results := make([]batch.Result, len(records))
	var buffer bytes.Buffer
	for i, record := range records {
		results[i] = setter.SetAt(ctx, record, p.Records[i].Place, &buffer)
		results[i].PDF = bytes.Clone(results[i].PDF)
		if trouble := j.trouble.Load(); trouble != nil {
			return nil, *trouble
		}
	}
	return &reply{Results: results}, ctx.Err()
}

// largeDocument downloads a document once, and keeps the last few.
func (j *job) largeDocument(ctx context.Context, id string, above *xmlsrc.Document) (*xmlsrc.Document, error) {
	const mostKept = 4
	j.largeMu.Lock()
	defer j.largeMu.Unlock()
	if doc := j.large[id]; doc != nil {
		return doc, nil
	}
	packed, err := downloadValue[xmlsrc.Packed](ctx, j.Queue, j.id, question{About: aboutDocument, Name: id})
	if err != nil {
		return nil, err
	}
	if len(j.large) == mostKept {
		clear(j.large)
	}
	j.large[id], err = packed.Unpack(above)
	return j.large[id], err
}

func (j *job) remove() {
	if err := os.RemoveAll(j.folder); err != nil {
		j.notice("%v", err)
	}
}
