package flexgrid

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// explicitGrid is a template along one axis with its repetitions written out. Its lines count from 0.
type explicitGrid struct {
	tracks []content.Track
	// count is that of the tracks, or more if the named areas need more.
	count int
	// lines has those of each name, in order.
	lines map[string][]int
	// collapsible are the tracks that go if no item is in them.
	collapsible cells
}

// cells is the tracks from one line up to another.
type cells struct{ from, to int }

func (c cells) count() int { return c.to - c.from }

func (c *Container) template(along axis) *content.Template {
	if along == horizontal {
		return &c.Columns
	}
	return &c.Rows
}

func (c *Container) newExplicitGrid(along axis, repetitions int) *explicitGrid {
	template := c.template(along)
	g := &explicitGrid{lines: map[string][]int{}}
	for i := 0; i <= len(template.Tracks); i++ {
		g.nameLine(template.TrackList, i)
		if i == template.RepeatAt && len(template.Repeated.Tracks) > 0 {
			g.repeat(template, repetitions)
		}
		if i < len(template.Tracks) {
			g.tracks = append(g.tracks, template.Tracks[i])
		}
	}
	g.count = len(g.tracks)
	if c.Areas != nil {
		g.addAreas(c.Areas, along)
	}
	for name, lines := range g.lines {
		slices.Sort(lines)
		g.lines[name] = slices.Compact(lines)
	}
	return g
}

// nameLine gives the line after the tracks so far the names of a line of a list.
func (g *explicitGrid) nameLine(list content.TrackList, line int) {
	if line < len(list.Names) {
		g.addNames(len(g.tracks), list.Names[line]...)
	}
}

func (g *explicitGrid) addNames(line int, names ...string) {
	for _, name := range names {
		g.lines[name] = append(g.lines[name], line)
	}
}

func (g *explicitGrid) repeat(template *content.Template, repetitions int) {
	from := len(g.tracks)
	for range repetitions {
		for i, track := range template.Repeated.Tracks {
			g.nameLine(template.Repeated, i)
			g.tracks = append(g.tracks, track)
		}
		g.nameLine(template.Repeated, len(template.Repeated.Tracks))
	}
	g.addNames(len(g.tracks), template.NamesAfterRepeat...)
	if template.CollapsesEmpty {
		g.collapsible = cells{from, len(g.tracks)}
	}
}

func (g *explicitGrid) addAreas(areas *content.Areas, along axis) {
	g.count = max(g.count, [2]int{areas.Columns, areas.Rows}[along])
	for _, area := range areas.Named {
		covered := [2]cells{{area.Column, area.EndColumn}, {area.Row, area.EndRow}}[along]
		g.addNames(covered.from, area.Name+"-start")
		g.addNames(covered.to, area.Name+"-end")
	}
}

// repetitions returns how often a template's repeated tracks fit in the container's size or its maximum, or else how
// often it takes to reach its minimum.
func (c *Container) repetitions(along axis, room known, least Pt) int {
	template := c.template(along)
	if len(template.Repeated.Tracks) == 0 {
		return 0
	}
	size := content.Set(room.Or(least))
	gap := c.gap(along, size)
	// total counts each track at the larger of its bounds that is a length, with a gap.
	total := func(tracks []content.Track, smallest Pt) (sum Pt) {
		for _, given := range tracks {
			t := c.newTrack(given, size)
			sum += max(t.min.length, t.max.length, smallest) + gap
		}
		return sum
	}
	const pixel = 0.75 // A track with no size would repeat for ever.
	times := float64((size.Value + gap - total(template.Tracks, 0)) / total(template.Repeated.Tracks, pixel))
	if room.IsSet {
		times = math.Floor(times + float64(frame.Slack)/10)
	} else {
		times = math.Ceil(times)
	}
	most := (content.MostTracks - len(template.Tracks)) / len(template.Repeated.Tracks)
	return max(int(min(times, float64(most))), 1)
}

// resolve returns the tracks that an item covers, as section 8.3 of the specification says. If it is to be placed
// automatically, only their count means anything.
func (g *explicitGrid) resolve(r content.GridRange) (covered cells, isPlaced bool) {
	switch {
	case isLine(r.Start) && isLine(r.End):
		start, end := g.find(r.Start, "-start"), g.find(r.End, "-end")
		if start == end {
			end++
		}
		return cells{min(start, end), max(start, end)}, true
	case isLine(r.Start):
		start := g.find(r.Start, "-start")
		return cells{start, g.after(start, r.End.Name, spanOf(r.End))}, true
	case isLine(r.End):
		end := g.find(r.End, "-end")
		return cells{g.before(end, r.Start.Name, spanOf(r.Start)), end}, true
	}
	span := r.Start
	if !span.IsSpan {
		span = r.End
	}
	if span.Name != "" {
		return cells{0, 1}, false // There is no line yet to count names from.
	}
	return cells{0, spanOf(span)}, false
}

func isLine(line content.GridLine) bool { return !line.IsSpan && line != content.GridLine{} }

func spanOf(line content.GridLine) int { return min(max(line.Number, 1), content.MostTracks) }

// find returns the number of a line. The suffix makes the name of an area that of one of its edges.
func (g *explicitGrid) find(line content.GridLine, suffix string) int {
	if line.Number < 0 {
		return g.before(g.count+1, line.Name, min(-line.Number, content.MostTracks+1))
	}
	if edges := g.lines[line.Name+suffix]; line.Number == 0 && len(edges) > 0 {
		return edges[0]
	}
	return g.after(-1, line.Name, min(max(line.Number, 1), content.MostTracks+1))
}

// after returns the nth line of a name after another line. Every line beyond the explicit grid has every name.
func (g *explicitGrid) after(line int, name string, n int) int {
	if name == "" {
		return line + n
	}
	first, _ := slices.BinarySearch(g.lines[name], line+1)
	later := g.lines[name][first:]
	if n <= len(later) {
		return later[n-1]
	}
	return max(line, g.count) + n - len(later)
}

// before is after in the other direction.
func (g *explicitGrid) before(line int, name string, n int) int {
	if name == "" {
		return line - n
	}
	earlier, _ := slices.BinarySearch(g.lines[name], line)
	if n <= earlier {
		return g.lines[name][earlier-n]
	}
	return min(line, 0) - (n - earlier)
}
