package bind

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func tableAPI() []*script.Function {
	return []*script.Function{
		function("table(...rows)", (*Run).table),
		function("rowGroup(...rows)", (*Run).rowGroup),
		function("row(...cells)", (*Run).row),
		function("cell(...content)", (*Run).cell),
	}
}

// These are how a table's parts look until its layout says more.
var (
	plainTable = sync.OnceValue(func() *props.Look {
		return props.Literal("align", "left", "indent", "0", "hang", "0", "features", "lnum, tnum", "margin", "1em 0")
	})
	plainHeader  = sync.OnceValue(func() *props.Look { return props.Literal("weight", "bold", "valign", "bottom") })
	plainCaption = sync.OnceValue(func() *props.Look { return props.Literal("role", "caption", "marginBottom", "0.5em") })
	plainCarried = sync.OnceValue(func() *props.Look { return props.Literal("slant", "italic") })
)

// tableSettings is what a call of table says, with its content still as the script gave it.
type tableSettings struct {
	content.Table
	looks  *props.Looks
	aligns []props.Value
	stroke content.Opt[content.Stroke]

	header, footer, caption, continued, carried, brought script.Value
	repeatFooter                                         content.Opt[bool]
	carry                                                []int
}

var tableFields = props.Fields[tableSettings]{
	{Name: "id", Set: func(t *tableSettings, v *props.Value) { t.ID = v.Text() }},
	{Name: "columns", Set: (*tableSettings).readColumns},
	{Name: "align", Set: func(t *tableSettings, v *props.Value) {
		v.Each(func(part *props.Value) {
			part.ColumnAlign(new(content.Column))
			t.aligns = append(t.aligns, *part)
		})
	}},
	{Name: "decimal", Set: func(t *tableSettings, v *props.Value) {
		if t.DecimalSign = v.Text(); t.DecimalSign != "." && t.DecimalSign != "," {
			v.Fail("", `expected "." or ",", not %.60q`, t.DecimalSign)
		}
	}},
	{Name: "stub", Set: func(t *tableSettings, v *props.Value) { t.Stub = content.Set(v.Int(0, content.MaxTableColumns)) }},
	{Name: "cellPadding", Set: func(t *tableSettings, v *props.Value) { t.CellPadding = v.Sides((*props.Value).Length) }},
	{Name: "rules", Set: func(t *tableSettings, v *props.Value) { t.Rules = v.TableRules() }},
	{Name: "stroke", Set: func(t *tableSettings, v *props.Value) { t.stroke = content.Set(v.Stroke()) }},
	{Name: "stripes", Set: func(t *tableSettings, v *props.Value) { t.Stripes = v.Stripes() }},
	{Name: "header", Set: func(t *tableSettings, v *props.Value) { t.header = v.Raw }},
	{Name: "footer", Set: func(t *tableSettings, v *props.Value) { t.footer = v.Raw }},
	{Name: "repeatHeader", Set: func(t *tableSettings, v *props.Value) { t.HeaderOnce = !v.Bool() }},
	{Name: "repeatFooter", Set: func(t *tableSettings, v *props.Value) { t.repeatFooter = content.Set(v.Bool()) }},
	{Name: "caption", Set: func(t *tableSettings, v *props.Value) { t.caption = v.Raw }},
	{Name: "continued", Set: func(t *tableSettings, v *props.Value) { t.continued = v.Raw }},
	{Name: "carry", Set: func(t *tableSettings, v *props.Value) {
		v.Each(func(part *props.Value) { t.carry = append(t.carry, part.Int(0, content.MaxTableColumns-1)) })
	}},
	{Name: "carried", Set: func(t *tableSettings, v *props.Value) { t.carried = v.Raw }},
	{Name: "brought", Set: func(t *tableSettings, v *props.Value) { t.brought = v.Raw }},
}

// columnSettings has the alignment apart, since it goes on top of the column's other styles.
type columnSettings struct {
	content.Column
	align script.Value
}

var columnFields = props.Fields[columnSettings]{
	{Name: "width", Set: func(c *columnSettings, v *props.Value) { v.ColumnWidth(&c.Column) }},
	{Name: "align", Set: func(c *columnSettings, v *props.Value) { c.align = v.Raw }},
	{Name: "valign", Set: func(c *columnSettings, v *props.Value) { c.VAlign = v.VAlign() }},
	{Name: "fill", Set: func(c *columnSettings, v *props.Value) { c.Fill = v.Fill() }},
}

// readColumns takes a count, or for each column a width or an object of properties.
func (t *tableSettings) readColumns(v *props.Value) {
	if _, err := strconv.Atoi(strings.TrimSpace(v.Raw.Str())); err == nil || v.Raw.IsNumber() {
		t.Columns = make([]content.Column, v.Int(1, content.MaxTableColumns))
		return
	}
	v.Each(func(part *props.Value) {
		var c columnSettings
		if o := part.Raw.Object(); o == nil || o.IsArray() {
			part.ColumnWidth(&c.Column)
		} else {
			look, err := props.ReadLook(t.looks, columnFields, &c, o)
			part.Within(err)
			var box *content.Box
			if c.Style, box = look.Parts(); box != nil {
				part.Fail("give it to the column's cells", "a column has no margin, padding or border")
			}
			if !c.align.IsNull() {
				part.Part(c.align, func(v *props.Value) { v.ColumnAlign(&c.Column) })
			}
		}
		t.Columns = append(t.Columns, c.Column)
	})
}

