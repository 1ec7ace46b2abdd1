// Package svg turns SVG into a drawing. It opens no file by itself, and knows nothing of scripts, pages or PDF syntax.
package svg

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const (
	// deepest is how far elements may nest, through references too.
	deepest = 256
	// mostWork bounds what references add to a picture, in points of paths. An element counts as elementWork of them.
	mostWork, elementWork = 16 << 20, 32
	largestUnpacked       = 128 << 20
	// unpackedCopies is for a buffer that grows, and the text that is made of it.
	unpackedCopies = 4
	bytesPerWork   = 18
	mostFaults     = 100
	pointsPerPixel = 0.75
)

// Options is what a picture may call on.
type Options struct {
	Fonts *fonts.Library
	// ReadFile reads the local files that the picture names.
	ReadFile func(path string) ([]byte, error)
	// Room bounds the memory and the time of the picture, with all that it holds.
	Room budget.Room
	// MayLink reports whether a link may lead to an address.
	MayLink func(address string) bool
	// PageStyles is nil unless the picture is in a page with CSS.
	PageStyles PageStyles
}

// PageStyles returns what a page's sheets and style attributes declare for an element, the weakest first.
type PageStyles func(n *xmlsrc.Node, isOutermost bool) []css.Declaration

// Surroundings is what a picture inherits from the text around it. The zero value is that of a picture in a file.
type Surroundings struct {
	Font, Language string
	Size           display.Pt
	Color          display.Color
	// Width and Height, unless they are zero, take the place of the picture's own.
	Width, Height display.Pt
}

// Picture is an SVG that has been drawn. It never changes, so documents can share it.
type Picture struct {
	Drawing *content.Drawing
	Title   string
	// Given is what the picture says of its own size, which may be less than the Drawing has had to assume.
	Given GivenSize
	// Faults has a warning for each feature that is not drawn, and an error for each image or character that is
	// missing.
	Faults diag.List
	// Bytes estimates the memory that it holds.
	Bytes int
}

// GivenSize has zero for what a picture does not say.
type GivenSize struct {
	Width, Height display.Pt
	// ViewRatio is that of its viewBox's width to its height.
	ViewRatio float64
	// IsViewEmpty says that the viewBox has no area, so that a browser shows nothing.
	IsViewEmpty bool
	// IsStretched says that it need not keep those proportions.
	IsStretched bool
}

func isPacked(data []byte) bool { return bytes.HasPrefix(data, []byte("\x1f\x8b")) }

// IsSVG reports whether a file is XML or gzip, which no other kind of picture is.
func IsSVG(data []byte) bool {
	const marksAndSpace = "\xef\xbb\xbf\xfe\xff\x00 \t\r\n"
	for _, c := range data {
		if strings.IndexByte(marksAndSpace, c) < 0 {
			return c == '<' || isPacked(data)
		}
	}
	return false
}

// Read draws an SVG or SVGZ file. The path appears in positions, and other files are found from it.
func Read(path string, data []byte, options Options) (*Picture, error) {
	return ReadIn(path, data, Surroundings{}, options)
}

// ReadIn is Read for a picture that is given a size.
func ReadIn(path string, data []byte, around Surroundings, options Options) (*Picture, error) {
	doc, err := parse(path, data, options.Room)
	if err != nil {
		return nil, err
	}
	options.Room = options.Room.Less(doc.Size())
	return Draw(doc.Element(), around, options)
}

func parse(path string, data []byte, room budget.Room) (*xmlsrc.Document, error) {
	memory := cmp.Or(room.Bytes, 8*largestUnpacked)
	if isPacked(data) {
		packed, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(packed, min(largestUnpacked, memory/unpackedCopies)+1))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: the compressed file is damaged: %w", path, err)
		}
		if err := room.Admit(unpackedCopies * int64(len(data))); err != nil {
			return nil, err
		}
		if len(data) > largestUnpacked {
			return nil, fmt.Errorf("%s: it unpacks to more than the limit of %d MB", path, largestUnpacked>>20)
		}
	}
	return xmlsrc.Parse(path, data, xmlsrc.Options{MemoryLimit: memory, Context: room.Context})
}

