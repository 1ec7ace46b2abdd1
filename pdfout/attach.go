package pdfout

import (
	"crypto/rand"
	"maps"
	"slices"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

func dateText(date time.Time) string {
	return date.Format("D:20060102150405-07'") + date.Format("-0700'")[3:]
}

// writeAttachments returns their tree of names, and appends them to the catalog as files that belong to the document.
func (w *writer) writeAttachments(catalog *pdf.Buffer) pdf.Ref {
	m := &w.document.Metadata
	if len(m.Attachments) == 0 {
		return 0
	}
	var all []pdf.Ref
	byName := map[string]pdf.Ref{}
	for _, a := range m.Attachments {
		// The date is a string, so it stands apart from the stream, where it is encrypted with the other objects.
		params := w.scratch.Reset().Raw("<</Size").Int(len(a.Data))
		if !m.Date.IsZero() {
			params.Raw("/ModDate").String(dateText(m.Date))
		}
		paramsRef, data := w.add(params.Raw(">>")), w.file.Reserve()
		w.file.Deflated(data, w.scratch.Reset().Raw("/Type/EmbeddedFile/Subtype").Name(a.MediaType).Raw("/Params").Ref(paramsRef), w.effort.Deflate(nil, a.Data))
		b := w.scratch.Reset().Raw("<</Type/Filespec/F").Text(a.Name).Raw("/UF").Text(a.Name).Raw("/Desc").Text(clip(a.Description))
		ref := w.add(b.Raw("/AFRelationship").Name(a.Relationship).Raw("/EF<</F").Ref(data).Raw("/UF").Ref(data).Raw(">>>>"))
		all, byName[pdf.Encoded(a.Name)] = append(all, ref), ref
	}
	catalog.Raw("/AF").Refs(all)
	names := w.scratch.Reset().Raw("<</Names[")
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		names.String(name).Ref(byName[name])
	}
	return w.add(names.Raw("]>>"))
}

func (w *writer) protect(p *display.Protection) {
	const all, printing, copying, editing int32 = -4, 1<<2 | 1<<11, 1 << 4, 1<<3 | 1<<5 | 1<<8 | 1<<10
	permissions, owner := all, p.OwnerPassword
	for bits, isRefused := range map[int32]bool{printing: p.NoPrint, copying: p.NoCopy, editing: p.NoEdit} {
		if isRefused {
			permissions &^= bits
		}
	}
	if owner == "" {
		owner = rand.Text()
	}
	prepare := func(password string) []byte {
		const longest = 127
		prepared := norm.NFKC.Bytes([]byte(password))
		return prepared[:min(len(prepared), longest)]
	}
	w.file.Encrypt(prepare(p.Password), prepare(owner), permissions)
}
