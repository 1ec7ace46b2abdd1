package inline

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
)

// Job is the layout of one document, as far as setting paragraphs needs it. Its methods do not return if the
// document is no longer wanted, or would pass its memory limit.
type Job interface {
	// Check only asks whether the document is still wanted.
	Check()
	// Spend counts bytes that the document will keep, and Borrow scratch memory.
	Spend(bytes int, pos diag.Pos)
	Borrow(bytes int, pos diag.Pos)
}

// What a paragraph takes, in round figures of bytes.
const (
	// Any paragraph needs this much scratch memory for each byte of its text. It lets a huge one be refused at once.
	leastPerByte = 32
	// A piece is made in scratch memory, and then copied.
	bytesPerPiece, scratchPerPiece = 16, 40
	// A break has its place, and its nodes in the line breaker. All three lists grow by copying.
	scratchPerBreak = 400
	// A line also has a strip in its galley, and an item in its page.
	bytesPerLine = 320
	// These are for a word that has not been shaped before.
	bytesPerWord, bytesPerLetter = 280, 28
)

// longParagraph is the length in bytes from which it pays to look ahead.
const longParagraph = 64 << 10

// stride is how many steps of a loop pass between two looks at the job.
const stride = 1024

// spend leaves out small amounts, which the round figure for each node of content covers.
// Most paragraphs and cells are then spared a counter that all the processors share.
func (p *Paragraph) spend(bytes int) {
	const covered = 128
	if bytes > covered {
		p.shop.job.Spend(bytes, p.Pos())
	}
}

// foreseeCost refuses a paragraph whose text alone shows that it is too large.
func (p *Paragraph) foreseeCost() {
	length := 0
	for i := range p.spans {
		length += len(p.spans[i].Text)
	}
	if length < longParagraph {
		return
	}
	p.shop.job.Borrow(leastPerByte*length, p.Pos())
	words := 0
	for i := range p.spans {
		for range strings.FieldsSeq(p.spans[i].Text) {
			words++
			if words%stride == 0 {
				p.shop.job.Borrow(scratchPerBreak*words, p.Pos())
			}
		}
	}
}

// account counts the words that have been shaped since it was last called, and the pieces so far.
func (d *divider) account() {
	d.spend(d.shapedBytes)
	d.shapedBytes = 0
	if len(d.pieces) >= stride {
		d.shop.job.Borrow(scratchPerPiece*len(d.pieces), d.Pos())
	}
}

// countLines counts only those beyond the most that the paragraph has had, since new lines replace the old.
func (p *Paragraph) countLines(lines int) {
	if more := lines - int(p.mostLines); more > 0 {
		p.mostLines = int32(lines)
		p.spend(bytesPerLine * more)
	}
}

// push adds a break to the list.
func (l *lister) push(b linebreak.Break, at place) {
	count := len(l.bench.breaks)
	if count%stride == stride-1 {
		l.shop.job.Borrow(scratchPerBreak*count, l.Pos())
	}
	if count >= stride && count == cap(l.bench.breaks) {
		// Append grows a long list by a quarter at a time, which leaves four times its size in garbage.
		l.bench.breaks = slices.Grow(l.bench.breaks, count)
		l.bench.places = slices.Grow(l.bench.places, count)
	}
	l.bench.breaks = append(l.bench.breaks, b)
	l.bench.places = append(l.bench.places, at)
}
