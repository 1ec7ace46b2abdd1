package bytecode

// Operand is a register or, when negative, a constant. Only inputs outside a range can be constants.
type Operand int32

// ConstantOperand refers to Constants[index].
func ConstantOperand(index int) Operand { return Operand(^index) }

// IsConstant reports whether the operand refers to a constant.
func (o Operand) IsConstant() bool { return o < 0 }

// ConstantIndex returns the index of a constant operand.
func (o Operand) ConstantIndex() int { return int(^o) }

// Instr is one instruction. It reads all its inputs before it writes A, and writes nothing if it throws.
type Instr struct {
	Op      Op
	A, B, C Operand
	K       int32
}

// Op is an operation. Below, B... is the range of C registers that starts at B.
// Whatever has no operation, such as a range, a spread or a yield, is a call to a built-in.
type Op uint8

// The operations.
const (
	Move       Op = iota // A = B
	GetGlobal            // A = globals[K]
	SetGlobal            // globals[K] = B
	GetBuiltin           // A = builtins[K], loaded on first use
	GetCapture           // A = capture K of the function in B, which is register 0
	NewCell              // A = a new cell that holds B; for all three, K is the same for the same variable
	GetCell              // A = what cell B holds
	SetCell              // cell B now holds C

	NewClosure  // A = Functions[K], capturing B...
	NewArray    // A = [B...]
	NewObject   // A = an object with the distinct Keys[K] and the values B...
	NewClass    // A = Classes[K] from B...: the body, which takes the instance first, the parents, the methods
	NewInstance // A = an empty instance of class B; only the create function of a class has this
	Bind        // A = function B with C as its first argument

	GetField // A = B.Names[K]
	SetField // B.Names[K] = C
	GetIndex // A = B[C]
	SetIndex // A[B] = C
	Length   // A = the number of elements or bytes in B, whatever a script has done to the length method

	Add          // A = B + C
	Sub          // A = B - C
	Mul          // A = B * C
	Div          // A = B / C
	Mod          // A = B % C
	Pow          // A = B ** C
	And          // A = B & C
	Or           // A = B | C
	Xor          // A = B ^ C
	ShiftLeft    // A = B << C
	ShiftRight   // A = B >> C
	Equal        // A = B == C
	NotEqual     // A = B != C
	Less         // A = B < C
	LessEqual    // A = B <= C
	Greater      // A = B > C
	GreaterEqual // A = B >= C
	Compare      // A = B <=> C

	Negate     // A = -B
	Plus       // A = +B
	Complement // A = ~B
	Convert    // A = *B
	Not        // A = !B
	Is         // A = whether B passes TypeTest(K)

	Call   // A = the first of B... called with the rest
	Invoke // A = method Names[K] of the first of B... called with the rest; new X() invokes X's "create"

	Loop          // the head of a loop
	Jump          // go to K
	JumpIfTrue    // go to K if B is true
	JumpIfFalse   // go to K if B is false
	JumpIfNull    // go to K if B is null
	JumpIfNotNull // go to K unless B is null
	Return        // return B
	Throw         // throw B; an exception that was thrown before keeps its stack trace
)

// The flags in the K of an operator from Add to Compare. Only strict code has them.
const (
	// ChecksText marks an operator whose operands may be text that is meant as a number.
	ChecksText = 1 << iota
	// CountsFromNull marks the Sub of -= or --, whose left operand may be a counter that has not been set yet.
	CountsFromNull
)

// HasFlag reports whether an operator's K has a flag.
func (in *Instr) HasFlag(flag int32) bool { return in.K&flag != 0 }

// TypeTest is a question about a value's type.
type TypeTest int32

// The type tests.
const (
	IsNull TypeTest = iota
	IsDefined
	IsBoolean
	IsInteger // big integers too
	IsBigInteger
	IsDouble
	IsNumber
	IsString
	IsBinary
	IsFunction
	IsArray
	IsObject // arrays and the host's values too
)

// Inputs says which of an instruction's operands it reads.
type Inputs uint8

// The forms of input.
const (
	NoInputs Inputs = iota
	InputB
	InputsBC
	InputsABC
	InputRange
)

// Inputs returns which operands the operation reads.
func (op Op) Inputs() Inputs {
	switch op {
	case GetGlobal, GetBuiltin, Loop, Jump:
		return NoInputs
	case NewClosure, NewArray, NewObject, NewClass, Call, Invoke:
		return InputRange
	case SetIndex:
		return InputsABC
	case SetCell, Bind, SetField, GetIndex:
		return InputsBC
	}
	if op >= Add && op <= Compare {
		return InputsBC
	}
	return InputB
}

// HasResult reports whether the operation writes A.
func (op Op) HasResult() bool {
	return op < Loop && op != SetGlobal && op != SetCell && op != SetField && op != SetIndex
}

// IsJump reports whether K is an instruction that may run next.
func (op Op) IsJump() bool { return op >= Jump && op <= JumpIfNotNull }

// FallsThrough reports whether the following instruction may run next.
func (op Op) FallsThrough() bool { return op != Jump && op != Return && op != Throw }

// AppendInputs appends the operands that the instruction reads, in order.
func (in *Instr) AppendInputs(to []Operand) []Operand {
	switch in.Op.Inputs() {
	case InputB:
		return append(to, in.B)
	case InputsBC:
		return append(to, in.B, in.C)
	case InputsABC:
		return append(to, in.A, in.B, in.C)
	case InputRange:
		for r := in.B; r < in.B+in.C; r++ {
			to = append(to, r)
		}
	}
	return to
}
