package display

import (
	"cmp"
	"math"
	"slices"
)

// Level is where a positioned box comes in the order of painting.
type Level struct {
	// Z is negative for a box that lies under those with no position.
	Z int32
	// Order is the box's place in the document, which decides between boxes of the same Z.
	Order int32
}

// LevelOf returns the level of a z-index, which may be larger than a level holds.
func LevelOf(z int, order int32) Level {
	return Level{Z: int32(max(min(z, math.MaxInt32), math.MinInt32)), Order: order}
}

// layer is a range of a list's operations that belongs at another level than those around it.
type layer struct {
	Level
	Span
}

// Layer gives a level to what paint adds. It gets there at the end of the innermost call of Stack.
func (l *List) Layer(level Level, paint func()) {
	index := len(l.layers)
	l.layers = append(l.layers, layer{level, Span{Start: int32(len(l.Ops))}})
	l.Complete(paint)
	l.layers[index].End = int32(len(l.Ops))
}

// Stack calls paint, and then moves the layers that it has added under or over the rest of what it has added.
// It is what CSS calls a stacking context.
func (l *List) Stack(paint func()) {
	firstOp, firstLayer := len(l.Ops), len(l.layers)
	paint()
	if len(l.layers) == firstLayer {
		return
	}
	if l.Detail != Everything {
		// The order does not matter to a check, whose passages refer to the operations by their indexes.
		l.layers = l.layers[:firstLayer]
		return
	}
	s := sorter{ops: l.Ops, layers: l.layers[firstLayer:]}
	ground := s.sift(nil, Span{int32(firstOp), int32(len(l.Ops))})
	slices.SortStableFunc(s.sheets, func(a, b sheet) int {
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.Order, b.Order))
	})
	l.layers = l.layers[:firstLayer]
	l.Ops = l.Ops[:firstOp]
	for _, sheet := range s.sheets {
		if sheet.Z >= 0 {
			l.Ops = append(l.Ops, ground...)
			ground = nil
		}
		l.Ops = append(l.Ops, sheet.ops...)
	}
	l.Ops = append(l.Ops, ground...)
}

// sorter takes layers out of the operations that they lie among.
type sorter struct {
	ops []Op
	// layers are those not yet reached, in the order of their starts.
	layers []layer
	// open has the operations that began the groups around the present one.
	open   []Op
	sheets []sheet
}

// sheet is a layer by itself, within copies of the groups that it lay in.
type sheet struct {
	Level
	ops []Op
}

// sift appends the operations of a range to kept, but for those of the layers in it, which become sheets.
func (s *sorter) sift(kept []Op, span Span) []Op {
	for at := span.Start; at < span.End; {
		if len(s.layers) > 0 && s.layers[0].Start == at {
			at = s.lift()
			continue
		}
		op := s.ops[at]
		switch op.Kind {
		case OpBegin:
			s.open = append(s.open, op)
		case OpEnd:
			s.open = s.open[:len(s.open)-1]
		default:
		}
		kept = append(kept, op)
		at++
	}
	return kept
}

// lift makes a sheet of the next layer, and returns where that ends.
func (s *sorter) lift() int32 {
	next := s.layers[0]
	s.layers = s.layers[1:]
	if next.Start == next.End {
		return next.End
	}
	index := len(s.sheets)
	s.sheets = append(s.sheets, sheet{Level: next.Level})
	ops := s.sift(slices.Clone(s.open), next.Span)
	for _, begin := range slices.Backward(s.open) {
		ops = append(ops, Op{OpEnd, begin.Index, begin.Tag})
	}
	s.sheets[index].ops = ops
	return next.End
}
