package xmldom

import (
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Builtins returns XmlDom, also under Kinx's name Xml.
func Builtins(open builtin.OpenFile) []vm.Builtin {
	scope := NewScope(xpath.Options{AnyNamespace: true, DocumentPrefixes: true})
	return []vm.Builtin{
		builtin.Object("XmlDom", func() []*vm.Function { return functions(open) },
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

func functions(open builtin.OpenFile) []*vm.Function {
	return []*vm.Function{
		vm.NewFunction("create()", func(c *vm.Context, _ []vm.Value) (vm.Value, error) {
			return adopt(c, xmlsrc.NewDocument(), nil)
		}),
		vm.NewFunction("parseString(text: string)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			doc, err := xmlsrc.ParseString("<string>", args[0].Str(), xmlsrc.Options{MemoryLimit: c.Limits.Memory})
			return adopt(c, doc, err)
		}),
		vm.NewFunction("parseFile(path: string)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			doc, err := parseFile(c, args[0].Str(), open)
			return adopt(c, doc, err)
		}),
		vm.NewFunction("Writer(printer, options?: object)", newWriter),
	}
}

// parseFile reads no external entity, so a file from elsewhere cannot bring in another of the user's.
func parseFile(c *vm.Context, path string, open builtin.OpenFile) (*xmlsrc.Document, error) {
	name, data, err := open.ReadAll(c, path)
	if err != nil {
		return nil, err
	}
	return xmlsrc.Parse(name, data, xmlsrc.Options{MemoryLimit: c.Limits.Memory})
}

// Adopt hands a document over to the script, which may then edit it and must pay for it.
func Adopt(c *vm.Context, doc *xmlsrc.Document) (vm.Value, error) { return adopt(c, doc, nil) }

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
