package batch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Files says where a PDF for each record goes.
type Files struct {
	Names *Names
	// Resume keeps the PDFs that an earlier run made from the same record and template.
	Resume bool
	// Farm, if it is set, does the setting in place of this machine.
	Farm Farm
}

// Farm sets records elsewhere.
type Farm interface {
	// Window is how many records may be away at once.
	Window() int
	// Work calls [Task.Finish] once for each task, and returns when all are finished or the context is done.
	Work(ctx context.Context, setter *Setter, tasks <-chan *Task) error
}

// WriteFiles writes a PDF for each record. The error is for what stops the whole batch;
// records that fail are only counted.
func (j *Job) WriteFiles(ctx context.Context, files Files) (Summary, error) {
	setter, sources, err := j.start(ctx)
	if err != nil {
		return Summary{}, err
	}
	out, err := openFolder(j, files)
	if err != nil {
		return Summary{}, err
	}
	farm := files.Farm
	if farm == nil {
		farm = thisMachine{j.WorkerCount()}
	}
	p := &pipeline{
		job: j, window: farm.Window(), admit: func(t *Task) { out.admit(ctx, t) },
		work: func(ctx context.Context, tasks <-chan *Task) error { return farm.Work(ctx, setter, tasks) },
	}
	summary, err := p.run(ctx, sources)
	return summary, errors.Join(err, out.close())
}

// thisMachine is the farm of the local processors.
type thisMachine struct{ workers int }

// Window leaves the workers enough to do while one long record holds up the collecting.
func (m thisMachine) Window() int { return 32 * m.workers }

func (m thisMachine) Work(ctx context.Context, setter *Setter, tasks <-chan *Task) error {
	type made struct {
		*Task
		result Result
		buffer *bytes.Buffer
	}
	// Writers wait for the disk and for each other's lock on the folder, so there are few, and the setting goes on meanwhile.
	const workersPerWriter, waitingPerWorker = 4, 8
	waiting := make(chan made, waitingPerWorker*m.workers)
	buffers := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	var writers sync.WaitGroup
	for range 1 + m.workers/workersPerWriter {
		writers.Go(func() {
			for pdf := range waiting {
				pdf.Finish(pdf.result)
				buffers.Put(pdf.buffer)
			}
		})
	}
	setter.inParallel(func() {
		for t := range tasks {
			buffer := buffers.Get().(*bytes.Buffer)
			result := setter.Set(ctx, t.Record, buffer)
			if ctx.Err() != nil {
				return
			}
			waiting <- made{t, result, buffer}
		}
	})
	close(waiting)
	writers.Wait()
	return nil
}

// Finish stores a record's PDF, or its errors.
func (t *Task) Finish(result Result) {
	defer t.end()
	t.outcome.Warnings = append(t.outcome.Warnings, result.Warnings...)
	if len(result.Errors) > 0 {
		t.fail(result.Errors)
		return
	}
	err := t.file.write(result)
	switch {
	case err == nil:
		t.outcome.Status, t.outcome.Pages = Written, result.Pages
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG), errors.Is(err, syscall.EROFS):
		t.fatal = diag.Errorf(diag.Pos{}, "%w", cannotWrite(t.outcome.Output, err)).WithHint("make room, and run the same command with --resume")
	default:
		t.fail(Problems(diag.Errorf(t.Record.Pos(), "%w", cannotWrite(t.outcome.Output, err))))
	}
}

// folder is where the PDFs go. No name and no link leads out of it.
type folder struct {
	names   *Names
	root    *os.Root
	journal *journal
	// taken has the number of the record that got each name.
	taken   map[nameKey]int32
	records recordDigests
	// data is the files that the records come from.
	data []fs.FileInfo
}

// nameKey is the same for names that some file system takes for the same.
type nameKey [12]byte

func keyOf(name string) nameKey {
	digest := sha256.Sum256([]byte(strings.ToLower(norm.NFC.String(name))))
	return nameKey(digest[:])
}

