package bind

import (
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

// rowGroupSettings is what a call of rowGroup says, with its content still as the script gave it.
type rowGroupSettings struct {
	content.RowGroup
	carrySettings
	heading, subtotal script.Value
}

var rowGroupFields = props.Fields[rowGroupSettings]{
	{Name: "id", Set: func(g *rowGroupSettings, v *props.Value) { g.ID = v.Text() }},
	{Name: "part", Set: func(g *rowGroupSettings, v *props.Value) {
		g.Part = props.Choice[content.TablePart](v, "body", "header", "footer")
	}},
	{Name: "heading", Set: func(g *rowGroupSettings, v *props.Value) { g.heading = v.Raw }},
	{Name: "subtotal", Set: func(g *rowGroupSettings, v *props.Value) { g.subtotal = v.Raw }},
	{Name: "carry", Set: func(g *rowGroupSettings, v *props.Value) { g.readCarry(v) }},
	{Name: "carried", Set: func(g *rowGroupSettings, v *props.Value) { g.carried = v.Raw }},
	{Name: "brought", Set: func(g *rowGroupSettings, v *props.Value) { g.brought = v.Raw }},
}

func makeRowGroup(r *Run, args []script.Value) (script.Value, error) {
	g := new(rowGroupSettings)
	g.Meta = r.cursor.Meta(display.RoleNone)
	object, rows := properties(args)
	look, err := props.ReadLook(r.looks, rowGroupFields, g, object)
	if err != nil {
		return script.Value{}, err
	}
	var all fragment.Fragment
	if err := appendHeading(r, &all, g.heading); err != nil {
		return script.Value{}, err
	}
	if err := appendRows(r, &all, roleIn(g.Part), rows, 0); err != nil {
		return script.Value{}, err
	}
	g.Children = all.Nodes
	subtotal, err := setGroupCarry(r, g)
	if err != nil {
		return script.Value{}, err
	}
	return r.build.Open(&g.RowGroup, look, &all, subtotal)
}

// appendHeading takes rows, or content that is to stand across the table.
func appendHeading(r *Run, to *fragment.Fragment, v script.Value) error {
	if v.IsNull() {
		return nil
	}
	var made fragment.Fragment
	err := appendRows(r, &made, display.RoleTableHeader, []script.Value{v}, 0)
	if err != nil || len(made.Nodes) == 0 {
		return err
	}
	rows := made.Nodes
	if !made.Holds(content.HoldsRows) {
		across := &content.Cell{Meta: r.cursor.Meta(display.RoleTableHeader), ColumnSpan: content.SpanToEnd, Children: rows}
		rows = []content.Node{&content.Row{Meta: r.cursor.Meta(display.RoleTableRow), Children: []content.Node{across}}}
	}
	heading := &content.Block{Meta: r.cursor.Meta(display.RoleNone), Children: rows}
	return r.build.Append(to, fragment.Wrap(plainGroupHeading().Apply(heading), &made))
}

// setGroupCarry gives a group the totals that it asks for, and returns the label of its subtotal.
func setGroupCarry(r *Run, g *rowGroupSettings) (subtotal *fragment.Fragment, err error) {
	if g.carry == nil && g.subtotal.IsNull() {
		return new(fragment.Fragment), nil
	}
	if g.Part != content.TableBody {
		return nil, report.Misuse("", "only a group of the body has totals of its own")
	}
	if subtotal, err = r.build.Gather(g.subtotal); err != nil {
		return nil, err
	}
	if g.Carry, err = g.makeCarry(r); err != nil {
		return nil, err
	}
	if !g.subtotal.IsNull() {
		g.Carry.Subtotal = &content.Group{Meta: r.cursor.Meta(display.RoleNone), Children: subtotal.Nodes}
	}
	return subtotal, nil
}

func roleIn(part content.TablePart) display.Role {
	if part == content.TableHeader {
		return display.RoleTableHeader
	}
	return display.RoleTableCell
}

// appendPart appends a table's header or footer.
func appendPart(r *Run, to *fragment.Fragment, part content.TablePart, look *cascade.Look, v script.Value) error {
	var rows fragment.Fragment
	if err := appendRows(r, &rows, roleIn(part), []script.Value{v}, 0); err != nil || len(rows.Nodes) == 0 {
		return err
	}
	group := &content.RowGroup{Meta: r.cursor.Meta(display.RoleNone), Part: part, Children: rows.Nodes}
	return r.build.Append(to, fragment.Wrap(look.Apply(group), &rows))
}

// appendRows appends content as it is, but makes a row of each array of cells.
func appendRows(r *Run, to *fragment.Fragment, role display.Role, values []script.Value, nesting int) error {
	for _, v := range values {
		if err := appendAsRows(r, to, role, v, nesting); err != nil {
			return err
		}
	}
	return nil
}

func appendAsRows(r *Run, to *fragment.Fragment, role display.Role, v script.Value, nesting int) error {
	if !v.IsArray() {
		return r.build.AppendValue(to, v, nesting)
	}
	if err := r.build.EnterArray(nesting); err != nil {
		return err
	}
	elements := elementsOf(v)
	if !areCells(elements) {
		return appendRows(r, to, role, elements, nesting+1)
	}
	var cells fragment.Fragment
	if err := appendCells(r, &cells, role, elements, false); err != nil {
		return err
	}
	row := &content.Row{Meta: r.cursor.Meta(display.RoleTableRow), Children: cells.Nodes}
	return r.build.Append(to, fragment.Wrap(row, &cells))
}

func elementsOf(array script.Value) []script.Value {
	elements := make([]script.Value, array.Object().Len())
	for i := range elements {
		elements[i] = array.Object().At(i)
	}
	return elements
}

// areCells tells the cells of one row from a list of rows, whether those are made or are arrays.
func areCells(values []script.Value) (found bool) {
	for _, v := range values {
		if p, ok := script.HostData[*fragment.Fragment](v); ok && p.Holds(content.IsAmongRows) {
			return false
		}
		found = found || !v.IsArray() && !v.IsNull() && !isFalse(v)
	}
	return found
}

func isFalse(v script.Value) bool { return v.Kind() == script.KindBool && !v.Truthy() }

// appendCells makes a cell of each value, but takes content that is cells already as it is. Null is
// an empty cell and false is none. With spread, an array stands for its elements.
func appendCells(r *Run, to *fragment.Fragment, role display.Role, values []script.Value, spread bool) error {
	for _, v := range values {
		if isFalse(v) {
			continue
		}
		if spread && v.IsArray() {
			if err := appendCells(r, to, role, elementsOf(v), false); err != nil {
				return err
			}
			continue
		}
		made, err := r.build.Gather(v)
		if err != nil {
			return err
		}
		if !made.Holds(content.HoldsCells) {
			made = fragment.Wrap(&content.Cell{Meta: r.cursor.Meta(role), Children: made.Nodes}, made)
		}
		if err := r.build.Append(to, made); err != nil {
			return err
		}
	}
	return nil
}

func makeRow(r *Run, args []script.Value) (script.Value, error) {
	node := &content.Row{Meta: r.cursor.Meta(display.RoleTableRow)}
	object, values := properties(args)
	look, err := props.ReadLook(r.looks, idFields, &node.Meta, object)
	if err != nil {
		return script.Value{}, err
	}
	cells, isWhole := soleContent(values)
	if !isWhole {
		cells = new(fragment.Fragment)
		if err := appendCells(r, cells, display.RoleTableCell, values, true); err != nil {
			return script.Value{}, err
		}
	}
	node.Children = cells.Nodes
	return r.build.Open(node, look, cells)
}

// soleContent spots what apply() makes of an element that holds a row's cells, or of one with none.
func soleContent(values []script.Value) (*fragment.Fragment, bool) {
	if len(values) != 1 {
		return nil, false
	}
	if values[0].IsNull() {
		return new(fragment.Fragment), true
	}
	shows := func(n content.Node) bool {
		text, isText := n.(*content.Text)
		return !isText || strings.Trim(text.Text, " \t\r\n") != ""
	}
	p, ok := script.HostData[*fragment.Fragment](values[0])
	return p, ok && (p.Holds(content.HoldsCells) || !p.Holds(shows))
}

// mostRowSpan is HTML's limit.
const mostRowSpan = 65534

var cellFields = props.Fields[content.Cell]{
	{Name: "id", Set: func(c *content.Cell, v *props.Value) { c.ID = v.Text() }},
	{Name: "colspan", Set: func(c *content.Cell, v *props.Value) { c.ColumnSpan = v.Span(content.MaxTableColumns) }},
	{Name: "rowspan", Set: func(c *content.Cell, v *props.Value) { c.RowSpan = v.Span(mostRowSpan) }},
	{Name: "amount", Set: func(c *content.Cell, v *props.Value) {
		if v.Raw.Kind() == script.KindInt {
			c.Amount = strconv.FormatInt(v.Raw.Int(), 10)
		} else {
			c.Amount = strings.TrimSpace(v.Text())
		}
	}},
}

func makeCell(r *Run, args []script.Value) (script.Value, error) {
	node := &content.Cell{Meta: r.cursor.Meta(display.RoleTableCell)}
	look, children, err := construct(r, cellFields, node, args)
	if err != nil {
		return script.Value{}, err
	}
	node.Children = children.Nodes
	return r.build.Open(node, look, children)
}
