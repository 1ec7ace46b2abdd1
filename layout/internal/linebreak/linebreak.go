// Package linebreak chooses the breaks of a whole paragraph at once, by the total-fit method of
// Knuth and Plass. It sees only the places where a line could end, with running totals of the
// material between them, and knows nothing of text or fonts.
//
// The search goes through the breaks in order. It keeps the active nodes: earlier breaks at which a line could start
// that still fits. For each break it tries a line from each of them, and gives that line demerits for how far its
// spaces must stretch or shrink, for its penalty, and for how it goes with the line before. The cheapest ways to reach
// the break become new nodes. At the end, the cheapest node is traced back to the start.
//
// Most breaks lie where a line from any active node would be far too short. A caller that lets the search keep up
// with its list can ask about those, and leave them out.
//
// If no way is good enough, the search runs again as an emergency, in which any line that fits is allowed.
package linebreak

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Totals is the sum of all boxes and glue from the start of the paragraph.
type Totals struct {
	Width, Stretch, Shrink display.Pt
	// Fills counts the glue that stretches without limit.
	Fills int32
}

const (
	// Forced is the penalty of a break that must be taken. The line before it may be short.
	Forced = -10000
	// LastResort is the penalty of a break that is considered only in an emergency.
	LastResort = 1_000_000
)

// Break is a place where a line may end. A line runs from the Start of one break to the End of a
// later one, so End includes any hyphen, and the glue that the break discards lies between them.
type Break struct {
	End, Start Totals
	Penalty    int32
	Hyphen     bool
}

// Params describes the paragraph's lines.
type Params struct {
	// Measures is the width of each line. The last one repeats.
	Measures []display.Pt
	// Rag is stretch that every line has beyond its own, which is how ragged text is set.
	Rag display.Pt
	// Balance makes the last line as long as the others.
	Balance bool
	// Full makes the lines before forced breaks fill their measure like any other.
	Full bool
	// Runt is the width below which a last line looks stranded.
	Runt display.Pt
	// Em scales the stretch that is imagined when the paragraph cannot be set well.
	Em display.Pt
	// Job, unless it is nil, is asked now and then. It can end a long search by not returning.
	Job interface{ Check() }
}

// stepsPerCheck is about a millisecond of searching.
const stepsPerCheck = 1 << 16

// hyphenDemerits depend on the measure: a long line has spaces enough to do without a hyphen, and a short one needs
// it more.
func (p *Params) hyphenDemerits() float64 {
	return min(max(float64(p.Measures[len(p.Measures)-1]/p.Em)-usualMeasure, -8), 15) * hyphenDemeritsPerEm
}

// The demerits are TeX's, except that TeX has none for a runt, and counts a hyphen the same in any measure.
const (
	linePenalty          = 10
	adjacentDemerits     = 10000
	doubleHyphenDemerits = 10000
	finalHyphenDemerits  = 5000
	runtDemerits         = 3000
	hyphenDemeritsPerEm  = 220
	// usualMeasure is in ems.
	usualMeasure = 30
	// tolerance is the stretch ratio allowed at the first attempt: a badness of about 400.
	tolerance = 1.6
	// slack absorbs rounding, so that text measured at its natural width fits that width.
	slack = 1e-3
)

// fitness is how tightly a line is set. Neighbouring lines that differ by more than one class look uneven.
type fitness uint8

const (
	tight fitness = iota
	decent
	loose
	veryLoose
	fitnessClasses
)

// node is the best way to reach a break with a certain fitness and number of lines.
type node struct {
	start    Totals
	demerits float64
	// self indexes Breaker.trail.
	self int32
	// line indexes the measure of the line that starts here.
	line    int32
	fitness fitness
	hyphen  bool
}

// step is a link in the chain that leads back from a node: the index of its break, and that of the step before.
type step struct{ at, previous int32 }

// candidate is the cheapest way found so far to reach the break in hand. from indexes Breaker.trail.
type candidate struct {
	demerits float64
	from     int32
}

// Breaker holds scratch memory. Its zero value is ready, and it serves one goroutine.
type Breaker struct {
	// active is in order of line. born has the nodes of the break in hand, until they join it.
	active, born   []node
	trail          []step
	chosen, filled []int32

	// These belong to the search under way. searched counts its breaks so far, and steps its work since the last check.
	params          Params
	isEmergency     bool
	searched, steps int
	// horizon is what the loosest width of some totals must come to, for a line to end there.
	horizon display.Pt
}

