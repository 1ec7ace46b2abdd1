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
	// A token is made in scratch memory, and then copied.
	bytesPerToken, scratchPerToken = 16, 40
	// A break has its place, and its nodes in the line breaker. All three lists grow by copying.
	scratchPerBreak = 400
	// A line may have a shape of its own, and a place in a frame. A galley counts its own items.
	bytesPerLine = 112
	// A setting that has any object has room for one in each span.
	bytesPerObject = 64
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
		p.factory.job.Spend(bytes, p.Pos())
	}
}

// foreseeCost refuses a paragraph whose text alone shows that it is too large.
func (p *Paragraph) foreseeCost() {
	length := p.length()
	if length < longParagraph {
		return
	}
	p.factory.job.Borrow(leastPerByte*length, p.Pos())
	words := 0
	for i := range p.spans {
		for range strings.FieldsSeq(p.spans[i].Text) {
			words++
			if words%stride == 0 {
				p.factory.job.Borrow(scratchPerBreak*words, p.Pos())
			}
		}
	}
}

// account counts the words that have been shaped since it was last called, and the tokens so far.
func (t *tokenizer) account() {
	t.spend(t.shapedBytes)
	t.shapedBytes = 0
	if len(t.tokens) >= stride {
		t.factory.job.Borrow(scratchPerToken*len(t.tokens), t.Pos())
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
func (l *breakLister) push(b linebreak.Break, at breakpoint) {
	if filter := l.buffers.filter; filter != nil && b.Penalty > linebreak.Forced && !filter.allows(at.end) {
		return
	}
	count := len(l.buffers.breaks)
	if count%stride == stride-1 {
		l.factory.job.Borrow(scratchPerBreak*count, l.Pos())
	}
	if count >= stride && count == cap(l.buffers.breaks) {
		// Append grows a long list by a quarter at a time, which leaves four times its size in garbage.
		l.buffers.breaks = slices.Grow(l.buffers.breaks, count)
		l.buffers.breakpoints = slices.Grow(l.buffers.breakpoints, count)
	}
	l.buffers.breaks = append(l.buffers.breaks, b)
	l.buffers.breakpoints = append(l.buffers.breakpoints, at)
}
