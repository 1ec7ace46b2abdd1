package display

// Guide is a kind of hairline that shows how a page was laid out.
type Guide uint8

const (
	// AreaGuide is for the room that content was given, BlockGuide for the border of a block within it,
	// and LineGuide for a line of text.
	AreaGuide Guide = iota
	BlockGuide
	LineGuide
	BaselineGuide
)

// Guided is content that is painted with its guides.
type Guided struct{ Painter }

// Paint paints it.
func (g Guided) Paint(list *List) {
	list.HasGuides = true
	g.Painter.Paint(list)
}

// AddGuide outlines a rectangle, over all else. One without height is a line.
func (l *List) AddGuide(guide Guide, r Rect) {
	shape := &Shape{
		Stroke: Solid([...]Color{
			AreaGuide:     CMYK(80, 30, 100, 0),
			BlockGuide:    CMYK(90, 55, 0, 0),
			LineGuide:     CMYK(25, 15, 15, 0),
			BaselineGuide: CMYK(0, 80, 80, 0),
		}[guide]),
		Pen: Pen{
			Width: [...]Pt{AreaGuide: 0.5, BlockGuide: 0.4, LineGuide: 0.25, BaselineGuide: 0.25}[guide], MiterLimit: 2,
		},
	}
	shape.Path.Rect(r)
	l.Later(func() { l.AddShape(shape) })
}
