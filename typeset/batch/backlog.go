package batch

import (
	"context"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// mostBacklog is the memory that records may take between being read and being done.
const mostBacklog = 64 << 20

// backlog keeps the reader from running ahead of the workers with large records, of which the pipeline's window
// would hold far too many. Only the reader uses it.
type backlog struct {
	tasks []heavyTask
	size  int64
}

type heavyTask struct {
	done <-chan struct{}
	size int64
}

// add counts a task whose record has a tree of its own. It must be called before the task is passed on.
func (b *backlog) add(t *Task) {
	// Of records that are smaller than this, the window holds few enough.
	const leastSize = 64 << 10
	if t.Record == nil {
		return
	}
	doc := t.Record.Document()
	ownsTree := doc.IsPart() || t.Record.Parent().Kind() == xmlsrc.RootNode
	if ownsTree && doc.Size() >= leastSize {
		b.tasks = append(b.tasks, heavyTask{t.done, doc.Size()})
		b.size += doc.Size()
	}
}

// wait returns when there is room for another record. However large they are, each worker may have one.
func (b *backlog) wait(ctx context.Context, workers int) {
	for b.size > mostBacklog && len(b.tasks) >= workers {
		select {
		case <-b.tasks[0].done:
		case <-ctx.Done():
			return
		}
		b.size -= b.tasks[0].size
		b.tasks = b.tasks[1:]
	}
}