// Choose returns the indexes of the breaks to take, valid until the next call, and their demerits.
// The last of breaks must be Forced. A line is overfull only where no choice of breaks avoids it.
func (b *Breaker) Choose(breaks []Break, p *Params) (chosen []int32, demerits float64) {
	b.Begin(p)
	if !b.Finish(breaks) {
		return b.ChooseInEmergency(breaks, p)
	}
	return b.Chosen()
}

// Begin starts a search, whose breaks are given to Advance and Finish.
func (b *Breaker) Begin(p *Params) {
	b.params = *p
	b.isEmergency = false
	b.trail = append(b.trail[:0], step{at: -1})
	b.active = append(b.active[:0], node{fitness: decent})
	b.searched = 0
	b.findHorizon()
}

// Advance searches those breaks of a growing list that are new. The paragraph's last must not be among them.
func (b *Breaker) Advance(breaks []Break) {
	if b.searched < len(breaks) {
		b.search(breaks, false)
		b.findHorizon()
	}
}

// Finish searches the rest of the breaks, and reports whether any way through them is good enough.
func (b *Breaker) Finish(breaks []Break) bool {
	b.search(breaks, true)
	b.params.Job = nil // The breaker outlives the job.
	return len(b.active) > 0
}

// IsTooEarly reports whether every line that ends before some totals would be too loose, unless its break is forced.
// It knows only of the breaks that Advance has had.
func (b *Breaker) IsTooEarly(end Totals) bool { return end.Fills == 0 && end.loosest() < b.horizon }

// loosest is the width when it is stretched as far as is tolerable.
func (t Totals) loosest() display.Pt { return t.Width + tolerance*t.Stretch }

func (b *Breaker) findHorizon() {
	b.horizon = display.Pt(math.Inf(1))
	for i := range b.active {
		from := &b.active[i]
		shortestLine := b.params.Measures[from.line] - tolerance*b.params.Rag - slack
		b.horizon = min(b.horizon, from.start.loosest()+shortestLine)
		if int(from.line) == len(b.params.Measures)-1 {
			return // The remaining nodes start later still, for the same measure.
		}
	}
}

// ChooseInEmergency is Choose for a paragraph that Finish has refused. It needs all the breaks, however early.
func (b *Breaker) ChooseInEmergency(breaks []Break, p *Params) (chosen []int32, demerits float64) {
	b.Begin(p)
	b.isEmergency = true
	b.Finish(breaks)
	return b.Chosen()
}

// Chosen returns the results of Choose, once Finish has reported true.
func (b *Breaker) Chosen() (chosen []int32, demerits float64) {
	best := b.active[0]
	for _, n := range b.active[1:] {
		if n.demerits < best.demerits {
			best = n
		}
	}
	b.chosen = b.chosen[:0]
	for s := b.trail[best.self]; s.at >= 0; s = b.trail[s.previous] {
		b.chosen = append(b.chosen, s.at)
	}
	slices.Reverse(b.chosen)
	return b.chosen, best.demerits
}

