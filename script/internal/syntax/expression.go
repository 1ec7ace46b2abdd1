package syntax

import "math"

// sequence reads one expression, or several between commas.
func (p *parser) sequence() Expr {
	x := p.expression()
	if p.token != comma {
		return x
	}
	sequence := &Sequence{At(x.Offset()), []Expr{x}}
	for p.accept(comma) {
		sequence.List = append(sequence.List, p.expression())
	}
	return sequence
}

func (p *parser) expression() Expr {
	p.descend()
	x := p.conditional()
	if p.token == Set || p.token == update {
		assign := &Assign{At: p.here(), Op: Set, Target: x}
		if p.token == update {
			assign.Op = p.updater
		}
		p.next()
		assign.Value = p.expression()
		x = assign
	}
	p.depth--
	return x
}

// enclosed reads an expression between brackets, where a brace is a trailing block again.
func (p *parser) enclosed() Expr {
	noBlock := p.noBlock
	p.noBlock = false
	x := p.expression()
	p.noBlock = noBlock
	return x
}

func (p *parser) parenthesised() Expr {
	opened := p.here()
	noBlock := p.noBlock
	p.noBlock = false
	p.next()
	x := p.sequence()
	if p.token == endOfFile {
		p.failUnclosed(int(opened), "(")
	}
	p.noBlock = noBlock
	p.bareRange = nil
	p.expect(rightParen)
	return x
}

func (p *parser) conditional() Expr {
	x := p.binary(pipePrecedence)
	if p.token != question {
		return x
	}
	conditional := &Conditional{At: p.here(), Cond: x}
	p.next()
	conditional.Then = p.enclosed()
	p.expect(colon)
	conditional.Else = p.expression()
	return conditional
}

// binary reads operators that bind at least as tightly as least.
func (p *parser) binary(least uint8) Expr {
	x := p.prefixed()
	for precedences[p.token] >= least {
		pos := p.here()
		op := p.token
		p.next()
		switch op {
		case dots2, dots3:
			span := &Range{At: pos, From: x, Exclusive: op == dots3}
			if p.beginsRangeEnd() {
				span.To = p.prefixed()
			}
			x = span
			p.bareRange = span
		case Power, PipeLeft: // these group from the right
			p.descend()
			x = &Binary{pos, op, x, p.binary(precedences[op])}
			p.depth--
		default:
			afterRange := x == p.bareRange
			operation := &Binary{pos, op, x, p.binary(precedences[op] + 1)}
			x = operation
			if afterRange || operation.Y == p.bareRange {
				p.checkRangeOperand(operation)
			}
		}
	}
	return x
}

// checkRangeOperand refuses 0..n - 1, which the grammar reads as (0..n) - 1.
func (p *parser) checkRangeOperand(x *Binary) {
	isArithmetic := precedences[x.Op] == sumPrecedence || precedences[x.Op] == productPrecedence
	if isArithmetic && !mayBeText(x.X) && !mayBeText(x.Y) {
		p.report(x.Offset(), "a range binds more tightly than %s", x.Op).WithHint("add parentheses, as in 0..(n - 1)")
	}
}

func mayBeText(x Expr) bool {
	switch x := x.(type) {
	case *String, *Interpolation:
		return true
	case *Binary:
		return x.Op == Plus
	}
	return false
}

func (p *parser) beginsRangeEnd() bool {
	switch p.token {
	case name, number, quote, leftParen, at, Minus, Plus, Star, Tilde, Increment, Decrement, keyNew, keyNull:
		return true
	}
	return false
}

func (p *parser) prefixed() Expr {
	pos := p.here()
	op := p.token
	switch op {
	case Not, Tilde, Plus, Minus, Star, Increment, Decrement, Xor:
	default:
		return p.postfixed()
	}
	p.next()
	p.descend()
	x := p.prefixed()
	p.depth--
	switch op {
	case Increment, Decrement:
		return &Step{At: pos, Op: op, Target: x}
	case Xor:
		return &Pin{pos, x}
	case Minus:
		// A negative number becomes one literal, so that the compiler treats it as a constant.
		switch literal := x.(type) {
		case *Integer:
			if literal.Value != math.MinInt64 {
				return &Integer{pos, -literal.Value}
			}
		case *Double:
			return &Double{pos, -literal.Value}
		}
	}
	return &Unary{pos, op, x}
}

func (p *parser) postfixed() Expr {
	x := p.operand()
	for {
		pos := p.here()
		switch p.token {
		case dot, leftBracket:
			x = p.selector(x)
		case leftParen:
			x = p.call(x)
		case leftBrace:
			if p.noBlock {
				return x
			}
			x = p.call(x)
		case Increment, Decrement:
			x = &Step{At: pos, Op: p.token, Target: x, Postfix: true}
			p.next()
		case name:
			if p.spelling() != "as" {
				return x
			}
			p.next()
			return &Cast{pos, x, p.typeName()}
		default:
			return x
		}
	}
}

