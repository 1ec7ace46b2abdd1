package corelib

import (
	"sync"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const deadFiberException = "DeadFiberCalledException"

func fiberOf(v vm.Value) *vm.FiberHandle {
	f, _ := vm.HostData[*vm.FiberHandle](v)
	return f
}

var fiberClass = sync.OnceValue(func() *vm.HostClass {
	isFiber := vm.NewFunction("isFiber(fiber: Fiber)", func(*vm.Context, []vm.Value) (vm.Value, error) {
		return vm.Bool(true), nil
	})
	return &vm.HostClass{Name: "Fiber", Getters: vm.Methods(isFiber), Methods: vm.Methods(
		vm.NewIntrinsic(vm.IntrinsicResume, "resume(fiber: Fiber, ...args)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				f := fiberOf(args[0]).Current
				if !f.IsAlive() {
					return vm.Value{}, vm.Errorf(deadFiberException, "Dead fiber called")
				}
				return c.Resume(f, args[1:]...)
			}),
		vm.NewIntrinsic(vm.IntrinsicIsAlive, "isAlive(fiber: Fiber)",
			func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				return vm.Bool(fiberOf(args[0]).Current.IsAlive()), nil
			}),
		vm.NewIntrinsic(vm.IntrinsicStep, "$step(fiber: Fiber)", stepFiber),
		vm.NewFunction("reset(fiber: Fiber)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			f := fiberOf(args[0])
			f.Current = c.NewFiber(f.Body)
			return args[0], nil
		}),
	)}
})

func newFiber(c *vm.Context, args []vm.Value) (vm.Value, error) {
	return c.NewHost(fiberClass(), c.NewFiberHandle(args[0])), nil
}

// stepFiber gives [item] for what a fiber yields next, and null once it has returned.
func stepFiber(c *vm.Context, args []vm.Value) (vm.Value, error) {
	f := fiberOf(args[0])
	if !f.Current.IsAlive() {
		return vm.Value{}, nil
	}
	item, err := c.Resume(f.Current)
	if err != nil || !f.Current.IsAlive() {
		return vm.Value{}, err
	}
	return f.Box.Value(), c.SetAt(f.Box, 0, item)
}

func yield(c *vm.Context, args []vm.Value) (vm.Value, error) { return c.YieldForOne(args[0]) }

func yieldForAll(c *vm.Context, args []vm.Value) (vm.Value, error) {
	received, err := c.Yield(args[0])
	if err != nil {
		return vm.Value{}, err
	}
	return c.NewArray(received...).Value(), nil
}
