package scan

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kitty-typeset/kitty/internal/diag"
)

const (
	windowSize = 64 << 10
	// lookBack is how much of the current line a new window repeats, for diagnostics to show.
	lookBack = 256
)

// feed supplies a document a window at a time. A window ends just before a "<", so that every tag, reference and
// run of text in it is whole. Only what may hold a "<", such as a comment, can need a longer one.
type feed struct {
	from  io.Reader
	label string
	// isDecoded is set if a decoder stands in between, which puts U+FFFD for what it cannot read.
	isDecoded bool
	unread    bytes.Buffer
	isDrained bool
	// isLengthened is set until what has been scanned is dropped from a window that has grown.
	isLengthened bool
	// line and column are where the window starts.
	line, column int
}

// Stream scans a document of any length in little memory. The label, if it is not "", names the encoding of a file
// without a byte order mark, in place of its declaration.
func Stream(name string, from io.Reader, label string, readFile ReadFile) *Scanner {
	s := &Scanner{readFile: readFile}
	s.start = func() {
		s.feed = newFeed(name, from, label)
		s.begin(diag.NewSource(name, ""))
		s.lengthen(0)
		s.document = s.source
		if label == "" {
			s.checkDeclared(s.source, s.feed.label)
		}
	}
	return s
}

func newFeed(name string, from io.Reader, named string) *feed {
	raw := bufio.NewReaderSize(from, windowSize)
	head, err := raw.Peek(windowSize)
	if err != nil && !errors.Is(err, io.EOF) {
		fail(err)
	}
	label, codec := signature(head)
	switch {
	case codec != nil:
	case named == "":
		label, codec = encodingOf(name, head[:bytes.LastIndexByte(head, '>')+1])
	default:
		label = named
		codec = legacyEncoding(named)
		if codec == nil {
			fail(diag.Errorf(diag.Pos{}, "the encoding %.80q is not known", named))
		}
	}
	if codec != unicode.UTF8 {
		raw = bufio.NewReader(transform.NewReader(raw, codec.NewDecoder()))
	}
	if mark, _ := raw.Peek(len(byteOrderMark)); string(mark) == byteOrderMark {
		_, _ = raw.Discard(len(mark))
	}
	return &feed{from: raw, label: label, isDecoded: codec != unicode.UTF8, line: 1, column: 1}
}

// advance drops what has been scanned from the window, and reads more if none is left.
// It may be called only between constructs, where no offset into the window is in use.
func (s *Scanner) advance() {
	f := s.feed
	if len(s.suspended) > 0 || !s.atEnd() && !f.isLengthened {
		return
	}
	start := s.at
	if lineStart := strings.LastIndexByte(s.text[:start], '\n') + 1; start-lineStart <= lookBack {
		start = lineStart
	}
	dropped := s.text[:start]
	if lines := strings.Count(dropped, "\n"); lines > 0 {
		f.line += lines
		f.column = 1
		dropped = dropped[strings.LastIndexByte(dropped, '\n')+1:]
	}
	f.column += utf8.RuneCountInString(dropped)
	s.at -= start
	s.setWindow(s.text[start:])
	s.refill()
	f.isLengthened = false
}

// setWindow makes a new source, since positions that were handed out keep the old one.
func (s *Scanner) setWindow(window string) {
	s.text = window
	s.source = diag.NewExcerpt(s.source.Name, window, s.feed.line, s.feed.column)
}

func (s *Scanner) refill() {
	if s.feed != nil && s.atEnd() {
		s.lengthen(s.at)
	}
}

// lengthen adds to the window for the construct at start, and reports false at the end of the file.
// It at least doubles the window, since positions keep each earlier one in memory.
func (s *Scanner) lengthen(start int) bool {
	f := s.feed
	if f == nil || len(s.suspended) > 0 {
		return false
	}
	fresh, fits := f.read(max(windowSize, len(s.text)), MaxSize-len(s.text))
	if !fits {
		fail(s.errorf(start, "what begins here is longer than the limit of %d MiB; is it never closed?", MaxSize>>20))
	}
	// What precedes a bad character is scanned first.
	if bad := f.firstBad(fresh); bad >= 0 {
		sound := strings.LastIndexByte(fresh[:bad], '<')
		if sound <= 0 {
			at := len(s.text) + len(withPlainLineEnds(fresh[:bad]))
			s.setWindow(s.text + withPlainLineEnds(fresh))
			if strings.HasPrefix(fresh[bad:], string(utf8.RuneError)) {
				fail(undecodable(s.source.At(at), f.label))
			}
			fail(illegal(s.source, at))
		}
		fresh = fresh[:sound]
	}
	if fresh == "" {
		return false
	}
	f.unread.Next(len(fresh))
	s.size += int64(len(fresh))
	f.isLengthened = true
	s.setWindow(s.text + withPlainLineEnds(fresh))
	return true
}

// read returns the text up to a "<" or the end of the file, and leaves it unread.
func (f *feed) read(step, room int) (fresh string, fits bool) {
	for {
		if !f.isDrained {
			_, err := io.CopyN(&f.unread, f.from, int64(step))
			f.isDrained = errors.Is(err, io.EOF)
			if err != nil && !f.isDrained {
				fail(err)
			}
		}
		text := f.unread.Bytes()
		switch end := bytes.LastIndexByte(text, '<'); {
		case len(text) > room:
			return "", false
		case f.isDrained:
			return string(text), true
		case end > 0:
			return string(text[:end]), true
		}
		step = len(text)
	}
}

func (f *feed) firstBad(text string) int {
	at := firstIllegal(text)
	if f.isDecoded {
		if replaced := strings.Index(text, string(utf8.RuneError)); replaced >= 0 && (at < 0 || replaced < at) {
			return replaced
		}
	}
	return at
}
