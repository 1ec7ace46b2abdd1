package inline

import (
	"cmp"
	"slices"
	"sort"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
)

// Measure is what a paragraph is broken for.
type Measure struct {
	frame.Room
	// Indent moves the first line and Hang the others.
	Indent, Hang Pt
}

// percentBase is what percentages are of. They count for nothing when asking for natural widths.
func (m Measure) percentBase() Pt {
	if m.Width > frame.Unlimited/2 {
		return 0
	}
	return m.Width
}

// Slot is the horizontal place of a line.
type Slot struct{ X, Width Pt }

// Setting is a paragraph broken into lines.
type Setting struct {
	*Paragraph
	Lines []Line
	// Demerits is how poor the breaks are, on TeX's scale.
	Demerits float64

	// measure is shared with other settings.
	measure   *Measure
	justified bool
	*placements
}

// placements is where a setting's objects and boxes stand.
type placements struct {
	// objects is indexed by span.
	objects []object
	// alignments is indexed by box, and pins has the final raise of what is pinned to the top or the bottom of a line.
	alignments []alignment
	pins       map[pin]Pt
}

// noPlacements is shared by the settings of plain text, and stays empty.
var noPlacements placements

// newSetting returns one with no lines yet.
func (p *Paragraph) newSetting(m *Measure) *Setting {
	s := &Setting{Paragraph: p, measure: m, placements: &noPlacements}
	if p.hasObjects || p.tree != nil {
		s.placements = new(placements)
	}
	return s
}

type object struct {
	frame *frame.Frame
	width Pt
	align content.VAlign
	// above is the height of its top over the baseline.
	above Pt
	// alignment counts under the CSS model, until the object's line adds it to above.
	alignment alignment
	// reading is a ruby's.
	reading *Line
}

// Break returns the paragraph's lines. The result is kept for the next call with the same measure.
func (p *Paragraph) Break(m Measure) *Setting {
	switch {
	case p.latest == nil && !p.shaped:
		// Most paragraphs are broken only this once.
		b := p.factory.takeBuffers()
		defer p.factory.releaseBuffers(b)
		p.foreseeCost()
		p.tokenize(b)
		p.latest = p.breakTokens(b, m, nil, Position{}, nil)
		p.keepOrForgetTokens()
	case p.latest == nil || *p.latest.measure != m:
		p.latest = p.BreakInto(m, nil, Position{})
	}
	return p.latest
}

// LineCount returns how many lines the last call of Break gave, or 1 if there was none.
func (p *Paragraph) LineCount() int {
	if p.latest == nil {
		return 1
	}
	return len(p.latest.Lines)
}

// BreakInto sets the paragraph from a position on, with each line in its slot. The last slot repeats.
func (p *Paragraph) BreakInto(m Measure, slots []Slot, from Position) *Setting {
	b := p.factory.takeBuffers()
	defer p.factory.releaseBuffers(b)
	p.shape(b)
	return p.breakTokens(b, m, slots, from, nil)
}

// breakTokens is BreakInto for a paragraph that has its tokens. The earlier setting is nil, except for BreakStart.
func (p *Paragraph) breakTokens(b *buffers, m Measure, slots []Slot, from Position, earlier *Setting) *Setting {
	if b.measure == nil || *b.measure != m {
		b.measure = new(m)
	}
	s := p.newSetting(b.measure)
	s.justified = p.Style.Align == content.Justify
	if len(slots) == 0 {
		slots = []Slot{{0, m.Width}}
	}
	slot := func(line int) Slot {
		at := slots[min(line, len(slots)-1)]
		indent := m.Hang
		if line == 0 && from == (Position{}) {
			indent = m.Indent
		}
		// An indent gives way before the text has to leave a narrow measure.
		if !p.Style.CSSModel {
			indent = min(indent, max(at.Width-2*p.Style.Size, 0))
		}
		if p.Style.RightToLeft {
			return Slot{at.X, at.Width - indent}
		}
		return Slot{at.X + indent, at.Width - indent}
	}
	lines := max(len(slots), 2)
	narrowest := frame.Unlimited
	for line := range lines {
		narrowest = min(narrowest, slot(line).Width)
	}
	spans := s.takeObjects(earlier, from)
	var slack Pt
	if p.Style.CSSModel {
		// An object has the whole measure, and goes below a float that it does not fit beside.
		s.setObjects(spans, m.Room)
		slack = browserSlack
	} else {
		s.setObjects(spans, frame.Room{Width: min(slot(0).Width, slot(lines).Width), Full: m.Full})
	}
	s.alignBoxes(spans)
	b.measures = b.measures[:0]
	for line := range lines {
		b.measures = append(b.measures, slot(line).Width+slack)
	}
	chosen := s.choose(b, from, narrowest)

	p.countLines(len(chosen))
	s.Lines = make([]Line, len(chosen))
	var start linebreak.Totals
	var previous *Line
	marks := s.MarksBefore(from)
	for i, index := range chosen {
		if i%stride == stride-1 {
			p.factory.job.Check()
		}
		at := b.breakpoints[index]
		cut := &b.breaks[index]
		line := &s.Lines[i]
		b.shapes.draft = lineShape{lineMeasurements: lineMeasurements{slot: slot(i)}}
		*line = Line{
			lineShape: &b.shapes.draft, Start: from, end: at.end, setting: s,
			protrusion: float32(at.protrusion), Hyphenated: cut.Hyphen,
		}
		line.ragged = cut.Penalty <= linebreak.Forced
		tightest := cut.End.Width - start.Width - (cut.End.Shrink - start.Shrink)
		excess := tightest - line.slot.Width
		line.overflows = excess > overfullTolerance && p.Style.CSSModel
		s.finish(line, previous, at)
		previous = line
		if excess > overfullTolerance && !line.overflows {
			line.reportOverfull(excess)
		}
		for marks < len(s.marks) && (i == len(chosen)-1 || s.marks[marks].compare(at.start) < 0) {
			marks++
		}
		line.Marks = int32(marks)
		if i == 0 {
			for _, fault := range p.faults {
				line.Events = append(line.Events, frame.Event{Insert: fault})
			}
		}
		line.lineShape = b.shapes.keepDraft()
		from, start = at.start, cut.Start
	}
	return s
}

