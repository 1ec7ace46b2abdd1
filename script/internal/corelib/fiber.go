package corelib

import (
	"sync"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const deadFiberException = "DeadFiberCalledException"

// fiber keeps its body so that it can start again.
type fiber struct {
	body    vm.Value
	current *vm.Fiber
	// box carries each item to a for-in loop.
	box *vm.Object
}

func (f *fiber) Measure(m *vm.Meter) {
	m.Visit(f.body)
	f.current.Measure(m)
	if f.box != nil {
		m.Visit(f.box.Value())
	}
}

func fiberOf(v vm.Value) *fiber {
	f, _ := vm.HostData[*fiber](v)
	return f
}

var fiberClass = sync.OnceValue(func() *vm.HostClass {
	isFiber := vm.NewFunction("isFiber(fiber: Fiber)", func(*vm.Context, []vm.Value) (vm.Value, error) { return vm.Bool(true), nil })
	step := vm.NewIntrinsic(vm.IntrinsicNeverYields, "step(fiber)", stepFiber)
	return &vm.HostClass{Name: "Fiber", Getters: vm.Methods(isFiber), Methods: vm.Methods(
		vm.NewIntrinsic(vm.IntrinsicNeverYields, "resume(fiber: Fiber, ...args)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			f := fiberOf(args[0]).current
			if !f.IsAlive() {
				return vm.Value{}, vm.Errorf(deadFiberException, "Dead fiber called")
			}
			return c.Resume(f, args[1:]...)
		}),
		vm.NewIntrinsic(vm.IntrinsicNeverYields, "isAlive(fiber: Fiber)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			return vm.Bool(fiberOf(args[0]).current.IsAlive()), nil
		}),
		vm.NewFunction("$cursor(fiber: Fiber)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			fiberOf(args[0]).box = c.NewArray(vm.Value{})
			return c.Bind(step, args[0]), nil
		}),
		vm.NewFunction("reset(fiber: Fiber)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			f := fiberOf(args[0])
			f.current = c.NewFiber(f.body)
			return args[0], nil
		}),
	)}
})

func newFiber(c *vm.Context, args []vm.Value) (vm.Value, error) {
	return c.NewHost(fiberClass(), &fiber{body: args[0], current: c.NewFiber(args[0])}), nil
}

// stepFiber gives [item] for what a fiber yields next, and null once it has returned.
func stepFiber(c *vm.Context, args []vm.Value) (vm.Value, error) {
	f := fiberOf(args[0])
	if !f.current.IsAlive() {
		return vm.Value{}, nil
	}
	item, err := c.Resume(f.current)
	if err != nil || !f.current.IsAlive() {
		return vm.Value{}, err
	}
	return f.box.Value(), c.SetAt(f.box, 0, item)
}

func yield(c *vm.Context, args []vm.Value) (vm.Value, error) { return c.YieldForOne(args[0]) }

func yieldForAll(c *vm.Context, args []vm.Value) (vm.Value, error) {
	received, err := c.Yield(args[0])
	if err != nil {
		return vm.Value{}, err
	}
	return c.NewArray(received...).Value(), nil
}