// search takes the new breaks in turn, and leaves no node active if it cannot get through. In an emergency it always
// can, since every line that is not overfull is then acceptable. The active nodes never span more than one line, so
// the work is linear in the paragraph's length.
func (b *Breaker) search(breaks []Break, isComplete bool) {
	p, emergency := &b.params, b.isEmergency
	lastMeasure := int32(len(p.Measures) - 1)
	rag := p.Rag
	if emergency {
		rag += p.Em / 2
	}
	first := b.searched
	b.searched = len(breaks)
	for i := first; i < len(breaks) && len(b.active) > 0; i++ {
		b.steps += len(b.active)
		if b.steps > stepsPerCheck && p.Job != nil {
			b.steps = 0
			p.Job.Check()
		}
		at := &breaks[i]
		if at.Penalty == LastResort && !emergency {
			continue
		}
		forced := at.Penalty <= Forced
		last := isComplete && i == len(breaks)-1
		// The line before a forced break may be as short as it likes.
		open := forced && !p.Full && (!last || !p.Balance)
		// A hyphen can make a line too long although the rest of its word would fit.
		reach := min(at.End.Width, at.Start.Width) - at.End.Shrink

		var best [fitnessClasses]candidate
		var cheapest float64
		found := false
		ofBreak := p.demeritsOf(at)
		b.born = b.born[:0]
		kept := 0
	nodes:
		for j := range b.active {
			from := &b.active[j]
			measure := p.Measures[from.line]
			width := at.End.Width - from.start.Width
			spare := float64(measure - width)
			// The node stays active as long as a line from it could reach a later break.
			stays := !forced
			ratio, feasible := 0.0, true
			switch {
			case spare < -slack:
				shrink := float64(at.End.Shrink - from.start.Shrink)
				if -spare > shrink+slack {
					stays = stays && reach-from.start.Width+from.start.Shrink <= measure+slack
					// The line is taken overfull only if nothing else leads on.
					feasible = emergency && !stays && !found && len(b.born) == 0 && kept == 0 && j == len(b.active)-1
					ratio = -1
				} else {
					ratio = spare / max(shrink, -spare)
				}
			case open || at.End.Fills > from.start.Fills:
			default:
				stretch := float64(at.End.Stretch - from.start.Stretch + rag)
				feasible = emergency || spare <= tolerance*stretch+slack
				if feasible && spare > slack {
					ratio = spare / stretch
				}
				if !feasible && !forced && from.line == lastMeasure {
					// The remaining nodes start later still, for the same measure.
					if found {
						b.activate(i, at, lastMeasure, &best)
					}
					kept += copy(b.active[kept:], b.active[j:])
					break nodes
				}
			}
			// No line costs less than its break, so a node that is this far behind could not be activated.
			isHopeless := found && from.demerits+ofBreak > cheapest+adjacentDemerits
			if feasible && !isHopeless {
				class := classify(ratio)
				total := from.demerits + ofBreak + demerits(from, at, ratio, class, last)
				if last && width < p.Runt && from.self != 0 {
					total += runtDemerits
				}
				if !found {
					found = true
					cheapest = total
					for c := range best {
						best[c].demerits = math.Inf(1)
					}
				}
				if total < best[class].demerits {
					cheapest = min(cheapest, total)
					best[class] = candidate{total, from.self}
				}
			}
			// Nodes are in order of line, and those before lines of different measure never compete.
			next := min(from.line+1, lastMeasure)
			if found && (j == len(b.active)-1 || min(b.active[j+1].line+1, lastMeasure) != next) {
				b.activate(i, at, next, &best)
				found = false
			}
			if stays {
				if kept != j {
					b.active[kept] = *from
				}
				kept++
			}
		}
		b.active = b.active[:kept]
		b.merge()
	}
}

// activate makes a node of each candidate that a change of fitness could yet make the best.
func (b *Breaker) activate(index int, at *Break, line int32, best *[fitnessClasses]candidate) {
	limit := min(best[0].demerits, best[1].demerits, best[2].demerits, best[3].demerits) + adjacentDemerits
	for class, c := range best {
		if c.demerits <= limit {
			b.born = append(b.born, node{at.Start, c.demerits, int32(len(b.trail)), line, fitness(class), at.Hyphen})
			b.trail = append(b.trail, step{int32(index), c.from})
		}
	}
}

// merge adds the new nodes to the active ones, keeping them in order of line.
func (b *Breaker) merge() {
	for _, n := range b.born {
		at := len(b.active)
		for at > 0 && b.active[at-1].line > n.line {
			at--
		}
		b.active = slices.Insert(b.active, at, n)
	}
}

func classify(ratio float64) fitness {
	switch {
	case ratio < -0.5:
		return tight
	case ratio <= 0.5:
		return decent
	case ratio <= 1:
		return loose
	default:
		return veryLoose
	}
}

// demeritsOf returns those of a break, whichever line ends there.
func (p *Params) demeritsOf(at *Break) (d float64) {
	if at.Penalty > Forced {
		d = float64(at.Penalty) * math.Abs(float64(at.Penalty))
	}
	if at.Hyphen {
		d += p.hyphenDemerits()
	}
	return d
}

// demerits returns those of a line, besides the ones of its break.
func demerits(from *node, to *Break, ratio float64, class fitness, last bool) float64 {
	d := linePenalty + 100*math.Abs(ratio*ratio*ratio)
	d *= d
	switch {
	case from.hyphen && to.Hyphen:
		d += doubleHyphenDemerits
	case from.hyphen && last:
		d += finalHyphenDemerits
	}
	if max(class, from.fitness)-min(class, from.fitness) > 1 {
		d += adjacentDemerits
	}
	return d
}
