//go:build !go1.28

#include "funcdata.h"
#include "go_asm.h"
#include "textflag.h"

// Go can neither preempt this function nor move its stack, except within dispatch. So the write barrier flag
// stays as it is read here until generated code comes out again.
TEXT ·trampoline(SB), NOSPLIT, $16-8
	NO_LOCAL_POINTERS

resume:
	MOVQ    (TLS), R14
	MOVQ    r+0(FP), R13
	MOVBQZX runtime·writeBarrier(SB), AX
	MOVQ    AX, const_offsetBarrier(R13)
	MOVQ    const_offsetResume(R13), AX

	// LEAQ 2(IP), CX and JMP AX, as bytes. A call would leave the processor's return predictions out of step.
	BYTE $0x48; BYTE $0x8d; BYTE $0x0d; LONG $2
	BYTE $0xff; BYTE $0xe0

	MOVQ R13, 0(SP)
	CALL ·dispatch(SB)
	CMPB 8(SP), $0
	JNE  resume
	RET
