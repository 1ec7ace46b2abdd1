package ir

import (
	"fmt"
	"math"
	"strings"
)

var opNames = [...]string{
	"Const", "Deferred", "Phi", "Argument", "ResultTag", "ResultBits",
	"Add", "Sub", "Mul", "MulHigh", "Quot", "Rem", "And", "Or", "Xor", "ShiftLeft", "ShiftRight", "ShiftRightUnsigned",
	"FloatAdd", "FloatSub", "FloatMul", "FloatDiv", "FloatNeg", "FloatAbs", "FloatSqrt",
	"ToFloat", "Truncate", "ToBits", "FromBits",
	"Compare", "Select", "Load", "LoadByte", "Allocate",
	"Guard", "Store", "StoreByte", "StorePointer", "Poll", "Call", "CallGo", "Assist",
	"Jump", "Branch", "Return", "Leave",
}

var condNames = [...]string{"==", "!=", "<", "!<", "<=", "!<=", "below", "!below", "below=", "!below="}

// repLetters begin the name of a node.
var repLetters = [...]byte{NoResult: '_', Word: 'w', Pointer: 'p', Float: 'f'}

func (op Op) String() string { return opNames[op] }

// String names the node as an argument.
func (n *Node) String() string {
	switch {
	case n.Op != Const:
		return fmt.Sprintf("%c%d", repLetters[n.Rep], n.ID)
	case n.Rep == Float:
		return fmt.Sprintf("%#v", math.Float64frombits(uint64(n.Imm)))
	case n.Rep == Pointer:
		return fmt.Sprintf("%#x", n.Imm)
	}
	return fmt.Sprint(n.Imm)
}

// Dump lists the graph.
func (g *Graph) Dump() string {
	var out strings.Builder
	for _, b := range g.Blocks {
		fmt.Fprintf(&out, "b%d:", b.Index)
		if b.LoopEnd != nil {
			fmt.Fprintf(&out, " loop to b%d", b.LoopEnd.Index)
		}
		if b.Rare {
			out.WriteString(" rare")
		}
		out.WriteString("\n")
		for _, nodes := range [][]*Node{b.Phis, b.Nodes} {
			for _, n := range nodes {
				out.WriteString("    " + n.describe() + "\n")
			}
		}
	}
	return out.String()
}

func (n *Node) describe() string {
	var words []string
	if n.Rep != NoResult {
		words = append(words, n.String(), "=")
	}
	words = append(words, n.Op.String())
	if n.Op == Compare || n.Op == Select || n.Op == Guard || n.Op == Branch {
		words = append(words, condNames[n.Cond])
	}
	if n.InState {
		words = append(words, "state")
	}
	for _, arg := range n.Args {
		words = append(words, arg.String())
	}
	if n.Imm != 0 {
		words = append(words, fmt.Sprintf("[%d]", n.Imm))
	}
	if n.Op == Jump || n.Op == Branch {
		for _, next := range n.Block.Succs {
			words = append(words, fmt.Sprintf("b%d", next.Index))
		}
	}
	if n.Exit != nil {
		frame := n.Exit.Frame
		words = append(words, fmt.Sprintf("  ; %s at %d", frame.Code.Body.Name, frame.PC))
	}
	return strings.Join(words, " ")
}
