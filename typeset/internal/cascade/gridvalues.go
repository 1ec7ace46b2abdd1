package cascade

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// breadth reads one bound of a track.
func breadth(v *Value) content.Breadth {
	number, unit, isDimension := css.ParseDimension(v.Literal.asText())
	if !isDimension || unit != "fr" {
		return content.Breadth{Dimension: intrinsicOrLength(v)}
	}
	if number < 0 {
		v.Expected("a fraction that is not negative", "")
	}
	return content.Breadth{Fraction: content.Set(min(number, css.LargestLength))}
}

// trackSize reads a breadth, minmax() or fit-content().
func trackSize(v *Value) (track content.Track) {
	if bounds := v.argumentsOf("minmax"); bounds != nil {
		track = content.Track{Min: breadth(bounds[0]), Max: breadth(bounds[len(bounds)-1])}
		v.adoptAll(bounds...)
		if len(bounds) != 2 || track.Min.Fraction.IsSet {
			v.Expected("two sizes of which only the second is in fr", "")
		}
		return track
	}
	if limit := v.argumentsOf("fit-content"); len(limit) == 1 {
		track.Max.Dimension = content.Dimension{Kind: content.FitContent, Length: limit[0].Length()}
		v.Adopt(limit[0])
		return track
	}
	track.Max = breadth(v)
	track.Min.Dimension = track.Max.Dimension
	return track
}

func autoTracks(v *Value) (tracks []content.Track) {
	for _, part := range v.components() {
		tracks = append(tracks, trackSize(part))
		v.Adopt(part)
	}
	return tracks
}

// isGridName reports whether a word may name a line or an area.
func isGridName(word string) bool {
	start := strings.TrimPrefix(word, "-")
	reserved := []string{"span", "auto", "initial", "inherit", "unset", "revert", "default"}
	return start != "" && (start[0] < '0' || start[0] > '9') && !strings.ContainsFunc(word, isOutsideName) &&
		!slices.Contains(reserved, strings.ToLower(word))
}

func isOutsideName(c rune) bool {
	return c <= unicode.MaxASCII && c != '-' && c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c)
}

// lineNames reads names in square brackets, and reports false if the value is something else.
func lineNames(v *Value) (names []string, ok bool) {
	inside, ok := strings.CutPrefix(v.Literal.asText(), "[")
	if !ok {
		return nil, false
	}
	inside, isClosed := strings.CutSuffix(inside, "]")
	names = strings.Fields(inside)
	if !isClosed || slices.ContainsFunc(names, func(name string) bool { return !isGridName(name) }) {
		v.Expected("names of lines in square brackets", "")
	}
	return names, true
}

// nameLastLine adds names to the line after a list's tracks so far.
func nameLastLine(list *content.TrackList, names []string) {
	if len(names) == 0 {
		return
	}
	for len(list.Names) <= len(list.Tracks) {
		list.Names = append(list.Names, nil)
	}
	list.Names[len(list.Tracks)] = append(list.Names[len(list.Tracks)], names...)
}

// templateReader builds a template from its components.
type templateReader struct {
	content.Template
	// isInRepeat is true within repeat(), which cannot hold another.
	isInRepeat bool
	// nameCount keeps repetitions from multiplying names without end.
	nameCount int
}

func template(v *Value) content.Template {
	var r templateReader
	if !v.isKeyword("none") {
		r.read(v)
	}
	// How often tracks repeat can only be known if all have a length.
	hasNoLength := func(t content.Track) bool { return t.Min.Kind != content.Exact && t.Max.Kind != content.Exact }
	if len(r.Repeated.Tracks) > 0 && slices.ContainsFunc(slices.Concat(r.Tracks, r.Repeated.Tracks), hasNoLength) {
		v.Fail("write minmax(40mm, 1fr), for example", "with auto-fill or auto-fit, every track needs a length")
	}
	return r.Template
}

func (r *templateReader) read(v *Value) {
	followsNames := false
	for _, part := range v.components() {
		names, isNames := lineNames(part)
		switch arguments := part.argumentsOf("repeat"); {
		case isNames && followsNames:
			part.Expected("a track between two lists of names", "")
		case isNames:
			r.addNames(names)
		case len(arguments) == 2 && !r.isInRepeat:
			r.repeat(arguments[0], arguments[1])
			part.adoptAll(arguments...)
		default:
			r.addTrack(trackSize(part))
		}
		followsNames = isNames
		v.Adopt(part)
	}
	if len(r.Tracks)+len(r.Repeated.Tracks) == 0 {
		v.Expected("at least one track", "")
	}
}

