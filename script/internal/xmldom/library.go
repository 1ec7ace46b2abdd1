package xmldom

import (
	"errors"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Builtins returns XmlDom, also under Kinx's name Xml. A script can read files only if read is not nil,
// or its context has a Host that reads them.
func Builtins(read func(c *vm.Context, path string) ([]byte, error)) []vm.Builtin {
	scope := NewScope(xpath.Options{AnyNamespace: true, DocumentPrefixes: true})
	return []vm.Builtin{
		builtin.Object("XmlDom", func() []*vm.Function { return functions(read) },
			builtin.Constant{Name: "ELEMENT_NODE", Value: elementType},
			builtin.Constant{Name: "ATTRIBUTE_NODE", Value: attributeType},
			builtin.Constant{Name: "TEXT_NODE", Value: textType},
			builtin.Constant{Name: "CDATA_SECTION_NODE", Value: cdataType},
			builtin.Constant{Name: "PI_NODE", Value: instructionType},
			builtin.Constant{Name: "PROCESSING_INSTRUCTION_NODE", Value: instructionType},
			builtin.Constant{Name: "COMMENT_NODE", Value: commentType},
			builtin.Constant{Name: "DOCUMENT_NODE", Value: documentType},
		),
		{Name: "Xml", Load: func(c *vm.Context) (vm.Value, error) { return c.Builtin("XmlDom") }},
		{Name: scopeBuiltin, Load: func(c *vm.Context) (vm.Value, error) {
			return c.NewHost(&vm.HostClass{Name: "XPathScope"}, scope), nil
		}},
	}
}

func functions(read func(c *vm.Context, path string) ([]byte, error)) []*vm.Function {
	return []*vm.Function{
		vm.NewFunction("create()", func(c *vm.Context, _ []vm.Value) (vm.Value, error) {
			return adopt(c, xmlsrc.NewDocument(), nil)
		}),
		vm.NewFunction("parseString(text: string)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			if err := reserveFor(c, []byte(args[0].Str())); err != nil {
				return vm.Value{}, err
			}
			doc, err := xmlsrc.ParseString("<string>", args[0].Str(), xmlsrc.Options{})
			return adopt(c, doc, err)
		}),
		vm.NewFunction("parseFile(path: string)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			doc, err := parseFile(c, args[0].Str(), read)
			return adopt(c, doc, err)
		}),
		vm.NewFunction("Writer(printer, options?: object)", newWriter),
	}
}

// parseFile reads no external entity, so a file from elsewhere cannot bring in another of the user's.
func parseFile(c *vm.Context, name string, read func(*vm.Context, string) ([]byte, error)) (*xmlsrc.Document, error) {
	var data []byte
	var err error
	switch host := vm.Attached[state](c).host; {
	case host.ReadFile != nil:
		name, data, err = host.ReadFile(c, name)
	case read != nil:
		data, err = read(c, name)
	default:
		err = errors.New("this script may not read files")
	}
	if err == nil {
		err = reserveFor(c, data)
	}
	if err != nil {
		return nil, err
	}
	return xmlsrc.Parse(name, data, xmlsrc.Options{})
}

// reserveFor refuses, before it is built, a tree that would not fit. A tag takes far more as a node than as text.
func reserveFor(c *vm.Context, data []byte) error {
	const bytesPerTag = 100
	tags := 0
	for _, b := range data {
		if b == '<' {
			tags++
		}
	}
	return c.Reserve(len(data) + tags*bytesPerTag)
}

func adopt(c *vm.Context, doc *xmlsrc.Document, err error) (vm.Value, error) {
	if err == nil {
		err = c.Reserve(int(doc.Size()))
	}
	if err != nil {
		return vm.Value{}, builtin.Failure(exceptionType, err)
	}
	vm.Attached[state](c).adopt(doc)
	return Wrap(c, doc.Root()), nil
}