// Draw draws an svg element. Its error is a [*diag.Diagnostic].
func Draw(root *xmlsrc.Node, around Surroundings, options Options) (*Picture, error) {
	p := &painter{
		Options:     options,
		elements:    map[*xmlsrc.Node]*element{},
		sources:     map[*xmlsrc.Document]*source{},
		files:       map[string]*xmlsrc.Document{},
		images:      map[string]*embedded{},
		chosenFonts: map[fonts.Query]chosenFont{},
		ornaments:   map[*content.Layer]bool{},
	}
	p.matcher = css.NewMatcher(p.isRoot, p.spend)
	drawing := p.drawing(root, around)
	if p.refusal != nil {
		return nil, p.refusal
	}
	picture := &Picture{Drawing: drawing, Given: p.given, Faults: p.faults, Bytes: int(p.heldBytes())}
	picture.Title, _ = root.Attr("aria-label")
	if title := root.FirstChild().SeekElement("title", false); title != nil && picture.Title == "" {
		picture.Title = strings.Join(strings.Fields(title.Text()), " ")
	}
	return picture, nil
}

// painter draws one picture, with the files that it names.
type painter struct {
	Options
	elements    map[*xmlsrc.Node]*element
	sources     map[*xmlsrc.Document]*source
	files       map[string]*xmlsrc.Document
	images      map[string]*embedded
	chosenFonts map[fonts.Query]chosenFont
	// ornaments are the layers that do not count toward a bounding box.
	ornaments map[*content.Layer]bool
	matcher   *css.Matcher
	// styles has, by depth, those of the elements that are being drawn.
	styles []*style

	// work may pass mostWork by what is earned: the cost of drawing each thing in the source once.
	work, earned int
	depth        int
	imageBytes   int
	faults       diag.List
	tallies      map[string]*diag.Tally
	given        GivenSize
	// refusal ends the drawing.
	refusal *diag.Diagnostic
}

// spend reports whether drawing may go on.
func (p *painter) spend(work int, at *xmlsrc.Node) bool {
	p.work += work
	if p.work > mostWork+p.earned && p.refusal == nil {
		p.refusal = diag.Errorf(at.Pos(), "the SVG repeats its parts beyond the limit of %d elements or %d points",
			mostWork/elementWork, mostWork)
	}
	return p.admit(0, at.Pos())
}

// admit reports whether drawing may go on, and take some more bytes for a moment.
func (p *painter) admit(bytes int64, at diag.Pos) bool {
	if err := p.Room.Admit(p.heldBytes() + bytes); err != nil && p.refusal == nil {
		p.refusal = diag.Errorf(at, "%w", err)
	}
	return p.refusal == nil
}

func (p *painter) heldBytes() int64 { return int64(bytesPerWork*p.work + p.imageBytes) }

// roomLeft is for a file or a bitmap within the picture.
func (p *painter) roomLeft() budget.Room { return p.Room.Less(p.heldBytes()) }

// report gives each fault once, with its further places as repeats.
func (p *painter) report(d *diag.Diagnostic) {
	if tally := p.tallies[d.Message]; tally != nil {
		tally.Add(diag.Repeat{Pos: d.Pos})
		return
	}
	if len(p.faults) >= mostFaults && (d.Severity == diag.Warning || p.faults[len(p.faults)-1].Severity == diag.Error) {
		return
	}
	if p.tallies == nil {
		p.tallies = map[string]*diag.Tally{}
	}
	tally := diag.NewTally(d)
	p.tallies[d.Message] = tally
	p.faults = append(p.faults, tally.First)
}

func (p *painter) warn(at diag.Pos, format string, args ...any) {
	p.report(diag.Warningf(at, "SVG: "+format, args...))
}

func (p *painter) unsupported(at diag.Pos, feature string) { p.warn(at, "%s is not drawn", feature) }

