//go:build !go1.28

#include "funcdata.h"
#include "go_asm.h"
#include "textflag.h"

// Go can neither preempt this function nor move its stack, except within dispatch. So the write barrier flag
// stays as it is read here until generated code comes out again.
TEXT ·trampoline(SB), NOSPLIT, $24-8
	NO_LOCAL_POINTERS

resume:
	MOVD  r+0(FP), R26
	MOVBU runtime·writeBarrier(SB), R0
	MOVD  R0, const_offsetBarrier(R26)
	MOVD  const_offsetResume(R26), R0

	// A call would leave the processor's return predictions out of step.
	ADR back, R1
	JMP (R0)

back:
	MOVD  R26, 8(RSP)
	CALL  ·dispatch(SB)
	MOVBU 16(RSP), R0
	CBNZ  R0, resume
	RET
