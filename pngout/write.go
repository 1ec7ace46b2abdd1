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
func Write(
	ctx context.Context, document *display.Document, indexes []int, dpi float64,
	deliver func(index int, png []byte) error,
) error {
	largest := 1
	for _, index := range indexes {
		bounds, err := pixelsOf(&document.Pages[index], dpi)
		if err != nil {
			return onPage(index, err)
		}
		largest = max(largest, area(bounds))
	}
	// Large pages get fewer workers, so that those being drawn have no more pixels together than one page may.
	workers := min(runtime.GOMAXPROCS(0), MaxPixels/largest, len(indexes))
	idle := make(chan *workspace, workers)
	for range workers {
		idle <- newWorkspace()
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
				w := <-idle
				job <- w.file(ctx, &document.Pages[indexes[next]], dpi)
				idle <- w
			}()
		}
		done := <-running[0]
		running = running[1:]
		if done.err != nil {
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
	if dpi <= 0 || math.IsNaN(dpi) {
		return image.Rectangle{}, fmt.Errorf("the resolution must be above zero, not %g", dpi)
	}
	// Rounding up would leave a white line beside a background that fills the page.
	count := func(length display.Pt) float64 { return max(math.Round(float64(length)*(dpi/pointsPerInch)), 1) }
	margins := 2 * (page.Bleed + page.Slug)
	width, height := count(page.Width+margins), count(page.Height+margins)
	if width*height > MaxPixels || math.IsNaN(width*height) {
		return image.Rectangle{}, fmt.Errorf("at %g dpi it would be %.6g by %.6g pixels, "+
			"and the limit is %d million in all", dpi, width, height, MaxPixels/1_000_000)
	}
	return image.Rect(0, 0, int(width), int(height)), nil
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// workspace is the memory and caches with which one goroutine draws page after page.
type workspace struct {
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

func newWorkspace() *workspace { return &workspace{glyphs: newGlyphCache()} }

// file turns a panic into an error, since on its goroutine no caller could recover from it.
func (w *workspace) file(ctx context.Context, page *display.Page, dpi float64) (done outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			done.err = diag.Recovered(cause)
		}
	}()
	pixels, err := w.draw(ctx, page, dpi)
	if err != nil {
		return outcome{err: err}
	}
	return outcome{png: w.encoder.encode(pixels, dpi)}
}

// draw returns pixels that hold until the next page is drawn.
func (w *workspace) draw(ctx context.Context, page *display.Page, dpi float64) (*image.RGBA, error) {
	bounds, err := pixelsOf(page, dpi)
	if err != nil {
		return nil, err
	}
	w.err = nil
	w.isStopped = func() bool {
		if w.err == nil && ctx.Err() != nil {
			w.err = context.Cause(ctx)
		}
		return w.err != nil
	}
	w.list.Reset()
	if page.Content != nil && !w.isStopped() {
		page.Content.Paint(&w.list)
	}
	paper := w.whitePaper(bounds)
	margin, scale := page.Bleed+page.Slug, dpi/pointsPerInch
	c := canvas{
		workspace: w,
		sheet:     paper,
		clip:      clip{bounds: bounds},
		transform: display.Translate(margin, margin).Then(display.Scale(scale, scale)),
	}
	c.paint(w.list.Ops)
	return &paper.RGBA, w.err
}

func (w *workspace) whitePaper(bounds image.Rectangle) *sheet {
	w.paper = resized(w.paper, 4*area(bounds))
	// Copying what is white already is many times quicker than setting each byte.
	w.paper[0] = 0xff
	for filled := 1; filled < len(w.paper); filled *= 2 {
		copy(w.paper[filled:], w.paper[:filled])
	}
	return &sheet{RGBA: image.RGBA{Pix: w.paper, Stride: 4 * bounds.Dx(), Rect: bounds}, limit: bounds}
}

// resized returns a slice of some length, whose content may be anything.
func resized[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length)
	}
	return old[:length]
}
