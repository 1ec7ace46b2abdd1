package bind

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

func fieldAPI() []*script.Function {
	return []*script.Function{function("field(properties: object)", makeField)}
}

// fieldSettings is a field as a script describes it.
type fieldSettings struct {
	content.Field
	// value and options are read once the type is known.
	value, options script.Value
	// isForReader keeps a signature field from the key of --sign.
	isForReader bool
	isBare      bool
}

// fieldTypes is indexed by display.FieldKind.
var fieldTypes = []string{"text", "checkbox", "radio", "choice", "signature"}

var fieldFields = props.Fields[fieldSettings]{
	{Name: "name", Set: func(f *fieldSettings, v *props.Value) { f.Name = v.Text() }},
	{Name: "type", Set: func(f *fieldSettings, v *props.Value) {
		f.Kind = props.Choice[display.FieldKind](v, fieldTypes...)
	}},
	{Name: "label", Set: func(f *fieldSettings, v *props.Value) { f.Label = v.Text() }},
	{Name: "value", Set: func(f *fieldSettings, v *props.Value) { f.value = v.Raw }},
	{Name: "required", Set: func(f *fieldSettings, v *props.Value) { f.IsRequired = v.Bool() }},
	{Name: "readOnly", Set: func(f *fieldSettings, v *props.Value) { f.IsReadOnly = v.Bool() }},
	{Name: "bare", Set: func(f *fieldSettings, v *props.Value) { f.isBare = v.Bool() }},
	{Name: "lines", Set: func(f *fieldSettings, v *props.Value) { f.Lines = v.Int(1, 1000) }},
	{Name: "multiline", Set: func(f *fieldSettings, v *props.Value) { f.IsMultiline = v.Bool() }},
	{Name: "maxLength", Set: func(f *fieldSettings, v *props.Value) { f.MaxLength = v.Int(1, 1_000_000) }},
	{Name: "comb", Set: func(f *fieldSettings, v *props.Value) { f.IsComb = v.Bool() }},
	{Name: "checked", Set: func(f *fieldSettings, v *props.Value) { f.IsChecked = v.Bool() }},
	{Name: "options", Set: func(f *fieldSettings, v *props.Value) { f.options = v.Raw }},
	{Name: "multiple", Set: func(f *fieldSettings, v *props.Value) { f.TakesSeveral = v.Bool() }},
	{Name: "sign", Set: func(f *fieldSettings, v *props.Value) { f.isForReader = !v.Bool() }},
}

// typesTaking has the properties that only some types of field take.
var typesTaking = [...]struct {
	property string
	types    []display.FieldKind
}{
	{"lines", []display.FieldKind{display.TextField, display.ChoiceField, display.SignatureField}},
	{"multiline", []display.FieldKind{display.TextField}},
	{"maxLength", []display.FieldKind{display.TextField}},
	{"comb", []display.FieldKind{display.TextField}},
	{"checked", []display.FieldKind{display.Checkbox, display.RadioButton}},
	{"options", []display.FieldKind{display.ChoiceField}},
	{"multiple", []display.FieldKind{display.ChoiceField}},
	{"sign", []display.FieldKind{display.SignatureField}},
}

func makeField(r *Run, args []script.Value) (script.Value, error) {
	object := args[0].Object()
	f := &fieldSettings{Field: content.Field{Meta: r.cursor.Meta(display.RoleNone)}}
	look, err := props.ReadLook(r.looks, fieldFields, f, object)
	if err != nil {
		return script.Value{}, err
	}
	if err := checkFieldName(f.Name); err != nil {
		return script.Value{}, err
	}
	for _, rule := range typesTaking {
		if !object.Get(rule.property).IsNull() && !slices.Contains(rule.types, f.Kind) {
			return script.Value{}, f.misuse("", "is of the type %s, which does not take %s", fieldTypes[f.Kind], rule.property)
		}
	}
	f.Label = cmp.Or(strings.Join(strings.Fields(f.Label), " "), f.Name)
	switch f.Kind {
	case display.TextField:
		err = f.completeText(r)
	case display.Checkbox, display.RadioButton:
		err = f.completeButton(r)
	case display.ChoiceField:
		err = f.completeChoice(r)
	case display.SignatureField:
		err = f.completeSignature(r)
	}
	if err == nil {
		err = r.fields.add(&f.Field)
	}
	if err != nil {
		return script.Value{}, err
	}
	if !f.isBare {
		usual, err := r.looks.Of(usualFieldLook(f.Kind))
		if err != nil {
			return script.Value{}, err
		}
		look = r.looks.Merge(usual, look)
	}
	node := &content.Group{Meta: f.Meta, Children: []content.Node{new(f.Field)}}
	return r.build.Open(node, look, &fragment.Fragment{Size: f.size()})
}

