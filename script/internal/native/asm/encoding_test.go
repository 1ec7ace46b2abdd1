package asm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/script/internal/native/amd64"
	"github.com/kitty-typeset/kitty/script/internal/native/arm64"
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
)

func disassembled(p *asm.Processor, write func(asm.Assembler)) string {
	a := p.NewAssembler()
	write(a)
	code, end := a.Finish()
	var lines []string
	for at := 0; at < end; {
		text, length := p.Disassemble(code[at:], uint64(at))
		lines, at = append(lines, strings.Join(strings.Fields(text), " ")), at+length
	}
	return strings.Join(lines, "; ")
}

// TestEncodings reads the awkward cases of each processor back with the disassemblers of golang.org/x/arch.
func TestEncodings(t *testing.T) {
	const f1, f9 = asm.FirstFloat + 1, asm.FirstFloat + 9
	here := func(a asm.Assembler) asm.Label {
		l := a.NewLabel()
		a.Bind(l)
		return l
	}
	for _, c := range []struct {
		write        func(a asm.Assembler)
		amd64, arm64 string
	}{
		{func(a asm.Assembler) { a.Move(9, asm.Constant(-2)) },
			"mov r9, -0x2", "mov x9, #0xfffffffffffffffe"},
		{func(a asm.Assembler) { a.Move(3, asm.Constant(int64(0x1234_0000_5678))) },
			"mov rbx, 0x123400005678", "mov x3, #0x5678; movk x3, #0x1234, lsl #32"},
		{func(a asm.Assembler) { a.Move(f9, asm.In(10)) },
			"movq xmm9, r10", "fmov d9, x10"},
		{func(a asm.Assembler) { a.Load(3, asm.At(12, 0)) },
			"mov rbx, qword ptr [r12]", "ldr x3, [x12]"},
		{func(a asm.Assembler) { a.Load(3, asm.At(13, -264)) },
			"mov rbx, qword ptr [r13-0x108]", "mov x17, #0xfffffffffffffef8; ldr x3, [x13,x17]"},
		{func(a asm.Assembler) { a.Load(f9, asm.Address{Base: 13, Index: 9, Scale: 8}) },
			"movsd xmm9, qword ptr [r13+8*r9]", "ldr d9, [x13,x9,lsl #3]"},
		{func(a asm.Assembler) { a.LoadByte(8, asm.Address{Base: 3, Index: 6, Scale: 1, Offset: 4}) },
			"movzx r8d, byte ptr [rbx+rsi+0x4]", "add x16, x3, x6; ldrb w8, [x16,#4]"},
		{func(a asm.Assembler) { a.StoreByte(asm.At(3, 1), asm.In(6)) },
			"mov byte ptr [rbx+0x1], sil", "strb w6, [x3,#1]"},
		{func(a asm.Assembler) { a.Store(asm.At(3, 1<<15), asm.Constant(7)) },
			"mov qword ptr [rbx+0x8000], 0x7", "mov x27, #0x7; mov x17, #0x8000; str x27, [x3,x17]"},
		{func(a asm.Assembler) { a.Binary(ir.Sub, 3, 3, asm.Constant(4096)) },
			"sub rbx, 0x1000", "mov x27, #0x1000; sub x3, x3, x27"},
		{func(a asm.Assembler) { a.Binary(ir.And, 8, 8, asm.Constant(255)) },
			"and r8, 0xff", "and x8, x8, #0xff"},
		{func(a asm.Assembler) { a.Binary(ir.ShiftLeft, 8, 9, asm.Constant(3)) },
			"mov r8, r9; shl r8, 0x3", "lsl x8, x9, #3"},
		{func(a asm.Assembler) { a.Binary(ir.FloatDiv, f1, f1, asm.In(f9)) },
			"divsd xmm1, xmm9", "fdiv d1, d1, d9"},
		{func(a asm.Assembler) { a.Unary(ir.Truncate, 9, f1) },
			"cvttsd2si r9, xmm1", "fcvtzs x9, d1"},
		{func(a asm.Assembler) { a.Checked(ir.Mul, 3, 6, asm.In(7), here(a)) },
			"mov rbx, rsi; imul rbx, rdi; jo 0x0", "mul x3, x6, x7; smulh x17, x6, x7; cmp x17, x3, asr #63; b.ne .+0xfffffffffffffff4"},
		{func(a asm.Assembler) { a.Select(ir.Less, 3, 3, 6, 7, asm.Constant(5)) },
			"cmp rdi, 0x5; cmovnl rbx, rsi", "cmp x7, #0x5; csel x3, x3, x6, lt"},
		{func(a asm.Assembler) { a.Select(ir.Less, f1, f1, f9, f1, asm.In(f9)) },
			"minsd xmm1, xmm9", "fcmp d1, d9; fcsel d1, d1, d9, mi"},
		{func(a asm.Assembler) { a.Branch(ir.Less, f1, asm.In(f9), here(a)) },
			"ucomisd xmm9, xmm1; jnbe 0x0", "fcmp d1, d9; b.mi .+0xfffffffffffffffc"},
		{func(a asm.Assembler) { a.Branch(ir.NotBelow, 9, asm.Constant(-1), here(a)) },
			"cmp r9, -0x1; jnb 0x0", "cmn x9, #0x1; b.cs .+0xfffffffffffffffc"},
	} {
		assert.Equal(t, c.amd64, disassembled(amd64.Processor(), c.write))
		assert.Equal(t, c.arm64, disassembled(arm64.Processor(), c.write))
	}
}
