package pdfout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Standards is a set of those that a file is to conform to.
type Standards uint8

const (
	A2b Standards = 1 << iota
	A3b
	UA1
	X4

	archival = A2b | A3b
	// managed files say what their colours mean.
	managed = archival | X4
)

var standardNames = [...]string{"a-2b", "a-3b", "ua-1", "x-4"}

// Names returns those of the standards in the set.
func (s Standards) Names() (names []string) {
	for i, name := range standardNames {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

func (s Standards) String() string { return strings.Join(s.Names(), ",") }

// Set adds the standards that a list names, as a flag does.
func (s *Standards) Set(list string) error {
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		i := slices.Index(standardNames[:], strings.TrimSpace(name))
		if i < 0 {
			return fmt.Errorf("expected some of %s, not %q", strings.Join(standardNames[:], ", "), name)
		}
		*s |= 1 << i
	}
	return nil
}

// Type names the value of a flag.
func (Standards) Type() string { return "standards" }

// title is the name of the first standard in the set, as people write it.
func (s Standards) title() string {
	for i, title := range [...]string{"PDF/A-2b", "PDF/A-3b", "PDF/UA-1", "PDF/X-4"} {
		if s&(1<<i) != 0 {
			return title
		}
	}
	return "PDF"
}

// Options say what kind of file to write. A document that cannot conform is an error.
type Options struct {
	// Standards with both parts of PDF/A is the third, since a file can claim only one.
	Standards Standards
	// Profile is the ICC profile of the press or screen that the colours are for. PDF/X needs one; PDF/A takes sRGB without.
	Profile []byte
	// Date is the file's, if the document has none.
	Date time.Time
}

// Check returns an error for options that no document could meet.
func (o *Options) Check() error {
	if o.Profile == nil && o.Standards&X4 != 0 {
		return diag.Errorf(diag.Pos{}, "PDF/X-4 needs the profile of the press").WithHint("ask the printer for it, and pass --output-profile FILE.icc")
	}
	if o.Profile == nil {
		return nil
	}
	p, err := readProfile(o.Profile)
	if err == nil && o.Standards&X4 != 0 && !p.isOfPrinter {
		err = diag.Errorf(diag.Pos{}, "PDF/X-4 needs the profile of a press, but the output profile is that of a screen")
	}
	return err
}

// mostFaults is how many are listed before the search for more stops.
const mostFaults = 100

// refuse records why the file cannot conform, if it is to meet one of some standards.
func (w *writer) refuse(among Standards, at *diag.Pos, hint, format string, args ...any) {
	if among &= w.Standards; among == 0 || len(w.faults) == mostFaults {
		return
	}
	d := diag.Errorf(diag.Pos{}, "%s %s", among.title(), fmt.Sprintf(format, args...)).WithHint(hint)
	if at != nil {
		d.Pos = *at
	}
	if !slices.ContainsFunc(w.faults, func(old *diag.Diagnostic) bool { return old.Pos == d.Pos && old.Message == d.Message }) {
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
	if max(len(m.Title), len(m.Subject), len(strings.Join(m.Authors, ", ")), len(strings.Join(m.Keywords, ", "))) > longestText {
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
		var at *diag.Pos
		if e := list.TagAt(op.Tag).Element; e != nil {
			at = e.Source
		}
		switch op.Kind {
		case display.OpRun:
			if slices.ContainsFunc(list.GlyphsOf(&list.Runs[op.Index]), func(g display.Glyph) bool { return g.ID == 0 }) {
				w.refuse(w.Standards, at, "add a font that has it", "does not allow the mark for a missing character")
			}
		case display.OpPicture:
			if source := job.use.pictures[op.Index]; source.IsForeign {
				w.refuse(w.Standards&^claimsIn(source.Claims), at, "convert that file first, or use an image or SVG",
					"cannot be promised of a page from a PDF that does not itself claim it")
			}
		default:
		}
	}
	const deepestState = 28
	if job.use.deepest > deepestState {
		w.refuse(managed, nil, "flatten its groups", "does not allow a drawing whose groups are nested more than %d deep", deepestState)
	}
	for _, link := range list.Links {
		if len(link.URL) > longestText/2 || len(link.Destination) > longestText {
			w.refuse(archival, nil, "", "does not allow a link as long as that to %.40q", link.URL+link.Destination)
		}
	}
}

// claimsIn returns what the pages of a file with some XMP are fit for.
func claimsIn(xmp string) (claims Standards) {
	for namespace, standards := range map[string]Standards{archivalNamespace: archival, accessibleNamespace: UA1, printNamespace: X4} {
		if strings.Contains(xmp, namespace) {
			claims |= standards
		}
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
