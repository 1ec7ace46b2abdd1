package native

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/codegen"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/native/specialize"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// backend holds the machine code of one program. Code that was discarded stays, since calls may still be in it.
type backend struct {
	processor *asm.Processor
	listings  Listings

	mu     sync.Mutex
	memory *codeMemory
	stubs  machine.Stubs
	// units is in the order of their addresses.
	units atomic.Pointer[[]*machine.Unit]
}

// NewBackend returns the native compiler for one program, or nil if it is unavailable.
func NewBackend(listings Listings) vm.Backend {
	if Unavailable() != nil {
		return nil
	}
	b := &backend{processor: processor(), listings: listings}
	b.units.Store(new([]*machine.Unit))
	return b
}

func (b *backend) Compile(code *vm.Code, start int, registers []vm.Value, cautious bool) vm.Native {
	graph := specialize.Build(code, start, registers, cautious)
	if graph == nil {
		return nil
	}
	unit := codegen.Generate(graph, b.processor)
	if unit.Text == nil || b.install(graph, unit) != nil {
		return nil // with no room for code, the interpreter still gives the right result
	}
	return unit
}

func (b *backend) install(graph *ir.Graph, unit *machine.Unit) (err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.memory == nil {
		if err := b.start(); err != nil {
			return err
		}
	}
	if unit.Text, err = b.memory.add(unit.Text); err != nil {
		return err
	}
	units := append(*b.units.Load(), unit)
	b.units.Store(&units)
	b.list(graph, unit)
	return nil
}

func (b *backend) start() error {
	memory, err := newCodeMemory()
	if err != nil {
		return err
	}
	runtime.AddCleanup(b, (*codeMemory).free, memory)
	text, stubs := codegen.Stubs(b.processor)
	if text, err = memory.add(text); err != nil {
		return err
	}
	b.memory = memory
	b.stubs = stubs.At(text)
	return nil
}

// siteOf returns the site that a return address belongs to, or nil for that of a call from Go.
func (b *backend) siteOf(address uintptr) *machine.Site {
	if address == b.stubs.Entered {
		return nil
	}
	units := *b.units.Load()
	// A return address is never the start of a unit, so the search ends just after the unit that holds it.
	after, _ := slices.BinarySearchFunc(units, address, func(u *machine.Unit, a uintptr) int {
		return cmp.Compare(u.Address(), a)
	})
	unit := units[after-1]
	offset := int(address - unit.Address())
	index, _ := slices.BinarySearchFunc(unit.Returns, offset, func(r machine.Return, offset int) int {
		return cmp.Compare(r.Offset, offset)
	})
	return unit.Returns[index].Site
}
