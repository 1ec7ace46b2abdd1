package vm

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Shape is a hidden class: which fields an object has, and where. Shapes belong to a Program, so that what
// native code knows about them holds in every context.
type Shape struct {
	*family
	// names has the field of each slot.
	names []string
	// isDictionary means that the object keeps its fields in a dictionary instead.
	isDictionary bool

	// hasRoom means that one more field fits without allocating.
	hasRoom bool

	// slots and order are made when they are first needed. Readers take no lock, so no table here ever changes.
	slots       atomic.Pointer[table[member]]
	order       atomic.Pointer[[]int32]
	transitions atomic.Pointer[table[member]]
	// dataBranches counts the transitions whose names came from data.
	dataBranches atomic.Int32
}

// member is the slot of a field or the place of a method. In a transition it has the shape that the field leads to.
type member struct {
	next *Shape
	slot int
}

func newShape(f *family, names []string) *Shape {
	spilled := len(names) - f.inline
	return &Shape{family: f, names: names, hasRoom: spilled < 0 || spilled < overflowCapacity(spilled)}
}

// family is what all the shapes that grow from one root have in common.
type family struct {
	// inline is how many slots lie in the object's own block.
	inline  int
	isArray bool
	// layout is set for instances of a class, whose slot 0 holds the class.
	layout     *classLayout
	dictionary *Shape
}

// Keys that come from data make shapes only within these bounds, since a program keeps its shapes for good.
const (
	maxShapeFields    = 128
	maxDataFields     = 24
	maxDataBranches   = 8
	maxDataShapes     = 4096
	maxDataNameLength = 64
	// scannedFields is the size up to which a scan beats a map.
	scannedFields = 8
)

// shapeTree holds a program's root shapes and serialises their growth.
type shapeTree struct {
	mu         sync.Mutex
	dataShapes atomic.Int32
	array      *Shape
	objects    [BlockClasses]*Shape
}

func newRoot(f family, names ...string) *Shape {
	f.dictionary = &Shape{family: &f, names: names, isDictionary: true}
	return newShape(&f, names)
}

func (t *shapeTree) makeRoots() {
	t.array = newRoot(family{isArray: true})
	for class, capacity := range blockCapacities {
		t.objects[class] = newRoot(family{inline: capacity})
	}
}

// forKeys returns the shape of an object literal.
func (t *shapeTree) forKeys(keys []string) *Shape {
	room := len(keys)
	if room == 0 {
		room = emptyObjectRoom
	}
	shape := t.objects[BlockClass(room)]
	for _, key := range keys {
		shape = t.extend(shape, key, false)
	}
	return shape
}

// emptyObjectRoom is given to {} because fields are sure to follow.
const emptyObjectRoom = 7

// extend returns the shape with one more field, or the dictionary shape.
func (t *shapeTree) extend(s *Shape, name string, fromData bool) *Shape {
	if known, ok := s.transitions.Load().get(name); ok {
		return known.next
	}
	if s.isDictionary || len(s.names) >= maxShapeFields {
		return s.dictionary
	}
	if fromData {
		if len(s.names) >= maxDataFields || s.dataBranches.Load() >= maxDataBranches ||
			len(name) > maxDataNameLength || t.dataShapes.Load() >= maxDataShapes {
			return s.dictionary
		}
		t.dataShapes.Add(1)
		s.dataBranches.Add(1)
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	// Another goroutine may have added it while this one waited for the lock.
	transitions := s.transitions.Load()
	if known, ok := transitions.get(name); ok {
		return known.next
	}
	name = strings.Clone(name) // or the shape would keep a whole document alive
	names := s.names
	grown := newTable[member]()
	if transitions != nil {
		names = slices.Clip(names) // the first child has taken the spare room
		grown = transitions.clone()
	}
	next := newShape(s.family, append(names, name))
	grown.set(name, member{next, len(s.names)})
	s.transitions.Store(grown)
	return next
}

// slotOf returns the slot of a field, or -1.
func (s *Shape) slotOf(name string) int {
	if len(s.names) <= scannedFields {
		return slices.Index(s.names, name)
	}
	if field, ok := s.slotTable().get(name); ok {
		return field.slot
	}
	return -1
}

func (s *Shape) slotTable() *table[member] {
	slots := s.slots.Load()
	if slots == nil {
		slots = newTable[member]()
		for slot, name := range s.names {
			slots.set(name, member{slot: slot})
		}
		s.slots.Store(slots)
	}
	return slots
}

// slotForWrite is slotOf for a shape that an object may only be passing through, so it builds no table.
func (s *Shape) slotForWrite(name string) int {
	if s.slots.Load() != nil {
		return s.slotOf(name)
	}
	return slices.Index(s.names, name)
}

// Inline returns how many slots lie in the object's own block.
func (s *Shape) Inline() int { return s.inline }

// Fields returns how many slots are in use.
func (s *Shape) Fields() int { return len(s.names) }

// IsDictionary reports whether objects of this shape keep their fields in a map.
func (s *Shape) IsDictionary() bool { return s.isDictionary }

// HasRoom reports whether one more field fits without allocating.
func (s *Shape) HasRoom() bool { return s.hasRoom }

// IsInstance reports whether objects of this shape have a class.
func (s *Shape) IsInstance() bool { return s.layout != nil }

// FirstOverflow is the room that an object gets when it outgrows its block.
const FirstOverflow = 4

// overflowCapacity follows from the count, so that a shape tells whether there is room.
func overflowCapacity(count int) int {
	if count == 0 {
		return 0
	}
	capacity := FirstOverflow
	for capacity < count {
		capacity *= 2
	}
	return capacity
}