// alignColumns gives one alignment to all the columns, or else one to each.
func (r *Run) alignColumns(t *tableSettings) {
	if len(t.aligns) == 1 {
		t.aligns[0].ColumnAlign(&t.OtherColumns)
		for i := range t.Columns {
			if c := &t.Columns[i]; c.Style == nil || !c.Style.Align.IsSet {
				t.aligns[0].ColumnAlign(c)
			}
		}
		return
	}
	if t.Columns == nil {
		t.Columns = make([]content.Column, len(t.aligns))
	}
	if len(t.aligns) > 0 && len(t.aligns) != len(t.Columns) {
		r.report(diag.Warningf(t.Pos, "align names %d columns, but columns names %d", len(t.aligns), len(t.Columns)))
	}
	for i := range min(len(t.aligns), len(t.Columns)) {
		t.aligns[i].ColumnAlign(&t.Columns[i])
	}
}

func (r *Run) table(args []script.Value) (script.Value, error) {
	t := &tableSettings{looks: &r.program.looks}
	t.Meta, t.Rules = r.meta(display.RoleTable), props.BookRules()
	t.CellPadding = content.Sides[content.Length]{Top: content.Em(0.14), Right: content.Em(0.6), Bottom: content.Em(0.14), Left: content.Em(0.6)}
	object, rows := properties(args)
	look, err := props.ReadLook(t.looks, tableFields, t, object)
	if err != nil {
		return script.Value{}, err
	}
	if r.alignColumns(t); t.stroke.IsSet {
		props.Restroke(&t.Rules, t.stroke.Value)
	}
	// A footer usually holds the grand total, which would belie the one that is carried.
	t.FooterOnce = !t.repeatFooter.Or(t.carry == nil)

	var all, captions piece
	steps := []func() error{
		func() error { return r.appendPart(&all, content.TableHeader, plainHeader(), t.header) },
		func() error { return r.appendRows(&all, display.RoleTableCell, rows, 0) },
		func() error { return r.appendPart(&all, content.TableFooter, nil, t.footer) },
		func() error { return r.setCaption(&t.Caption, &captions, t.caption) },
		func() error { return r.setCaption(&t.Continued, &captions, t.continued) },
		func() error { return r.setCarry(t) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return script.Value{}, err
		}
	}
	t.Children = all.nodes
	return r.open(&t.Table, r.program.looks.Merge(plainTable(), look), &all, &captions)
}

// setCaption keeps plain text clear of the table, and leaves a block as it is.
func (r *Run) setCaption(caption *content.Node, all *piece, v script.Value) error {
	made, err := r.gather(v)
	if err != nil || len(made.nodes) == 0 {
		return err
	}
	*caption = made.node()
	if _, isBlock := made.nodes[len(made.nodes)-1].(*content.Block); !isBlock {
		*caption = withLook(&content.Block{Meta: r.meta(display.RoleNone), Children: made.nodes}, plainCaption())
	}
	return r.append(all, made)
}

func (r *Run) setCarry(t *tableSettings) (err error) {
	if t.carry == nil {
		return nil
	}
	t.Carry = &content.Carry{Columns: t.carry}
	t.Carry.Forward, err = r.carryRow(t.carried, func(words carryWords) string { return words.carried })
	if err != nil {
		return err
	}
	t.Carry.Brought, err = r.carryRow(t.brought, func(words carryWords) string { return words.brought })
	return err
}

// carryRow takes a label, or a function of the totals that gives a label or rows.
// With neither, the label is the usual one in the table's language.
func (r *Run) carryRow(v script.Value, usual func(carryWords) string) (content.CarryRow, error) {
	meta := r.meta(display.RoleNone)
	label := func(nodes ...content.Node) content.Node {
		return withLook(&content.Group{Meta: meta, Children: nodes}, plainCarried())
	}
	if v.IsNull() {
		return func(totals []content.Total) (content.Node, error) {
			return label(&content.Text{Meta: meta, Text: usual(carryWordsIn(totals[0].Lang))}), nil
		}, nil
	}
	if v.Function() == nil {
		made, err := r.gather(v)
		if err != nil {
			return nil, err
		}
		given := label(made.nodes...)
		return func([]content.Total) (content.Node, error) { return given, nil }, nil
	}
	at := r.at
	r.callbacks = append(r.callbacks, v)
	return func(totals []content.Total) (content.Node, error) {
		args := make([]script.Value, len(totals))
		for i, total := range totals {
			args[i] = r.c.NewRecord([]string{"exact", "text"}, script.String(total.Exact), script.String(total.Text)).Value()
		}
		return r.callBack(at, v, args...)
	}, nil
}

// tableWithLook is withLook for a table and its parts.
func tableWithLook(node content.Node, meta content.Meta, look *props.Look) content.Node {
	style, box := look.Parts()
	switch n := node.(type) {
	case *content.Table:
		restyled := *n
		restyled.Meta, restyled.Style, restyled.Box = meta, style, box
		if look != nil && look.Display == props.InlineBox {
			return &content.InlineBox{Meta: content.Meta{Pos: meta.Pos}, Children: []content.Node{&restyled}}
		}
		return &restyled
	case *content.RowGroup:
		return &content.RowGroup{Meta: meta, Style: style, Box: box, Part: n.Part, Children: n.Children}
	case *content.Row:
		return &content.Row{Meta: meta, Style: style, Box: box, Children: n.Children}
	case *content.Cell:
		restyled := *n
		restyled.Meta, restyled.Style, restyled.Box, restyled.Padded = meta, style, box, look.Padded()
		return &restyled
	default:
		return node
	}
}

func holds(p *piece, test func(content.Node) bool) bool { return slices.ContainsFunc(p.nodes, test) }
