package imported

import (
	"slices"
	"strconv"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// overlay is what the annotations of a page add to it: stamps, comments and the values in a form.
type overlay struct {
	*reader
	operators pdf.Buffer
	// objects and states are the resources that the operators name.
	objects, states dictionary
	// texts are placed in the page's own coordinates.
	texts []Text
}

func (o *overlay) add(annotation dictionary) {
	if !o.isPrinted(annotation) || o.isHidden(annotation["OC"]) {
		return
	}
	appearance := o.appearanceOf(annotation)
	_, hasAppearance := o.resolve(appearance).(stream)
	isField := o.name(annotation["Subtype"]) == "Widget"
	switch {
	case isField && o.needsDrawing(annotation):
		o.drawField(annotation)
	case hasAppearance:
		o.place(appearance, o.rectangle(annotation["Rect"]))
	case annotation["AP"] == nil:
		o.drawMarkup(annotation)
	}
}

func (o *overlay) isPrinted(annotation dictionary) bool {
	const hidden, printed = 2, 4
	if annotation["F"] == nil && o.name(annotation["Subtype"]) == "Widget" {
		// Programs that make forms may leave the flags out. A value is still meant to be seen, but a button is not.
		return o.kindOfField(annotation) != pushButton
	}
	return o.integer(annotation["F"], 0)&(hidden|printed) == printed
}

// appearanceOf returns the one for the annotation's state, if it has several.
func (o *overlay) appearanceOf(annotation dictionary) value {
	appearance := o.dictionary(annotation["AP"])["N"]
	states := o.dictionary(appearance)
	if states == nil {
		return appearance
	}
	state := o.name(annotation["AS"])
	if state == "" {
		state = o.name(o.inherited(annotation, "V"))
	}
	return states[state]
}

// place stretches an appearance over a rectangle.
func (o *overlay) place(appearance value, over display.Rect) {
	look := o.resolve(appearance).(stream)
	matrix := display.Identity()
	copy(matrix[:], o.numbers(look.dictionary["Matrix"]))
	toSquare, isVisible := matrix.Cover(o.rectangle(look.dictionary["BBox"])).Matrix().Inverse()
	if !isVisible {
		return
	}
	look.dictionary["Subtype"] = name("Form") // An appearance may leave it unsaid.
	key := "A" + strconv.Itoa(len(o.objects))
	o.objects[name(key)] = appearance
	placed := toSquare.Then(over.Matrix())
	o.spend(4 * valueCost)
	o.operators.Raw("q").Precise(placed[:]...).Raw("cm").Name(key).Raw("Do Q\n")
}

// figure is a simple drawing that stands for an appearance.
type figure struct {
	path display.Path
	// fill and stroke have 1, 3 or 4 components, or else are not painted.
	fill, stroke []float64
	width        float64
	dash         []float64
	// state, if not nil, is a graphics state.
	state dictionary
}

// outlined returns a figure with the pen of an annotation's border.
func (o *overlay) outlined(annotation dictionary) figure {
	if style := o.dictionary(annotation["BS"]); style != nil {
		f := figure{width: o.number(style["W"], 1)}
		if o.name(style["S"]) == "D" {
			f.dash = o.numbers(style["D"])
		}
		return f
	}
	const widthAt = 2
	if border := o.list(annotation["Border"]); len(border) > widthAt {
		return figure{width: o.number(border[widthAt], 1)}
	}
	return figure{width: 1}
}

// drawMarkup draws the comments for which viewers make up an appearance. Links and the icons of notes are left out.
func (o *overlay) drawMarkup(annotation dictionary) {
	f := o.outlined(annotation)
	f.stroke = o.numbers(annotation["C"])
	opacity := numbers(o.number(annotation["CA"], 1))[0]
	f.state = dictionary{"CA": opacity, "ca": opacity}
	if annotation["C"] == nil {
		f.stroke = []float64{0}
	}
	box := inset(o.rectangle(annotation["Rect"]), display.Pt(f.width/2))
	switch kind := o.name(annotation["Subtype"]); kind {
	case "Square":
		f.path.Rect(box)
		f.fill = o.numbers(annotation["IC"])
	case "Circle":
		f.path.RoundedRect(box, box.Width, box.Height)
		f.fill = o.numbers(annotation["IC"])
	case "Line":
		addLine(&f.path, o.points(annotation["L"]))
	case "PolyLine":
		addLine(&f.path, o.points(annotation["Vertices"]))
	case "Polygon":
		addPolygon(&f.path, o.points(annotation["Vertices"]))
		f.fill = o.numbers(annotation["IC"])
	case "Ink":
		for _, stroke := range o.list(annotation["InkList"]) {
			addLine(&f.path, o.points(stroke))
		}
	case "Highlight", "Underline", "Squiggly", "StrikeOut":
		markText(&f, kind, o.points(annotation["QuadPoints"]))
	case "FreeText":
		f.path.Rect(box)
		text := o.styledText(o.bytes(annotation["DA"]), o.integer(annotation["Q"], 0))
		text.Lines = linesOf(o.text(annotation["Contents"]))
		text.Wraps = true
		o.addText(text, o.rectangle(annotation["Rect"]), 0)
		f.fill = o.numbers(annotation["C"])
		f.stroke = []float64{0}
	}
	o.draw(f)
}

// markText takes four points for each line of marked text: the ends of its top, and then those of its bottom.
func markText(f *figure, kind name, corners []display.Point) {
	for quad := range slices.Chunk(corners, 4) {
		if len(quad) < 4 {
			break
		}
		switch kind {
		case "Highlight":
			addPolygon(&f.path, []display.Point{quad[0], quad[1], quad[3], quad[2]})
		case "StrikeOut":
			addLine(&f.path, []display.Point{halfway(quad[0], quad[2]), halfway(quad[1], quad[3])})
		default:
			addLine(&f.path, quad[2:])
		}
	}
	f.width = 1
	if kind == "Highlight" {
		f.fill, f.stroke = f.stroke, nil
		f.state["BM"] = name("Multiply")
	}
}

func halfway(a, b display.Point) display.Point {
	return display.Point{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2}
}

func inset(r display.Rect, by display.Pt) display.Rect {
	return display.Rect{X: r.X + by, Y: r.Y + by, Width: r.Width - 2*by, Height: r.Height - 2*by}
}

func (r *reader) points(v value) (points []display.Point) {
	coordinates := r.numbers(v)
	for i := 1; i < len(coordinates); i += 2 {
		points = append(points, display.Point{X: display.Pt(coordinates[i-1]), Y: display.Pt(coordinates[i])})
	}
	return points
}

func addLine(path *display.Path, points []display.Point) {
	for i, point := range points {
		if i == 0 {
			path.MoveTo(point)
		} else {
			path.LineTo(point)
		}
	}
}

func addPolygon(path *display.Path, corners []display.Point) {
	if len(corners) > 0 {
		addLine(path, corners)
		path.Close()
	}
}

// The operators that set a colour, by its number of components.
var (
	fillOperators   = map[int]string{1: "g", 3: "rg", 4: "k"}
	strokeOperators = map[int]string{1: "G", 3: "RG", 4: "K"}
)

var pathOperators = [...]string{display.Move: "m", display.Line: "l", display.Curve: "c", display.Close: "h"}

func (o *overlay) draw(f figure) {
	fillOperator, strokeOperator := fillOperators[len(f.fill)], strokeOperators[len(f.stroke)]
	isFilled, isStroked := fillOperator != "", strokeOperator != "" && f.width > 0
	if len(f.path.Verbs) == 0 || !isFilled && !isStroked {
		return
	}
	o.spend(valueCost * (8 + len(f.path.Points)))
	out := o.operators.Raw("q")
	if f.state != nil {
		key := "G" + strconv.Itoa(len(o.states))
		o.states[name(key)] = f.state
		out.Name(key).Raw("gs")
	}
	if isFilled {
		out.Numbers(f.fill...).Raw(fillOperator)
	}
	if isStroked {
		out.Numbers(f.stroke...).Raw(strokeOperator)
		out.Numbers(f.width).Raw("w[").Numbers(f.dash...).Raw("]0 d")
	}
	for verb, points := range f.path.Steps() {
		for _, p := range points {
			out.Numbers(float64(p.X), float64(p.Y))
		}
		out.Raw(pathOperators[verb])
	}
	switch {
	case isFilled && isStroked:
		out.Raw("B")
	case isFilled:
		out.Raw("f")
	default:
		out.Raw("S")
	}
	out.Raw("Q\n")
}
