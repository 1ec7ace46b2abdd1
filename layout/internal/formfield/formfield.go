// Package formfield lays out what a field of a form shows within its box: its text, its tick, or its options.
// It imitates how viewers set the same text once it has been changed. It paints no frame, and knows no file format.
package formfield

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Pt is a length in points.
type Pt = frame.Pt

// Control is a field with its style.
type Control struct {
	Node  *content.Field
	Style *style.Computed
	Tag   display.Tag
	// Texts has a flow for each of the node's [Texts].
	Texts []*galley.Flow
	// Divider is the line between the cells of a comb.
	Divider content.Stroke
}

// Texts returns the pieces of text that a field may show: each option, each cell of a comb, or else the whole value.
func Texts(n *content.Field) (texts []string) {
	switch {
	case n.Kind == display.ChoiceField:
		for _, option := range n.Options {
			texts = append(texts, option.Label)
		}
	case n.Kind == display.SignatureField:
		texts = n.Inscription
	case n.IsComb:
		texts = strings.Split(n.Value, "")
	case n.Kind == display.TextField && n.Value != "":
		texts = []string{n.Value}
	}
	return texts
}

// The natural sizes, in ems.
const (
	buttonSide     = 0.9
	textWidth      = 12
	signatureWidth = 16
	cellWidth      = 1.5
	// arrowWidth is left for the button that a viewer adds to a choice.
	arrowWidth = 1.5
	// narrowest is how far a table may squeeze a field that has no width of its own.
	narrowest = 4
)

// Widths returns those of the field's content area.
func (c *Control) Widths() frame.Widths {
	em := c.Style.Size
	var width Pt
	switch n := c.Node; {
	case n.Kind.IsButton():
		width = buttonSide * em
	case n.IsComb:
		width = Pt(n.MaxLength) * cellWidth * em
		return frame.Widths{Min: width / cellWidth, Max: width}
	case n.Kind == display.ChoiceField:
		width = widest(c.Texts) + arrowWidth*em
	case n.Kind == display.SignatureField:
		width = signatureWidth * em
	case n.IsMultiline:
		width = 2 * textWidth * em
	default:
		width = max(textWidth*em, widest(c.Texts))
	}
	return frame.Widths{Min: min(width, narrowest*em), Max: width}
}

func widest(texts []*galley.Flow) (width Pt) {
	for _, text := range texts {
		width = max(width, text.Widths().Max)
	}
	return width
}

// setting is a field that is being laid out for an area.
type setting struct {
	*Control
	area galley.FieldArea
	// whole is the content area. The widget reaches beyond it, over the padding.
	whole  *frame.Frame
	widget *display.Widget
	// value is what the widget shows, in the coordinates of whole.
	value *frame.Frame
}

// largestInset is small because some viewers leave twice as much.
const largestInset = 2

// Set returns the content area with the field in it.
func (c *Control) Set(area galley.FieldArea) *frame.Frame {
	s := setting{Control: c, area: area, whole: &frame.Frame{Width: area.Width}, value: &frame.Frame{}}
	s.widget = &display.Widget{Field: &c.Node.Field, Typing: c.typing()}
	s.widget.Width = area.Padding.Left + area.Width + area.Padding.Right
	if !c.Node.IsComb {
		p := area.Padding
		s.widget.Inset = min(p.Top, p.Right, p.Bottom, p.Left, largestInset)
	}
	switch n := c.Node; {
	case n.Kind.IsButton():
		s.setButton()
	case n.IsComb:
		s.setComb()
	case n.IsMultiline:
		s.setParagraphs()
	case n.IsList:
		s.setList()
	case n.Kind == display.ChoiceField:
		s.setLines(s.chosen())
	default:
		s.setLines(c.Texts)
	}
	s.whole.Lines = 1
	s.whole.LastBaseline = s.whole.Baseline
	if !c.Style.Invisible && s.widget.Width > 0 && s.widget.Height > 0 {
		corner := display.Point{X: -area.Padding.Left, Y: -area.Padding.Top}
		s.whole.Add(0, 0, frame.Sealed{What: shownWidget{s.widget, corner, s.value}, Tag: c.Tag})
		s.whole.Announce(0, 0, s.value.Events)
	}
	return s.whole
}

func (c *Control) typing() display.Typing {
	s := c.Style
	typing := display.Typing{Face: s.Font.Face, Size: s.Size, Color: s.Color, Language: s.Lang}
	switch align := s.Physical(s.Align); {
	case c.Node.IsComb: // It is filled from its first cell.
	case align == content.Center:
		typing.Side = display.AtCentre
	case align == content.Right:
		typing.Side = display.AtRight
	}
	return typing
}

// takeHeight gives the field the nearest height that its box allows.
func (s *setting) takeHeight(wanted Pt) {
	s.whole.Height = s.area.Around.Clamp(wanted)
	s.widget.Height = s.area.Padding.Top + s.whole.Height + s.area.Padding.Bottom
}

// linesHeight is the height that the node asks for.
func (s *setting) linesHeight() Pt { return Pt(max(s.Node.Lines, 1)) * s.Style.Leading() }

