package bytecode

import (
	"fmt"
	"strconv"
	"strings"
)

var opNames = [...]string{
	"Move", "GetGlobal", "SetGlobal", "GetBuiltin", "GetCapture", "NewCell", "GetCell", "SetCell",
	"NewClosure", "NewArray", "NewObject", "NewClass", "NewInstance", "Bind",
	"GetField", "SetField", "GetIndex", "SetIndex", "Length",
	"Add", "Sub", "Mul", "Div", "Mod", "Pow", "And", "Or", "Xor", "ShiftLeft", "ShiftRight",
	"Equal", "NotEqual", "Less", "LessEqual", "Greater", "GreaterEqual", "Compare",
	"Negate", "Plus", "Complement", "Convert", "Not", "Is", "Call", "Invoke",
	"Loop", "Jump", "JumpIfTrue", "JumpIfFalse", "JumpIfNull", "JumpIfNotNull", "Return", "Throw",
}

func (op Op) String() string { return opNames[op] }

func (c Constant) String() string {
	switch c.Kind {
	case Bool:
		return strconv.FormatBool(c.Int != 0)
	case Int:
		return strconv.FormatInt(c.Int, 10)
	case Double:
		return strconv.FormatFloat(c.Double, 'e', -1, 64)
	case String:
		return strconv.Quote(c.Text)
	case Big:
		return c.Big.String()
	}
	return "null"
}

// Dump lists the function and those inside it. A file that several others use is listed once.
func (f *Function) Dump() string {
	var b strings.Builder
	f.dump(&b, map[*Function]bool{})
	return b.String()
}

func (f *Function) dump(b *strings.Builder, isListed map[*Function]bool) {
	isListed[f] = true
	fmt.Fprintf(b, "function %s: %d parameters, %d registers, %d captures\n",
		f.Name, f.Params, f.Registers, f.Captures)
	for pc := range f.Code {
		fmt.Fprintf(b, "%5d  %s\n", pc, f.describe(&f.Code[pc]))
	}
	for _, h := range f.Handlers {
		fmt.Fprintf(b, "       from %d to %d, catch at %d in r%d\n", h.Start, h.End, h.Target, h.Register)
	}
	for _, inner := range f.Functions {
		if !isListed[inner] {
			b.WriteString("\n")
			inner.dump(b, isListed)
		}
	}
}

func (f *Function) describe(in *Instr) string {
	words := []string{in.Op.String()}
	if in.Op.HasResult() {
		words = []string{fmt.Sprintf("r%d =", in.A), in.Op.String()}
	}
	for _, input := range in.AppendInputs(nil) {
		if input.IsConstant() {
			words = append(words, f.Constants[input.ConstantIndex()].String())
		} else {
			words = append(words, fmt.Sprintf("r%d", input))
		}
	}
	switch in.Op {
	case GetField, SetField, Invoke:
		words = append(words, "."+strings.Replace(f.Names[in.K], HiddenPrefix, "#", 1))
	case NewClosure:
		words = append(words, f.Functions[in.K].Name)
	case NewObject:
		words = append(words, fmt.Sprintf("%q", f.Keys[in.K]))
	case NewClass:
		words = append(words, f.Classes[in.K].Name)
	case GetGlobal, SetGlobal, GetBuiltin, GetCapture, Is:
		words = append(words, fmt.Sprintf("[%d]", in.K))
	}
	if in.Op.IsJump() {
		words = append(words, fmt.Sprintf("-> %d", in.K))
	}
	return strings.Join(words, " ")
}
