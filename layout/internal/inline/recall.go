package inline

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Tokens take some six times the memory of their text, and between breaking and painting nothing looks at them.
// So the paragraphs of a very long document forget theirs, and are tokenized again when they are painted. That costs
// a tenth more time, and saves half of the memory.

const (
	// longDocument is the bytes of text, some thousand pages, above which tokens are forgotten.
	longDocument = 4 << 20
	// mostForgottenTokens is for one paragraph. Each page that shows a part of it has to tokenize the whole.
	mostForgottenTokens = 1 << 12
)

// shape gives the paragraph tokens that it keeps.
func (p *Paragraph) shape(b *buffers) {
	if !p.shaped {
		p.foreseeCost()
		p.tokenize(b)
		p.keepTokens()
	}
}

// keepTokens takes them out of scratch memory.
func (p *Paragraph) keepTokens() {
	p.spend(bytesPerToken * len(p.tokens))
	p.tokens = slices.Clone(p.tokens)
	p.shaped = true
}

// keepOrForgetTokens is for tokens in scratch memory, once the paragraph has been broken.
func (p *Paragraph) keepOrForgetTokens() {
	// Tokenizing writes to a ruby, which pages that are painted at once must not do.
	isRuby := func(s Span) bool {
		_, ok := s.Object.(*Ruby)
		return ok
	}
	isLong := p.factory.textBytes.Load() > longDocument
	if !isLong || len(p.tokens) > mostForgottenTokens || slices.ContainsFunc(p.spans, isRuby) {
		p.keepTokens()
		return
	}
	p.tokens = nil
}

// needTokens is for what layout asks of a line now and then.
func (l *Line) needTokens() {
	if s := l.setting; !s.shaped {
		b := s.factory.takeBuffers()
		defer s.factory.releaseBuffers(b)
		s.shape(b)
	}
}

// recalled is a copy of a paragraph that has forgotten its tokens, in scratch memory and with tokens again.
type recalled struct {
	// original is the setting that was last copied.
	original  *Setting
	paragraph Paragraph
	setting   Setting
	line      Line
}

// withTokens returns the line or, if its paragraph has forgotten its tokens, a copy that lasts while b is held.
// It leaves the paragraph alone, since another page may be painting it too.
func (l *Line) withTokens(b *buffers) *Line {
	s, r := l.setting, &b.recalled
	if s.shaped {
		return l
	}
	if r.original != s {
		r.original = nil
		// The two lists of tokens change places meanwhile, so that the next user of b does not write over these.
		tokens := r.paragraph.tokens
		r.paragraph = Paragraph{Style: s.Style, factory: b.finishedFactory(s.factory), spans: s.spans}
		b.tokens, tokens = tokens, b.tokens
		r.paragraph.tokenize(b)
		b.tokens = tokens
		r.paragraph.shaped = true
		r.setting = *s
		r.setting.Paragraph = &r.paragraph
		r.original = s
	}
	r.line = *l
	r.line.setting = &r.setting
	return &r.line
}

// finishedFactory returns a factory with the same caches, for painting once layout is over.
func (b *buffers) finishedFactory(f *Factory) *Factory {
	b.finished.Caches = f.Caches
	b.finished.job = finishedJob{}
	return &b.finished
}

// finishedJob is for work that was counted when layout first did it.
type finishedJob struct{}

func (finishedJob) Check()               {}
func (finishedJob) Spend(int, diag.Pos)  {}
func (finishedJob) Borrow(int, diag.Pos) {}