func openFolder(j *Job, files Files) (*folder, error) {
	f := &folder{names: files.Names, taken: map[nameKey]int32{}}
	err := os.MkdirAll(f.names.folder, 0o777)
	if err == nil {
		f.root, err = os.OpenRoot(f.names.folder)
	}
	if err != nil {
		return nil, cannotWrite(f.names.folder, err)
	}
	if f.journal, err = openJournal(f.root, &j.Setup, files.Resume); err != nil {
		return nil, errors.Join(cannotWrite(filepath.Join(f.names.folder, journalName), err), f.root.Close())
	}
	for _, input := range j.Inputs {
		if info, err := os.Stat(input.Name); err == nil {
			f.data = append(f.data, info)
		}
	}
	return f, nil
}

func (f *folder) close() error { return errors.Join(f.journal.file.Close(), f.root.Close()) }

// file is the place of one record's PDF.
type file struct {
	*folder
	name   string
	key    nameKey
	record digest
}

func (f *folder) admit(ctx context.Context, t *Task) {
	name, err := f.names.of(ctx, t)
	if err != nil {
		t.fail(Problems(err))
		return
	}
	path, key := filepath.Join(f.names.folder, name), keyOf(name)
	if first, isTaken := f.taken[key]; isTaken {
		t.fail(Problems(diag.Errorf(t.Record.Pos(), "%s is already the name of record %d", path, first).
			WithHint("add a field that tells them apart, or {$number}; letter case does not count")))
		return
	}
	f.taken[key] = int32(t.outcome.Number)
	t.outcome.Output, t.file = path, &file{f, name, key, f.records.of(t.Record)}
	if f.journal.vouchesFor(t.file) {
		t.outcome.Status = Kept
	}
}

// write gives the PDF its name only once it is whole, and only after the journal has it.
func (f *file) write(result Result) error {
	permissions := fs.FileMode(0o666)
	if old, err := f.root.Lstat(f.name); err == nil {
		if err := f.checkReplaceable(old, result.Inputs); err != nil {
			return err
		}
		if old.Mode().IsRegular() {
			permissions = old.Mode().Perm()
		}
	}
	// The name does not vary, so that the next run takes over what a killed one left.
	temporary := filepath.Join(filepath.Dir(f.name), fmt.Sprintf(".kitty-%x.tmp", f.key))
	out, err := f.create(temporary, permissions)
	if err != nil {
		return err
	}
	var info fs.FileInfo
	if _, err = out.Write(result.PDF); err == nil {
		info, err = out.Stat()
	}
	if err = errors.Join(err, out.Close()); err == nil {
		err = f.journal.add(f, info, result.Inputs)
	}
	if err == nil {
		err = f.root.Rename(temporary, f.name)
	}
	if err != nil {
		_ = f.root.Remove(temporary)
	}
	return err
}

var errIsInput = errors.New("it is one of the inputs")

func (f *file) checkReplaceable(old fs.FileInfo, inputs []string) error {
	if old.IsDir() {
		return errors.New("it is a folder")
	}
	for _, path := range inputs {
		if os.SameFile(old, f.journal.input(path).info) {
			return errIsInput
		}
	}
	// Only a name that is not a PDF's can be that of data, and there may be a file of data for each record.
	if !strings.EqualFold(filepath.Ext(f.name), ".pdf") {
		for _, data := range f.data {
			if os.SameFile(old, data) {
				return errIsInput
			}
		}
	}
	return nil
}

func (f *folder) create(name string, permissions fs.FileMode) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	out, err := f.root.OpenFile(name, flags, permissions)
	switch {
	case errors.Is(err, fs.ErrExist):
		err = f.root.Remove(name)
	case errors.Is(err, fs.ErrNotExist):
		err = f.root.MkdirAll(filepath.Dir(name), 0o777)
	default:
		return out, err
	}
	if err != nil {
		return nil, err
	}
	return f.root.OpenFile(name, flags, permissions)
}
