package vm

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

const samplingInterval = time.Millisecond

// Profile finds the lines that a program spends its time on. Both engines keep noting the number of the line that
// they are at, and a sampler reads it. Library code notes nothing, so its time goes to the line that called it.
type Profile struct {
	current atomic.Int64

	mu      sync.Mutex
	lines   []LineTime
	numbers map[sourceLine]int64
}

type sourceLine struct {
	source *diag.Source
	line   int
}

// LineTime is the time that was spent on a line, but not in the script's functions that it called.
type LineTime struct {
	Pos  diag.Pos
	Time time.Duration
}

// UseProfile has the code that is linked from now on note its lines.
func (p *Program) UseProfile(profile *Profile) { p.profile = profile }

// number returns the line of each instruction. They count from 1.
func (p *Profile) number(body *bytecode.Function) []int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.numbers == nil {
		p.numbers = map[sourceLine]int64{}
	}
	numbers := make([]int64, len(body.Code))
	for pc := range numbers {
		line, _ := body.Pos(pc).LineColumn()
		key := sourceLine{body.Source, line}
		if p.numbers[key] == 0 {
			p.lines = append(p.lines, LineTime{Pos: body.Pos(pc)})
			p.numbers[key] = int64(len(p.lines))
		}
		numbers[pc] = p.numbers[key]
	}
	return numbers
}

// ProfiledLine returns the number of an instruction's line and the word to note it in, which is nil if there is none.
// The word is an atomic integer. Native code stores to it whole and aligned, so the sampler never reads half a number.
func (code *Code) ProfiledLine(pc int) (number int64, word unsafe.Pointer) {
	if code.lines == nil {
		return 0, nil
	}
	return code.lines[pc], unsafe.Pointer(&code.program.profile.current)
}

// Sample calls run, and returns the lines that took any time meanwhile, the slowest first.
func (p *Profile) Sample(run func()) []LineTime {
	ticker := time.NewTicker(samplingInterval)
	ended := make(chan struct{})
	defer ticker.Stop()
	var sampler sync.WaitGroup
	sampler.Go(func() {
		for last := time.Now(); ; last = p.sample(last) {
			select {
			case <-ticker.C:
			case <-ended:
				return
			}
		}
	})
	run()
	close(ended)
	sampler.Wait()
	lines := slices.DeleteFunc(slices.Clone(p.lines), func(l LineTime) bool { return l.Time == 0 })
	slices.SortStableFunc(lines, func(a, b LineTime) int { return cmp.Compare(b.Time, a.Time) })
	return lines
}

func (p *Profile) sample(last time.Time) time.Time {
	number := p.current.Load()
	now := time.Now()
	if number > 0 {
		p.mu.Lock()
		p.lines[number-1].Time += now.Sub(last)
		p.mu.Unlock()
	}
	return now
}
