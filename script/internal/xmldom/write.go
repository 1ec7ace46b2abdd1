package xmldom

import (
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// maxIndent keeps a line's indentation, which is made in one piece, small.
const maxIndent = 64

func serialize(c *vm.Context, n *xmlsrc.Node, options xmlsrc.WriteOptions) (vm.Value, error) {
	if len(options.Indent) > maxIndent || strings.Trim(options.Indent, " \t") != "" {
		return vm.Value{}, vm.Errorf(vm.ArgumentException, "an indent must be at most %d spaces or tabs", maxIndent)
	}
	out := builtin.NewBuffer(c)
	if err := n.Write(out, options); err != nil {
		return vm.Value{}, builtin.Failure(exceptionType, err)
	}
	return out.Text(), nil
}

func toXML(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (vm.Value, error) {
	given := builtin.NewOptions(args[0])
	options := xmlsrc.WriteOptions{
		Indent:      given.String("indent", ""),
		Declaration: given.Bool("declaration", n.Kind() == xmlsrc.RootNode),
	}
	if err := given.Err(); err != nil {
		return vm.Value{}, err
	}
	return serialize(c, n, options)
}

// writer prints nodes through any object with a print method.
type writer struct {
	printer vm.Value
	indent  string
}

func (w *writer) Measure(m *vm.Meter) { m.Visit(w.printer) }

var writerClass builtin.Class

func describeWriter() vm.HostClass {
	return vm.HostClass{Name: "XmlWriter", Methods: vm.Methods(builtin.Method("write(writer, node: XmlNode)", write))}
}

func newWriter(c *vm.Context, args []vm.Value) (vm.Value, error) {
	given := builtin.NewOptions(args[1])
	w := &writer{printer: args[0], indent: given.String("tab", "\t")}
	if !given.Bool("prettyPrint", true) {
		w.indent = ""
	}
	return c.NewHost(writerClass.Get(describeWriter), w), given.Err()
}

func write(c *vm.Context, w *writer, args []vm.Value) (vm.Value, error) {
	n := Unwrap(args[0])
	text, err := serialize(c, n, xmlsrc.WriteOptions{Indent: w.indent, SpaceBeforeSlash: true})
	if err == nil && w.indent != "" && n.Kind() != xmlsrc.RootNode {
		text, err = c.Concat(text, "\n")
	}
	if err == nil {
		_, err = c.Invoke(w.printer, "print", text)
	}
	return vm.Value{}, err
}
