package vm

import (
	"cmp"
	"math"
	"math/big"
	"runtime/metrics"
	"unsafe"

	"github.com/kitty-typeset/kitty/internal/budget"
)

// account counts what a context allocates. Go has no heap per context, so only when the count could have
// passed the limit does the context measure what it still reaches.
type account struct {
	// budget is how much more may be allocated before the next measurement.
	budget      int64
	wasMeasured bool
}

// setBudget allows a quarter of the limit at least, or a context near it would do nothing but measure.
func (a *account) setBudget(limit, live int64) {
	a.budget = math.MaxInt64
	if limit > 0 {
		a.budget = max(limit-live, limit/4)
	}
}

// Charge counts bytes that were allocated for the script. If they are too many, the script stops soon after.
func (c *Context) Charge(bytes int) {
	c.memory.budget -= int64(bytes)
	if c.memory.budget < 0 {
		c.attention.Store(true)
	}
}

// Reserve counts bytes that are about to be allocated, or returns an exception if they cannot be.
func (c *Context) Reserve(bytes int) error {
	if bytes < 0 || !c.fits(int64(bytes)) {
		refusal := Errorf(SystemException,
			"this needs more memory than the script's limit of %d MB leaves", c.Limits.Memory>>20)
		refusal.Cause = budget.ErrMemory
		return refusal
	}
	c.Charge(bytes)
	return nil
}

// ReserveBytes is Reserve for a string or a binary, which cannot exceed MaxLength.
func (c *Context) ReserveBytes(length int) error {
	if length < 0 || length > MaxLength {
		return Errorf(SystemException, "a string or binary cannot be longer than %d bytes", MaxLength)
	}
	return c.Reserve(length)
}

// NewString returns a string that was allocated for the script, and charges for it.
func (c *Context) NewString(s string) (Value, error) {
	if err := c.ReserveBytes(len(s)); err != nil {
		return Value{}, err
	}
	return String(s), nil
}

// fits reports whether the context is within its limit with some extra bytes.
// It tries the cheapest way to tell first, and a dearer one only if that leaves a doubt.
func (c *Context) fits(extra int64) bool {
	limit := c.Limits.Memory
	if extra <= c.memory.budget {
		return true
	}
	if extra > limit {
		return false
	}
	live := heapInUse()
	if live+extra > limit {
		live = c.measure(limit)
	}
	if live+extra > limit && len(c.fibers.live) > 0 {
		live = c.sweepFibers()
	}
	c.memory.setBudget(limit, live)
	c.memory.wasMeasured = true
	return live+extra <= limit
}

// MemoryHeld returns the bytes that the context holds. Measuring takes time, so while the context is far from its
// limit this is what it has allocated, garbage included.
func (c *Context) MemoryHeld() int64 {
	limit := c.Limits.Memory
	allocated := limit - c.memory.budget
	if limit > 0 && !c.memory.wasMeasured && allocated < limit/8 {
		return allocated
	}
	return c.measure(cmp.Or(limit, math.MaxInt64))
}

// heapInUse bounds every context's share from above, and costs next to nothing to read.
func heapInUse() int64 {
	sample := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64() + sample[1].Value.Uint64())
}

// Measurer is a host's value that holds memory or script values.
type Measurer interface{ Measure(m *Meter) }

// Meter adds up the memory that a context can reach.
//
// It knows what it has counted by address, and never reads through an address that it has kept. An address
// identifies an object because script values lie on Go's heap or in static data, where nothing moves, and because the
// script, which holds them, does not run while it is measured.
type Meter struct {
	total int64
	// pending has the values that were reached and not yet looked into. Recursion would overflow on a long chain.
	pending []Value
	// visited has a bit for each word of a page of memory, which is far smaller than a set of pointers.
	visited map[uintptr]*pageBits
	// strings has the longest length that was counted for each first byte.
	strings map[unsafe.Pointer]int
	shared  map[Measurer]struct{}
}

// meterPage is the size in bytes of the address ranges by which a Meter groups what it has visited.
const meterPage = 1 << 15

// pageBits has a bit for each word of such a range.
type pageBits [meterPage / wordSize / 64]uint64

// Add counts bytes.
func (m *Meter) Add(bytes int) { m.total += int64(bytes) }

// Visit counts a value and all that it reaches.
func (m *Meter) Visit(v Value) {
	switch {
	case uintptr(v.p) <= LastTag: // null, a truth value or a number, which holds no memory
	case v.is(KindString):
		m.visitString(v.Str())
	case m.markVisited(v.p):
		m.pending = append(m.pending, v)
	}
}

