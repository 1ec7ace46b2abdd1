package bind

import (
	"strconv"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func tableAPI() []*script.Function {
	return []*script.Function{
		function("table(...rows)", makeTable),
		function("rowGroup(...rows)", makeRowGroup),
		function("row(...cells)", makeRow),
		function("cell(...content)", makeCell),
	}
}

// These are how a table's parts look until its layout says more.
var (
	plainTable = sync.OnceValue(func() *cascade.Look {
		return cascade.Fixed("align", "left", "indent", "0", "hang", "0", "features", "lnum, tnum", "margin", "1em 0")
	})
	plainHeader  = sync.OnceValue(func() *cascade.Look { return cascade.Fixed("weight", "bold", "valign", "bottom") })
	plainCaption = sync.OnceValue(func() *cascade.Look {
		return cascade.Fixed("role", "caption", "marginBottom", "0.5em")
	})
	plainGroupHeading = sync.OnceValue(func() *cascade.Look {
		return cascade.Fixed("weight", "bold", "repeat", "yes")
	})
	plainCarried = sync.OnceValue(func() *cascade.Look { return cascade.Fixed("slant", "italic") })
)

// tableSettings is what a call of table says, with its content still as the script gave it.
type tableSettings struct {
	content.Table
	looks  *cascade.Looks
	aligns []props.Value
	stroke content.Opt[content.Stroke]

	header, footer, caption, continued script.Value
	repeatFooter                       content.Opt[bool]
	carrySettings
}

// carrySettings is what a table or a group says of its totals.
type carrySettings struct {
	carry            []int
	carried, brought script.Value
}

func (c *carrySettings) readCarry(v *props.Value) {
	v.Each(func(part *props.Value) { c.carry = append(c.carry, part.Int(0, content.MaxTableColumns-1)) })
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
	{Name: "stub", Set: func(t *tableSettings, v *props.Value) {
		t.Stub = content.Set(v.Int(0, content.MaxTableColumns))
	}},
	{Name: "cellPadding", Set: func(t *tableSettings, v *props.Value) { t.CellPadding = v.Sides() }},
	{Name: "rules", Set: func(t *tableSettings, v *props.Value) { t.Rules = v.TableRules() }},
	{Name: "stroke", Set: func(t *tableSettings, v *props.Value) { t.stroke = content.Set(v.Stroke()) }},
	{Name: "stripes", Set: func(t *tableSettings, v *props.Value) { t.Stripes = v.Stripes() }},
	{Name: "header", Set: func(t *tableSettings, v *props.Value) { t.header = v.Raw }},
	{Name: "footer", Set: func(t *tableSettings, v *props.Value) { t.footer = v.Raw }},
	{Name: "repeatHeader", Set: func(t *tableSettings, v *props.Value) { t.HeaderOnce = !v.Bool() }},
	{Name: "repeatFooter", Set: func(t *tableSettings, v *props.Value) { t.repeatFooter = content.Set(v.Bool()) }},
	{Name: "caption", Set: func(t *tableSettings, v *props.Value) { t.caption = v.Raw }},
	{Name: "continued", Set: func(t *tableSettings, v *props.Value) { t.continued = v.Raw }},
	{Name: "carry", Set: func(t *tableSettings, v *props.Value) { t.readCarry(v) }},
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
func alignColumns(r *Run, t *tableSettings) {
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
		r.log.Add(diag.Warningf(t.Pos, "align names %d columns, but columns names %d", len(t.aligns), len(t.Columns)))
	}
	for i := range min(len(t.aligns), len(t.Columns)) {
		t.aligns[i].ColumnAlign(&t.Columns[i])
	}
}

func makeTable(r *Run, args []script.Value) (script.Value, error) {
	t := &tableSettings{looks: r.looks}
	t.Meta = r.cursor.Meta(display.RoleTable)
	t.Rules = props.BookRules()
	t.CellPadding = content.Sides[content.Length]{
		Top: content.Em(0.14), Right: content.Em(0.6), Bottom: content.Em(0.14), Left: content.Em(0.6),
	}
	object, rows := properties(args)
	look, err := props.ReadLook(t.looks, tableFields, t, object)
	if err != nil {
		return script.Value{}, err
	}
	alignColumns(r, t)
	if t.stroke.IsSet {
		props.Restroke(&t.Rules, t.stroke.Value)
	}
	// A footer usually holds the grand total, which would belie the one that is carried.
	t.FooterOnce = !t.repeatFooter.Or(t.carry == nil)

	var all, captions fragment.Fragment
	steps := []func() error{
		func() error { return appendPart(r, &all, content.TableHeader, plainHeader(), t.header) },
		func() error { return appendRows(r, &all, display.RoleTableCell, rows, 0) },
		func() error { return appendPart(r, &all, content.TableFooter, nil, t.footer) },
		func() error { return setCaption(r, &t.Caption, &captions, t.caption) },
		func() error { return setCaption(r, &t.Continued, &captions, t.continued) },
		func() error { return setCarry(r, t) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return script.Value{}, err
		}
	}
	t.Children = all.Nodes
	return r.build.Open(&t.Table, r.looks.Merge(plainTable(), look), &all, &captions)
}

// setCaption keeps plain text clear of the table, and leaves a block as it is.
func setCaption(r *Run, caption *content.Node, all *fragment.Fragment, v script.Value) error {
	made, err := r.build.Gather(v)
	if err != nil || len(made.Nodes) == 0 {
		return err
	}
	*caption = made.Node()
	if _, isBlock := made.Nodes[len(made.Nodes)-1].(*content.Block); !isBlock {
		*caption = plainCaption().Apply(&content.Block{Meta: r.cursor.Meta(display.RoleNone), Children: made.Nodes})
	}
	return r.build.Append(all, made)
}

func setCarry(r *Run, t *tableSettings) (err error) {
	if t.carry != nil {
		t.Carry, err = t.makeCarry(r)
	}
	return err
}

func (c *carrySettings) makeCarry(r *Run) (carry *content.Carry, err error) {
	carry = &content.Carry{Columns: c.carry}
	carry.Forward, err = carryRow(r, c.carried, func(words carryWords) string { return words.carried })
	if err != nil {
		return nil, err
	}
	carry.Brought, err = carryRow(r, c.brought, func(words carryWords) string { return words.brought })
	return carry, err
}

// carryRow takes a label, or a function of the totals that gives a label or rows.
// With neither, the label is the usual one in the table's language, after the name of a group.
func carryRow(r *Run, v script.Value, usual func(carryWords) string) (content.CarryRow, error) {
	meta := r.cursor.Meta(display.RoleNone)
	label := func(nodes ...content.Node) content.Node {
		return plainCarried().Apply(&content.Group{Meta: meta, Children: nodes})
	}
	if v.IsNull() {
		return func(totals []content.Total) (content.Node, error) {
			text := usual(carryWordsIn(totals[0].Lang))
			if group := totals[0].Group; group != "" {
				text = group + " – " + text
			}
			return label(&content.Text{Meta: meta, Text: text}), nil
		}, nil
	}
	if v.Function() == nil {
		made, err := r.build.Gather(v)
		if err != nil {
			return nil, err
		}
		given := label(made.Nodes...)
		return func([]content.Total) (content.Node, error) { return given, nil }, nil
	}
	build := newCallback(r, v)
	return func(totals []content.Total) (content.Node, error) {
		args := make([]script.Value, len(totals))
		for i, total := range totals {
			names := []string{"exact", "text"}
			args[i] = r.script.NewRecord(names, script.String(total.Exact), script.String(total.Text)).Value()
		}
		return build.content(args...)
	}, nil
}
