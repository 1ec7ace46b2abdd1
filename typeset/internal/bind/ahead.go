package bind

import (
	"runtime"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
)

// forerunner has another core shape a long document's words while the rules are still making its content.
// It only fills caches, so text that ends up in another style costs nothing but that core's time.
type forerunner struct {
	queue chan parcel
	parcel
	size, longest int
	isStopped     bool
}

// parcel is some texts, with the styles that the longest inherits.
type parcel struct {
	texts  []string
	styles []*content.Style
}

const parcelSize, mostParcels = 16 << 10, 256

func (r *Run) foresee(text string) {
	f := &r.ahead
	// What is shorter is often a number in a table, which would only crowd words out of the cache.
	const shortestText = 25
	if f.isStopped || len(text) < shortestText {
		return
	}
	if len(text) > f.longest {
		f.longest, f.styles = len(text), append(f.styles[:0], r.inherited...)
	}
	if f.texts, f.size = append(f.texts, text), f.size+len(text); f.size < parcelSize {
		return
	}
	if f.queue == nil {
		queue, engine := make(chan parcel, mostParcels), r.program.Layout
		f.queue = queue
		go func() {
			defer func() { _ = recover() }() // A fault shows again when the text is set.
			for p := range queue {
				if runtime.GOMAXPROCS(0) > 1 {
					engine.Foresee(p.texts, p.styles)
				}
			}
		}()
	}
	select {
	case f.queue <- parcel{slices.Clone(f.texts), slices.Clone(f.styles)}:
	default:
	}
	f.texts, f.size, f.longest = f.texts[:0], 0, 0
}

// stop drops what is still waiting, since layout is about to use every core.
func (f *forerunner) stop() {
	if f.queue != nil {
		close(f.queue)
		for range f.queue { //nolint:revive // It only empties the queue.
		}
	}
	*f = forerunner{isStopped: true}
}