// drawing draws an outermost svg element. It returns nil if it has refused.
func (p *painter) drawing(root *xmlsrc.Node, around Surroundings) *content.Drawing {
	if !isNamed(root, "svg") {
		p.refusal = diag.Errorf(root.Pos(), "expected an SVG picture, and found <%s>", root.Name())
		return nil
	}
	initial := initialStyle(around)
	p.addSource(root, initial)
	e := p.element(root)
	if !p.enter(e) {
		return nil
	}
	defer p.leave(e)
	s := p.styleOf(e, initial)
	isZero := func(name string) bool {
		size, isGiven := p.length(e, s, name)
		return isGiven && size.value == 0
	}
	if s.isAbsent || isZero("width") || isZero("height") {
		return &content.Drawing{} // It is there to hold what other pictures use.
	}
	frame, isKnown := p.naturalSize(e, s)
	view, hasView := p.viewBox(e)
	p.given.Width = p.absolute(e, s, "width") * pointsPerPixel
	p.given.Height = p.absolute(e, s, "height") * pointsPerPixel
	if hasView {
		p.given.ViewRatio = float64(view.Width / view.Height)
		p.given.IsStretched = e.get("preserveAspectRatio").Value == "none"
	} else if n, err := numbers(e.get("viewBox").Value); err == nil && len(n) == 4 {
		p.given.IsViewEmpty = min(n[2], n[3]) == 0
	}
	if around.Width > 0 {
		frame = display.Rect{Width: around.Width / pointsPerPixel, Height: around.Height / pointsPerPixel}
		isKnown = true
	}
	fit := display.Identity()
	s.viewport = frame
	if hasView {
		s.viewport = view
		fit = p.fit(e, view, frame)
	}
	var marks []content.Mark
	s.ctm = fit
	e.isInPassing = true
	if p.applies(e) {
		marks = p.children(e, s)
	}
	if !isKnown && len(marks) > 0 {
		bounds, _ := p.bounds(marks, root) // Nothing says how large it is but what it shows.
		frame.Width = cmp.Or(p.absolute(e, s, "width"), max(bounds.X+bounds.Width, 1))
		frame.Height = cmp.Or(p.absolute(e, s, "height"), max(bounds.Y+bounds.Height, 1))
	}
	marks = p.finish(e, s, transformed(fit, marks))
	if s.background.Opacity > 0 {
		background := &content.Shape{Shape: display.Shape{Path: outlineOf(frame), Fill: s.background}}
		marks = slices.Insert(marks, 0, content.Mark(background))
	}
	whole := display.Group{
		Transform: display.Scale(pointsPerPixel, pointsPerPixel),
		Clip:      outlineOf(frame),
		Kept:      new(atomic.Value),
	}
	return &content.Drawing{
		Width: frame.Width * pointsPerPixel, Height: frame.Height * pointsPerPixel,
		Marks: layer(whole, marks), IsImported: true,
	}
}

// absolute returns a width or height, or 0 if there is none or it is a share of a room that is not known.
func (p *painter) absolute(e *element, s *style, name string) display.Pt {
	size, _ := p.length(e, s, name)
	if size.isShare || size.value < 1e-6 {
		return 0
	}
	return size.value
}

// naturalSize reports false if it has had to guess.
func (p *painter) naturalSize(e *element, s *style) (frame display.Rect, isKnown bool) {
	width, height := p.absolute(e, s, "width"), p.absolute(e, s, "height")
	view, hasView := p.viewBox(e)
	switch {
	case width > 0 && height > 0:
	case !hasView:
		return display.Rect{Width: cmp.Or(width, 300), Height: cmp.Or(height, 150)}, false
	case height > 0:
		width = height * view.Width / view.Height
	default:
		width = cmp.Or(width, view.Width)
		height = width * view.Height / view.Width
	}
	return display.Rect{Width: width, Height: height}, true
}

func outlineOf(r display.Rect) (path display.Path) {
	path.Rect(r)
	return path
}

func layer(g display.Group, marks []content.Mark) []content.Mark {
	if len(marks) == 0 {
		return nil
	}
	return []content.Mark{&content.Layer{Group: g, Marks: marks}}
}

func transformed(m display.Matrix, marks []content.Mark) []content.Mark {
	if m == display.Identity() {
		return marks
	}
	return layer(display.Group{Transform: m}, marks)
}

func clipped(to display.Rect, marks []content.Mark) []content.Mark {
	return layer(display.Group{Transform: display.Identity(), Clip: outlineOf(to)}, marks)
}