// Shared counts something that several values hold, once. It must be comparable, as a pointer is.
func (m *Meter) Shared(part Measurer) {
	if _, ok := m.shared[part]; !ok {
		m.shared[part] = struct{}{}
		part.Measure(m)
	}
}

// markVisited marks an object, and reports whether it was unmarked. No two objects share a bit,
// since each takes at least a word.
func (m *Meter) markVisited(object unsafe.Pointer) (isNew bool) {
	address := uintptr(object)
	page := m.visited[address/meterPage]
	if page == nil {
		page = new(pageBits)
		m.visited[address/meterPage] = page
	}
	word := address % meterPage / wordSize
	bit := uint64(1) << (word % 64)
	isNew = page[word/64]&bit == 0
	page[word/64] |= bit
	return isNew
}

// visitString counts a long string once, with its prefixes. A short one is not worth remembering.
func (m *Meter) visitString(s string) {
	if len(s) <= ValueSize {
		m.Add(len(s))
		return
	}
	// The pointer is only a key. Strings never change, so one that starts at the same byte is a prefix or an extension.
	start := unsafe.Pointer(unsafe.StringData(s))
	if counted := m.strings[start]; counted < len(s) {
		m.Add(len(s) - counted)
		m.strings[start] = len(s)
	}
}

func (m *Meter) visitAll(values []Value) {
	for _, v := range values {
		m.Visit(v)
	}
}

// measure stops early once it is past the limit.
func (c *Context) measure(limit int64) int64 {
	m := c.meterAtRoots()
	for co := range c.fibers.live {
		m.Shared(co)
	}
	m.finish(limit)
	return m.total
}

// meterAtRoots has visited what the context holds, but for its suspended fibers.
func (c *Context) meterAtRoots() *Meter {
	m := &Meter{
		visited: map[uintptr]*pageBits{},
		strings: map[unsafe.Pointer]int{},
		shared:  map[Measurer]struct{}{},
	}
	m.visitAll(c.globals)
	m.visitAll(c.builtins)
	c.main.measure(m)
	for _, state := range c.attached {
		if measurer, ok := state.(Measurer); ok {
			measurer.Measure(m)
		}
	}
	return m
}

// finish looks into the pending values until there are none, or the total is past the limit.
func (m *Meter) finish(limit int64) {
	for len(m.pending) > 0 && m.total <= limit {
		v := m.pending[len(m.pending)-1]
		m.pending = m.pending[:len(m.pending)-1]
		m.expand(v)
	}
}

func (t *Thread) measure(m *Meter) {
	for _, segment := range t.segments[:t.segment] {
		m.Add(len(segment) * ValueSize)
		m.visitAll(segment)
	}
	if t.Native != nil {
		t.Native.Measure(m)
	}
}

// expand counts a value's own bytes and visits what it holds. Here unsafe only asks for the sizes of types.
func (m *Meter) expand(v Value) {
	switch v.Kind() {
	case KindObject:
		m.expandObject(v.Object())
	case KindFunction:
		f := v.Function()
		captures := 0
		if f.code.isBound {
			captures = 2 // the function and its first argument
		} else if f.code.Body != nil {
			captures = f.code.Body.Captures
		}
		m.Add(HeaderSize + captures*ValueSize)
		for i := range captures {
			m.Visit(f.capture(i))
		}
	case KindCell:
		m.Add(HeaderSize + ValueSize)
		m.Visit(*v.cell())
	case KindClass:
		for _, method := range as[class](v, KindClass).methods {
			m.Add(wordSize)
			m.Visit(method.Value())
		}
	case KindBig:
		m.Add(int(unsafe.Sizeof(big.Int{})) + v.Big().BitLen()/8)
	case KindBinary:
		m.Add(int(unsafe.Sizeof(Binary{})) + cap(v.Binary().Bytes))
	case KindHost:
		m.Add(int(unsafe.Sizeof(Host{})))
		if measurer, ok := v.Host().Data.(Measurer); ok {
			measurer.Measure(m)
		}
	}
}

func (m *Meter) expandObject(o *Object) {
	m.Add(HeaderSize + max(o.shape.inline, len(o.shape.names))*ValueSize)
	for name, field := range o.allFields() {
		if o.shape.isDictionary {
			m.visitString(name)
		}
		m.Visit(field)
	}
	if o.shape.isDictionary {
		m.Add(dictionarySize + o.extension.fields.size())
	}
	if o.extension != nil {
		m.Add(ExtensionValues*ValueSize + o.extension.capacity*o.extension.storage.ElementSize())
		if o.extension.storage == StoreValues {
			m.visitAll(o.extension.values())
		}
	}
}
