package xpath

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/numtext"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// XPath has an answer for every mistake: a misspelt name selects nothing, and text that is no number is NaN.
// This file makes errors of those for Options.Strict.

// CheckField returns an error if a field that is looked for from a node is misspelt, as [xmlsrc.Node.Meant] decides.
func CheckField(from *xmlsrc.Node, local string, where xmlsrc.FieldAxis, isKnown func(name string) bool) *Error {
	meant := from.Meant(local, where, isKnown)
	switch meant {
	case "":
		return nil
	case local:
		return errorf(0, "%q is an element and not an attribute, as all fields of CSV and JSON are", local).
			withHint(fmt.Sprintf("read it with n.string(%q)", local))
	}
	kind := "element"
	if where == xmlsrc.AmongAttributes {
		kind = "attribute"
	} else if from.IsRow() {
		kind = "column"
	}
	hint := fmt.Sprintf("did you mean %q? %s", meant, optionalHint(local))
	return errorf(0, "the data has no %s %q", kind, local).withHint(hint)
}

func optionalHint(local string) string {
	return fmt.Sprintf("If the field may be absent, write %q", local+"?")
}

// checkSpelling is for a step that names what it selects.
func (s *step) checkSpelling(from *xmlsrc.Node) {
	where := xmlsrc.InDocument
	switch s.axis {
	case child:
		where = xmlsrc.AmongChildren
	case attribute:
		where = xmlsrc.AmongAttributes
	case self, namespace:
		return
	}
	if fault := CheckField(from, s.test.local, where, s.strict.IsKnown); fault != nil {
		fault.Offset = s.offset
		panic(fault)
	}
}

// checkColumn is given an expression that has selected nothing, though its value is needed. A header names all that
// its rows can have, so an unknown column is a fault even if it resembles none.
func (r *run) checkColumn(e expr, f focus) {
	p, isPath := e.(*path)
	if r.strict == nil || !isPath || len(p.steps) == 0 {
		return
	}
	last := p.steps[len(p.steps)-1]
	if last.strict == nil || last.axis != child {
		return
	}
	for _, row := range p.follow(r, f, p.steps[:len(p.steps)-1]) {
		if !row.IsRow() || row.FirstChild().SeekElement(row.ChildSpelling(last.test.local), false) != nil {
			return
		}
		fault := errorf(last.offset, "the data has no column %q", last.test.local)
		panic(fault.withHint(columnHint(row, last.test.local) + " " + optionalHint(last.test.local)))
	}
}

func columnHint(row *xmlsrc.Node, local string) string {
	var columns []string
	for cell := range row.Children() {
		columns = append(columns, cell.LocalName())
	}
	if nearest := diag.Suggest(local, slices.Values(columns)); nearest != "" {
		return nearest
	}
	return fmt.Sprintf("the columns are %.200s.", strings.Join(columns, ", "))
}

func notANumber(text string) *Error {
	fault := errorf(0, "the text %.80q is used as a number, but is none that XPath can read", text)
	if numtext.FormOf(text) == numtext.Localized {
		fault.Hint = `calculate in the script, with the locale that it is written in: Decimal(node, "de")`
	}
	return fault
}

// toNumber is Value.Number for an operand. A blank stays NaN, as an absent field does, so that it passes no test.
func (r *run) toNumber(v Value) float64 {
	n := v.Number()
	if r.strict != nil && math.IsNaN(n) && strings.Trim(v.text, scan.Space) != "" {
		panic(notANumber(v.text))
	}
	return n
}

// checkFinite refuses NaN and the infinities as a result, or as a part of a text.
func (r *run) checkFinite(v Value) {
	if r.strict != nil && v.typ == NumberType && (math.IsNaN(v.number) || math.IsInf(v.number, 0)) {
		panic(errorf(0, "the calculation gives %s", formatNumber(v.number)).
			withHint("a field in it is absent, empty or not a number, or it divides by zero"))
	}
}

// strictText writes a number without the noise of binary fractions, so that 9.9 * 3 is 29.7.
func (r *run) strictText(v Value) string {
	const faithfulDigits = 15
	r.checkFinite(v)
	if v.number == math.Trunc(v.number) {
		return formatNumber(v.number)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v.number, 'g', faithfulDigits, 64), 64)
	return formatNumber(rounded)
}

// sumOfTerms is sum(nodes, term). XPath 1.0 has no other way to add up the lines of an invoice.
func sumOfTerms(a arguments) Value {
	nodes := a.nodes()
	var total faithfulSum
	for i, n := range nodes {
		a.run.spend(1)
		text := a.run.text(a.list[1].expr, focus{n, i + 1, len(nodes)})
		total.add(text, n)
	}
	return Number(total.value())
}

func (r *run) strictSum(nodes []*xmlsrc.Node) float64 {
	var total faithfulSum
	for _, n := range nodes {
		total.add(r.textOf(n), n)
	}
	return total.value()
}

// faithfulSum refuses what is no number. It rounds to the most places that a term has, so that 0.1 + 0.2 - 0.3 is 0.
type faithfulSum struct {
	total  float64
	places int
}

func (s *faithfulSum) add(text string, from *xmlsrc.Node) {
	text = strings.Trim(text, scan.Space)
	term := parseNumber(text)
	if math.IsNaN(term) {
		fault := notANumber(text)
		fault.Message += fmt.Sprintf(" (at %s)", from.Pos())
		panic(fault)
	}
	_, fraction, _ := strings.Cut(text, ".")
	s.places = max(s.places, len(fraction))
	s.total += term
}

func (s *faithfulSum) value() float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(s.total, 'f', s.places, 64), 64)
	return rounded
}
