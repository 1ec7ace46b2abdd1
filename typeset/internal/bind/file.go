package bind

import (
	"bytes"
	"cmp"
	"mime"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// fileAPI is about the PDF as a file, rather than its pages.
func fileAPI() []*script.Function {
	return []*script.Function{
		function("attach(properties: object)", attach),
		function("xmp(schema: object, properties: object)", xmp),
		function("encrypt(properties: object)", encrypt),
		function("conformsTo(standard: string)", func(r *Run, args []script.Value) (script.Value, error) {
			return script.Bool(slices.Contains(r.job.Standards, args[0].Str())), nil
		}),
	}
}

type attachSettings struct {
	display.Attachment
	src  string
	data script.Value
}

var attachFields = props.Fields[attachSettings]{
	{Name: "name", Set: func(a *attachSettings, v *props.Value) { a.Name = v.Text() }},
	{Name: "src", Set: func(a *attachSettings, v *props.Value) { a.src = v.Text() }},
	{Name: "data", Set: func(a *attachSettings, v *props.Value) { a.data = v.Raw }},
	{Name: "description", Set: func(a *attachSettings, v *props.Value) { a.Description = v.Text() }},
	{Name: "date", Set: func(a *attachSettings, v *props.Value) { a.Date = dateIn(v) }},
	{Name: "type", Set: func(a *attachSettings, v *props.Value) {
		const longest = 127
		mediaType, _, err := mime.ParseMediaType(v.Text())
		a.MediaType = mediaType
		if err != nil || !strings.Contains(mediaType, "/") || len(mediaType) > longest {
			v.Fail("", `expected a media type such as "text/csv", not %.60q`, v.Text())
		}
	}},
	{Name: "relationship", Set: func(a *attachSettings, v *props.Value) {
		names := []string{"Source", "Data", "Alternative", "Supplement", "Unspecified"}
		a.Relationship = names[props.Choice[int](v, names...)]
	}},
}

func attach(r *Run, args []script.Value) (script.Value, error) {
	a := attachSettings{Attachment: display.Attachment{Relationship: "Unspecified", Source: r.cursor.Pos()}}
	err := attachFields.Read(&a, args[0].Object())
	node := script.AsNode(a.data)
	switch {
	case err != nil:
	case a.src != "" && a.data.IsNull():
		a.Name = cmp.Or(a.Name, filepath.Base(a.src))
		_, a.Data, err = r.assets.ReadFile(a.src)
	case a.src != "":
		err = report.Misuse("", "attach takes src or data, not both")
	case node != nil:
		a.Data, err = bytesOf(node)
	case a.data.Kind() == script.KindBinary:
		a.Data = bytes.Clone(a.data.Binary().Bytes)
	case a.data.Kind() == script.KindString:
		a.Data = []byte(a.data.Str())
	default:
		err = report.Misuse("", "attach needs src, or data that is a string, a binary or an XML node")
	}
	if err == nil {
		err = r.script.Reserve(len(a.Data))
	}
	if err != nil {
		return script.Value{}, err
	}
	// Whoever saves it must not be led into another folder.
	a.Name = strings.Map(func(c rune) rune {
		if c == '/' || c == '\\' || c == ':' || unicode.IsControl(c) {
			return '_'
		}
		return c
	}, a.Name)
	if strings.Trim(a.Name, ". ") == "" || len(a.Name) > 255 {
		return script.Value{}, report.Misuse("", "an attachment needs a name of at most 255 bytes")
	}
	if slices.ContainsFunc(r.metadata.Attachments, func(old display.Attachment) bool { return old.Name == a.Name }) {
		return script.Value{}, report.Misuse("", "there is already an attachment named %q", a.Name)
	}
	a.MediaType = cmp.Or(a.MediaType, mediaTypeOf(a.Name))
	r.memory.Count(len(a.Data))
	r.metadata.Attachments = append(r.metadata.Attachments, a.Attachment)
	return script.Value{}, nil
}

// mediaTypeOf does not ask the system, whose answers differ from one machine to the next.
func mediaTypeOf(name string) string {
	switch extension := strings.TrimPrefix(strings.ToLower(filepath.Ext(name)), "."); extension {
	case "xml", "csv", "html":
		return "text/" + extension
	case "json", "pdf", "zip":
		return "application/" + extension
	case "txt":
		return "text/plain"
	default:
		return "application/octet-stream"
	}
}

// bytesOf gives a whole file as it was read, and writes anything less as XML.
func bytesOf(n *xmlsrc.Node) ([]byte, error) {
	if doc := n.Document(); n == doc.Root() || n == doc.Element() {
		if data, err := doc.Original(); data != nil || err != nil {
			return data, err
		}
	}
	var out bytes.Buffer
	err := n.Write(&out, xmlsrc.WriteOptions{Declaration: true})
	return out.Bytes(), err
}

func isXMLName(name string) bool {
	ok, _ := regexp.MatchString(`^[A-Za-z_][\w.-]{0,99}$`, name)
	return ok
}

// A standard claimed by hand might be untrue, and the other schemas of PDF have types that text would break.
var (
	reservedNamespaces = []string{
		"http://ns.adobe.com/", "http://purl.org/dc/", "http://www.aiim.org/",
		"http://www.npes.org/", "http://www.w3.org/", "adobe:ns:",
	}
	reservedPrefixes = []string{"pdf", "xmp", "xml", "rdf"}
)

var schemaFields = props.Fields[display.Schema]{
	{Name: "description", Set: func(s *display.Schema, v *props.Value) { s.Description = v.Text() }},
	{Name: "namespace", Set: func(s *display.Schema, v *props.Value) {
		s.Namespace = v.Text()
		isPart := func(reserved string) bool { return strings.Contains(s.Namespace, reserved) }
		if slices.ContainsFunc(reservedNamespaces, isPart) {
			v.Fail("set the title and the like with metadata()", "%q belongs to a standard", s.Namespace)
		}
	}},
	{Name: "prefix", Set: func(s *display.Schema, v *props.Value) {
		s.Prefix = v.Text()
		isStart := func(reserved string) bool { return strings.HasPrefix(strings.ToLower(s.Prefix), reserved) }
		isReserved := slices.ContainsFunc(reservedPrefixes, isStart)
		if !isXMLName(s.Prefix) || isReserved || s.Prefix == "dc" || s.Prefix == "x" {
			v.Fail("", "%.60q cannot be a prefix of your own", s.Prefix)
		}
	}},
}

func xmp(r *Run, args []script.Value) (script.Value, error) {
	var schema display.Schema
	if err := schemaFields.Read(&schema, args[0].Object()); err != nil {
		return script.Value{}, err
	}
	isTaken := func(old display.Schema) bool { return old.Namespace == schema.Namespace || old.Prefix == schema.Prefix }
	isURI := strings.Contains(schema.Namespace, ":")
	if !isURI || schema.Prefix == "" || slices.ContainsFunc(r.metadata.Schemas, isTaken) {
		const message = "xmp needs a namespace that is a URI, and a prefix, neither of them used before"
		return script.Value{}, report.Misuse("", message)
	}
	for _, property := range props.Settings(nil, args[1].Object()) {
		if !isXMLName(property.Name) {
			return script.Value{}, report.Misuse("", "%.60q cannot be the name of an XMP property", property.Name)
		}
		if !property.Value.IsNull() {
			text, err := r.script.ToString(property.Value)
			if err != nil {
				return script.Value{}, err
			}
			schema.Properties = append(schema.Properties, [2]string{property.Name, text})
			r.memory.Count(len(text))
		}
	}
	r.metadata.Schemas = append(r.metadata.Schemas, schema)
	return script.Value{}, nil
}

var protectionFields = props.Fields[display.Protection]{
	{Name: "password", Set: func(p *display.Protection, v *props.Value) { p.Password = v.Text() }},
	{Name: "ownerPassword", Set: func(p *display.Protection, v *props.Value) { p.OwnerPassword = v.Text() }},
	{Name: "print", Set: func(p *display.Protection, v *props.Value) { p.NoPrint = !v.Bool() }},
	{Name: "copy", Set: func(p *display.Protection, v *props.Value) { p.NoCopy = !v.Bool() }},
	{Name: "edit", Set: func(p *display.Protection, v *props.Value) { p.NoEdit = !v.Bool() }},
}

// encrypt refuses a password that is named but empty, as that of a record which lacks one would be.
func encrypt(r *Run, args []script.Value) (script.Value, error) {
	keepPasswordsSecret(r, args[0].Object())
	p := new(display.Protection)
	if err := protectionFields.Read(p, args[0].Object()); err != nil {
		return script.Value{}, err
	}
	if p.Password == "" && (p.OwnerPassword == "" || slices.Contains(args[0].Object().AppendKeys(nil), "password")) {
		return script.Value{}, report.Misuse("for a PDF that anyone may open, give only ownerPassword",
			"encrypt: the password is empty")
	}
	r.metadata.Protection = p
	return script.Value{}, nil
}
