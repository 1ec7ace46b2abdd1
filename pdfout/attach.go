package pdfout

import (
	"maps"
	"slices"
	"time"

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
		date := a.Date
		if date.IsZero() {
			date = m.Date
		}
		if !date.IsZero() {
			params.Raw("/ModDate").String(dateText(date))
		}
		paramsRef := w.add(params.Raw(">>"))

		data := w.file.Reserve()
		entries := w.scratch.Reset().Raw("/Type/EmbeddedFile/Subtype").Name(a.MediaType).Raw("/Params").Ref(paramsRef)
		w.file.Deflated(data, entries, w.effort.Deflate(nil, a.Data))

		b := w.scratch.Reset().Raw("<</Type/Filespec/F").Text(a.Name).Raw("/UF").Text(a.Name)
		b.Raw("/Desc").Text(clip(a.Description)).Raw("/AFRelationship").Name(a.Relationship)
		b.Raw("/EF<</F").Ref(data).Raw("/UF").Ref(data).Raw(">>>>")
		ref := w.add(b)
		all = append(all, ref)
		byName[pdf.Encoded(a.Name)] = ref
	}
	catalog.Raw("/AF").Refs(all)
	names := w.scratch.Reset().Raw("<</Names[")
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		names.String(name).Ref(byName[name])
	}
	return w.add(names.Raw("]>>"))
}
