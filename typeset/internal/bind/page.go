package bind

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/printrun"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

func pageAPI() []*script.Function {
	return []*script.Function{
		function("page(properties?: object)", setPage),
		function("pages(properties: object, ...content)", makePages),
		function("pageBreak(properties?: object)", makePageBreak),
		function("recordNumber()", func(r *Run, _ []script.Value) (script.Value, error) {
			return script.Int(r.job.Place.RecordNumber()), nil
		}),
	}
}

// pageDesign is a master as scripts describe it, with percentages still of the paper.
type pageDesign struct {
	content.Master
	// isLandscape, if set, turns the paper as need be.
	isLandscape content.Opt[bool]
	furniture   [furnitureKinds]content.Furniture
}

// These index a design's furniture, which is what stands on each page apart from the text.
const (
	header = iota
	footer
	background
	foreground
	furnitureKinds
)

// pageChange is what one call says of a design: its content is still as the script gave it.
type pageChange struct {
	pageDesign
	newFurniture   [furnitureKinds]script.Value
	noteSeparator  script.Value
	newMarginBoxes script.Value
	newLineNumber  script.Value
}

func plainPage() pageDesign {
	a4 := content.Master{Width: content.Mm(210), Height: content.Mm(297), Margin: content.All(content.Mm(25))}
	return pageDesign{Master: a4}
}

var pageFields = props.Fields[pageChange]{
	{Name: "paper", Set: func(p *pageChange, v *props.Value) { p.Width.Pt, p.Height.Pt = v.Paper() }},
	{Name: "orientation", Set: func(p *pageChange, v *props.Value) {
		p.isLandscape = content.Set(props.Choice[int](v, "portrait", "landscape") == 1)
	}},
	{Name: "margin", Set: func(p *pageChange, v *props.Value) { p.Margin = v.Sides() }},
	{Name: "firstMargin", Set: func(p *pageChange, v *props.Value) {
		p.FirstMargin.IsSet = v.Raw.Str() != "none"
		if p.FirstMargin.IsSet {
			p.FirstMargin.Value = v.Sides()
		}
	}},
	{Name: "mirror", Set: func(p *pageChange, v *props.Value) { p.Mirror = v.Bool() }},
	{Name: "writing", Set: func(p *pageChange, v *props.Value) { p.Vertical = v.IsVertical() }},
	{Name: "characters", Set: func(p *pageChange, v *props.Value) { p.Characters = v.Int(0, 10_000) }},
	{Name: "lines", Set: func(p *pageChange, v *props.Value) { p.Lines = v.Int(0, 10_000) }},
	{Name: "bleed", Set: func(p *pageChange, v *props.Value) { p.Bleed.Pt = v.Distance() }},
	{Name: "cropMarks", Set: func(p *pageChange, v *props.Value) { p.CropMarks = v.Bool() }},
	{Name: "crossMarks", Set: func(p *pageChange, v *props.Value) { p.CrossMarks = v.Bool() }},
	{Name: "numerals", Set: func(p *pageChange, v *props.Value) { p.Numerals = v.Numerals() }},
	{Name: "header", Set: func(p *pageChange, v *props.Value) { p.newFurniture[header] = v.Raw }},
	{Name: "footer", Set: func(p *pageChange, v *props.Value) { p.newFurniture[footer] = v.Raw }},
	{Name: "background", Set: func(p *pageChange, v *props.Value) { p.newFurniture[background] = v.Raw }},
	{Name: "foreground", Set: func(p *pageChange, v *props.Value) { p.newFurniture[foreground] = v.Raw }},
	{Name: "marginBoxes", Set: func(p *pageChange, v *props.Value) { p.newMarginBoxes = v.Raw }},
	{Name: "lineNumber", Set: func(p *pageChange, v *props.Value) { p.newLineNumber = v.Raw }},
	{Name: "headerGap", Set: func(p *pageChange, v *props.Value) { p.HeaderGap = v.Length() }},
	{Name: "footerGap", Set: func(p *pageChange, v *props.Value) { p.FooterGap = v.Length() }},
	{Name: "flushBottom", Set: func(p *pageChange, v *props.Value) { p.FlushBottom = v.Bool() }},
	{Name: "grid", Set: func(p *pageChange, v *props.Value) { p.Grid = v.Length() }},
	{Name: "noteSeparator", Set: func(p *pageChange, v *props.Value) { p.noteSeparator = v.Raw }},
	{Name: "noteGap", Set: func(p *pageChange, v *props.Value) { p.NoteGap = v.Length() }},
	{Name: "marginNoteWidth", Set: func(p *pageChange, v *props.Value) { p.MarginNoteWidth = v.Length() }},
	{Name: "marginNoteGap", Set: func(p *pageChange, v *props.Value) { p.MarginNoteGap = v.Length() }},
}

var breakFields = props.Fields[content.PageBreak]{
	{Name: "to", Set: func(b *content.PageBreak, v *props.Value) {
		b.To = props.Choice[content.BreakTo](v, "page", "recto", "verso", "column")
	}},
	{Name: "opens", Set: func(b *content.PageBreak, v *props.Value) { b.Opens = v.Bool() }},
	{Name: "restart", Set: func(b *content.PageBreak, v *props.Value) { b.Restart = content.Set(v.Int(1, 1e9)) }},
}

