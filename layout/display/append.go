package display

// Append paints all that another list holds, which must be complete.
func (l *List) Append(other *List) {
	groups := int32(len(l.Groups))
	before := [...]int32{
		OpRun: int32(len(l.Runs)), OpFill: int32(len(l.Fills)), OpPicture: int32(len(l.Pictures)),
		OpShape: int32(len(l.Shapes)), OpBegin: groups, OpEnd: groups,
	}
	movedTag := func(number int32) int32 {
		if number <= 0 {
			return number
		}
		return number + int32(len(l.Tags))
	}
	for _, op := range other.Ops {
		l.Ops = append(l.Ops, Op{op.Kind, before[op.Kind] + op.Index, movedTag(op.Tag)})
	}
	for _, run := range other.Runs {
		run.Glyphs = run.Glyphs.after(len(l.Glyphs))
		run.Text = run.Text.after(len(l.Text))
		l.Runs = append(l.Runs, run)
	}
	for _, link := range other.Links {
		link.Text = link.Text.after(len(l.Text))
		link.Tag = movedTag(link.Tag)
		l.Links = append(l.Links, link)
	}
	l.Fills = append(l.Fills, other.Fills...)
	l.Pictures = append(l.Pictures, other.Pictures...)
	l.Shapes = append(l.Shapes, other.Shapes...)
	l.Groups = append(l.Groups, other.Groups...)
	l.Tags = append(l.Tags, other.Tags...)
	l.Glyphs = append(l.Glyphs, other.Glyphs...)
	l.Text = append(l.Text, other.Text...)
}

// after returns the range in a slice that has so many more entries in front.
func (s Span) after(count int) Span { return Span{s.Start + int32(count), s.End + int32(count)} }
