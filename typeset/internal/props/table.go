package props

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
)

// ColumnWidth sets a column's width from "auto", a fraction such as "2fr", or a length.
func (v *Value) ColumnWidth(c *content.Column) {
	text := strings.ToLower(strings.TrimSpace(v.Raw.Str()))
	if number, ok := strings.CutSuffix(text, "fr"); ok {
		const least, most = 1e-3, 1e6
		c.Fraction, _ = strconv.ParseFloat(number, 64) // What is no number gives 0, which is refused.
		if !(c.Fraction >= least && c.Fraction <= most) {
			v.Expected(`a fraction such as "1fr"`, "")
		}
	} else if text != "" && !strings.ContainsAny(text[:1], "0123456789.-+") {
		Choice[int](v, "auto", "a fraction such as 1fr", "a length")
	} else {
		c.Width = v.Size()
	}
}

// ColumnAlign sets a column's alignment, which may be decimal.
func (v *Value) ColumnAlign(c *content.Column) {
	align := Choice[content.Align](v, "left", "center", "right", "justify", "decimal")
	c.Decimal = align > content.Justify
	if c.Decimal {
		align = content.Right
	}
	if c.Style == nil {
		c.Style = &alignments[align]
		return
	}
	style := *c.Style
	style.Align = content.Set(align)
	c.Style = &style
}

// alignments are shared, so that layout derives each style once for all tables.
var alignments = [...]content.Style{
	{Align: content.Set(content.Left)}, {Align: content.Set(content.Center)},
	{Align: content.Set(content.Right)}, {Align: content.Set(content.Justify)},
}

// Span returns how many columns or rows a cell spans. "all", or 0 as in HTML, is all that are left.
func (v *Value) Span(most int) int32 {
	if v.Raw.Str() != "all" {
		if n := v.Int(0, most); n > 0 {
			return int32(n)
		}
	}
	return content.SpanToEnd
}

// Stripes returns the fills that rows take in turn. One colour goes on every second row.
func (v *Value) Stripes() (fills []content.Opt[display.Color]) {
	text := v.Raw.Str()
	switch {
	case text == "none", text == "no", text == "" && !v.Raw.Truthy():
		return nil
	case text == "yes", text == "" && !v.Raw.IsArray() && v.Bool():
		return []content.Opt[display.Color]{{}, content.Set(display.Color{R: 0xf2, G: 0xf2, B: 0xf2})}
	}
	v.Each(func(part *Value) { fills = append(fills, part.Fill()) })
	if len(fills) == 1 {
		return slices.Insert(fills, 0, content.Opt[display.Color]{})
	}
	return fills
}

// The weights of rules are those of fine book work, which LaTeX's booktabs also uses.
var (
	heavyRule = content.Stroke{Width: content.Em(0.08)}
	lightRule = content.Stroke{Width: content.Em(0.05)}
	hairRule  = content.Stroke{Width: content.Em(0.03)}
)

// BookRules returns the rules that a table has unless it says otherwise.
func BookRules() content.TableRules {
	return content.TableRules{
		Outer:  content.Sides[content.Stroke]{Top: heavyRule, Bottom: heavyRule},
		Header: lightRule, Footer: lightRule, Groups: hairRule, Gap: content.Em(0.18),
	}
}

var ruleFields = Fields[content.TableRules]{
	{"top", func(r *content.TableRules, v *Value) { r.Outer.Top = v.Stroke() }},
	{"bottom", func(r *content.TableRules, v *Value) { r.Outer.Bottom = v.Stroke() }},
	{"sides", func(r *content.TableRules, v *Value) {
		r.Outer.Left = v.Stroke()
		r.Outer.Right = r.Outer.Left
	}},
	{"header", func(r *content.TableRules, v *Value) { r.Header = v.Stroke() }},
	{"footer", func(r *content.TableRules, v *Value) { r.Footer = v.Stroke() }},
	{"groups", func(r *content.TableRules, v *Value) { r.Groups = v.Stroke() }},
	{"rows", func(r *content.TableRules, v *Value) { r.Rows = v.Stroke() }},
	{"columns", func(r *content.TableRules, v *Value) { r.Columns = v.Stroke() }},
	{"gap", func(r *content.TableRules, v *Value) { r.Gap = v.Length() }},
}

// TableRules returns the rules that some words name, or those of an object with a stroke for each.
func (v *Value) TableRules() content.TableRules {
	book := BookRules()
	r := content.TableRules{Gap: book.Gap}
	if o := v.Raw.Object(); o != nil && !o.IsArray() {
		v.Within(ruleFields.Read(&r, o))
		return r
	}
	v.Each(func(part *Value) {
		words := []string{
			"none", "book", "all", "frame", "top", "bottom", "sides", "header", "footer", "groups", "rows", "columns",
		}
		word := words[Choice[int](part, words...)]
		draw := func(rule *content.Stroke, stroke content.Stroke, names ...string) {
			if word == "all" || slices.Contains(names, word) {
				*rule = stroke
			}
		}
		draw(&r.Outer.Top, heavyRule, "top", "book", "frame")
		draw(&r.Outer.Bottom, heavyRule, "bottom", "book", "frame")
		draw(&r.Outer.Left, heavyRule, "sides", "frame")
		draw(&r.Outer.Right, heavyRule, "sides", "frame")
		draw(&r.Header, lightRule, "header", "book")
		draw(&r.Footer, lightRule, "footer", "book")
		draw(&r.Groups, hairRule, "groups", "book")
		draw(&r.Rows, hairRule, "rows")
		draw(&r.Columns, hairRule, "columns")
	})
	return r
}

// Restroke draws all the rules that there are with one stroke.
func Restroke(r *content.TableRules, stroke content.Stroke) {
	all := []*content.Stroke{
		&r.Outer.Top, &r.Outer.Right, &r.Outer.Bottom, &r.Outer.Left,
		&r.Header, &r.Footer, &r.Groups, &r.Rows, &r.Columns,
	}
	for _, rule := range all {
		if !rule.Width.IsZero() {
			*rule = stroke
		}
	}
}

// Within refuses the value if reading the object that it holds gave an error.
func (v *Value) Within(err error) {
	if fault, ok := errors.AsType[*cascade.Error](err); ok {
		v.Fail(fault.Hint, "%s", fault.Message)
	} else if err != nil {
		v.Fail("", "%v", err)
	}
}
