package machine

import "unsafe"

// Frame is a native call that waits at a site. Without a site, it is the Go code that started a run.
type Frame struct {
	Site *Site
	// Depth is the distance from the top of the stack to the frame's stack pointer.
	Depth int
}

// Bottom is the depth of the return address by which the frame goes on.
func (f Frame) Bottom() int {
	if f.Site == nil {
		return f.Depth + WordSize
	}
	return f.Depth + f.Site.Saved + WordSize
}

// Stack is what generated code needs to switch to the native stack of a thread.
//
// It resumes a fiber that waits at a yield, and yields back, without telling Go. If it leaves for Go in between,
// Go first repeats those resumes in the ordinary way, and finds each fiber already under way.
type Stack struct {
	// Limit is the lowest stack pointer that leaves room for the stubs.
	Top, Limit, Shadow uintptr
	// Innermost is the frame that waits. Its unit keeps its site alive, so writing it needs no barrier.
	Innermost Frame
	// AtYield is 1 if Innermost is a yield, and else 0.
	AtYield uintptr
	// Resumer is the address of the Stack that resumed this one without telling Go.
	Resumer uintptr
	// Box is the address of the array that the resumer wants the yielded value in, if it wants one.
	Box uintptr
}

// Offsets in Stack.
const (
	OffsetTop         = int(unsafe.Offsetof(Stack{}.Top))
	OffsetStackLimit  = int(unsafe.Offsetof(Stack{}.Limit))
	OffsetStackShadow = int(unsafe.Offsetof(Stack{}.Shadow))
	OffsetWaitingSite = int(unsafe.Offsetof(Stack{}.Innermost) + unsafe.Offsetof(Frame{}.Site))
	OffsetDepth       = int(unsafe.Offsetof(Stack{}.Innermost) + unsafe.Offsetof(Frame{}.Depth))
	OffsetAtYield     = int(unsafe.Offsetof(Stack{}.AtYield))
	OffsetResumer     = int(unsafe.Offsetof(Stack{}.Resumer))
	OffsetBox         = int(unsafe.Offsetof(Stack{}.Box))
)
