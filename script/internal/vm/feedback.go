package vm

import (
	"math/bits"
	"slices"
	"sync/atomic"
)

// Kinds is a set of kinds.
type Kinds uint16

// KindsOf returns the set of the given kinds.
func KindsOf(kinds ...Kind) Kinds {
	var set Kinds
	for _, kind := range kinds {
		set |= 1 << kind
	}
	return set
}

// Has reports whether the set has the kind.
func (set Kinds) Has(kind Kind) bool { return set&(1<<kind) != 0 }

// Seen is what has happened at an instruction: the kinds of its first two inputs and of its result, and flags.
type Seen uint64

const (
	secondShift = 16
	resultShift = 32
	flagShift   = 48
)

// The flags.
const (
	// Reached is set for any instruction with feedback that has run.
	Reached Seen = 1 << (flagShift + iota)
	// Taken and NotTaken are the ways that a jump has gone.
	Taken
	NotTaken
	// FromEnd is a negative index, and OutOfRange one that picked no element.
	FromEnd
	OutOfRange
	// Appended is a store just past the end.
	Appended
	// Replaced is a store over an element.
	Replaced
	// ChangedStorage is a store that changed the storage of an array with elements.
	ChangedStorage
	// ReplacedPointer is a store over an element that was no scalar.
	ReplacedPointer
	// Varied is a member that has held different functions.
	Varied
	// Threw is an instruction that has raised an exception.
	Threw
	// HadEffects is an instruction that has run a script, or a host function that is not Pure.
	HadEffects
	// sawStorage, shifted by a Storage, is set for arrays of that storage.
	sawStorage
)

// First returns the kinds of the first input.
func (s Seen) First() Kinds { return Kinds(s) }

// Second returns the kinds of the second input.
func (s Seen) Second() Kinds { return Kinds(s >> secondShift) }

// Result returns the kinds of the result, or of the stored value.
func (s Seen) Result() Kinds { return Kinds(s >> resultShift) }

// WithKinds returns the same flags with other kinds.
func (s Seen) WithKinds(first, second, result Kinds) Seen {
	return s>>flagShift<<flagShift | Seen(first) | Seen(second)<<secondShift | Seen(result)<<resultShift
}

// WithoutStorage returns the feedback as if no array had had a storage.
func (s Seen) WithoutStorage(storage Storage) Seen { return s &^ (sawStorage << storage) }

// Has reports whether any of the flags is set.
func (s Seen) Has(flags Seen) bool { return s&flags != 0 }

// HasStorage reports whether an array with the given storage was seen.
func (s Seen) HasStorage(storage Storage) bool { return s.Has(sawStorage << storage) }

func sawFirst(v Value) Seen  { return Reached | 1<<v.Kind() }
func sawSecond(v Value) Seen { return 1 << secondShift << v.Kind() }
func sawResult(v Value) Seen { return 1 << resultShift << v.Kind() }

// Site is the feedback of one instruction. All contexts write to it, and it only ever grows.
type Site struct {
	seen     atomic.Uint64
	cache    atomic.Pointer[Cache]
	failures atomic.Int32
	// refuted has a bit for each Hunch that has turned out wrong.
	refuted atomic.Uint32
}

// Seen returns what has happened so far.
func (s *Site) Seen() Seen { return Seen(s.seen.Load()) }

// record writes only what is new, so that goroutines do not fight over the cache line.
func (s *Site) record(seen Seen) {
	if !s.knows(seen) {
		s.seen.Or(uint64(seen))
	}
}

// growth is a number that rises whenever the feedback gains anything.
func (s *Site) growth() int32 {
	cache := s.Cache()
	growth := bits.OnesCount64(s.seen.Load()) + len(cache.Entries)
	if cache.Full {
		growth++
	}
	return int32(growth)
}

// Failures returns how often native code has guessed wrong here without the feedback gaining anything by it.
// A failure that taught something does not count, since the next compilation will do better.
func (s *Site) Failures() int {
	failures := s.failures.Load()
	if failures == 0 || failures>>failureBits != s.growth() {
		return 0
	}
	return int(failures & (1<<failureBits - 1))
}

// Site.failures has their count in its lowest failureBits, and above them the growth that they were counted at.
const failureBits = 8

// Version tells apart the states of the site that code can be compiled for.
func (s *Site) Version() int32 { return s.growth()<<failureBits | int32(s.Failures()) }

