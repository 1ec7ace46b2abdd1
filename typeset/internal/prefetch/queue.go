package prefetch

// Queue is tasks for one other core to do in order, beside the rules. With a goroutine for each kind of task, they
// would take turns with the rules as well as with each other. It belongs to one goroutine.
type Queue struct {
	group *Group
	// These are nil until the first task is added. What the rules will need is urgent, and goes before the rest.
	tasks, urgent chan func()
	isStopped     bool
}

const mostTasks, mostUrgentTasks = 256, 4

// Queue returns an empty one. It must be stopped before the group is waited for.
func (g *Group) Queue() *Queue { return &Queue{group: g} }

func (q *Queue) add(task func()) {
	q.start()
	offer(q.tasks, task)
}

func (q *Queue) addUrgent(task func()) {
	q.start()
	offer(q.urgent, task)
}

func offer(to chan<- func(), task func()) {
	select {
	case to <- task:
	default: // The other core is far behind, and the rules must not wait for it.
	}
}

func (q *Queue) start() {
	if q.tasks != nil {
		return
	}
	tasks, urgent := make(chan func(), mostTasks), make(chan func(), mostUrgentTasks)
	q.tasks, q.urgent = tasks, urgent
	q.isStopped = !q.group.Go(func() {
		for task := nextTask(tasks, urgent); task != nil; task = nextTask(tasks, urgent) {
			task()
		}
	})
}

// nextTask waits for one, and returns nil once the queue is stopped.
func nextTask(tasks, urgent <-chan func()) (task func()) {
	select {
	case task = <-urgent:
		return task
	default:
	}
	select {
	case task = <-urgent:
	case task = <-tasks:
	}
	return task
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
	q.tasks, q.urgent = nil, nil
}
