package inline

import (
	"github.com/kitty-typeset/kitty/layout/display"
)

// addWords is draw for a list that asks only where words are.
func (l *Line) addWords(list *display.List, items []item, baseline Pt) {
	s := l.setting
	// The items are in the order of the page, and the words are wanted in that of the text.
	itemOf := make(map[*token]*item, len(items))
	for i := range items {
		itemOf[items[i].token] = &items[i]
	}
	for i := l.Start.token; i <= l.end.token && int(i) < len(s.tokens); i++ {
		it := itemOf[&s.tokens[i]]
		switch {
		case it == nil:
		case it.kind == objectToken:
			o := &s.objects[it.span]
			o.frame.Draw(list, it.x, baseline-o.above)
		case it.kind == wordToken && !s.spans[it.span].Style.Invisible:
			span := &s.spans[it.span]
			above, below := span.Style.EmSquare()
			top := baseline - span.Style.Raise - l.raiseOfSpan(it.span) - above
			isRestOfWord := i == l.Start.token && l.Start.offset > 0
			list.AddWord(display.Word{
				Bounds:     display.Rect{X: it.x, Y: top, Width: it.Width, Height: above + below},
				Text:       it.shaped.Text,
				From:       span.pos(),
				IsFirst:    !isRestOfWord && s.isFirstWordOfSpan(i),
				IsVertical: span.Style.Vertical,
			})
		}
	}
}

func (p *Paragraph) isFirstWordOfSpan(index int32) bool {
	for i := index - 1; i >= 0 && p.tokens[i].span == p.tokens[index].span; i-- {
		if p.tokens[i].kind == wordToken {
			return false
		}
	}
	return true
}