// size is roughly the memory that the field will take.
func (f *fieldSettings) size() int64 {
	const bytesPerPiece = 2048
	size := len(f.Value) + len(f.Label) + bytesPerPiece*(1+len(f.Options))
	if f.IsComb {
		size += bytesPerPiece * len(f.Value)
	}
	for _, option := range f.Options {
		size += len(option.Value) + len(option.Label)
	}
	return int64(size)
}

// usualFieldLook is what a field has unless it is bare. Its own properties and styles come after.
func usualFieldLook(kind display.FieldKind) []cascade.Declaration {
	const mostDeclarations = 8
	look := make([]cascade.Declaration, 0, mostDeclarations)
	declare := func(name, value string) {
		look = append(look, cascade.Declaration{Name: name, Value: cascade.Text(value)})
	}
	declare("display", "inlineBox")
	declare("border", "0.5pt #767676")
	declare("font", "sans-serif")
	declare("leading", "1.2em")
	declare("align", "left")
	if kind.IsButton() {
		declare("width", "1em")
	} else {
		declare("padding", "0.2em 0.3em")
		declare("margin", "0.12em 0")
	}
	if kind == display.RadioButton {
		declare("borderRadius", "50%")
	}
	return look
}

// misuse returns an error whose message begins with the field's name.
func (f *fieldSettings) misuse(hint, format string, args ...any) error {
	return report.Misuse(hint, "the field %q "+format, append([]any{f.Name}, args...)...)
}

// textOf returns "" for null.
func textOf(r *Run, v script.Value) (string, error) {
	switch {
	case v.IsNull():
		return "", nil
	case v.IsArray() || v.Object() != nil:
		return "", report.Misuse("", "a field's value must be a text or a number, not %s", v.TypeName())
	default:
		return r.script.ToString(v)
	}
}

var onOneLine = strings.NewReplacer("\n", " ", "\t", " ")

func (f *fieldSettings) completeText(r *Run) error {
	text, err := textOf(r, f.value)
	if err != nil {
		return err
	}
	f.Value = withPlainLineEnds(text)
	f.IsMultiline = f.IsMultiline || f.Lines > 1
	if f.IsMultiline {
		const usualLines = 3
		f.Lines = cmp.Or(f.Lines, usualLines)
	} else {
		f.Value = onOneLine.Replace(f.Value)
	}
	const mostCells = 500
	switch length := utf8.RuneCountInString(f.Value); {
	case f.IsComb && f.IsMultiline:
		return f.misuse("", "cannot be a comb and have several lines")
	case f.IsComb && (f.MaxLength == 0 || f.MaxLength > mostCells):
		return f.misuse("", "is a comb, and needs a maximum length of at most %d for the number of its cells", mostCells)
	case f.MaxLength > 0 && length > f.MaxLength:
		return f.misuse("", "takes %d characters, but its value has %d", f.MaxLength, length)
	}
	return nil
}

