package bind

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/raster"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/assets"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

type imageSettings struct {
	src  string
	page int
}

var imageFields = props.Fields[imageSettings]{
	{Name: "src", Set: func(i *imageSettings, v *props.Value) { i.src = v.Text() }},
	{Name: "page", Set: func(i *imageSettings, v *props.Value) { i.page = v.Int(1, 1e9) }},
}

func makeImage(r *Run, args []script.Value) (script.Value, error) {
	settings := imageSettings{src: args[0].Str(), page: 1}
	node, err := readPicture(r, imageFields, &settings, args[0].Object())
	if err != nil {
		return script.Value{}, err
	}
	if settings.src == "" {
		return placeholder(r, diag.Errorf(node.Pos, "the image has no src"), "no image")
	}
	if r.sheets.isStyledPage {
		settings.src = assets.PagePath(settings.src)
	}
	image, err := r.assets.Image(settings.src, settings.page)
	if err != nil {
		return placeholder(r, imageFault(r, err, settings.src), assets.NameOf(settings.src))
	}
	node.Source = image.Source
	node.Alt = cmp.Or(node.Alt, image.Title)
	if r.sheets.isStyledPage {
		r.assets.SizeByCSS(node, settings.src)
	}
	return r.build.Content(node)
}

// imageFault points into the picture's file if the fault is there, and otherwise at where its path was written.
func imageFault(r *Run, err error, src string) *diag.Diagnostic {
	if inside, ok := errors.AsType[*diag.Diagnostic](err); ok && inside.Pos.IsValid() {
		return report.ShownAt(inside, r.cursor.Pos())
	}
	if origin := r.cursor.AttributeWith(src); origin != nil {
		return diag.Errorf(origin.Pos(), "image: %w", err)
	}
	d := diag.Errorf(r.cursor.Pos(), "image: %w", err)
	if caller := r.cursor.LayoutLine(); caller.IsValid() && errors.Is(err, fs.ErrNotExist) {
		d.WithNote(caller, "asked for here")
		d.WithHint("a path starts at the document; asset(path) starts at the layout")
	}
	return d
}

// placeholder reports content that cannot be printed, and stands in for it in a draft.
func placeholder(r *Run, d *diag.Diagnostic, text string) (script.Value, error) {
	r.log.Add(d)
	look := cascade.Fixed("border", "0.8pt red", "padding", "0.3em", "color", "red",
		"font", "sans-serif", "size", "8pt")
	meta := r.cursor.Meta(display.RoleNone)
	label := &content.Text{Meta: meta, Text: fmt.Sprintf("%.80s", text)}
	return r.build.Content(look.Apply(&content.InlineBox{Meta: meta, Children: []content.Node{label}}))
}

func pdfPageCount(r *Run, args []script.Value) (script.Value, error) {
	count, err := r.assets.PageCount(args[0].Str())
	return script.Int(count), err
}

// asset returns the absolute path of a file beside the script that calls it.
func asset(r *Run, args []script.Value) (script.Value, error) {
	path, err := r.assets.Beside(r.script.Caller().File(), args[0].Str())
	if err != nil {
		return script.Value{}, err
	}
	return r.script.NewString(path)
}

// imageSize gives null for what cannot be shown, so that a layout can try another file.
func imageSize(r *Run, args []script.Value) (script.Value, error) {
	image, err := r.assets.Image(args[0].Str(), 1)
	isShown := err == nil
	if !isShown {
		return script.Value{}, nil
	}
	width, height := image.Source.Size()
	var pixels script.Value
	if picture, ok := image.Source.(*raster.Image); ok {
		across, _ := picture.Pixels()
		pixels = script.Int(across)
	}
	names := []string{"width", "height", "pixels"}
	return r.script.NewRecord(names, script.Double(float64(width)), script.Double(float64(height)), pixels).Value(), nil
}
