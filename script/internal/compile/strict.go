package compile

import (
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/numtext"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// UseStrict names the sources whose code is [bytecode.Function.Strict]. Call it before compiling anything.
func (c *Compiler) UseStrict(isStrict func(*diag.Source) bool) { c.isStrict = isStrict }

func (c *Compiler) isStrictIn(source *diag.Source, mode Mode) bool {
	return mode != Library && c.isStrict != nil && c.isStrict(source)
}

// textCheck returns the K of an operator's instruction. The operands are nil if the source does not spell them.
// Where the author has written an operand as text, as in "Page " + 3 or "-" * 40, text is what is meant.
func (g *generator) textCheck(op bytecode.Op, x, y syntax.Expr) int32 {
	if !g.code.Strict {
		return 0
	}
	var meansText bool
	switch op {
	case bytecode.Add:
		meansText = g.isJoin(x, y)
	case bytecode.Mul, bytecode.Div:
		meansText = g.isWrittenAsText(x) || g.isWrittenAsText(y)
	}
	if meansText {
		return 0
	}
	return bytecode.ChecksText
}

// updateChecks is textCheck for an operator that assigns, such as -= or ++.
func (g *generator) updateChecks(op bytecode.Op, target, value syntax.Expr) int32 {
	flags := g.textCheck(op, target, value)
	if g.code.Strict && op == bytecode.Sub {
		flags |= bytecode.CountsFromNull
	}
	return flags
}

// isJoin reports whether x + y surely joins texts.
func (g *generator) isJoin(x, y syntax.Expr) bool {
	_, isLeftQuoted := x.(*syntax.String)
	_, isRightQuoted := y.(*syntax.String)
	return isLeftQuoted || isRightQuoted || g.isWrittenAsText(y) || g.isWrittenAsText(x)
}

func (g *generator) isWrittenAsText(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.String:
		// Zeros are repeated to pad a number, as in "0" * 3.
		return numtext.FormOf(x.Value) == numtext.Other || strings.Trim(x.Value, "0") == ""
	case *syntax.Interpolation:
		return true
	case *syntax.Ident:
		// A variable that starts as text is one that text is gathered in.
		first, isQuoted := g.variableOf(x).value.(*syntax.String)
		return isQuoted && g.isWrittenAsText(first)
	case *syntax.Conditional:
		return g.isWrittenAsText(x.Then) && g.isWrittenAsText(x.Else)
	case *syntax.Binary:
		if x.Op == syntax.Plus {
			return g.isJoin(x.X, x.Y)
		}
		return x.Op == syntax.Star && g.isWrittenAsText(x.X)
	}
	return false
}
