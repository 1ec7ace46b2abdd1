package prefetch

// Queue is tasks for one other core to do in order, beside the rules. With a goroutine for each kind of task, they
// would take turns with the rules as well as with each other. It belongs to one goroutine.
type Queue struct {
	group *Group
	// tasks is nil until the first is added.
	tasks     chan func()
	isStopped bool
}

const mostTasks = 256

// Queue returns an empty one. It must be stopped before the group is waited for.
func (g *Group) Queue() *Queue { return &Queue{group: g} }

// add may drop the task.
func (q *Queue) add(task func()) {
	if q.tasks == nil {
		tasks := make(chan func(), mostTasks)
		q.tasks = tasks
		q.isStopped = !q.group.Go(func() {
			for task := range tasks {
				task()
			}
		})
	}
	select {
	case q.tasks <- task:
	default: // The other core is far behind, and the rules must not wait for it.
	}
}

// Stop drops what is still waiting, since layout is about to use every core.
func (q *Queue) Stop() {
	q.isStopped = true
	if q.tasks == nil {
		return
	}
	close(q.tasks)
	for range q.tasks { //nolint:revive // It only empties the queue.
	}
	q.tasks = nil
}
