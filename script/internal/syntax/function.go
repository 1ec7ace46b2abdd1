package syntax

func (p *parser) beginsFunctionByName() bool {
	word := p.spelling()
	return (word == "func" && !p.funcIsName || word == "native" && !p.nativeIsName) && p.peek().token == leftParen
}

func (p *parser) anonymousFunction() Expr {
	f := p.newFunction()
	f.Native = p.spelling() == "native"
	if p.next(); p.token == name {
		f.Name = p.ident().Name
	}
	p.signature(f)
	f.Body = p.block().Body
	return f
}

// lambda reads &(a) => value, &(a) => { body } or &{ body }.
func (p *parser) lambda() Expr {
	f := p.newFunction()
	if p.next(); p.token == leftBrace {
		f.Body = p.block().Body
		return f
	}
	p.signature(f)
	if p.expect(arrow); p.beginsBody() {
		f.Body = p.block().Body
	} else {
		f.Body = returning(p.expression())
	}
	return f
}

// blockFunction reads { &(a) => value }, { &(a) body }, { => value } or { body }.
func (p *parser) blockFunction() *Function {
	f := p.newFunction()
	if p.next(); p.token == And && p.peek().token == leftParen {
		p.next()
		p.signature(f)
	}
	switch {
	case !p.accept(arrow):
		f.Body = p.restOfBlock(f.At)
		return f
	case p.beginsBody() && p.peek().token != rightBrace:
		f.Body = p.block().Body
	default:
		f.Body = returning(p.enclosed())
		p.accept(semicolon)
	}
	if p.token == endOfFile {
		p.failUnclosed(f.Offset(), "{")
	}
	p.expect(rightBrace)
	return f
}

func returning(value Expr) []Stmt { return []Stmt{&Return{At(value.Offset()), value}} }

// beginsBody reports whether statements in braces begin here, where a value might too.
func (p *parser) beginsBody() bool {
	return p.token == leftBrace && !p.beginsBlockFunction() && !p.beginsObject()
}

func (p *parser) beginsBlockFunction() bool {
	first := p.peek()
	return first.token == arrow || first.token == And && first.peek().token == leftParen
}

// beginsObject reports whether what follows a brace could not be statements.
func (p *parser) beginsObject() bool {
	first := p.peek()
	switch first.token {
	case dots3:
		return true
	case quote:
		first.resumeAt(first.quotedEnd())
		return first.token == colon
	case name:
		second := first.peek()
		if second.token != colon {
			return second.token == comma || second.token == rightBrace
		}
		switch second.peek().token {
		case colon, keyWhile, keyDo, keyFor, keySwitch:
			return false
		}
		return true
	}
	return false
}