// overfullTolerance is too little to see.
const overfullTolerance = 0.1

func (s *Setting) choose(b *buffers, from Position, narrowest Pt) []int32 {
	l := breakLister{Setting: s, buffers: b, narrowest: frame.Unlimited}
	full := s.justified && s.Style.AlignLast == content.Justify
	// Headings and table cells mostly fit on one line, and then need no hyphenation and no search.
	const mostTokensInOneLine = 40
	if len(s.tokens)-int(from.token) <= mostTokensInOneLine && !full {
		l.list(from)
		last := len(b.breaks) - 1
		fits := b.breaks[last].End.Width <= b.measures[0]+frame.Slack
		for i := range last {
			fits = fits && b.breaks[i].Penalty >= 0
		}
		if fits {
			return []int32{int32(last)}
		}
	}
	l.isFinal = true
	em := s.Style.Size
	params := linebreak.Params{Measures: b.measures, Em: em, Runt: 2 * em, Full: full}
	params.Balance = s.Style.Align == content.Center
	params.Job = s.factory.job
	if !s.justified {
		params.Rag = 3 * em
	}
	var chosen []int32
	if !s.Style.CSSModel && l.listAndSearch(from, &params) {
		chosen, s.Demerits = b.breaker.Chosen()
		return chosen
	}
	l.narrowest = narrowest + frame.Slack
	l.list(from)
	if s.Style.CSSModel {
		return s.chooseUnderCSS(b, &params)
	}
	chosen, s.Demerits = b.breaker.ChooseInEmergency(b.breaks, &params)
	return chosen
}

func (s *Setting) setObjects(spans spanRange, room frame.Room) {
	if !s.hasObjects {
		return
	}
	for i := spans.first; i < spans.end; i++ {
		span := &s.spans[i]
		if span.Kind != Embedded {
			continue
		}
		if s.objects == nil {
			s.objects = make([]object, len(s.spans))
		}
		f, align := span.Object.Set(room)
		o := object{frame: f, width: f.Width, align: align, above: f.Height}
		switch {
		case s.Style.CSSModel:
			o.above = baselineOf(span, f)
		case align == content.Middle:
			o.above = (f.Height + span.Style.Scale(span.Style.Font.Face.Metrics.XHeight)) / 2
		case align == content.Top:
			o.above = s.Style.Above()
		case align == content.Bottom:
			o.above = f.Height - s.Style.Below()
		case f.Baseline != 0:
			o.above = f.Baseline
		}
		if ruby, ok := span.Object.(*Ruby); ok {
			o.reading = ruby.reading
		} else {
			o.above += span.Style.Raise
		}
		s.objects[i] = o
	}
}

// finish checks that the parts of cut words can be shaped, and finds the line's height and events.
// The previous line is nil at the start.
func (s *Setting) finish(line, previous *Line, at breakpoint) {
	if line.overflows && s.tree != nil && s.tree.boxes[0].ShowsEllipsis() {
		s.truncate(line)
	}
	line.addsHyphen = at.hyphen == wordHyphen
	line.cutWords(line.report)
	if at.hyphen == penaltyHyphen {
		line.hyphen = new(*s.penaltyIn(at)) // The tokens may be in scratch memory.
	}
	line.findSpans()

	line.Above = s.Style.Above()
	line.Below = s.Style.Below()
	if s.Style.CSSModel {
		s.setHeight(line, at.start)
	}
	first, last, ok := line.spanRange()
	if !ok {
		return
	}
	for i := first; i <= last && !s.Style.CSSModel; i++ {
		s.makeRoom(line, previous, i)
	}
	for i := first; i <= last && s.objects != nil; i++ {
		if s.objects[i].frame != nil && len(s.objects[i].frame.Events) > 0 {
			line.announceObjects()
			break
		}
	}
}