// changedPage returns the document's design with some properties changed.
func changedPage(r *Run, settings []props.Setting) (pageDesign, error) {
	change := pageChange{pageDesign: r.page}
	rest, err := pageFields.Take(&change, settings)
	if len(rest) > 0 {
		err = cascade.Unknown(rest[0].Name, pageFields.Names(), breakFields.Names())
	}
	for i, v := range change.newFurniture {
		if err == nil && !v.IsNull() {
			change.furniture[i], err = makeFurniture(r, v)
		}
	}
	if err == nil && !change.newMarginBoxes.IsNull() {
		err = changeMarginBoxes(r, &change.Master, change.newMarginBoxes)
	}
	if err == nil && !change.newLineNumber.IsNull() {
		err = changeLineNumber(r, &change.Master, change.newLineNumber)
	}
	if err == nil && !change.noteSeparator.IsNull() {
		change.NoteSeparator, err = r.build.Node(change.noteSeparator)
	}
	return change.pageDesign, err
}

// changeMarginBoxes takes an object whose names are those of places, such as topLeft.
func changeMarginBoxes(r *Run, m *content.Master, given script.Value) error {
	if given.Kind() != script.KindObject || given.IsArray() {
		return report.Misuse("write it as { topLeft: ... }", "marginBoxes needs an object, not %s", given.TypeName())
	}
	var names []string
	for _, place := range content.MarginPlaces {
		names = append(names, cascade.CamelCase(place.Name))
	}
	// Other designs share the boxes that this one has had so far.
	var boxes [len(content.MarginPlaces)]content.Furniture
	if m.MarginBoxes != nil {
		boxes = *m.MarginBoxes
	}
	m.MarginBoxes = &boxes
	for _, setting := range props.Settings(nil, given.Object()) {
		index := slices.Index(names, setting.Name)
		if index < 0 {
			return cascade.Unknown(setting.Name, slices.Values(names))
		}
		var err error
		if boxes[index], err = makeFurniture(r, setting.Value); err != nil {
			return err
		}
	}
	return nil
}

// changeLineNumber takes a function of a line's two numbers, or false.
func changeLineNumber(r *Run, m *content.Master, given script.Value) error {
	m.LineNumber = nil
	if !given.Truthy() {
		return nil
	}
	if given.Function() == nil {
		const hint = "write it as &(inDocument, onPage) => inDocument"
		return report.Misuse(hint, "lineNumber needs a function or false, not %s", given.TypeName())
	}
	build := newCallback(r, given)
	m.LineNumber = func(inDocument, onPage int) (content.Node, error) {
		return build.content(script.Int(inDocument), script.Int(onPage))
	}
	return nil
}

// makeFurniture takes a function of the page, or the same content for every page.
func makeFurniture(r *Run, v script.Value) (content.Furniture, error) {
	if v.Function() == nil {
		node, err := r.build.Node(v)
		if node == nil {
			return nil, err
		}
		return func(content.Page) (content.Node, error) { return node, nil }, nil
	}
	build := newCallback(r, v)
	return func(page content.Page) (content.Node, error) {
		return build.content(r.script.NewHost(internals().page, &page))
	}, nil
}

// master turns the paper and makes the percentages of margins those of its sides.
func (design pageDesign) master(r *Run) *content.Master {
	m := design.Master
	if design.isLandscape.IsSet && design.isLandscape.Value != (m.Width.Pt > m.Height.Pt) {
		m.Width, m.Height = m.Height, m.Width
	}
	share := func(l *content.Length, of content.Length) {
		l.Pt += of.Pt * display.Pt(l.Percent) / 100
		l.Percent = 0
	}
	for _, margin := range []*content.Sides[content.Length]{&m.Margin, &m.FirstMargin.Value} {
		share(&margin.Top, m.Height)
		share(&margin.Right, m.Width)
		share(&margin.Bottom, m.Height)
		share(&margin.Left, m.Width)
	}
	m.Header = design.furniture[header]
	m.Footer = design.furniture[footer]
	m.Background = design.furniture[background]
	m.Foreground = design.furniture[foreground]
	if r.sheets.page != nil {
		r.sheets.page.ReplaceFurniture(&m)
	}
	return &m
}

// setPage changes the document's design, and returns its measurements.
func setPage(r *Run, args []script.Value) (script.Value, error) {
	var room [24]props.Setting
	design, err := changedPage(r, props.Settings(room[:0], args[0].Object()))
	if err != nil {
		return script.Value{}, err
	}
	r.page = design
	m := design.master(r)
	measure, depth := textArea(r, m)
	return r.script.NewRecord([]string{"width", "height", "textWidth", "textHeight", "bleed"},
		script.Double(float64(m.Width.Pt)), script.Double(float64(m.Height.Pt)),
		script.Double(float64(measure)), script.Double(float64(depth)), script.Double(float64(m.Bleed.Pt))).Value(), nil
}

