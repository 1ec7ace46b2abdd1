package svg

import (
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/raster"
	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
)

// embedded is an image within a picture. It has no marks if it could not be read, or is still being drawn.
type embedded struct {
	marks []content.Mark
	// frame is what the marks cover, in pixels.
	frame display.Rect
	work  int
}

func (p *painter) image(e *element, s *style) []content.Mark {
	a := href(e.Node)
	if a == nil || s.isInvisible || s.isClip {
		return nil
	}
	image, err := p.loadImage(e, strings.TrimSpace(a.Text()))
	if err != nil {
		p.report(diag.Errorf(a.Pos(), "SVG: image: %w", err))
	}
	if image == nil || image.marks == nil || !p.spend(image.work, e.Node) {
		return nil
	}
	natural := image.frame
	frame := p.area(e, s, display.Rect{Width: -1, Height: -1})
	switch {
	case frame.Width < 0 && frame.Height < 0:
		frame.Width, frame.Height = natural.Width, natural.Height
	case frame.Width < 0:
		frame.Width = frame.Height * natural.Width / natural.Height
	case frame.Height < 0:
		frame.Height = frame.Width * natural.Height / natural.Width
	}
	if isEmpty(frame) {
		return nil
	}
	marks := layer(display.Group{Transform: p.fit(e, natural, frame)}, image.marks)
	p.ornaments[marks[0].(*content.Layer)] = true
	// The frame is the bounding box, whatever part of it is covered.
	marks = append(marks, &content.Shape{Shape: display.Shape{Path: outlineOf(frame)}})
	if strings.Contains(e.get("preserveAspectRatio").Value, "slice") {
		return clipped(frame, marks)
	}
	return marks
}

func (p *painter) loadImage(e *element, address string) (image *embedded, err error) {
	key := address
	path := e.Pos().File()
	isInline := dataurl.Is(address)
	if !isInline {
		address, _, _ = strings.Cut(address, "#")
		path, err = pathOf(e, address)
		if err != nil {
			return nil, err
		}
		key = path
	}
	image = p.images[key]
	if image != nil {
		return image, nil
	}
	image = new(embedded)
	p.images[key] = image
	var data []byte
	if isInline {
		data, err = dataurl.Decode(address)
	} else {
		data, err = p.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	if IsSVG(data) {
		return image, p.embedSVG(image, path, data)
	}
	pixels, err := raster.LoadWithin(data, p.roomLeft())
	if err != nil {
		return nil, fmt.Errorf("%.40s: %w", address, err)
	}
	if pixels.Warning != nil {
		p.warn(e.Pos(), "image: %.40s: %v", address, pixels.Warning)
	}
	across, down := pixels.Pixels()
	image.frame = display.Rect{Width: display.Pt(across), Height: display.Pt(down)}
	image.marks = []content.Mark{&content.Picture{Picture: display.Picture{Rect: image.frame, Image: pixels}}}
	const pixelsPerWork = 32
	p.imageBytes += pixels.Bytes()
	p.work += across * down / pixelsPerWork
	p.earned += len(data)
	return image, nil
}

func (p *painter) embedSVG(image *embedded, path string, data []byte) error {
	doc, err := parse(path, data, p.roomLeft())
	if err != nil {
		return err
	}
	before := p.work
	if drawing := p.drawing(doc.Element(), Surroundings{}); drawing != nil {
		image.frame = display.Rect{Width: drawing.Width / pointsPerPixel, Height: drawing.Height / pointsPerPixel}
		image.marks = transformed(display.Scale(1/pointsPerPixel, 1/pointsPerPixel), drawing.Marks)
		image.work, p.work = p.work-before, before
	}
	return nil
}
