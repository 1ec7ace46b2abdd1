package precompiled

import (
	"encoding/binary"
	"math"
	"math/big"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// coder either writes values or reads them. One method describes each type for both, so the two cannot disagree.
// The strings that it reads are parts of its input, and are not copied.
//
// Those methods look at a value before they set it, so new memory is written to before they get it. A fresh page that
// is read first costs the system a second fault, and that one interrupts the other cores.
type coder struct {
	isReading bool
	written   []byte
	unread    string
}

func (c *coder) take(length int) string {
	taken := c.unread[:length]
	c.unread = c.unread[length:]
	return taken
}

type integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64
}

func number[T integer](c *coder, n *T) {
	if !c.isReading {
		c.written = binary.AppendVarint(c.written, int64(*n))
		return
	}
	value, length := binary.Varint([]byte(c.unread[:min(len(c.unread), binary.MaxVarintLen64)]))
	c.take(length)
	*n = T(value)
}

func (c *coder) flag(flag *bool) {
	n := 0
	if *flag {
		n = 1
	}
	number(c, &n)
	*flag = n == 1
}

func (c *coder) text(text *string) {
	length := len(*text)
	number(c, &length)
	if c.isReading {
		*text = c.take(length)
	} else {
		c.written = append(c.written, *text...)
	}
}

// list has a length of -1 for nil.
func list[T any](c *coder, items *[]T, each func(*coder, *T)) {
	length := len(*items)
	if *items == nil {
		length = -1
	}
	number(c, &length)
	if c.isReading && length >= 0 {
		*items = make([]T, 0, length)
	}
	for i := range length {
		if c.isReading {
			var empty T
			*items = append(*items, empty)
		}
		each(c, &(*items)[i])
	}
}

func (c *coder) texts(texts *[]string) { list(c, texts, (*coder).text) }

func (c *coder) key(k *Key) {
	c.text(&k.Name)
	number(c, &k.Length)
	number(c, &k.Checksum)
	number(c, &k.Mode)
	c.flag(&k.IsStrict)
}

func (c *coder) module(m *Module) {
	list(c, &m.Imports, (*coder).using)
	list(c, &m.Assumed, (*coder).name)
	list(c, &m.Exports, (*coder).name)
	list(c, &m.Symbols, (*coder).symbol)
	number(c, &m.Globals)
	number(c, &m.Classes)
	c.functionOrNil(&m.Main)
}

func (c *coder) using(i *Import) {
	c.text(&i.Path)
	c.flag(&i.IsOptional)
	c.flag(&i.IsFound)
}

func (c *coder) name(n *Name) {
	c.text(&n.Name)
	number(c, &n.Kind)
	number(c, &n.Global)
	c.flag(&n.IsConstant)
	c.flag(&n.IsEnumerator)
	c.flag(&n.IsNamespace)
	c.flag(&n.HasValue)
	c.constant(&n.Value)
}

func (c *coder) symbol(s *Symbol) {
	number(c, &s.Kind)
	c.text(&s.Name)
	number(c, &s.Index)
}

func (c *coder) functionOrNil(f **bytecode.Function) {
	isThere := *f != nil
	c.flag(&isThere)
	if !isThere {
		return
	}
	if !c.isReading {
		c.function(*f)
		return
	}
	var read bytecode.Function
	c.function(&read)
	*f = new(read)
}

func (c *coder) function(f *bytecode.Function) {
	c.text(&f.Name)
	c.flag(&f.Internal)
	c.flag(&f.Strict)
	number(c, &f.Offset)
	number(c, &f.Params)
	c.flag(&f.Variadic)
	number(c, &f.Registers)
	number(c, &f.Captures)
	c.text(&f.Discarded)
	list(c, &f.Code, (*coder).instruction)
	list(c, &f.Offsets, number[int32])
	list(c, &f.Constants, (*coder).constant)
	c.texts(&f.Names)
	list(c, &f.Keys, (*coder).texts)
	list(c, &f.Classes, (*coder).class)
	list(c, &f.Functions, (*coder).functionOrNil)
	list(c, &f.Handlers, (*coder).handler)
}

func (c *coder) instruction(in *bytecode.Instr) {
	number(c, &in.Op)
	number(c, &in.A)
	number(c, &in.B)
	number(c, &in.C)
	number(c, &in.K)
}

func (c *coder) constant(k *bytecode.Constant) {
	number(c, &k.Kind)
	switch k.Kind {
	case bytecode.Null:
	case bytecode.Bool, bytecode.Int:
		number(c, &k.Int)
	case bytecode.Double:
		bits := math.Float64bits(k.Double)
		number(c, &bits)
		k.Double = math.Float64frombits(bits)
	case bytecode.String:
		c.text(&k.Text)
	case bytecode.Big:
		digits := k.Big.String()
		c.text(&digits)
		k.Big, _ = new(big.Int).SetString(digits, 10) // They are what String gave.
	}
}

func (c *coder) class(class *bytecode.Class) {
	c.text(&class.Name)
	number(c, &class.Parents)
	c.texts(&class.Methods)
	number(c, &class.Fields)
}

func (c *coder) handler(h *bytecode.Handler) {
	number(c, &h.Start)
	number(c, &h.End)
	number(c, &h.Target)
	number(c, &h.Register)
	c.flag(&h.Finally)
}
