// Package pngout draws finished pages as pixels, and writes them as PNG. It decides nothing about position,
// and gives the same bytes for the same page however its work is scheduled.
package pngout

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"runtime"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// MaxPixels is the most that a page may have: an A4 sheet at 1,000 to the inch.
const MaxPixels = 100_000_000

const pointsPerInch = 72

// Write draws the pages with some indexes, at dpi pixels to the inch, on all processors. It gives each file to
// deliver in order, on the caller's goroutine. If a page would be too large, none is drawn.
func Write(ctx context.Context, document *display.Document, indexes []int, dpi float64, deliver func(index int, png []byte) error) error {
	largest := 1
	for _, index := range indexes {
		bounds, err := pixelsOf(&document.Pages[index], dpi)
		if err != nil {
			return onPage(index, err)
		}
		largest = max(largest, area(bounds))
	}
	workers := min(runtime.GOMAXPROCS(0), MaxPixels/largest, len(indexes))
	idle := make(chan *studio, workers)
	for range workers {
		idle <- newStudio()
	}
	ctx, cancel := context.WithCancel(ctx)
	var running []chan outcome
	defer func() { // No painter may be running once Write has returned.
		cancel()
		for _, job := range running {
			<-job
		}
	}()
	for i, index := range indexes {
		for next := i + len(running); next < min(i+2*workers, len(indexes)); next++ {
			job := make(chan outcome, 1)
			running = append(running, job)
			go func() {
				s := <-idle
				job <- s.file(ctx, &document.Pages[indexes[next]], dpi)
				idle <- s
			}()
		}
		done := <-running[0]
		if running = running[1:]; done.err != nil {
			return onPage(index, done.err)
		}
		if err := deliver(index, done.png); err != nil {
			return err
		}
	}
	return nil
}

// onPage keeps the place and the fix of a diagnostic.
func onPage(index int, err error) error {
	fault := diag.AsList(err)[0]
	return diag.Errorf(fault.Pos, "page %d: %w", index+1, cmp.Or(fault.Cause, err)).WithHint(fault.Hint)
}

type outcome struct {
	png []byte
	err error
}

// pixelsOf returns the bounds of a page's picture.
func pixelsOf(page *display.Page, dpi float64) (image.Rectangle, error) {
	if !(dpi > 0) {
		return image.Rectangle{}, fmt.Errorf("the resolution must be above zero, not %g", dpi)
	}
	// Rounding up would leave a white line beside a background that fills the page.
	count := func(length display.Pt) float64 { return max(math.Round(float64(length)*(dpi/pointsPerInch)), 1) }
	margins := 2 * (page.Bleed + page.Slug)
	width, height := count(page.Width+margins), count(page.Height+margins)
	if !(width*height <= MaxPixels) {
		return image.Rectangle{}, fmt.Errorf("at %g dpi it would be %.6g by %.6g pixels, and the limit is %d million in all", dpi, width, height, MaxPixels/1_000_000)
	}
	return image.Rect(0, 0, int(width), int(height)), nil
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// studio is the memory and caches with which one goroutine draws page after page.
type studio struct {
	list    display.List
	paper   []uint8
	outline polygon
	scanner scanner
	glyphs  glyphCache
	bitmaps bitmapCache
	encoder encoder
	// isStopped says whether to give up, and err is why.
	isStopped func() bool
	err       error
}

func newStudio() *studio { return &studio{glyphs: newGlyphCache()} }

// file turns a panic into an error, since on its goroutine no caller could recover from it.
func (s *studio) file(ctx context.Context, page *display.Page, dpi float64) (done outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			done.err = diag.Recovered(cause)
		}
	}()
	pixels, err := s.draw(ctx, page, dpi)
	if err != nil {
		return outcome{err: err}
	}
	return outcome{png: s.encoder.encode(pixels, dpi)}
}

// draw returns pixels that hold until the next page is drawn.
func (s *studio) draw(ctx context.Context, page *display.Page, dpi float64) (*image.RGBA, error) {
	bounds, err := pixelsOf(page, dpi)
	if err != nil {
		return nil, err
	}
	s.err = nil
	s.isStopped = func() bool {
		if s.err == nil && ctx.Err() != nil {
			s.err = context.Cause(ctx)
		}
		return s.err != nil
	}
	if s.list.Reset(); page.Content != nil && !s.isStopped() {
		page.Content.Paint(&s.list)
	}
	s.paper = resized(s.paper, 4*area(bounds))
	s.paper[0] = 0xff
	for filled := 1; filled < len(s.paper); filled *= 2 {
		copy(s.paper[filled:], s.paper[:filled])
	}
	paper := &sheet{RGBA: image.RGBA{Pix: s.paper, Stride: 4 * bounds.Dx(), Rect: bounds}, limit: bounds}
	margin, scale := page.Bleed+page.Slug, dpi/pointsPerInch
	c := canvas{studio: s, sheet: paper, clip: clip{bounds: bounds}, transform: display.Translate(margin, margin).Then(display.Scale(scale, scale))}
	c.paint(s.list.Ops)
	return &paper.RGBA, s.err
}

// resized returns a slice of some length, whose content may be anything.
func resized[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length)
	}
	return old[:length]
}
