package decor

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Window is the text area of a styled page, and is added to that before all else. The boxes and pictures that follow it
// have their edges on whole pixels, as a browser's do, so that neighbours meet without a seam and lines of one width
// look the same.
type Window display.Rect

// Draw tells the list.
func (w Window) Draw(list *display.List, x, y Pt) {
	list.SnapsBoxes = true
	list.Window = Snapped(list, moved(display.Rect(w), x, y))
}

func nearestPixel(length Pt) Pt {
	const rounding = 1e-6 // A half goes up, even if a sum has come out just short of it.
	return pixel * Pt(math.Floor(float64(length/pixel)+0.5+rounding))
}

// Snapped moves the edges of a rectangle to the nearest pixels, if the list asks for that.
func Snapped(list *display.List, r display.Rect) display.Rect {
	if !list.SnapsBoxes {
		return r
	}
	// A thin box does not vanish, unless it is far too thin to have been meant.
	size := func(start, size Pt) Pt {
		if size < pixel/16 {
			return 0
		}
		return max(nearestPixel(start+size)-nearestPixel(start), pixel)
	}
	return display.Rect{
		X: nearestPixel(r.X), Y: nearestPixel(r.Y), Width: size(r.X, r.Width), Height: size(r.Y, r.Height),
	}
}

// crisp keeps what paint adds to the rectangle that it fills, on a page whose boxes are snapped. Viewers that do not
// smooth edges otherwise let a picture or a polygon spill into the next pixel, which they never do with a rectangle.
func crisp(list *display.List, r display.Rect, paint func()) {
	if list.SnapsBoxes {
		clipped(list, rounded{Rect: r}.path(), paint)
	} else {
		paint()
	}
}

// Bitmap paints an image that an output can embed, as the content of a box.
func Bitmap(list *display.List, image display.Image, r display.Rect) {
	r = Snapped(list, r)
	crisp(list, r, func() { list.AddPicture(display.Picture{Rect: r, Image: image}) })
}