// chosen returns the text of the option that is selected, if one is.
func (s *setting) chosen() []*galley.Flow {
	at := slices.IndexFunc(s.Node.Options, isSelected)
	if at < 0 {
		return nil
	}
	return s.Texts[at : at+1]
}

func isSelected(option display.Option) bool { return option.IsSelected }

// smallestSize is the least that a value is shrunk to.
const smallestSize Pt = 5

// setLines centres some lines between the top and the bottom. They shrink if they are too long or too many.
func (s *setting) setLines(texts []*galley.Flow) {
	leading := s.Style.Leading()
	s.takeHeight(s.linesHeight())
	s.whole.Baseline = (s.whole.Height-leading)/2 + s.Style.Above()
	if len(texts) == 0 {
		return
	}
	count := Pt(len(texts))
	// Of the last line only the letters need room, and they may reach into the padding.
	needed := (count-1)*leading + s.Style.Size
	scale := min(1, (s.area.Width+frame.Slack)/widest(texts), s.widget.Height/needed)
	if scale < 1 {
		s.widget.Typing.Size = 0
	}
	if scale < 1 && scale*s.Style.Size < smallestSize {
		s.reportTooLong()
		scale = 1
	}
	lines := &frame.Frame{}
	for i, text := range texts {
		s.placeLine(lines, text, display.Rect{Y: Pt(i) * leading, Width: s.area.Width / scale})
	}
	top := (s.whole.Height - count*leading*scale) / 2
	s.value.Add(0, top, frame.Scaled{Inner: lines, Scale: float64(scale)})
	s.value.Announce(0, top, lines.Events)
}

// placeLine sets text on the baseline that the style has in some place, whatever fonts the text falls back on.
func (s *setting) placeLine(in *frame.Frame, text *galley.Flow, place display.Rect) {
	width := max(place.Width, text.Widths().Max+frame.Slack)
	line := text.Whole(frame.Room{Width: width, Full: frame.Unlimited})
	in.Place(place.X, place.Y+s.Style.Above()-line.Baseline, line)
}

func (s *setting) reportTooLong() {
	s.value.Report(diag.Errorf(s.Node.Pos, "the field %q is too small for what it holds", s.Node.Name).
		WithHint("make it larger, or give it several lines"))
}

// setParagraphs grows to hold the text, if the box lets it.
func (s *setting) setParagraphs() {
	var needed Pt
	if len(s.Texts) > 0 {
		text := s.Texts[0].Whole(frame.Room{Width: s.area.Width, Full: frame.Unlimited})
		s.value.Place(0, 0, text)
		needed = text.Height
	}
	s.takeHeight(max(needed, s.linesHeight()))
	s.whole.Baseline = s.Style.Above()
	if needed > s.whole.Height+s.area.Padding.Bottom+frame.Slack {
		s.reportTooLong()
	}
}

// setComb divides the whole widget into cells, as viewers do.
func (s *setting) setComb() {
	s.setLines(nil)
	padding := s.area.Padding
	cell := s.widget.Width / Pt(s.Node.MaxLength)
	thickness := s.Divider.Width.Resolve(s.Style.Size, 0)
	for i := 1; i < s.Node.MaxLength; i++ {
		x := Pt(i)*cell - padding.Left - thickness/2
		s.whole.Fill(display.Rect{X: x, Y: -padding.Top, Width: thickness, Height: s.widget.Height}, s.Divider.Color)
	}
	if widest(s.Texts) > cell {
		s.reportTooLong()
	}
	top := s.whole.Baseline - s.Style.Above()
	for i, text := range s.Texts {
		s.placeLine(s.value, text, display.Rect{X: Pt(i)*cell - padding.Left, Y: top, Width: cell})
	}
}

// selectionColor is the one that viewers use.
var selectionColor = display.Color{R: 153, G: 193, B: 218}

// setList shows as many options as it has room for. It grows and scrolls to show those that are selected.
func (s *setting) setList() {
	options, leading := s.Node.Options, s.Style.Leading()
	first := max(slices.IndexFunc(options, isSelected), 0)
	last := first
	for i, option := range options {
		if option.IsSelected {
			last = i
		}
	}
	s.takeHeight(max(s.linesHeight(), Pt(last-first+1)*leading))
	s.whole.Baseline = s.Style.Above()
	rows := max(int((s.whole.Height+frame.Slack)/leading), 1)
	top := max(last+1-rows, 0)
	s.widget.FirstOption = top
	if top > first {
		s.reportTooLong()
	}
	for i := top; i < min(top+rows, len(options)); i++ {
		y := Pt(i-top) * leading
		if options[i].IsSelected {
			s.value.Fill(display.Rect{X: -s.area.Padding.Left, Y: y, Width: s.widget.Width, Height: leading}, selectionColor)
		}
		if options[i].IsSelected && s.Texts[i].Widths().Max > s.area.Width+s.area.Padding.Right {
			s.reportTooLong()
		}
		s.placeLine(s.value, s.Texts[i], display.Rect{Y: y, Width: s.area.Width})
	}
}
