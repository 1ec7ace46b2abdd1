package batch

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"syscall"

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
	// Work calls [Task.Finish] once for each task, or [Task.FinishPages] if the task wants pages. It returns when all
	// are finished or the context is done.
	Work(ctx context.Context, setter *Setter, tasks <-chan *Task) error
}

// WriteFiles writes a PDF for each record. The error is for what stops the whole batch;
// records that fail are only counted.
func (j *Job) WriteFiles(ctx context.Context, files Files) (Summary, error) {
	setter, sources, err := j.start(ctx)
	if err != nil {
		return Summary{}, err
	}
	out, err := openFolder(j, setter, files, j.digest())
	if err != nil {
		return Summary{}, err
	}
	farm := files.Farm
	if farm == nil {
		farm = thisMachine{j.WorkerCount()}
	}
	p := &pipeline{
		job: j, setter: setter, window: farm.Window(), admit: out.admit,
		work: func(ctx context.Context, tasks <-chan *Task) error { return farm.Work(ctx, setter, tasks) },
	}
	p.collect = func(t *Task) error {
		out.collect(t)
		return p.report(&t.outcome)
	}
	summary, err := p.run(ctx, sources)
	return summary, errors.Join(err, out.close())
}

// thisMachine is the farm of the local processors.
type thisMachine struct{ workers int }

// While the workers keep every processor busy, a writer gets its turn only every few hundredths of a second. If their
// PDFs had no room to wait so long, the workers would stop, and then leave their cores idle while it waits for the disk.
const (
	waitingPerWorker = 64
	// largestWaiting is in bytes, and bounds the memory of what waits. A worker writes a larger PDF itself.
	largestWaiting = 256 << 10
)

// Window leaves the workers enough to do while PDFs wait, or one long record holds up the collecting.
func (m thisMachine) Window() int { return 2 * waitingPerWorker * m.workers }

func (m thisMachine) Work(ctx context.Context, setter *Setter, tasks <-chan *Task) error {
	type made struct {
		*Task
		result Result
		buffer *bytes.Buffer
	}
	// Writers wait for the disk and for each other's lock on the folder,
	// so there are few, and the setting goes on meanwhile.
	const workersPerWriter = 4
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
			result := setter.SetAt(ctx, t.Record, t.Place, buffer)
			if ctx.Err() != nil {
				return
			}
			if buffer.Cap() > largestWaiting {
				t.Finish(result)
				continue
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
	if t.WantsPages() {
		t.FinishPages(nil, result)
		return
	}
	defer t.end()
	t.outcome.Warnings = append(t.outcome.Warnings, result.Warnings...)
	t.file.inputs = result.Inputs
	if len(result.Errors) > 0 {
		t.fail(result.Errors)
		return
	}
	n := noteOn(result, t.Record.Pos())
	if result.Asked.RecordNumber {
		n.Number = t.outcome.Number
	}
	err := t.file.write(result.PDF, n)
	if err == nil {
		t.outcome.Status = Written
		t.outcome.Pages = result.Pages
		return
	}
	fault := cannotWrite(t.outcome.Output, err)
	if stopsAllWriting(err) {
		t.fatal = diag.Errorf(diag.Pos{}, "%w", fault).WithHint("make room, and run the same command with --resume")
		return
	}
	t.fail(concealed(t.file.secrets, diag.Errorf(t.Record.Pos(), "%w", fault)))
}

// stopsAllWriting tells an error that the other records would meet too from one that is due to a record's name.
func stopsAllWriting(err error) bool {
	for _, noRoom := range []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, syscall.EROFS} {
		if errors.Is(err, noRoom) {
			return true
		}
	}
	return false
}
