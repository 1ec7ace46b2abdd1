package pdfout

import (
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// pageJob takes a page from its painter to a compressed content stream.
type pageJob struct {
	page     *display.Page
	isTagged bool
	list     display.List
	use      pageResources
	content  pdf.Buffer
	packed   []byte
	err      error
	// turn closes once the page before has its resources, numbered once this one has,
	// and done once the job has ended.
	turn, numbered, done chan struct{}
}

// pageJobs holds only scratch memory, for the next page or document.
var pageJobs = sync.Pool{New: func() any { return new(pageJob) }}

// writePages writes those that the file does not have yet.
func (w *writer) writePages(ctx context.Context) error {
	first := len(w.tree.pages)
	pages := w.document.Pages[first:]
	// So many pages may be in memory at once, which keeps every core busy while one page is slow.
	ahead := 4 * runtime.GOMAXPROCS(0)
	w.tree.grow(w.file, len(pages))
	// With a goroutine for each page the newest would run first, and cores would idle while the oldest is waited for.
	queue := make(chan *pageJob, ahead)
	var painters sync.WaitGroup
	defer painters.Wait()
	defer close(queue)
	painterCount := min(len(pages)-1, runtime.GOMAXPROCS(0))
	if painterCount > 1 && w.effort == pdf.Thorough {
		pdf.PrepareCompressors(painterCount)
	}
	for range painterCount {
		painters.Go(func() {
			for job := range queue {
				job.run(&w.resources, w.effort)
			}
		})
	}
	var running []*pageJob
	turn := make(chan struct{})
	close(turn)
	for i := range pages {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		for next := i + len(running); next < min(i+ahead, len(pages)); next++ {
			job := pageJobs.Get().(*pageJob)
			job.page = &pages[next]
			job.turn = turn
			job.numbered = make(chan struct{})
			job.done = make(chan struct{})
			job.isTagged = w.treeOf(first+next) != nil
			if len(pages) == 1 {
				job.run(&w.resources, w.effort) // Waking another thread would take longer.
			} else {
				queue <- job
			}
			running = append(running, job)
			turn = job.numbered
		}
		job := running[0]
		<-job.done
		running = running[1:]
		if job.err != nil {
			return fmt.Errorf("page %d: %w", first+i+1, job.err)
		}
		if err := w.writePage(first+i, job); err != nil {
			return err
		}
		job.page = nil
		pageJobs.Put(job)
	}
	return nil
}

// run works beside other jobs, except that pages take turns to number their fonts, glyphs and images.
func (j *pageJob) run(shared *resources, effort pdf.Effort) {
	defer close(j.done)
	j.list.Reset()
	j.step(func() {
		if j.page.Content != nil {
			j.page.Content.Paint(&j.list)
		}
	})
	<-j.turn
	j.step(func() { j.err = shared.number(&j.list, &j.use) })
	close(j.numbered)
	j.step(func() {
		encodeContent(j.content.Reset(), &j.list, &j.use, j.page.Height, j.isTagged)
		j.packed = effort.Deflate(j.packed[:0], j.content.Bytes)
	})
}

// step turns a panic into the job's error. On this goroutine no caller could recover from it,
// and one faulty page would end a process that serves many documents.
func (j *pageJob) step(work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			j.err = diag.Recovered(cause)
		}
	}()
	if j.err == nil {
		work()
	}
}

func (w *writer) writePage(index int, job *pageJob) error {
	contents := w.file.Reserve()
	w.file.Deflated(contents, w.scratch.Reset(), job.packed)
	w.checkPage(job)
	var key int
	if job.isTagged {
		key = w.addMarks(w.treeOf(index), w.tree.pages[index], 0, job.use.marks)
		for _, form := range job.use.forms {
			form.ref = w.file.Reserve()
			form.key = w.addMarks(w.treeOf(index), w.tree.pages[index], form.ref, form.tags)
		}
	}
	annotations, err := w.writeLinks(index, &job.list)
	if err != nil {
		return fmt.Errorf("page %d: %w", index+1, err)
	}
	annotations = append(annotations, w.placeWidgets(index, job)...)

	page := w.scratch.Reset().Raw("<</Type/Page/Parent").Ref(w.tree.parent(index)).Raw("/Contents").Ref(contents)
	w.appendBoxes(page, job.page)
	if job.isTagged {
		page.Raw("/Tabs/S/StructParents").Int(key)
	}
	w.appendResources(page, &job.use.partUses)
	if len(annotations) > 0 {
		page.Raw("/Annots").Refs(annotations)
	}
	w.file.Object(w.tree.pages[index], page.Raw(">>"))
	return w.file.Err()
}

// appendBoxes gives the size of a page. Its origin is the corner of the trimmed paper, whatever lies beyond that.
func (w *writer) appendBoxes(out *pdf.Buffer, page *display.Page) {
	box := func(key string, beyond display.Pt) {
		out.Raw(key).Raw("[").Numbers(float64(-beyond), float64(-beyond))
		out.Numbers(float64(page.Width+beyond), float64(page.Height+beyond)).Raw("]")
	}
	box("/MediaBox", page.Bleed+page.Slug)
	if page.Bleed+page.Slug > 0 || w.Standards&X4 != 0 {
		box("/BleedBox", page.Bleed)
		box("/TrimBox", 0)
	}
}
