package specialize

import (
	"math"
	"math/bits"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
)

// The builder knows between which two integers a word lies, from how it was made and from the tests on the way.
// That settles checks of bounds, of signs and for overflow while compiling.

// span is the integers from least to most, both included.
type span struct{ least, most int64 }

var (
	anyInteger      = span{math.MinInt64, math.MaxInt64}
	naturalNumbers  = span{0, math.MaxInt64}
	possibleLengths = span{0, 1 << 40}
	// exactIntegers are doubles too, with a bit to spare.
	exactIntegers = span{-1 << 52, 1 << 52}
)

func (s span) within(other span) bool { return s.least >= other.least && s.most <= other.most }

func (s span) intersect(other span) span {
	return span{max(s.least, other.least), min(s.most, other.most)}
}

func (s span) union(other span) span { return span{min(s.least, other.least), max(s.most, other.most)} }

// limit is a span that holds in a block from some node on, and wherever that block leads for certain.
type limit struct {
	span
	block *ir.Block
}

// limits has what has been found out about each word, the latest last.
type limits map[*ir.Node][]limit

// maxLimits is how many are kept for a word, which bounds the time to look one up.
const maxLimits = 8

// spanOf returns where a word lies at the place being built.
func (b *builder) spanOf(n *ir.Node) span { return b.spanIn(b.block, n) }

func (b *builder) spanIn(block *ir.Block, n *ir.Node) span {
	switch n.Op {
	case ir.Const:
		return span{n.Imm, n.Imm}
	case ir.Compare:
		return span{0, 1}
	}
	known := b.limits[n]
	for i := len(known) - 1; i >= 0; i-- {
		if known[i].block.Dominates(block) {
			return known[i].span
		}
	}
	if n.Op == ir.LoadByte {
		return span{0, math.MaxUint8}
	}
	return anyInteger
}

// bounded notes that a word lies in a span from here on, and returns the word.
func (b *builder) bounded(n *ir.Node, s span) *ir.Node {
	old := b.spanOf(n)
	s = s.intersect(old)
	// An empty span means that control cannot get here, so there is nothing to gain.
	if s == old || s.least > s.most || !b.isReachable() {
		return n
	}
	known := b.limits[n]
	b.limits[n] = append(known[:min(len(known), maxLimits-1)], limit{s, b.block})
	return n
}

func (b *builder) isNatural(n *ir.Node) bool { return b.spanOf(n).least >= 0 }

// narrow notes what a condition on two words says of each.
func (b *builder) narrow(c condition) {
	x, y := b.spanOf(c.x), b.spanOf(c.y)
	switch c.cond {
	case ir.Equal:
		b.bounded(c.x, y)
		b.bounded(c.y, x)
	case ir.NotEqual:
		if y.least == y.most && x.least == y.least && x.least < x.most {
			b.bounded(c.x, span{x.least + 1, x.most})
		}
	case ir.Less:
		if y.most > math.MinInt64 && x.least < math.MaxInt64 {
			b.bounded(c.x, span{math.MinInt64, y.most - 1})
			b.bounded(c.y, span{x.least + 1, math.MaxInt64})
		}
	case ir.LessEqual:
		b.bounded(c.x, span{math.MinInt64, y.most})
		b.bounded(c.y, span{x.least, math.MaxInt64})
	case ir.NotLess:
		b.narrow(lessEqual(c.y, c.x))
	case ir.NotLessEqual:
		b.narrow(less(c.y, c.x))
	case ir.Below:
		if y.least >= 0 {
			b.bounded(c.x, naturalNumbers)
			b.narrow(less(c.x, c.y))
		}
	}
}

// decideBySpans returns whether a condition on two words holds, if their spans settle it. It is not a negated one.
func (b *builder) decideBySpans(c condition) (holds, known bool) {
	x, y := b.spanOf(c.x), b.spanOf(c.y)
	switch c.cond {
	case ir.Equal:
		return false, x.most < y.least || y.most < x.least
	case ir.Less:
		return x.most < y.least, x.most < y.least || x.least >= y.most
	case ir.LessEqual:
		return x.most <= y.least, x.most <= y.least || x.least > y.most
	case ir.Below:
		if x.least >= 0 && y.least >= 0 {
			return b.decide(less(c.x, c.y))
		}
	}
	return false, false
}

// resultSpan returns where the result of an operation lies if it does not overflow, and whether it cannot.
func resultSpan(op ir.Op, x, y span) (result span, fits bool) {
	switch op {
	case ir.Add:
		least, leastFits := clampedSum(x.least, y.least)
		most, mostFits := clampedSum(x.most, y.most)
		return span{least, most}, leastFits && mostFits
	case ir.Sub:
		if y.least > math.MinInt64 {
			return resultSpan(ir.Add, x, span{-y.most, -y.least})
		}
	case ir.Mul:
		return productSpan(x, y)
	case ir.ShiftLeft:
		if y.within(span{0, 62}) {
			return productSpan(x, span{1 << y.least, 1 << y.most})
		}
	case ir.ShiftRight:
		if y.within(span{0, 63}) {
			return span{min(x.least>>y.least, x.least>>y.most), max(x.most>>y.least, x.most>>y.most)}, true
		}
	case ir.ShiftRightUnsigned:
		if y.within(span{1, 63}) {
			return span{0, int64(uint64(math.MaxUint64) >> y.least)}, true
		}
	case ir.And, ir.Or, ir.Xor:
		return bitwiseSpan(op, x, y), true
	case ir.Quot:
		return x.union(span{}), true
	case ir.Rem:
		largest := max(y.most, 1) - 1
		return span{-largest, largest}.intersect(x.union(span{})), true
	}
	return anyInteger, false
}

// clampedSum gives the nearest integer of 64 bits.
func clampedSum(x, y int64) (sum int64, fits bool) {
	switch {
	case y > 0 && x > math.MaxInt64-y:
		return math.MaxInt64, false
	case y < 0 && x < math.MinInt64-y:
		return math.MinInt64, false
	}
	return x + y, true
}

func productSpan(x, y span) (result span, fits bool) {
	if x.width()+y.width() > 62 {
		if x.least >= 0 && y.least >= 0 {
			return naturalNumbers, false
		}
		return anyInteger, false
	}
	corners := []int64{x.least * y.least, x.least * y.most, x.most * y.least, x.most * y.most}
	return span{slices.Min(corners), slices.Max(corners)}, true
}

// width returns a number of bits w such that the span lies from -2^w to 2^w - 1.
func (s span) width() int { return bits.Len64(uint64(max(s.most, ^s.least))) }

func bitwiseSpan(op ir.Op, x, y span) span {
	ones := int64(uint64(1)<<max(x.width(), y.width()) - 1)
	switch bothNatural := x.least >= 0 && y.least >= 0; {
	case op == ir.And && bothNatural:
		return span{0, min(x.most, y.most)}
	case op == ir.And && x.least >= 0:
		return span{0, x.most}
	case op == ir.And && y.least >= 0:
		return span{0, y.most}
	case bothNatural:
		return span{0, ones}
	}
	return span{^ones, ones}
}

// requireWithin insists that a word lies in a span, which is no wider than half of all integers.
func (b *builder) requireWithin(n *ir.Node, s span) {
	if !b.spanOf(n).within(s) {
		fromLeast := b.binary(ir.Sub, n, b.literal(ir.Word, s.least))
		b.insist(below(fromLeast, b.literal(ir.Word, s.most-s.least+1)))
		b.bounded(n, s)
	}
}