func (r *templateReader) addTrack(track content.Track) {
	if len(r.Tracks) < content.MostTracks {
		r.Tracks = append(r.Tracks, track)
	}
}

func (r *templateReader) addNames(names []string) {
	const mostNames = 16 * content.MostTracks
	r.nameCount += len(names)
	switch {
	case r.nameCount > mostNames:
	case len(r.Repeated.Tracks) > 0 && r.RepeatAt == len(r.Tracks):
		r.NamesAfterRepeat = append(r.NamesAfterRepeat, names...)
	default:
		nameLastLine(&r.TrackList, names)
	}
}

func (r *templateReader) repeat(times, tracks *Value) {
	inner := templateReader{isInRepeat: true}
	inner.read(tracks)
	if times.isKeyword("auto-fill", "auto-fit") {
		if len(r.Repeated.Tracks) > 0 {
			times.Fail("", "only one repeat() can have auto-fill or auto-fit")
		}
		r.Repeated = inner.TrackList
		r.RepeatAt = len(r.Tracks)
		r.CollapsesEmpty = times.isKeyword("auto-fit")
		return
	}
	count := times.wholeNumber()
	if count < 1 {
		times.Expected("a count from 1, auto-fill or auto-fit", "")
	}
	for ; count > 0 && len(inner.Tracks) > 0 && len(r.Tracks) < content.MostTracks; count-- {
		for i := range len(inner.Tracks) + 1 {
			if i < len(inner.Names) {
				r.addNames(inner.Names[i])
			}
			if i < len(inner.Tracks) {
				r.addTrack(inner.Tracks[i])
			}
		}
	}
}

func isQuoted(v *Value) bool {
	text := v.Literal.asText()
	return len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0]
}

// areaCells returns the names in a row of areas. Any number of full stops is one cell with no name.
func areaCells(v *Value) (names []string) {
	if !isQuoted(v) {
		v.Expected("each row in quotation marks", "")
		return nil
	}
	for _, word := range strings.Fields(v.Literal.text[1 : len(v.Literal.text)-1]) {
		for word != "" {
			name, _, _ := strings.Cut(word, ".")
			if strings.ContainsFunc(name, isOutsideName) {
				v.Expected("names and full stops", "")
			}
			names = append(names, name)
			if name == "" {
				word = strings.TrimLeft(word, ".")
			} else {
				word = word[len(name):]
			}
		}
	}
	return names
}

func templateAreas(v *Value) *content.Areas {
	if v.isKeyword("none") {
		return nil
	}
	areas := new(content.Areas)
	indexOf, cellCount := map[string]int{}, map[string]int{}
	for row, part := range v.components() {
		names := areaCells(part)
		v.Adopt(part)
		if len(names) == 0 || row > 0 && len(names) != areas.Columns {
			v.Expected("the same number of cells in every row", "")
		}
		areas.Rows = row + 1
		areas.Columns = len(names)
		for column, name := range names {
			if name == "" {
				continue
			}
			if cellCount[name] == 0 {
				indexOf[name] = len(areas.Named)
				areas.Named = append(areas.Named, content.Area{Name: name, Row: row, Column: column})
			}
			cellCount[name]++
			area := &areas.Named[indexOf[name]]
			area.Column = min(area.Column, column)
			area.EndRow = row + 1
			area.EndColumn = max(area.EndColumn, column+1)
		}
	}
	for _, area := range areas.Named {
		if cellCount[area.Name] != (area.EndRow-area.Row)*(area.EndColumn-area.Column) {
			v.Fail("", "the area %.60q is not a rectangle", area.Name)
		}
	}
	if max(areas.Rows, areas.Columns) > content.MostTracks {
		v.Fail("", "a grid has at most %d named rows or columns", content.MostTracks)
	}
	return areas
}

func clearTemplates(c *content.Container) {
	c.Rows = content.Template{}
	c.Columns = content.Template{}
	c.Areas = nil
}