// Fail notes that code which was compiled for a version guessed wrong here. An outdated one has an excuse.
func (s *Site) Fail(version int32) {
	if version == s.Version() && s.Failures() < 1<<failureBits-1 {
		s.failures.Store(version + 1)
	}
}

// Cache is an immutable inline cache.
type Cache struct {
	Entries []Entry
	// Full means that more was seen than the entries say.
	Full bool
}

const maxEntries = 6

// Cache returns the inline cache, which is empty at first.
func (s *Site) Cache() Cache {
	if cache := s.cache.Load(); cache != nil {
		return *cache
	}
	return Cache{}
}

// remember adds an entry. Losing one in a race only means that it is added later.
func (s *Site) remember(entry *Entry) {
	switch cache := s.Cache(); {
	case len(cache.Entries) < maxEntries:
		s.cache.Store(&Cache{Entries: append(slices.Clip(cache.Entries), *entry)})
	case !cache.Full:
		s.cache.Store(&Cache{Entries: cache.Entries, Full: true})
	}
}

// Place is where a member was found.
type Place uint8

// The places.
const (
	Absent    Place = iota
	InSlot          // the receiver's slot Slot
	InNew           // a store that gives the receiver the shape Next
	InMap           // the receiver is a dictionary, so it depends on more than the shape
	InClass         // method number Slot of the receiver's class
	InTable         // slot Slot of the built-in number Table, while that has the shape Next
	BehindMap       // InTable for a dictionary, as long as that has no field of the name
	InHost          // the method Callee of a host class
	InGetter        // the getter Callee of a host class
)

// Entry is what an instruction did with one type of receiver, or with one callee.
type Entry struct {
	Kind  Kind
	Place Place
	// Shape is that of an object, and Host the class of a host value.
	Shape *Shape
	Host  *HostClass

	Slot   int
	Table  int
	Next   *Shape
	Callee *Code
}

// typeOf returns what an inline cache tells receivers apart by. The kind tells what p points to.
func typeOf(receiver Value) (kind Kind, shape *Shape, class *HostClass) {
	kind = receiver.Kind()
	switch kind {
	case KindObject:
		shape = (*Object)(receiver.p).shape
	case KindHost:
		class = (*Host)(receiver.p).class
	}
	return kind, shape, class
}

// entryFor returns an entry that says only what type the receiver has.
func entryFor(receiver Value) Entry {
	kind, shape, class := typeOf(receiver)
	return Entry{Kind: kind, Shape: shape, Host: class}
}

// find returns the latest entry for a receiver's type, or nil.
func (s *Site) find(receiver Value) *Entry {
	cache := s.cache.Load()
	if cache == nil {
		return nil
	}
	kind, shape, class := typeOf(receiver)
	for i := len(cache.Entries) - 1; i >= 0; i-- {
		if e := &cache.Entries[i]; e.Shape == shape && e.Kind == kind && e.Host == class {
			return e
		}
	}
	return nil
}

// recordType notes the type of an operand that may overload the instruction's operator.
func (s *Site) recordType(v Value) {
	if kind := v.Kind(); kind != KindObject && kind != KindFunction && kind != KindHost {
		return
	}
	if s.find(v) == nil && !s.Cache().Full {
		s.remember(new(entryFor(v)))
	}
}

func (s *Site) recordCallee(code *Code) {
	cache := s.Cache()
	for i := range cache.Entries {
		if cache.Entries[i].Callee == code {
			return
		}
	}
	if !cache.Full {
		s.remember(&Entry{Kind: KindFunction, Callee: code})
	}
}

// recordCreator notes a plain object that is called, and so has its create function called, as a class does.
func (s *Site) recordCreator(callee Value) {
	o := callee.Object()
	if o == nil || o.shape.layout != nil || s.find(callee) != nil || s.Cache().Full {
		return
	}
	entry := locate(callee, CreateField)
	if create := o.Get(CreateField).Function(); create != nil && entry.Place == InSlot {
		entry.Callee = create.code
		s.remember(&entry)
	}
}

// recordShape notes the shape of the objects that an instruction makes.
func (s *Site) recordShape(shape *Shape) {
	cache := s.Cache()
	hasShape := func(e Entry) bool { return e.Shape == shape }
	if !cache.Full && !slices.ContainsFunc(cache.Entries, hasShape) {
		s.remember(&Entry{Kind: KindObject, Shape: shape})
	}
}
