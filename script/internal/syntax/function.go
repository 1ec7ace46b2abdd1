package syntax

// beginsFunctionByName reports whether func( or native( begins a function here. It is a call instead once the script
// has used that word as a name.
func (p *parser) beginsFunctionByName() bool {
	word := p.spelling()
	isKeyword := word == "func" && !p.funcIsName || word == "native" && !p.nativeIsName
	return isKeyword && p.peek().token == leftParen
}

func (p *parser) anonymousFunction() Expr {
	f := p.newFunction()
	f.Native = p.spelling() == "native"
	p.next()
	if p.token == name {
		f.Name = p.ident().Name
	}
	p.signature(f)
	f.Body = p.block().Body
	return f
}

// lambda reads &(a) => value, &(a) => { body } or &{ body }.
func (p *parser) lambda() Expr {
	f := p.newFunction()
	p.next()
	if p.token == leftBrace {
		f.Body = p.block().Body
		return f
	}
	p.signature(f)
	p.expect(arrow)
	if p.beginsBody() {
		f.Body = p.block().Body
	} else {
		f.Body = returning(p.expression())
	}
	return f
}

// blockFunction reads { &(a) => value }, { &(a) body }, { => value } or { body }.
func (p *parser) blockFunction() *Function {
	f := p.newFunction()
	p.next()
	if p.token == And && p.peek().token == leftParen {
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
		case colon, keyWhile, keyDo, keyFor, keySwitch: // the name is a label, and not a key
			return false
		}
		return true
	}
	return false
}
