package vm

import (
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// classField holds the class, both in a class's object and in slot 0 of its instances.
const classField = bytecode.HiddenPrefix + "class"

// CreateField is the function that new calls, and that calling an object calls.
const CreateField = "create"

// class is one evaluation of a class declaration.
type class struct {
	// instance is the shape that instances start with.
	instance *Shape
	methods  []*Function
	// lineage has the objects by which scripts know the class and all that it inherits from or mixes in.
	lineage []*Object
}

// classLayout is what all evaluations of a declaration with the same parents share, in every context.
type classLayout struct {
	name    string
	parents []*classLayout
	fields  int
	// lineage is how long that of the first evaluation was.
	lineage  int
	instance *Shape
	// methods has each method's place in names, codes and a class's own list.
	methods *table[member]
	names   []string
	codes   []*Code
	create  *Code
}

// classLayouts are those of one declaration; there are several only if its parents vary.
type classLayouts struct {
	mu    sync.Mutex
	known []*classLayout
}

func classOf(v Value) *class {
	if o := v.Object(); o != nil && o.shape.layout == nil {
		return as[class](o.Get(classField), KindClass)
	}
	return nil
}

// class returns the class of an instance, or nil. newInstance puts it in slot 0, under a name that no script can write.
func (o *Object) class() *class {
	if o.shape.layout == nil {
		return nil
	}
	return (*class)(o.slot(0).p)
}

// ClassName returns the name of an instance's class, and "" for any other object.
func (o *Object) ClassName() string {
	if o.shape.layout == nil {
		return ""
	}
	return o.shape.layout.name
}

// MethodNames returns the public methods of an instance's class, sorted.
func (o *Object) MethodNames() []string {
	if o.shape.layout == nil {
		return nil
	}
	return slices.Sorted(slices.Values(o.shape.layout.names))
}

// InstanceOf reports whether v is an instance of the class, or of one that inherits or mixes it in.
func InstanceOf(v, classObject Value) bool {
	o := v.Object()
	return o != nil && o.shape.layout != nil && slices.Contains(o.class().lineage, classObject.Object())
}

// ancestorsOf returns the lineages of some classes together, with no class twice.
func ancestorsOf(parents []*class) (ancestors []*Object) {
	seen := map[*Object]bool{}
	for _, parent := range parents {
		for _, ancestor := range parent.lineage {
			if !seen[ancestor] {
				seen[ancestor] = true
				ancestors = append(ancestors, ancestor)
			}
		}
	}
	return ancestors
}

// Lineage returns how many classes the instances of a shape are likely to belong to.
func (s *Shape) Lineage() int { return s.layout.lineage }

// newClass takes the operands of bytecode.NewClass.
func (c *Context) newClass(code *Code, index int32, operands []Value) (Value, error) {
	declared := &code.Body.Classes[index]
	body := operands[0].Function()
	own := operands[1+declared.Parents:]
	k := new(class)
	parents := make([]*class, declared.Parents)
	for i, parent := range operands[1 : 1+declared.Parents] {
		parents[i] = classOf(parent)
		if parents[i] == nil {
			return Value{}, Errorf(SystemException,
				"%s can only inherit from a class or module, not from %s", declared.Name, parent.TypeName())
		}
	}
	layout := code.classes[index].layoutFor(c.program, declared, body.code, parents, own)
	k.instance = layout.instance
	k.methods = make([]*Function, len(layout.codes))
	for _, parent := range parents {
		for i, name := range parent.instance.layout.names {
			k.methods[layout.placeOf(name)] = parent.methods[i]
		}
	}
	for i, name := range declared.Methods {
		k.methods[layout.placeOf(name)] = own[i].Function()
	}
	c.Charge(len(k.methods) * wordSize)

	o := c.NewObject()
	k.lineage = append([]*Object{o}, ancestorsOf(parents)...)
	c.Charge(len(k.lineage) * wordSize)
	value := pointer(k, KindClass)
	c.Define(o, CreateField, c.newClosure(layout.create, value, body.Value()).Value())
	c.Define(o, classField, value)
	c.Define(o, bytecode.BodyField, body.Value())
	for i, name := range layout.names {
		c.Define(o, bytecode.MethodPrefix+name, k.methods[i].Value())
	}
	return o.Value(), nil
}

// layoutFor returns the layout for some parents, and makes it if they are new. own has the declared methods.
func (all *classLayouts) layoutFor(
	p *Program, declared *bytecode.Class, body *Code, parents []*class, own []Value,
) *classLayout {
	hasLayout := func(l *classLayout, parent *class) bool { return l == parent.instance.layout }
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, layout := range all.known {
		if slices.EqualFunc(layout.parents, parents, hasLayout) {
			return layout
		}
	}
	layout := &classLayout{name: declared.Name, fields: declared.Fields, methods: newTable[member]()}
	for _, parent := range parents {
		inherited := parent.instance.layout
		layout.parents = append(layout.parents, inherited)
		layout.fields += inherited.fields
		for i, name := range inherited.names {
			layout.setMethod(name, inherited.codes[i])
		}
	}
	for i, name := range declared.Methods {
		layout.setMethod(name, own[i].Function().code)
	}
	layout.lineage = 1 + len(ancestorsOf(parents))
	inline := blockCapacities[BlockClass(1+layout.fields)] // one slot more, for the class
	layout.instance = newRoot(family{inline: inline, layout: layout}, classField)
	layout.create = p.link(constructor(body.Body))
	layout.create.passesRest = true
	all.known = append(all.known, layout)
	return layout
}

// placeOf returns the place of a method, or -1.
func (l *classLayout) placeOf(name string) int {
	if method, ok := l.methods.get(name); ok {
		return method.slot
	}
	return -1
}

func (l *classLayout) setMethod(name string, code *Code) {
	if i := l.placeOf(name); i >= 0 {
		l.codes[i] = code
		return
	}
	l.methods.set(name, member{slot: len(l.codes)})
	l.names = append(l.names, name)
	l.codes = append(l.codes, code)
}

// constructor writes the create function of a class as bytecode, so that native code can inline it.
// It captures the class and its body, makes an instance, calls the body with that and its own arguments,
// and returns the instance.
func constructor(body *bytecode.Function) *bytecode.Function {
	params := bytecode.Operand(body.Params - 1)
	instance, callee := params+1, params+2
	code := []bytecode.Instr{
		{Op: bytecode.GetCapture, A: instance},
		{Op: bytecode.NewInstance, A: instance, B: instance},
		{Op: bytecode.GetCapture, A: callee, K: 1},
		{Op: bytecode.Move, A: callee + 1, B: instance},
	}
	for param := range params {
		code = append(code, bytecode.Instr{Op: bytecode.Move, A: callee + 2 + param, B: 1 + param})
	}
	code = append(code,
		bytecode.Instr{Op: bytecode.Call, A: callee, B: callee, C: params + 2},
		bytecode.Instr{Op: bytecode.Return, B: instance})
	return &bytecode.Function{
		Name: body.Name, Internal: true, Source: body.Source, Offset: body.Offset,
		Params: int(params), Variadic: body.Variadic, Registers: int(callee + 2 + params), Captures: 2,
		Code: code, Offsets: slices.Repeat([]int32{int32(body.Offset)}, len(code)),
	}
}

// newInstance is only given the first capture of a constructor, which is always a class.
func (c *Context) newInstance(classValue Value) Value {
	o := c.newObject((*class)(classValue.p).instance)
	*o.slot(0) = classValue
	return o.Value()
}