// announceObjects adds the events of the line's objects, at the places where those are painted.
func (l *Line) announceObjects() {
	s := l.setting
	b := s.factory.takeBuffers()
	defer s.factory.releaseBuffers(b)
	items := l.arrange(b, 0)
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.span, b.span) })
	for _, it := range items {
		if it.kind != objectToken {
			continue
		}
		o := &s.objects[it.span]
		for _, e := range o.frame.Events {
			l.Events = append(l.Events, frame.Event{X: it.x + e.X, Y: l.Above - o.above + e.Y, Insert: e.Insert})
		}
	}
}

// makeRoom opens the line up for a span. Text that is only a little larger or raised fits within
// the leading, and leaves the baselines even.
func (s *Setting) makeRoom(line, previous *Line, index int32) {
	const harmlessGrowth = 1.15
	span := &s.spans[index]
	var lift Pt
	if span.Kind == Text {
		lift = span.Style.Lift + line.raiseOfSpan(index)
	}
	switch own := span.Style; {
	case span.Kind == Embedded && s.objects[index].reading != nil && own.Size <= s.Style.Size*harmlessGrowth:
		// A reading stands in the leading, unless that is too little to keep it off the line before.
		line.Above = max(line.Above, span.Object.(*Ruby).top()-s.blankBelow(previous))
	case span.Kind == Embedded:
		o := &s.objects[index]
		line.Above = max(line.Above, o.above)
		line.Below = max(line.Below, o.frame.Height-o.above)
	case span.Kind != Text:
	case own.Size > s.Style.Size*harmlessGrowth:
		line.Above = max(line.Above, own.Above()+lift)
		line.Below = max(line.Below, own.Below()-lift)
	case lift != 0:
		line.Above = max(line.Above, own.Size*0.75+lift)
		line.Below = max(line.Below, own.Size*0.25-lift)
	}
}

func (l *Line) report(d *diag.Diagnostic) {
	l.Events = append(l.Events, frame.Event{Insert: frame.Fault{Diagnostic: d}})
}

func (l *Line) reportOverfull(excess Pt) {
	s := l.setting
	width, first := s.widestNumber(l.Start.token, l.end.token)
	if width <= l.slot.Width+overfullTolerance {
		l.report(diag.Warningf(l.Pos(), "this line is %.1fpt too wide for its measure of %.1fpt", excess, l.slot.Width))
		return
	}
	l.report(diag.Errorf(l.Pos(), "the number %q needs %.1fpt, but has room for %.1fpt",
		s.numberAt(first), width, l.slot.Width).
		WithHint("a number is never broken, so give it more room or a smaller size"))
}

// Pos returns where the line starts in the source.
func (l *Line) Pos() diag.Pos {
	s := l.setting
	if int(l.firstSpan) < len(s.spans) && s.spans[l.firstSpan].pos().IsValid() {
		return s.spans[l.firstSpan].pos()
	}
	return s.Pos()
}

// MarksBefore counts the Mark spans that lie on the lines before the one that starts at a position.
func (s *Setting) MarksBefore(at Position) int {
	return sort.Search(len(s.marks), func(i int) bool { return s.marks[i].compare(at) >= 0 })
}

// Widths returns the range of measures that the paragraph can use, hyphenation aside.
func (p *Paragraph) Widths(indent, hang Pt) frame.Widths {
	b := p.factory.takeBuffers()
	defer p.factory.releaseBuffers(b)
	p.shape(b)
	s := p.unbroken(func(w frame.Widths) Pt { return w.Max })
	l := breakLister{Setting: s, buffers: b, narrowest: frame.Unlimited, listsSoftHyphens: p.Style.CSSModel}
	l.list(Position{})
	var widths frame.Widths
	lineStart := -indent
	for i := range b.breaks {
		if cut := &b.breaks[i]; cut.Penalty <= linebreak.Forced {
			widths.Max = max(widths.Max, cut.End.Width-lineStart)
			lineStart = cut.Start.Width - hang
		}
	}
	isCutToShrink := p.Style.CSSModel && slices.ContainsFunc(p.spans, func(span Span) bool {
		return span.Kind == Text && span.Style.LongWords() == content.CutAndShrink
	})
	if isCutToShrink {
		l.narrowest = 0
		l.leastCut = content.CutAndShrink
	}
	if s.objects != nil || isCutToShrink {
		l.Setting = p.unbroken(func(w frame.Widths) Pt { return w.Min })
		l.list(Position{})
	}
	wordStart := -indent
	for i := range b.breaks {
		widths.Min = max(widths.Min, b.breaks[i].End.Width-wordStart)
		wordStart = b.breaks[i].Start.Width - hang
	}
	widths.Min = min(widths.Min, widths.Max)
	widths.Number = s.numberRoom(indent, hang)
	return widths
}

var unlimitedMeasure = &Measure{Room: frame.Room{Width: frame.Unlimited}}

// unbroken returns a setting with no lines, which is good for measuring the tokens that the paragraph must have.
func (p *Paragraph) unbroken(choose func(frame.Widths) Pt) *Setting {
	s := p.newSetting(unlimitedMeasure)
	for i := range p.spans {
		if p.spans[i].Kind == Embedded {
			if s.objects == nil {
				s.objects = make([]object, len(p.spans))
			}
			s.objects[i].width = choose(p.spans[i].Object.Widths())
		}
	}
	return s
}
