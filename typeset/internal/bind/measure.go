package bind

import (
	"cmp"
	"math"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func measureAPI() []*script.Function {
	return []*script.Function{
		function("measure(content, width?: string|number)", measureContent),
		function("points(length: string|number)", lengthInPoints),
	}
}

// sizeOf returns the font size inside some styles.
func sizeOf(styles []*content.Style) display.Pt {
	size := display.Pt(10)
	for _, style := range styles {
		if style.Size.IsSet {
			size = style.Size.Value.Resolve(size, size)
		}
	}
	return size
}

// resolveLength takes ems from the styles of the elements being processed, and percentages from the page's text.
func resolveLength(r *Run, length content.Length) display.Pt {
	measure, _ := textArea(r, r.page.master(r))
	return length.Resolve(sizeOf(r.cursor.Inherited()), measure)
}

// textArea is in the document's size and leading, once those are known.
func textArea(r *Run, m *content.Master) (measure, depth display.Pt) {
	inherited := r.cursor.Inherited()
	document := inherited[:min(1, len(inherited))]
	leading := content.Em(1.2)
	if len(document) > 0 {
		leading = document[0].Leading.Or(leading)
	}
	em := sizeOf(document)
	return m.TextArea(false, em, leading.Resolve(em, em))
}

func lengthInPoints(r *Run, args []script.Value) (script.Value, error) {
	length, err := convert("points", args[0], (*props.Value).Offset)
	return script.Double(float64(resolveLength(r, length))), err
}

func measureContent(r *Run, args []script.Value) (script.Value, error) {
	resolve := func(length content.Length) display.Pt { return resolveLength(r, length) }
	return measureWith(r, args, resolve, func(node content.Node, width display.Pt) (content.Size, error) {
		memory := budget.New(cmp.Or(r.job.Limits.Memory, math.MaxInt64))
		if err := memory.Spend(int64(r.memory.bytes)); err != nil {
			return content.Size{}, err
		}
		styles := r.cursor.Inherited()
		if faces := withFaces(r, nil); faces != nil {
			styles = append([]*content.Style{faces}, styles...)
		}
		return r.program.Layout.Measure(r.script.Cancellation(), memory, node, width, styles...)
	})
}

func measureWith(
	r *Run, args []script.Value,
	resolve func(content.Length) display.Pt,
	measure func(content.Node, display.Pt) (content.Size, error),
) (script.Value, error) {
	node, err := r.build.Node(args[0])
	var width content.Length
	if err == nil && !args[1].IsNull() {
		width, err = convert("width", args[1], (*props.Value).Size)
	}
	var size content.Size
	if err == nil && node != nil {
		size, err = measure(node, resolve(width))
	}
	if err != nil {
		return script.Value{}, err
	}
	return r.script.NewRecord([]string{"width", "height", "baseline", "lines", "demerits"},
		script.Double(float64(size.Width)), script.Double(float64(size.Height)),
		script.Double(float64(size.Baseline)), script.Int(size.Lines), script.Double(size.Demerits)).Value(), nil
}
