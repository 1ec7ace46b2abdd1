package diag

import (
	"errors"
	"html"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Masked stands in the place of a password.
const Masked = "***"

// Secrets is the passwords of one job, which no message may show. The zero value has none.
// It must not be changed while another goroutine uses it.
type Secrets struct {
	// AreInData says that documents may hold passwords besides those that were added: other records' on the same
	// line, or one that has not been found yet. No line of a document is quoted then.
	AreInData bool
	// spellings has each way in which a message is likely to write each password, the longest first.
	spellings []string
}

// Add makes a password secret.
func (s *Secrets) Add(password string) {
	if password == "" {
		return
	}
	quoted := strconv.Quote(password)
	spellings := []string{
		password,
		strings.Join(strings.Fields(password), " "),
		quoted[1 : len(quoted)-1],
		html.EscapeString(password),
		strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(password),
		strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace(password),
	}
	for _, spelling := range spellings {
		if strings.TrimSpace(spelling) != "" && !slices.Contains(s.spellings, spelling) {
			s.spellings = append(s.spellings, spelling)
		}
	}
	slices.SortStableFunc(s.spellings, func(a, b string) int { return len(b) - len(a) })
}

// IsEmpty reports whether there is nothing to hide.
func (s *Secrets) IsEmpty() bool { return !s.AreInData && len(s.spellings) == 0 }

// Mask returns a text with [Masked] in the place of each password.
func (s *Secrets) Mask(text string) string {
	for _, spelling := range s.spellings {
		text = maskOne(text, spelling)
	}
	return text
}

// maskOne also finds the start of a long password, since messages cut long values short.
func maskOne(text, password string) string {
	const tellingLength = 12
	start := password[:min(len(password), tellingLength)]
	var masked strings.Builder
	for {
		at := strings.Index(text, start)
		if at < 0 {
			return masked.String() + text
		}
		masked.WriteString(text[:at] + Masked)
		text = text[at:]
		length := len(start)
		for length < min(len(text), len(password)) && text[length] == password[length] {
			length++
		}
		for length < len(text) && !utf8.RuneStart(text[length]) {
			length++
		}
		text = text[length:]
	}
}

// Conceal returns copies of diagnostics that show no password, in their words or in the lines that they quote.
func (s *Secrets) Conceal(all List) List {
	if s.IsEmpty() {
		return all
	}
	var concealed List
	for _, original := range all {
		d := *original
		d.secrets = s
		d.Message = s.Mask(d.Message)
		d.Hint = s.Mask(d.Hint)
		d.Notes = slices.Clone(d.Notes)
		for i := range d.Notes {
			d.Notes[i].Message = s.Mask(d.Notes[i].Message)
		}
		if d.Cause != nil {
			d.Cause = concealedCause{d.Cause, d.Message}
		}
		concealed = append(concealed, &d)
	}
	return concealed
}

// ConcealUnread is Conceal for the faults of data that could not be read. The passwords in such data are unknown,
// so whatever a message cites from it is masked.
func (s *Secrets) ConcealUnread(all List) List {
	concealed := s.Conceal(all)
	if !s.AreInData {
		return concealed
	}
	for _, d := range concealed {
		nearby := oddWordsNear(d.Pos)
		d.Message = maskWords(maskCitations(d.Message), nearby)
		d.Hint = maskWords(d.Hint, nearby)
		for i := range d.Notes {
			d.Notes[i].Message = maskWords(d.Notes[i].Message, nearby)
		}
		if d.Cause != nil {
			d.Cause = concealedCause{d.Cause, d.Message}
		}
	}
	return concealed
}

// maskCitations masks what a message has in double quotes. One or two characters stay: they are syntax, like "/>".
func maskCitations(message string) string {
	var masked strings.Builder
	for {
		at := strings.IndexByte(message, '"')
		if at < 0 {
			return masked.String() + message
		}
		masked.WriteString(message[:at])
		citation, err := strconv.QuotedPrefix(message[at:])
		if err != nil {
			citation = `"`
		}
		message = message[at+len(citation):]
		if text, _ := strconv.Unquote(citation); utf8.RuneCountInString(text) > 2 {
			citation = strconv.Quote(Masked)
		}
		masked.WriteString(citation)
	}
}

// oddWordsNear returns the words around a place that have a digit or a capital. A password with an & or a < in it
// breaks XML, and a message would give its end as the name of an entity or an element.
func oddWordsNear(pos Pos) []string {
	if !pos.IsValid() {
		return nil
	}
	const reach = 64
	text := pos.Source.Text
	at := min(max(pos.Offset, 0), len(text))
	words := strings.FieldsFunc(text[max(at-reach, 0):min(at+reach, len(text))], endsWord)
	// The others may be a message's own words, or the number of a line.
	return slices.DeleteFunc(words, func(word string) bool {
		return len(word) < 3 || word == strings.ToLower(word) && !strings.ContainsFunc(word, unicode.IsDigit)
	})
}

func endsWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func maskWords(message string, words []string) string {
	slices.SortFunc(words, func(a, b string) int { return len(b) - len(a) })
	for _, word := range words {
		message = strings.ReplaceAll(message, word, Masked)
	}
	return message
}

// concealedCause answers errors.Is and errors.As as its cause does, but cannot be unwrapped to that one's words.
type concealedCause struct {
	cause   error
	message string
}

func (c concealedCause) Error() string        { return c.message }
func (c concealedCause) Is(target error) bool { return errors.Is(c.cause, target) }
func (c concealedCause) As(target any) bool   { return errors.As(c.cause, target) }

// mayQuote reports whether the line of a diagnostic is free of passwords.
func (d *Diagnostic) mayQuote() bool {
	line := d.Pos.Line()
	if setsPassword(line) {
		return false
	}
	if d.secrets == nil {
		return true
	}
	isScript := filepath.Ext(d.Pos.File()) == ".klt"
	if d.secrets.AreInData && !isScript {
		return false
	}
	return d.secrets.Mask(line) == line
}

// setsPassword finds the likes of password: "x" and ownerPassword="x". A script that does not compile, or that fails
// before that line has run, has told nobody that x is secret.
func setsPassword(line string) bool {
	rest := strings.ToLower(line)
	for {
		_, after, found := strings.Cut(rest, "password")
		if !found {
			return false
		}
		rest = strings.TrimLeft(after, `"' `)
		value := strings.TrimLeft(rest, ":=( ")
		hasSign := len(value) < len(rest)
		if hasSign && strings.IndexAny(value, `"'0123456789`) == 0 {
			return true
		}
	}
}