func setGridTemplate(c *content.Container, v *Value) {
	clearTemplates(c)
	if v.isKeyword("none") {
		return
	}
	halves := v.sections("/")
	defer v.adoptAll(halves...)
	hasAreas := slices.ContainsFunc(halves[0].components(), isQuoted)
	if len(halves) > 2 || len(halves) == 1 && !hasAreas {
		v.Expected("rows, a slash and columns", "")
	}
	if hasAreas {
		c.Rows.TrackList, c.Areas = rowsWithAreas(halves[0])
	} else {
		c.Rows = template(halves[0])
	}
	if len(halves) > 1 {
		c.Columns = template(halves[1])
	}
}

// rowsWithAreas reads rows of areas, each of which may have its height after it and names of lines around it.
func rowsWithAreas(v *Value) (rows content.TrackList, areas *content.Areas) {
	var quoted []*Value
	followsAreas := false
	for _, part := range v.components() {
		switch names, isNames := lineNames(part); {
		case isNames:
			nameLastLine(&rows, names)
		case isQuoted(part):
			quoted = append(quoted, part)
			rows.Tracks = append(rows.Tracks, content.Track{})
		case followsAreas:
			rows.Tracks[len(rows.Tracks)-1] = trackSize(part)
		default:
			part.Expected("a row's areas before its height", "")
		}
		followsAreas = isQuoted(part)
		v.Adopt(part)
	}
	all := v.joined(quoted)
	defer v.Adopt(all)
	return rows, templateAreas(all)
}

func setGrid(c *content.Container, v *Value) {
	c.AutoRows, c.AutoColumns = nil, nil
	c.FillsColumns, c.IsDense = false, false
	isAutoFlow := func(part *Value) bool { return part.isKeyword("auto-flow") }
	halves := v.sections("/")
	flowing := slices.IndexFunc(halves, func(half *Value) bool {
		return slices.ContainsFunc(half.components(), isAutoFlow)
	})
	if flowing < 0 || len(halves) != 2 {
		setGridTemplate(c, v)
		return
	}
	parts := halves[flowing].components()
	keywords := 1
	if len(parts) > 1 && (parts[0].isKeyword("dense") || parts[1].isKeyword("dense")) {
		c.IsDense = true
		keywords = 2
	}
	var sizes []content.Track
	if len(parts) > keywords {
		rest := v.joined(parts[keywords:])
		sizes = autoTracks(rest)
		v.Adopt(rest)
	}
	clearTemplates(c)
	c.FillsColumns = flowing == 1
	if c.FillsColumns {
		c.Rows = template(halves[0])
		c.AutoColumns = sizes
	} else {
		c.AutoRows = sizes
		c.Columns = template(halves[1])
	}
	v.adoptAll(halves...)
}

func setAutoFlow(c *content.Container, v *Value) {
	const row, column, dense = 0, 1, 2
	var counts [3]int
	for _, part := range v.components() {
		counts[Choice[int](part, "row", "column", "dense")]++
		v.Adopt(part)
	}
	if counts[row]+counts[column] > 1 || counts[dense] > 1 {
		v.Expected("row or column, dense, or both", "")
	}
	c.FillsColumns = counts[column] > 0
	c.IsDense = counts[dense] > 0
}

// gridLine reads auto, or any of span, a number and a name.
func gridLine(v *Value) (line content.GridLine) {
	if v.isKeyword("auto") {
		return line
	}
	isRight := true
	for _, part := range v.components() {
		switch {
		case part.isKeyword("span") && !line.IsSpan:
			line.IsSpan = true
		case isGridName(part.Literal.asText()) && line.Name == "":
			line.Name = part.Literal.text
		case line.Number == 0:
			line.Number = part.wholeNumber()
			isRight = isRight && line.Number != 0
			v.Adopt(part)
		default:
			isRight = false
		}
	}
	if !isRight || line.IsSpan && (line.Number < 0 || line.Number == 0 && line.Name == "") {
		v.Expected("a line such as 2, -1, span 2 or a name", "")
	}
	return line
}

// setGridLines reads lines between slashes: the starts and then the ends. A name alone stands for those left out.
func setGridLines(v *Value, lines ...*content.GridLine) {
	given := v.sections("/")
	if len(given) > len(lines) {
		v.Fail("", "expected at most %d lines between slashes", len(lines))
	}
	for i, line := range lines {
		if i < len(given) {
			*line = gridLine(given[i])
			v.Adopt(given[i])
			continue
		}
		*line = content.GridLine{}
		if earlier := *lines[max(i-len(lines)/2, 0)]; earlier.Number == 0 && !earlier.IsSpan {
			*line = earlier
		}
	}
}
