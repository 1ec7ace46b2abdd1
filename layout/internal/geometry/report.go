package geometry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

func (c *checker) reportOffPaper(p *passage, at int) {
	d := diag.Errorf(p.source(), "the text %q runs off the paper on page %d", p.quote(at), c.number).
		WithHint("move it or make it smaller; if that is meant, give it the property overlap")
	if p.IsStyled {
		d.Severity = diag.Warning
		d.Hint = "move it or make it smaller; if it is not meant to show, give it display: none"
	}
	p.noteOrigin(d, at)
	c.report(Fault{d, Key{d.Pos, offPaper}})
}

func (c *checker) reportCutOff(p *passage) {
	d := diag.Warningf(p.source(), "the text %q is clipped away by its box on page %d", p.quote(0), c.number).
		WithHint("make the box larger or let it overflow; if the text is not meant to show, give it display: none")
	p.noteOrigin(d, 0)
	c.report(Fault{d, Key{d.Pos, cutOff}})
}

func (c *checker) reportOverlap(over *passage, overAt int, under *passage, underAt int) {
	// Text that was put at a chosen position is the likelier to be in the wrong one.
	blamed := over
	if under.PlacedBy.IsValid() && !over.PlacedBy.IsValid() {
		blamed = under
	}
	upper, lower := over.quote(overAt), under.quote(underAt)
	d := diag.Errorf(blamed.source(), "the text %q lies over %q on page %d", upper, lower, c.number).
		WithHint("move one of them; if that is meant, as for a watermark or a seal, give it the property overlap")
	over.noteOrigin(d, overAt)
	under.noteOrigin(d, underAt)
	c.report(Fault{d, Key{d.Pos, overlapping}})
}

// source returns the line of the layout that placed the passage, or else the place that its text comes from.
func (p *passage) source() diag.Pos { return cmp.Or(p.PlacedBy, p.Text.Pos()) }

// noteOrigin adds to a diagnostic the places that a passage comes from, unless it names them already.
func (p *passage) noteOrigin(d *diag.Diagnostic, at int) {
	note := func(pos diag.Pos, format string) {
		isNamed := pos == d.Pos || slices.ContainsFunc(d.Notes, func(n diag.Note) bool { return n.Pos == pos })
		if pos.IsValid() && !isNamed {
			d.WithNote(pos, fmt.Sprintf(format, p.quote(at)))
		}
	}
	note(p.PlacedBy, "%q is placed here")
	note(p.Text.Pos(), "%q comes from here")
}

func (c *checker) report(fault Fault) {
	fault.Cause = display.ErrMisplaced
	fault.Page = c.number
	if !slices.ContainsFunc(c.faults, func(earlier Fault) bool { return earlier.Key == fault.Key }) {
		c.faults = append(c.faults, fault)
	}
}

// quote returns the words round a glyph, so that a reader can find the place on the page.
func (p *passage) quote(at int) string {
	// These count glyphs on either side. Text without spaces is cut at the longer.
	const usualReach, longestReach = 12, 40
	isInWord := func(i int) bool { return !strings.HasPrefix(p.glyphs[i].text, " ") }
	start, end := max(at-usualReach, 0), min(at+usualReach, len(p.glyphs))
	for start > max(at-longestReach, 0) && isInWord(start) {
		start--
	}
	for end < min(at+longestReach, len(p.glyphs)) && isInWord(end) {
		end++
	}
	var text strings.Builder
	for i := start; i < end; i++ {
		text.WriteString(p.glyphs[i].text)
	}
	return strings.TrimSpace(text.String())
}
