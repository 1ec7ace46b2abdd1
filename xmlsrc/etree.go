package xmlsrc

import "github.com/beevik/etree"

// Etree returns the document as an etree DOM, for reading until the next edit. Edits must go through Node.
// It is made when it is first asked for, since it takes more memory than the nodes themselves.
func (d *Document) Etree() *etree.Document {
	d.treeLock.Lock()
	defer d.treeLock.Unlock()
	if d.tree == nil || d.treeRevision != d.revision {
		d.treeRevision = d.revision
		d.tree = etree.NewDocument()
		d.root.copyChildrenTo(&d.tree.Element)
	}
	return d.tree
}

func (n *Node) copyChildrenTo(parent *etree.Element) {
	for child := range n.Children() {
		if child.kind != ElementNode {
			parent.AddChild(child.leafToken())
			continue
		}
		element := parent.CreateElement(child.Name())
		for _, a := range child.appendWritten(nil) {
			element.CreateAttr(a.Name, a.Value)
		}
		child.copyChildrenTo(element)
	}
}

// leafToken returns a text, a comment or an instruction as etree has it.
func (n *Node) leafToken() etree.Token {
	switch {
	case n.kind == CommentNode:
		return etree.NewComment(n.value())
	case n.kind == InstructionNode:
		return etree.NewProcInst(n.Name(), n.value())
	case n.IsCDATA():
		return etree.NewCData(n.value())
	default:
		return etree.NewText(n.value())
	}
}
