package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// reckoning writes the routines for the operators of vm.Scaled. They decline whatever overflows.
type reckoning struct {
	routine
	// x and y are the coefficients. A result takes the place of x and its scale.
	x, xScale, y, yScale   asm.Register
	supply, batch, scratch asm.Register
}

// scaledOperands loads the two arguments. An integer has the scale 0.
func (r routine) scaledOperands() reckoning {
	const self, other = 1, 2
	g := r.General
	k := reckoning{r, g[0], g[1], g[2], g[3], g[4], g[5], g[6]}
	r.Load(k.supply, r.inState(machine.OffsetScaledSupply))
	r.Load(k.batch, asm.At(k.supply, vm.OffsetSupplyBatch))
	r.require(ir.NotEqual, k.batch, asm.Constant(0))
	k.loadScaled(self, k.x, k.xScale)

	loaded := r.NewLabel()
	r.Load(k.y, r.bitsOf(other))
	r.Move(k.yScale, asm.Constant(0))
	r.Load(k.scratch, r.tagOf(other))
	r.Branch(ir.Equal, k.scratch, asm.Constant(vm.TagInt), loaded)
	r.require(ir.NotBelowEqual, k.scratch, asm.Constant(vm.LastTag))
	r.require(ir.Equal, k.y, asm.Constant(int(vm.KindHost)))
	k.loadScaled(other, k.y, k.yScale)
	r.Bind(loaded)
	return k
}

// loadScaled loads an argument that is a host's value, whose data must have the type of that in the batch.
func (k reckoning) loadScaled(argument int, coefficient, scale asm.Register) {
	host := coefficient
	k.Load(host, k.tagOf(argument))
	k.Load(k.scratch, asm.At(k.batch, vm.OffsetHostType))
	k.BranchOnMemory(ir.NotEqual, asm.At(host, vm.OffsetHostType), asm.In(k.scratch), k.decline)
	k.Load(scale, asm.At(host, vm.OffsetScale))
	k.Load(coefficient, asm.At(host, vm.OffsetCoefficient))
}

// alignScales brings both operands to the larger scale.
func (k reckoning) alignScales() {
	k.raise(k.x, k.xScale, k.yScale)
	k.raise(k.y, k.yScale, k.xScale)
}

func (k reckoning) raise(coefficient, scale, wanted asm.Register) {
	again, raised := k.NewLabel(), k.NewLabel()
	k.Bind(again)
	k.Branch(ir.NotLess, scale, asm.In(wanted), raised)
	k.Checked(ir.Mul, coefficient, coefficient, asm.Constant(10), k.decline)
	k.Binary(ir.Add, scale, scale, asm.Constant(1))
	k.Jump(again)
	k.Bind(raised)
}

// sum adds or subtracts.
func (k reckoning) sum(op ir.Op) {
	k.alignScales()
	k.Checked(op, k.x, k.x, asm.In(k.y), k.decline)
	k.returnScaled()
}

func (k reckoning) product() {
	k.Checked(ir.Mul, k.x, k.x, asm.In(k.y), k.decline)
	k.Binary(ir.Add, k.xScale, k.xScale, asm.In(k.yScale))
	k.require(ir.LessEqual, k.xScale, asm.Constant(vm.MaxNativeScale))
	k.returnScaled()
}

func (k reckoning) order() {
	k.alignScales()
	isGreater, isLess := k.xScale, k.yScale
	k.Compare(ir.Less, isGreater, k.y, asm.In(k.x))
	k.Compare(ir.Less, isLess, k.x, asm.In(k.y))
	k.Binary(ir.Sub, isGreater, isGreater, asm.In(isLess))
	k.Move(k.Tag, asm.Constant(vm.TagInt))
	k.Move(k.Bits, asm.In(isGreater))
	k.Return(0)
}

// returnScaled puts the result in the next place of the batch. Go makes a new batch when it finds this one used up.
func (k reckoning) returnScaled() {
	k.Checked(ir.Sub, k.scratch, k.x, asm.Constant(1), k.decline) // which only the least integer fails
	place := k.scratch
	left := asm.At(k.supply, vm.OffsetSupplyLeft)
	k.Load(place, left)
	k.require(ir.NotEqual, place, asm.Constant(0))
	k.Binary(ir.Sub, place, place, asm.Constant(1))
	k.Store(left, asm.In(place))
	k.Binary(ir.Mul, place, place, asm.Constant(vm.ScaledPlaceSize))
	k.Binary(ir.Add, place, place, asm.In(k.batch))
	k.Store(asm.At(place, vm.OffsetCoefficient), asm.In(k.x))
	k.Store(asm.At(place, vm.OffsetScale), asm.In(k.xScale))
	k.Move(k.Tag, asm.In(place))
	k.Move(k.Bits, asm.Constant(int(vm.KindHost)))
	k.Return(0)
}
