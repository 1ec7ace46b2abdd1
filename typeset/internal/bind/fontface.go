package bind

import (
	"fmt"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fontface"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
)

type faceSettings struct {
	fonts.Declaration
	src string
}

var faceFields = props.Fields[faceSettings]{
	{Name: "src", Set: func(f *faceSettings, v *props.Value) { f.src = v.Text() }},
	{Name: "local", Set: func(f *faceSettings, v *props.Value) { f.Locals = v.Texts() }},
	{Name: "slant", Set: func(f *faceSettings, v *props.Value) {
		f.Italic = props.Choice[int](v, "upright", "italic") == 1
	}},
	{Name: "weight", Set: func(f *faceSettings, v *props.Value) {
		if v.Raw.Kind() != script.KindString {
			f.Lightest = fonts.Weight(v.Int(1, 1000))
			f.Boldest = f.Lightest
			return
		}
		var ok bool
		if f.Lightest, f.Boldest, ok = fontface.Weights(v.Text()); !ok {
			v.Expected(`a weight or two, such as "bold" or "100 900"`, "")
		}
	}},
	{Name: "stretch", Set: func(f *faceSettings, v *props.Value) { f.Stretch = v.Stretch() }},
	{Name: "range", Set: func(f *faceSettings, v *props.Value) {
		var ok bool
		if f.Ranges, ok = fontface.Ranges(v.Text()); !ok {
			v.Expected(`characters such as "U+0-FF, U+20AC"`, "")
		}
	}},
}

func declareFace(r *Run, args []script.Value) (script.Value, error) {
	face := faceSettings{Declaration: fonts.Declaration{Family: args[0].Str()}}
	if err := faceFields.Read(&face, args[1].Object()); err != nil {
		return script.Value{}, err
	}
	if face.src == "" && face.Locals == nil {
		return script.Value{}, fmt.Errorf("the face of %.60q needs src or local", face.Family)
	}
	if face.src != "" {
		file, err := r.assets.FontFile(face.src)
		if err != nil {
			return script.Value{}, fmt.Errorf("fontFace: %w", err)
		}
		face.Files = []*fonts.File{file}
	}
	return script.Value{}, r.assets.DeclareFont(face.Declaration)
}

// declareSheetFaces declares those of @font-face rules. Sheets declare far more faces than a page uses, so what is
// wrong with one is reported only when text is set in it.
func declareSheetFaces(r *Run, page *styled.Page) error {
	for _, face := range page.FontFaces {
		rule, isWhole := fontface.ReadRule(face.Declarations)
		if !isWhole {
			continue
		}
		for _, address := range rule.Addresses {
			file, err := r.assets.SheetFont(face.Resolve(address))
			if err != nil {
				return diag.Errorf(face.Pos, "%w", err)
			}
			rule.Files = append(rule.Files, file)
		}
		if face.IsPublishers && !hasUsableFile(page, rule, face.Pos) {
			continue
		}
		if err := r.assets.DeclareFont(rule.Declaration); err != nil {
			return diag.Errorf(face.Pos, "%w", err)
		}
		page.AddFamily(rule.Family)
	}
	return nil
}

// hasUsableFile reports whether a book's face can be read, and tells the page if its files cannot.
func hasUsableFile(page *styled.Page, rule fontface.Rule, at diag.Pos) bool {
	var fault error
	for _, file := range rule.Files {
		if fault = file.Check(); fault == nil {
			return true
		}
	}
	if fault != nil {
		page.NoteFontFault(rule.Family, at, fault)
	}
	return false
}

// withFaces returns a style, which may be nil, with the faces that the document has declared.
func withFaces(r *Run, style *content.Style) *content.Style {
	declared := r.assets.Fonts()
	if declared == nil {
		return style
	}
	var own content.Style
	if style != nil {
		own = *style
	}
	own.Faces = declared
	return &own
}
