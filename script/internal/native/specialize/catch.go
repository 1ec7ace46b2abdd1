package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
)

// catchFrom leads from a call that has thrown before to the innermost handler that protects it, in this function or
// in one that it is inlined in. Go unwinds the stack as far as the call, and has that return the tag machine.Threw.
// Any other call checks for nothing, and its exceptions are left to the interpreter.
func (b *builder) catchFrom(exit *ir.Exit, result value) {
	catcher := b.call
	for catcher != nil && catcher.code.Body.HandlerAt(catcher.pc) == nil {
		catcher = catcher.caller
	}
	if catcher == nil || !b.isReachable() {
		return
	}
	handler := catcher.code.Body.HandlerAt(catcher.pc)
	exit.Handler = handler
	returned, _ := b.fork(equal(result.Tag, b.tag(machine.Threw)))

	b.block.Rare = true
	b.clobber(everywhere)
	registers := slices.Clone(catcher.registers)
	registers[handler.Register] = b.loadValue(at(layouts, nil, machine.OffsetCaught), 0)
	threw := b.leave(value{})
	threw.registers = registers
	catcher.pending[handler.Target] = append(catcher.pending[handler.Target], threw)

	b.merge([]edge{returned})
}
