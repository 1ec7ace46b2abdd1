package pdfout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// mostFaults is how many are listed before the search for more stops.
const mostFaults = 100

// refuse records why the file cannot conform, if it is to meet one of some standards.
func (w *writer) refuse(among Standards, at *diag.Pos, hint, format string, args ...any) {
	among &= w.Standards
	if among == 0 || len(w.faults) == mostFaults {
		return
	}
	d := diag.Errorf(diag.Pos{}, "%s %s", among.title(), fmt.Sprintf(format, args...)).WithHint(hint)
	if at != nil {
		d.Pos = *at
	}
	isSame := func(old *diag.Diagnostic) bool { return old.Pos == d.Pos && old.Message == d.Message }
	if !slices.ContainsFunc(w.faults, isSame) {
		w.faults = append(w.faults, d)
	}
}

// longestText, in bytes, keeps a string within the limit of PDF/A, even in UTF-16.
const longestText = 16000

func (w *writer) checkDocument() {
	m := &w.document.Metadata
	var at *diag.Pos
	if root := w.document.Structure; root != nil {
		at = root.Source
	}
	if strings.TrimSpace(m.Title) == "" {
		w.refuse(UA1|X4, at, "add a <title>, or call metadata({ title }) in the layout", "needs a title")
	}
	if m.Date.IsZero() {
		w.refuse(X4, at, "call metadata({ date }) in the layout, or set SOURCE_DATE_EPOCH", "needs a date")
	}
	authors, keywords := strings.Join(m.Authors, ", "), strings.Join(m.Keywords, ", ")
	if max(len(m.Title), len(m.Subject), len(authors), len(keywords)) > longestText {
		w.refuse(managed, at, "", "allows no title or other property of more than %d bytes", longestText)
	}
	if m.Protection != nil {
		w.refuse(managed, at, "leave out the password or the standard", "does not allow encryption")
	}
	if len(m.Attachments) > 0 && w.Standards&A3b == 0 {
		w.refuse(A2b, &m.Attachments[0].Source, "use --pdf a-3b", "does not allow attached files")
	}
}

// checkPage looks for what a standard forbids on a page.
func (w *writer) checkPage(job *pageJob) {
	list := &job.list
	if w.Standards == 0 {
		return
	}
	for _, op := range list.Ops {
		at := sourceOf(list, op)
		switch op.Kind {
		case display.OpRun:
			w.checkRun(list, &list.Runs[op.Index], at)
		case display.OpPicture:
			if source := job.use.pictures[op.Index]; source.IsForeign {
				w.refuse(w.Standards&^claimsIn(source.Claims), at, "convert that file first, or use an image or SVG",
					"cannot be promised of a page from a PDF that does not itself claim it")
			}
		default:
		}
	}
	const deepestState = 28 // The limit of saved states in ISO 19005.
	if job.use.deepest > deepestState {
		w.refuse(managed, nil, "flatten its groups",
			"does not allow a drawing whose groups are nested more than %d deep", deepestState)
	}
	for _, link := range list.Links {
		if len(link.URL) > longestText/2 || len(link.Destination) > longestText {
			w.refuse(archival, nil, "", "does not allow a link as long as that to %.40q", link.URL+link.Destination)
		}
	}
}

// sourceOf returns where the content of an operation was written, or nil.
func sourceOf(list *display.List, op display.Op) *diag.Pos {
	if e := list.TagAt(op.Tag).Element; e != nil {
		return e.Source
	}
	return nil
}

func (w *writer) checkRun(list *display.List, run *display.Run, at *diag.Pos) {
	if slices.ContainsFunc(list.GlyphsOf(run), func(g display.Glyph) bool { return g.ID == 0 }) {
		w.refuse(w.Standards, at, "add a font that has it", "does not allow the mark for a missing character")
	}
	if face := run.Face; face.Restriction != "" && !slices.Contains(w.restricted, face) {
		w.restricted = append(w.restricted, face)
		w.refuse(w.Standards, at, restrictedFontHint, "does not allow the font %s, whose licence %s", face.Name,
			face.Restriction)
	}
}

// claimsIn returns what the pages of a file with some XMP are fit for.
func claimsIn(xmp string) (claims Standards) {
	if strings.Contains(xmp, archivalNamespace) {
		claims |= archival
	}
	if strings.Contains(xmp, accessibleNamespace) {
		claims |= UA1
	}
	if strings.Contains(xmp, printNamespace) {
		claims |= X4
	}
	return claims
}

// clip shortens a description that a standard would find too long.
func clip(text string) string {
	if len(text) > longestText {
		return strings.ToValidUTF8(text[:longestText], "")
	}
	return text
}