// countPageBreak finds the page limit without waiting for layout, if the breaks alone are too many.
func countPageBreak(r *Run) error {
	// Rules may drop a break, and several in a row may make one page. Layout finds a low limit soon enough.
	const leastRefused = 10_000
	r.pageBreaks++
	if most := r.job.MostPages; most > 0 && r.pageBreaks > max(most, leastRefused) {
		const format = "the document runs to more than %d pages, which is the limit"
		return script.Fatal(diag.Errorf(r.cursor.Pos(), format, most))
	}
	return nil
}

// readBreak gives a master only if the properties change the design, or always is set.
func readBreak(r *Run, object *script.Object, always bool) (*content.PageBreak, error) {
	if err := countPageBreak(r); err != nil {
		return nil, err
	}
	node := &content.PageBreak{Meta: r.cursor.Meta(display.RoleNone)}
	rest, err := breakFields.Take(node, props.Settings(nil, object))
	if err != nil {
		return nil, err
	}
	design, err := changedPage(r, rest)
	var given []string
	for _, s := range rest {
		if !s.Value.IsNull() {
			given = append(given, s.Name)
		}
	}
	// The document's first margin is for its letterhead, and would hide the margin that is asked for here.
	if slices.Contains(given, "margin") && !slices.Contains(given, "firstMargin") {
		design.FirstMargin.IsSet = false
	}
	if always || len(given) > 0 {
		node.Master = design.master(r)
	}
	return node, err
}

func makePageBreak(r *Run, args []script.Value) (script.Value, error) {
	node, err := readBreak(r, args[0].Object(), false)
	if err != nil {
		return script.Value{}, err
	}
	return r.build.Content(node)
}

func makePages(r *Run, args []script.Value) (script.Value, error) {
	start, err := readBreak(r, args[0].Object(), true)
	if err != nil {
		return script.Value{}, err
	}
	children, err := r.build.Gather(args[1:]...)
	if err != nil {
		return script.Value{}, err
	}
	node := &content.Pages{
		Meta: start.Meta, To: start.To, Master: start.Master, Restart: start.Restart, Children: children.Nodes,
	}
	return r.build.Content(node, children)
}

func pageClass() *script.HostClass {
	// mark picks among the marks of a kind on the page, or takes the last before it.
	mark := func(name string, pick func([]content.Entry) content.Entry) *script.Function {
		return function(name+"(page: Page, kind: string)", func(r *Run, args []script.Value) (script.Value, error) {
			page, _ := script.HostData[*content.Page](args[0])
			entry, on := page.Marks(args[1].Str())
			if len(on) > 0 && pick != nil {
				entry = pick(on)
			}
			return entryValue(r, entry), nil
		})
	}
	// ofSheet makes a field that depends on how the batch is printed.
	ofSheet := func(name string, get func(*printrun.Reader, *content.Page) script.Value) *script.Function {
		return function(name+"(page: Page)", func(r *Run, args []script.Value) (script.Value, error) {
			page, _ := script.HostData[*content.Page](args[0])
			return get(r.job.Place, page), nil
		})
	}
	return &script.HostClass{
		Name: "Page",
		Getters: script.Methods(
			getter("number", func(p *content.Page) script.Value { return script.String(p.Label.String()) }),
			getter("total", func(p *content.Page) script.Value {
				return script.String(p.Label.Numerals.Format(p.Total))
			}),
			getter("index", func(p *content.Page) script.Value { return script.Int(p.Index) }),
			getter("count", func(p *content.Page) script.Value { return script.Int(p.Count) }),
			getter("opening", func(p *content.Page) script.Value { return script.Bool(p.Opening) }),
			getter("blank", func(p *content.Page) script.Value { return script.Bool(p.Blank) }),
			getter("outer", func(p *content.Page) script.Value {
				p.NoteSide()
				if p.Outer == content.Left {
					return script.String("left")
				}
				return script.String("right")
			}),
			getter("recto", func(p *content.Page) script.Value {
				p.NoteSide()
				return script.Bool(p.Recto)
			}),
			ofSheet("front", func(at *printrun.Reader, p *content.Page) script.Value {
				return script.Bool(at.IsFront(p.Index))
			}),
			ofSheet("sheet", func(at *printrun.Reader, p *content.Page) script.Value {
				return script.Int(at.Sheet(p.Index))
			}),
			ofSheet("sheets", func(at *printrun.Reader, p *content.Page) script.Value {
				return script.Int(at.Sheets(p.Count))
			}),
			ofSheet("runSheet", func(at *printrun.Reader, p *content.Page) script.Value {
				return script.Int(at.RunSheet(p.Index))
			}),
		),
		Methods: script.Methods(
			mark("first", func(on []content.Entry) content.Entry { return on[0] }),
			mark("last", func(on []content.Entry) content.Entry { return on[len(on)-1] }),
			mark("before", nil),
			function("marks(page: Page, kind: string)", func(r *Run, args []script.Value) (script.Value, error) {
				page, _ := script.HostData[*content.Page](args[0])
				_, on := page.Marks(args[1].Str())
				return entriesValue(r, on), nil
			}),
		),
	}
}