func withPlainLineEnds(text string) string {
	for _, end := range []string{"\r\n", "\r", "\v", "\f", "\u0085", "\u2028", "\u2029"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return text
}

func (f *fieldSettings) completeButton(r *Run) (err error) {
	if f.Value, err = textOf(r, f.value); err != nil {
		return err
	}
	// The value becomes a name in the PDF, which has these limits.
	const longest = 127
	switch {
	case f.Value == "" && f.Kind == display.RadioButton:
		return f.misuse("give each button of the group its own", "is a radio button, and needs a value")
	case f.Value == "":
		f.Value = "Yes"
	case f.Value == "Off":
		return f.misuse(`write "off" or "No"`, `cannot have the value "Off", which in a PDF means that it is not checked`)
	case len(f.Value) > longest || strings.ContainsRune(f.Value, 0):
		return f.misuse("", "needs a value of at most %d bytes, and without U+0000", longest)
	}
	return nil
}

func (f *fieldSettings) completeChoice(r *Run) error {
	if !f.options.IsArray() {
		return f.misuse("", "is a choice, and needs an array of options")
	}
	indexOf := map[string]int{}
	for _, given := range f.options.Object().All() {
		option, err := readOption(r, given)
		if err != nil {
			return err
		}
		if _, isKnown := indexOf[option.Value]; !isKnown {
			indexOf[option.Value] = len(f.Options)
		}
		f.Options = append(f.Options, option)
	}
	if len(f.Options) == 0 {
		return f.misuse("", "is a choice, and needs some options")
	}
	f.IsList = f.TakesSeveral || f.Lines > 1
	if f.IsList {
		const usualLines = 4
		f.Lines = cmp.Or(f.Lines, min(len(f.Options), usualLines))
	}

	selected := []script.Value{f.value}
	if f.value.IsArray() {
		selected = nil
		for _, value := range f.value.Object().All() {
			selected = append(selected, value)
		}
	}
	if len(selected) > 1 && !f.TakesSeveral {
		return f.misuse("let it take multiple", "takes one option, but %d are selected", len(selected))
	}
	for _, value := range selected {
		text, err := textOf(r, value)
		if err != nil {
			return err
		}
		index, isKnown := indexOf[text]
		switch {
		case isKnown && !value.IsNull():
			f.Options[index].IsSelected = true
		case text != "":
			return f.misuse("", "has no option with the value %.60q", text)
		}
	}
	return nil
}

// optionSettings is an option that a script gives as an object.
type optionSettings struct{ value, label script.Value }

var optionFields = props.Fields[optionSettings]{
	{Name: "value", Set: func(o *optionSettings, v *props.Value) { o.value = v.Raw }},
	{Name: "label", Set: func(o *optionSettings, v *props.Value) { o.label = v.Raw }},
}

// readOption takes a text, or an object with a value and a label, either of which stands in for the other.
func readOption(r *Run, given script.Value) (option display.Option, err error) {
	settings := optionSettings{value: given}
	if object := given.Object(); object != nil && !object.IsArray() {
		settings = optionSettings{}
		if err := optionFields.Read(&settings, object); err != nil {
			return option, err
		}
	}
	if option.Value, err = textOf(r, settings.value); err != nil {
		return option, err
	}
	if option.Label, err = textOf(r, settings.label); err != nil {
		return option, err
	}
	if settings.label.IsNull() {
		option.Label = option.Value
	}
	option.Label = strings.Join(strings.Fields(option.Label), " ")
	if settings.value.IsNull() {
		option.Value = option.Label
	}
	return option, nil
}

func (f *fieldSettings) completeSignature(r *Run) error {
	const usualLines = 3
	f.Lines = cmp.Or(f.Lines, usualLines)
	words, err := textOf(r, f.value)
	if err != nil || r.job.Signature == nil || f.isForReader {
		return err
	}
	if f.value.IsNull() {
		words = "Digitally signed by"
	}
	f.IsSigned = true
	signature := r.job.Signature
	for _, line := range []string{words, signature.Name, signature.Time.Format("2006-01-02 15:04 MST")} {
		if parts := strings.Fields(line); len(parts) > 0 {
			f.Inscription = append(f.Inscription, strings.Join(parts, " "))
		}
	}
	return nil
}
