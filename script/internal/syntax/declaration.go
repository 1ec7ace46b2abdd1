package syntax

import "math"

func (p *parser) declarationStatement() Stmt {
	declaration := p.declaration()
	p.endStatement()
	return declaration
}

func (p *parser) declaration() *Var {
	declaration := &Var{At: p.here(), Const: p.token == keyConst}
	p.next()
	for {
		d := Declarator{Target: p.target(), Type: p.annotation()}
		_, isName := d.Target.(*Ident)
		// A pattern needs a value to take apart, unless a for-in loop supplies one.
		needsValue := !isName && p.token != keyIn
		if p.token == Set || needsValue {
			p.expect(Set)
			d.Value = p.expression()
		}
		declaration.List = append(declaration.List, d)
		if !p.accept(comma) {
			return declaration
		}
	}
}

// target reads what a declaration or a parameter binds.
func (p *parser) target() Expr {
	switch p.token {
	case leftBracket:
		return p.array()
	case leftBrace:
		return p.object()
	}
	return p.ident()
}

func (p *parser) ident() *Ident {
	if p.token != name {
		p.unexpected("a name")
	}
	ident := &Ident{At: p.here(), Name: p.spelling()}
	switch ident.Name {
	case "func":
		p.funcIsName = true
	case "native":
		p.nativeIsName = true
	}
	p.next()
	return ident
}

func (p *parser) annotation() *Type {
	if !p.accept(colon) {
		return nil
	}
	annotated := p.typeName()
	if p.accept(leftParen) { // what a function of this type returns, which only its own annotation can promise
		p.typeName()
		p.expect(rightParen)
	}
	return annotated
}

func (p *parser) typeName() *Type {
	if p.token != name && p.token != keyFunction {
		p.unexpected("a type")
	}
	t := &Type{Name: &Ident{At: p.here(), Name: p.spelling()}}
	p.next()
	for p.token == leftBracket && p.peek().token == rightBracket {
		t.Dimensions++
		p.next()
		p.next()
	}
	return t
}

func (p *parser) newFunction() *Function {
	p.functions++
	return &Function{At: p.here(), Ordinal: p.functions}
}

func (p *parser) functionDeclaration(visibility Visibility) Stmt {
	declaration := &FunctionDecl{At: p.here(), Visibility: visibility}
	f := p.newFunction()
	f.Native = p.spelling() == "native"
	p.next()
	if visibility == Plain {
		declaration.Name = p.ident()
	} else {
		declaration.Name = &Ident{At: p.here(), Name: p.memberName()}
	}
	f.Name = declaration.Name.Name
	declaration.Function = f
	p.signature(f)
	f.Body = p.block().Body
	return declaration
}

func (p *parser) signature(f *Function) {
	f.Params = p.parameters()
	if p.accept(colon) {
		f.Result = p.typeName()
	}
}

func (p *parser) parameters() []Param {
	opened := p.here()
	p.expect(leftParen)
	var params []Param
	for p.token != rightParen {
		if len(params) > 0 && params[len(params)-1].Rest {
			p.fail(p.start, "no parameter can follow the one with ...")
		}
		if p.accept(dots3) {
			params = append(params, Param{Target: p.ident(), Rest: true})
		} else {
			params = append(params, Param{Target: p.target(), Type: p.annotation()})
		}
		if p.token == Set {
			p.failWithHint(p.start, "a parameter cannot have a default value", "begin the body with name ??= value;")
		}
		if !p.accept(comma) {
			break
		}
	}
	p.closeList(rightParen, opened)
	return params
}

func (p *parser) class() Stmt {
	class := &Class{At: p.here(), Module: p.token == keyModule, Function: p.newFunction()}
	p.next()
	class.Name = p.ident()
	class.Function.Name = class.Name.Name
	if !class.Module && p.token == leftParen {
		class.Function.Params = p.parameters()
	}
	if !class.Module && p.accept(colon) {
		class.Base = &Call{At: p.here(), Callee: p.path()}
		if p.token == leftParen {
			class.Base.Args = p.arguments()
		}
	}
	class.Function.Body = p.block().Body
	return class
}

// path reads the name of a class or a module, which may lie in a namespace or a collection.
func (p *parser) path() Expr {
	x := p.operand()
	for p.token == dot || p.token == leftBracket {
		x = p.selector(x)
	}
	return x
}

func (p *parser) mixin() Stmt {
	mixin := &Mixin{At: p.here()}
	p.next()
	for {
		mixin.Modules = append(mixin.Modules, p.path())
		if !p.accept(comma) {
			p.endStatement()
			return mixin
		}
	}
}

func (p *parser) namespace() Stmt {
	namespace := &Namespace{At: p.here()}
	p.next()
	if p.token != leftBrace {
		namespace.Name = p.ident()
	}
	namespace.Body = p.block().Body
	return namespace
}

func (p *parser) enum() Stmt {
	enum := &Enum{At: p.here()}
	p.next()
	opened := p.here()
	p.expect(leftBrace)
	value := int64(-1) // so that the first name is 0
	for p.token != rightBrace {
		name := p.ident()
		switch {
		case p.accept(Set):
			pos := p.start
			literal, ok := p.prefixed().(*Integer)
			if !ok {
				p.fail(pos, "the value of %s must be an integer of 64 bits, written out", name.Name)
			}
			value = literal.Value
		case value == math.MaxInt64:
			p.fail(name.Offset(), "the value of %s does not fit 64 bits", name.Name)
		default:
			value++
		}
		enum.List = append(enum.List, Enumerator{name, value})
		if !p.accept(comma) {
			break
		}
	}
	p.closeList(rightBrace, opened)
	return enum
}

// using reads its path as text, because a file's name may hold a hyphen or begin with a digit.
func (p *parser) using() Stmt {
	using := &Using{At: p.here()}
	p.next()
	using.Optional = p.accept(question)
	if p.token != name && p.token != number && !p.token.isKeyword() {
		p.unexpected("a name such as styles.report")
	}
	end := p.skip(p.start, func(c byte) bool { return isWordByte(c) || c == '-' || c == '.' || c >= 0x80 })
	using.Path = p.text[p.start:end]
	for i := range len(using.Path) {
		if using.Path[i] == '.' && (i+1 == len(using.Path) || using.Path[i+1] == '.') {
			p.fail(p.start+i, "a name must follow this dot")
		}
	}
	p.resumeAt(end)
	p.endStatement()
	return using
}
