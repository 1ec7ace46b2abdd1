package typeset

import (
	"bytes"
	"errors"

	"github.com/beevik/etree"
)

// takeEtree gives a job whose document is an etree DOM the same document as XML. Reading that back checks its names
// and namespaces, and gives diagnostics a line to show. The caller's tree is not changed.
func (j *Job) takeEtree() error {
	var tokens []etree.Token
	switch {
	case j.Document != nil && j.Element != nil:
		return errors.New("the job has both a Document and an Element")
	case j.Document != nil:
		tokens = j.Document.Child
	case j.Element != nil:
		tokens = []etree.Token{withInheritedNamespaces(j.Element)}
	default:
		return nil
	}
	// These settings escape the line ends and tabs that a reader would otherwise change.
	settings := etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true}
	xml := bytes.NewBuffer([]byte{})
	for _, token := range tokens {
		// The text is UTF-8 now, whatever encoding the file once declared.
		if instruction, ok := token.(*etree.ProcInst); ok && instruction.Target == "xml" {
			continue
		}
		token.WriteTo(xml, &settings)
	}
	j.XML = xml.Bytes()
	return nil
}

// withInheritedNamespaces returns a copy of an element that declares the prefixes which its ancestors did.
func withInheritedNamespaces(element *etree.Element) *etree.Element {
	if element.Parent() == nil {
		return element
	}
	alone := element.Copy()
	declared := map[string]bool{}
	for ancestor := element; ancestor != nil; ancestor = ancestor.Parent() {
		for _, attribute := range ancestor.Attr {
			name := attribute.FullKey()
			isDeclaration := name == "xmlns" || attribute.Space == "xmlns"
			if isDeclaration && !declared[name] {
				declared[name] = true
				alone.CreateAttr(name, attribute.Value)
			}
		}
	}
	return alone
}
