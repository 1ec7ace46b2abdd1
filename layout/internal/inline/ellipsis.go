package inline

import "github.com/kitty-typeset/kitty/layout/internal/linebreak"

// truncate ends a line that is too long with an ellipsis, after as many characters as fit. It keeps at least one.
func (s *Setting) truncate(line *Line) {
	ellipsis, _, err := s.factory.word(s.Style.Shaper, "…")
	if err != nil {
		line.report(damaged(s.Pos(), err))
		return
	}
	room := line.slot.Width - ellipsis.width(s.Style) + browserSlack
	var sum linebreak.Totals
	if line.Start.offset > 0 {
		sum.Width = -s.widthBefore(line.Start)
	}
	end := line.Start
	// offer moves the end on to a position, if the line fits up to there.
	offer := func(at Position, width Pt) bool {
		if at.compare(line.Start) > 0 && (width <= room || end == line.Start) {
			end = at
		}
		return width <= room
	}
	for i := line.Start.token; i < line.end.token; i++ {
		if tok := &s.tokens[i]; tok.kind == wordToken && sum.Width+tok.word.width(s.spans[tok.span].Style) > room {
			for _, offset := range clusters(&tok.word.Word) {
				offer(Position{i, offset}, sum.Width+s.widthBefore(Position{i, offset}))
			}
		}
		s.advance(&sum, i)
		if !offer(Position{token: i + 1}, sum.Width) {
			break
		}
	}
	if end.compare(line.end) >= 0 {
		return
	}
	line.end = end
	// The first span is the Enclosure, in the paragraph's own style.
	line.hyphen = &token{word: ellipsis, kind: wordToken, level: s.tokens[line.Start.token].level % 2}
}
