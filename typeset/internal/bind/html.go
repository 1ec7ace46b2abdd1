package bind

import (
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// makeFragment sets a field that holds HTML. It has a browser's default sheet, and inherits from the content round it.
func makeFragment(r *Run, args []script.Value) (script.Value, error) {
	source := htmltemplate.Fragment{
		Markup: args[0].Str(), From: r.cursor.Pos(), Host: templateHost{Run: r}, Limits: r.readingLimits(),
	}
	var err error
	if n := script.AsNode(args[0]); n != nil {
		source.From = n.Pos()
		source.Markup, err = htmltemplate.MarkupOf(n)
	}
	if err != nil || strings.TrimSpace(source.Markup) == "" {
		return script.Value{}, err
	}
	// CSS works out its ems from this size.
	doc, err := source.Document(fmt.Sprintf("font-size: %gpt", sizeOf(r.cursor.Inherited())))
	if err != nil {
		return script.Value{}, err
	}
	if err := r.memory.Hold(int(doc.Size())); err != nil {
		return script.Value{}, err
	}
	config := r.sheetsConfig(doc.Root())
	config.Defaults = r.job.CSS.Defaults(doc)
	page, err := styled.Load(config)
	if err != nil {
		return script.Value{}, err
	}
	made, err := r.dispatcher.ApplyToForeign(doc.Element().FirstChild(), page, r.makeHTMLElement)
	if err != nil {
		return script.Value{}, err
	}
	group := &content.Group{Meta: r.cursor.Meta(display.RoleNone), Children: made.Nodes}
	group.Style = &content.Style{CSSModel: content.Set(true)}
	return r.build.Content(group, made)
}

// makeHTMLElement makes those of a fragment that are more than their display says. It returns nil for all others.
func (r *Run) makeHTMLElement(n *xmlsrc.Node) (*fragment.Fragment, error) {
	attribute := func(name string) script.Value {
		text, _ := n.Attr(name)
		return script.String(text)
	}
	var made script.Value
	var err error
	switch name := n.LocalName(); {
	case name == "br":
		made, err = makeLineBreak(r, nil)
	case name == "svg":
		made, err = makeSVG(r, []script.Value{script.Node(r.script, n), {}})
	case name == "img":
		properties := r.script.NewRecord([]string{"src", "alt"}, attribute("src"), attribute("alt"))
		made, err = makeImage(r, []script.Value{properties.Value()})
	case name == "a" && attribute("href").Str() != "":
		made, err = r.build.Result(r.dispatcher.ApplyToChildren())
		if err == nil {
			made, err = makeLink(r, []script.Value{attribute("href"), made})
		}
	default:
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return r.build.Gather(made)
}
