package diag

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// excerptReach is how many characters are shown on each side of the caret, since a whole document may be one line.
const excerptReach = 60

// Render returns the form for a terminal: the message, the source line with a caret, the notes and the fix.
// A line that may hold a password is left out.
func (d *Diagnostic) Render() string {
	var b strings.Builder
	b.WriteString(Printable(d.Error()) + "\n")
	if before, after := d.Excerpt(); before+after != "" {
		b.WriteString("    " + before + after + "\n")
		b.WriteString("    " + strings.Repeat(" ", cells(before)) + "^\n")
	}
	if whereabouts := d.whereabouts(); whereabouts != "" {
		b.WriteString("  " + whereabouts + "\n")
	}
	for _, note := range d.Notes {
		b.WriteString("  " + Printable(located(note.Pos, note.Message)) + "\n")
	}
	if d.Hint != "" {
		b.WriteString("  fix: " + Printable(d.Hint) + "\n")
	}
	return b.String()
}

// Excerpt returns the source line on either side of the fault, or nothing if that is blank or may hold a password.
func (d *Diagnostic) Excerpt() (before, after string) {
	if !d.Pos.IsValid() || !d.mayQuote() {
		return "", ""
	}
	_, before, after = d.Pos.splitLine()
	before = Printable(lastRunes(before))
	after = Printable(firstRunes(after))
	if strings.TrimSpace(before+after) == "" {
		return "", ""
	}
	return before, after
}

// lastRunes shortens the text before the caret. Only its end is decoded, since it may be megabytes long.
func lastRunes(s string) string {
	runes := []rune(s[max(0, len(s)-8*excerptReach):])
	if len(runes) <= excerptReach {
		return s
	}
	return "..." + string(runes[len(runes)-excerptReach:])
}

// firstRunes is lastRunes for the text after the caret.
func firstRunes(s string) string {
	runes := []rune(s[:min(len(s), 8*excerptReach)])
	if len(runes) <= excerptReach {
		return s
	}
	return string(runes[:excerptReach]) + "..."
}

// Printable keeps a user's text from driving the terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// cells returns how many terminal columns s takes.
func cells(s string) int {
	n := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
