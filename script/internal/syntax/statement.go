package syntax

func (p *parser) statement() Stmt {
	p.descend()
	s := p.bareStatement()
	p.depth--
	return s
}

func (p *parser) bareStatement() Stmt {
	pos := p.here()
	switch p.token {
	case semicolon:
		p.next()
		return &Block{At: pos}
	case leftBrace:
		if !p.beginsBlockFunction() && !p.beginsObject() {
			return p.block()
		}
	case keyVar, keyConst:
		return p.declarationStatement()
	case keyIf:
		return p.ifStatement()
	case keyWhile:
		p.next()
		return &Loop{At: pos, Cond: p.condition(), Body: p.statement()}
	case keyDo:
		p.next()
		loop := &Loop{At: pos, Body: p.statement(), BodyFirst: true}
		p.expect(keyWhile)
		loop.Cond = p.condition()
		p.endStatement()
		return loop
	case keyFor:
		return p.forStatement()
	case keySwitch:
		p.next()
		return &Switch{At: pos, Subject: p.condition(), Body: p.block()}
	case keyCase, keyWhen, keyDefault, keyOtherwise, keyElse:
		return p.caseLabel()
	case keyFallthrough:
		p.next()
		p.endStatement()
		return &Fallthrough{pos}
	case keyBreak, keyContinue:
		branch := &Branch{At: pos, Continue: p.token == keyContinue}
		p.next()
		if p.token == name && !p.startsLine() {
			branch.Label = p.ident().Name
		}
		return p.endSimpleStatement(branch)
	case keyReturn:
		p.next()
		return p.endSimpleStatement(&Return{pos, p.optionalValue()})
	case keyThrow:
		p.next()
		return p.endSimpleStatement(&Throw{pos, p.optionalValue()})
	case keyTry:
		return p.tryStatement()
	case keyFunction:
		if p.peek().token != leftParen {
			return p.functionDeclaration(Plain)
		}
	case keyPublic:
		return p.functionDeclaration(Public)
	case keyProtected:
		return p.functionDeclaration(Protected)
	case keyPrivate:
		return p.functionDeclaration(Private)
	case keyClass, keyModule:
		return p.class()
	case keyMixin:
		return p.mixin()
	case keyNamespace:
		return p.namespace()
	case keyEnum:
		return p.enum()
	case keyUsing:
		return p.using()
	case name:
		return p.statementFromName()
	}
	return p.endSimpleStatement(&ExprStmt{pos, p.sequence()})
}

// statementFromName reads a statement that begins with a word which is not reserved.
func (p *parser) statementFromName() Stmt {
	pos := p.here()
	switch word := p.spelling(); {
	case p.beginsLet():
		return p.declarationStatement()
	case (word == "func" || word == "native") && p.peek().token == name:
		return p.functionDeclaration(Plain)
	}
	x := p.sequence()
	if label, ok := x.(*Ident); ok && p.accept(colon) {
		p.accept(colon) // a label may have two colons
		return &Labelled{pos, label.Name, p.statement()}
	}
	return p.endSimpleStatement(&ExprStmt{pos, x})
}

// beginsLet tells a declaration from a use of a variable named let, such as let[0], since the word is not reserved.
func (p *parser) beginsLet() bool {
	if p.token != name || p.spelling() != "let" {
		return false
	}
	ahead := p.peek()
	return ahead.token == name || ahead.start > p.end && (ahead.token == leftBracket || ahead.token == leftBrace)
}

// endSimpleStatement ends a simple statement, which may have an if after it.
func (p *parser) endSimpleStatement(s Stmt) Stmt {
	pos := p.here()
	if p.token == keyIf {
		end := p.previous
		ownLine := p.startsLine()
		p.next()
		s = &If{At: pos, Cond: p.condition(), Then: s}
		// An if that has its own line and a body is a new statement, so the one before it lacks its semicolon.
		if ownLine && p.token != semicolon {
			p.report(end, "the statement has no ; at its end").WithHint("add ;")
			return s
		}
	}
	p.endStatement()
	return s
}

func (p *parser) optionalValue() Expr {
	switch p.token {
	case semicolon, keyIf, rightBrace, endOfFile:
		return nil
	}
	return p.sequence()
}

func (p *parser) block() *Block {
	pos := p.here()
	p.expect(leftBrace)
	return &Block{pos, p.restOfBlock(pos)}
}

func (p *parser) restOfBlock(opened At) []Stmt {
	body := p.statements()
	p.closeList(rightBrace, opened)
	return body
}

func (p *parser) condition() Expr {
	if p.token != leftParen {
		p.unexpected(`"("`)
	}
	return p.parenthesised()
}

func (p *parser) ifStatement() Stmt {
	s := &If{At: p.here()}
	p.next()
	s.Cond = p.condition()
	s.Then = p.statement()
	// "else:" is the default label of a switch, and no part of this statement.
	if p.token == keyElse && p.peek().token != colon {
		p.next()
		s.Else = p.statement()
	}
	return s
}

func (p *parser) forStatement() Stmt {
	pos := p.here()
	p.next()
	p.expect(leftParen)
	loop := &Loop{At: pos}
	start := p.here()
	switch {
	case p.token == keyVar || p.token == keyConst || p.beginsLet():
		declaration := p.declaration()
		first := declaration.List[0]
		if len(declaration.List) == 1 && first.Value == nil && p.token == keyIn {
			return p.forIn(&ForIn{At: pos, Declares: true, Const: declaration.Const, Target: first.Target})
		}
		loop.Init = declaration
	case p.token != semicolon:
		x := p.sequence()
		if p.token == keyIn {
			return p.forIn(&ForIn{At: pos, Target: x})
		}
		loop.Init = &ExprStmt{start, x}
	}
	p.expect(semicolon)
	if p.token != semicolon {
		loop.Cond = p.sequence()
	}
	p.expect(semicolon)
	if p.token != rightParen {
		loop.Post = p.sequence()
	}
	p.expect(rightParen)
	loop.Body = p.statement()
	return loop
}

func (p *parser) forIn(loop *ForIn) Stmt {
	p.next()
	loop.Collection = p.sequence()
	p.expect(rightParen)
	loop.Body = p.statement()
	return loop
}

// caseLabel also reads a case-when expression that stands as a statement, since both begin alike.
func (p *parser) caseLabel() Stmt {
	keyword := p.token
	if keyword == keyElse && p.peek().token != colon {
		p.fail(p.start, "this else follows no if")
	}
	label := &CaseLabel{At: p.here(), Breaks: keyword != keyCase && keyword != keyDefault}
	p.next()
	if keyword == keyCase || keyword == keyWhen {
		label.Value = p.expression()
	}
	if keyword == keyCase && p.token == keyWhen {
		return p.endSimpleStatement(&ExprStmt{label.At, p.whenClauses(label.At, label.Value)})
	}
	p.expect(colon)
	return label
}

func (p *parser) tryStatement() Stmt {
	s := &Try{At: p.here()}
	p.next()
	s.Body = p.block()
	if p.accept(keyCatch) {
		if p.accept(leftParen) {
			s.Caught = p.ident()
			p.expect(rightParen)
		}
		s.Catch = p.block()
	}
	if p.accept(keyFinally) {
		s.Finally = p.block()
	}
	return s
}
