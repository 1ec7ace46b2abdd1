package pdfout

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// Sign gives the merged file a signature, which does not show. It must be called before any document is added.
func (m *Merger) Sign(signature *display.Signature) { m.w.document.Metadata.Signature = signature }

// SignLater completes a file that was written with a [display.Signature] which lacked its function.
func SignLater(file []byte, sign func(digest []byte) ([]byte, error)) error {
	return pdf.SignLater(file, sign)
}

// owesSignature reports whether a page must hold the signature's field, because no field of the document does.
// That is known at the last page. A merged file does not know which that is, and takes its first.
func (w *writer) owesSignature(page int) bool {
	if w.document.Metadata.Signature == nil || w.form.signature != 0 {
		return false
	}
	return w.isMerged || page == len(w.document.Pages)-1
}

// placeUnseenSignature adds a field whose widget has no size, and returns the widget.
func (w *writer) placeUnseenSignature(page int) pdf.Ref {
	const name = "Signature"
	field := &display.Field{Kind: display.SignatureField, Name: name, Label: "Digital signature", IsSigned: true}
	return w.placeWidget(page, name, placedWidget{Widget: &display.Widget{Field: field}}, nil)
}

// closeFile ends the file, with its signature if it has one.
func (w *writer) closeFile(catalog, info pdf.Ref) error {
	signature := w.document.Metadata.Signature
	if signature == nil {
		return w.file.Close(catalog, info)
	}
	var entries pdf.Buffer
	entries.Raw("/Type/Sig/Filter/Adobe.PPKLite/SubFilter/ETSI.CAdES.detached/M")
	w.file.BareString(&entries, dateText(signature.Time))
	return w.file.CloseSigned(catalog, info, pdf.Signature{
		Ref: w.form.signature, Entries: &entries, Size: signature.Size, Sign: signature.Sign,
	})
}
