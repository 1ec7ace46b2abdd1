package xmlsrc

// Mode says whether a document was read as HTML and, if so, which of the old browsers' habits it asks for.
type Mode uint8

// The modes. HTML chooses among its three by its document type declaration.
const (
	NotHTML Mode = iota
	HTMLStandards
	// HTMLLimitedQuirks differs from the standards only in the height of lines that have no text.
	HTMLLimitedQuirks
	HTMLQuirks
)

// Mode returns how the document was read. Joined files have the mode of the first.
func (d *Document) Mode() Mode { return d.mode }

// SetDoctype gives the document a type declaration and a mode.
func (b *Builder) SetDoctype(name, publicID, systemID string, mode Mode) {
	doc := b.tree.doc
	doc.doctype.Name = name
	doc.doctype.PublicID = publicID
	doc.doctype.SystemID = systemID
	doc.mode = mode
}
