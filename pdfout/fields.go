package pdfout

import (
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// interactiveForm is the fields of a file. They make a tree by the dots in their names, whose leaves have widgets.
type interactiveForm struct {
	// written has the roots that are complete.
	written []pdf.Ref
	// open has the roots that may still grow, which in a merged file are those of one document.
	open   []*fieldNode
	byName map[string]*fieldNode
	// prefix precedes the names of that document's fields.
	prefix string
	fonts  []*typingFont
	// signature is the value of the field that is signed, or 0 while there is none.
	signature pdf.Ref
}

// fieldNode has either children or widgets.
type fieldNode struct {
	// name is the last part of the full one.
	name     string
	children []*fieldNode
	widgets  []annotation
	// repeats counts the names that unusedName has made of this one.
	repeats int
}

// annotation is a widget that waits until its field is complete.
type annotation struct {
	ref   pdf.Ref
	field display.Field
	// entries is its dictionary, without what belongs to the field and without typing, which both may have.
	entries, typing []byte
}

// fieldPrefix keeps apart the fields of the documents in a merged file. The seventh has its x as record7.x.
func fieldPrefix(scope string) string {
	if scope == "" {
		return ""
	}
	return "record" + strings.TrimSuffix(scope, "/") + "."
}

// enterScope writes the fields of the last document of a merged file, if another begins.
func (w *writer) enterScope(scope string) {
	prefix := fieldPrefix(scope)
	if prefix != w.form.prefix {
		w.writeOpenFields()
		w.form.prefix = prefix
	}
}

// nodeNamed makes the node and those above it, unless they exist.
func (f *interactiveForm) nodeNamed(name string) *fieldNode {
	if node := f.byName[name]; node != nil {
		return node
	}
	dot := strings.LastIndexByte(name, '.')
	node := &fieldNode{name: name[dot+1:]}
	if dot < 0 {
		f.open = append(f.open, node)
	} else {
		parent := f.nodeNamed(name[:dot])
		parent.children = append(parent.children, node)
	}
	if f.byName == nil {
		f.byName = map[string]*fieldNode{}
	}
	f.byName[name] = node
	return node
}

// unusedName returns x, or else x_2, x_3 and so on.
func (f *interactiveForm) unusedName(wanted string) string {
	name := wanted
	for first := f.byName[wanted]; f.byName[name] != nil; {
		first.repeats++
		name = wanted + "_" + strconv.Itoa(first.repeats+1)
	}
	return name
}

// addWidget gives one to the field of some name.
func (w *writer) addWidget(name string, widget annotation) {
	form := &w.form
	if field := &widget.field; field.Kind == display.SignatureField {
		// A signature may have only one widget. So each further one is a field of its own.
		name = form.unusedName(name)
		field.IsReadOnly = field.IsReadOnly || field.IsSigned && form.signature != 0
		field.IsSigned = field.IsSigned && form.signature == 0 && w.document.Metadata.Signature != nil
		if field.IsSigned {
			form.signature = w.file.Reserve()
		}
	}
	node := form.nodeNamed(name)
	node.widgets = append(node.widgets, widget)
}

func (w *writer) writeOpenFields() {
	form := &w.form
	for _, root := range form.open {
		form.written = append(form.written, w.writeFieldNode(root, 0))
	}
	form.open = nil
	form.byName = nil
}

// writeFieldNode writes a node with all that is below it. The parent of a root is 0.
func (w *writer) writeFieldNode(node *fieldNode, parent pdf.Ref) pdf.Ref {
	var b pdf.Buffer
	b.Raw("<</T").Text(node.name)
	if parent != 0 {
		b.Raw("/Parent").Ref(parent)
	}
	field := node.field()
	if field != nil {
		b.Raw("/TU").Text(clip(field.Label)).Raw("/Ff").Int(flagsOf(field))
		w.appendValue(&b, field)
		b.Append(node.widgets[0].typing)
	}
	// A field and its only widget share a dictionary. Some readers find a signature in no other form.
	if len(node.widgets) == 1 && field.Kind != display.RadioButton {
		only := node.widgets[0]
		w.file.Object(only.ref, b.Append(only.entries).Raw(">>"))
		return only.ref
	}

	ref := w.file.Reserve()
	var kids []pdf.Ref
	for _, child := range node.children {
		kids = append(kids, w.writeFieldNode(child, ref))
	}
	for _, widget := range node.widgets {
		kid := w.scratch.Reset().Raw("<</Parent").Ref(ref).Raw("/TU").Text(clip(widget.field.Label))
		w.file.Object(widget.ref, kid.Append(widget.entries).Append(widget.typing).Raw(">>"))
		kids = append(kids, widget.ref)
	}
	w.file.Object(ref, b.Raw("/Kids").Refs(kids).Raw(">>"))
	return ref
}

// field returns what a node's widgets say between them, or nil if it has none. Any radio button may speak for its group.
func (n *fieldNode) field() *display.Field {
	if len(n.widgets) == 0 {
		return nil
	}
	field := n.widgets[0].field
	for _, widget := range n.widgets[1:] {
		other := &widget.field
		field.IsRequired = field.IsRequired || other.IsRequired
		field.IsReadOnly = field.IsReadOnly || other.IsReadOnly
		if other.IsChecked {
			field.IsChecked = true
			field.Value = other.Value
		}
		if other.Label != field.Label {
			field.Label = field.Name
		}
	}
	return &field
}

// flagsOf returns a field's Ff entry.
func flagsOf(f *display.Field) (flags int) {
	set := func(bits int, isSet bool) {
		if isSet {
			flags |= bits
		}
	}
	set(pdf.FieldReadOnly, f.IsReadOnly)
	set(pdf.FieldRequired, f.IsRequired)
	set(pdf.FieldMultiline, f.IsMultiline)
	set(pdf.FieldRadio|pdf.FieldNoToggleToOff, f.Kind == display.RadioButton)
	set(pdf.FieldCombo, f.Kind == display.ChoiceField && !f.IsList)
	set(pdf.FieldMultiSelect, f.TakesSeveral)
	set(pdf.FieldComb, f.IsComb)
	return flags
}

// offState is the name that PDF has for a button which is not checked.
const offState = "Off"

func stateOf(button *display.Field) string {
	if button.IsChecked {
		return button.Value
	}
	return offState
}

// appendValue appends a field's type, its value, and that to which a viewer resets it.
func (w *writer) appendValue(b *pdf.Buffer, f *display.Field) {
	switch f.Kind {
	case display.TextField:
		if len(f.Value) > longestText {
			w.refuse(archival, nil, "", "allows no text of more than %d bytes in the field %q", longestText, f.Name)
		}
		b.Raw("/FT/Tx/V").Text(f.Value).Raw("/DV").Text(f.Value)
		if f.MaxLength > 0 {
			b.Raw("/MaxLen").Int(f.MaxLength)
		}
	case display.Checkbox, display.RadioButton:
		b.Raw("/FT/Btn/V").Name(stateOf(f)).Raw("/DV").Name(stateOf(f))
	case display.ChoiceField:
		appendChoice(b, f)
	case display.SignatureField:
		b.Raw("/FT/Sig")
		if f.IsSigned {
			b.Raw("/V").Ref(w.form.signature)
		}
	}
}

func appendChoice(b *pdf.Buffer, f *display.Field) {
	var values, indexes pdf.Buffer
	b.Raw("/FT/Ch/Opt[")
	for i, option := range f.Options {
		if option.Value == option.Label {
			b.Text(option.Value)
		} else {
			b.Raw("[").Text(option.Value).Text(option.Label).Raw("]")
		}
		if option.IsSelected {
			values.Text(option.Value)
			indexes.Int(i)
		}
	}
	b.Raw("]")
	switch {
	case values.Bytes == nil:
	case f.TakesSeveral:
		b.Raw("/V[").Append(values.Bytes).Raw("]/DV[").Append(values.Bytes).Raw("]")
		b.Raw("/I[").Append(indexes.Bytes).Raw("]")
	default:
		b.Raw("/V").Append(values.Bytes).Raw("/DV").Append(values.Bytes)
	}
}

// appendForm writes the fields that are left, and the fonts to fill them in with.
func (w *writer) appendForm(catalog *pdf.Buffer) error {
	form := &w.form
	w.writeOpenFields()
	if len(form.written) == 0 {
		return nil
	}
	catalog.Raw("/AcroForm<</Fields").Refs(form.written).Raw("/DR<</Font<<")
	for number, font := range form.fonts {
		ref, err := w.writeTypingFont(font)
		if err != nil {
			return err
		}
		catalog.Resource(typingFontLetter, number).Ref(ref)
	}
	catalog.Raw(">>>>")
	if form.signature != 0 {
		const signaturesExist, appendOnly = 1, 2
		catalog.Raw("/SigFlags").Int(signaturesExist | appendOnly)
	}
	catalog.Raw(">>")
	return nil
}