// selector reads .name or [key] after x.
func (p *parser) selector(x Expr) Expr {
	if p.accept(dot) {
		return &Member{p.here(), x, p.memberName()}
	}
	index := &Index{At: p.here(), X: x}
	p.next()
	index.Key = p.enclosed()
	p.expect(rightBracket)
	return index
}

// memberName reads a word, reserved or not, or the sign of an operator that a class may define.
func (p *parser) memberName() string {
	word := p.spelling()
	switch {
	case p.token == leftBracket && p.peek().token == rightBracket:
		p.next()
		word = "[]"
	case p.token == leftParen && p.peek().token == rightParen:
		p.next()
		word = "()"
	case p.token != name && !p.token.isKeyword() && !p.token.canOverload():
		p.unexpected("a name")
	}
	p.next()
	return word
}

// call reads arguments in parentheses, a trailing block, or both.
func (p *parser) call(callee Expr) *Call {
	call := &Call{At: At(callee.Offset()), Callee: callee}
	if p.token == leftParen {
		call.Args = p.arguments()
	}
	if p.token == leftBrace && !p.noBlock {
		call.Args = append(call.Args, p.blockFunction())
	}
	return call
}

func (p *parser) arguments() []Expr {
	opened := p.here()
	p.next()
	var args []Expr
	for p.token != rightParen {
		args = append(args, p.item())
		if !p.accept(comma) {
			break
		}
	}
	p.closeList(rightParen, opened)
	return args
}

// item reads an argument or an element of an array, which may be spread.
func (p *parser) item() Expr {
	pos := p.here()
	if p.accept(dots3) {
		return &Spread{pos, p.enclosed()}
	}
	return p.enclosed()
}

func (p *parser) operand() Expr {
	pos := p.here()
	switch p.token {
	case name:
		if p.beginsFunctionByName() {
			return p.anonymousFunction()
		}
		if p.spelling() == "$pwd" { // it looks like a variable, but is read anew each time
			p.next()
			return &Call{At: pos, Callee: &Ident{At: pos, Name: "$workingDirectory"}}
		}
		return p.ident()
	case number:
		return p.number()
	case quote:
		return p.quoted()
	case keyNull:
		p.next()
		return &Null{pos}
	case keyTrue, keyFalse:
		value := p.token == keyTrue
		p.next()
		return &Bool{pos, value}
	case leftParen:
		return p.parenthesised()
	case leftBracket:
		return p.array()
	case leftBrace:
		if p.beginsBlockFunction() {
			return p.blockFunction()
		}
		return p.object()
	case Less:
		return p.bytes()
	case at:
		p.next()
		return &Member{pos, &Ident{At: pos, Name: "this"}, p.memberName()}
	case dot:
		p.next()
		return &String{pos, p.memberName()}
	case keyFunction:
		return p.anonymousFunction()
	case And:
		return p.lambda()
	case keyNew:
		return p.instantiation()
	case keyCase:
		p.next()
		return p.whenClauses(pos, p.expression())
	case keyYield:
		return p.yield()
	case Slash, Percent, update:
		return p.delimited()
	}
	p.unexpected("a value")
	return nil
}

func (p *parser) instantiation() Expr {
	pos := p.here()
	p.next()
	p.descend()
	class := p.path()
	p.depth--
	if p.token != leftParen && p.token != leftBrace {
		p.unexpected(`"(" after the class's name`)
	}
	call := p.call(class)
	call.At = pos
	call.New = true
	return call
}

func (p *parser) yield() Expr {
	yield := &Yield{At: p.here()}
	p.next()
	switch p.token {
	case semicolon, keyIf, rightParen, rightBracket, rightBrace, comma, colon, endOfFile:
	default:
		yield.Value = p.expression()
	}
	return yield
}

func (p *parser) whenClauses(pos At, subject Expr) Expr {
	match := &Case{At: pos, Subject: subject}
	if p.token != keyWhen {
		p.unexpected("when")
	}
	p.descend()
	for p.accept(keyWhen) {
		clause := When{Patterns: p.alternatives()}
		if p.accept(keyIf) {
			clause.Guard = p.condition()
		} else if p.token != leftBrace && p.token != colon {
			p.unexpected(`":"`)
		}
		clause.Result = p.whenResult()
		match.Clauses = append(match.Clauses, clause)
	}
	if p.accept(keyOtherwise) || p.accept(keyElse) {
		match.Otherwise = p.whenResult()
	}
	p.depth--
	match.End = p.here()
	return match
}

// alternatives reads the patterns of a when clause, which | or || separates.
func (p *parser) alternatives() []Expr {
	noBlock := p.noBlock
	p.noBlock = true
	patterns := []Expr{p.binary(rangePrecedence)}
	for p.accept(Or) || p.accept(OrOr) {
		patterns = append(patterns, p.binary(rangePrecedence))
	}
	p.noBlock = noBlock
	return patterns
}

// whenResult reads the value or the block of a when clause. The colon before it may be left out.
func (p *parser) whenResult() Expr {
	p.accept(colon)
	if p.beginsBody() {
		block := p.block()
		return &BlockValue{block.At, block.Body}
	}
	return p.expression()
}
