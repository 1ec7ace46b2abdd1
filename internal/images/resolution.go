package images

import "github.com/kitty-typeset/kitty/internal/images/tifffile"

const (
	// defaultResolution, in pixels to the inch, is for files that give none, as in pdfTeX.
	defaultResolution = 72
	// leastResolution rules out the 0 or 1 that some programs write to mean "unknown".
	leastResolution = 10
)

// Units of length, as how many make an inch.
const (
	inch       = 1
	centimetre = 2.54
	metre      = 0.0254
)

// setResolution keeps the first sensible one that a file gives.
func (f *File) setResolution(x, y float64) {
	if f.XResolution == 0 && x >= leastResolution && y >= leastResolution {
		f.XResolution, f.YResolution = x, y
	}
}

// setDensity takes pixels to some unit.
func (f *File) setDensity(x, y int, unit float64) { f.setResolution(float64(x)*unit, float64(y)*unit) }

// readEXIF passes over damage, since the picture is still good.
func (f *File) readEXIF(data []byte) {
	if directory, err := tifffile.ReadDirectory(data); err == nil {
		f.readPlacement(directory)
	}
}

// readPlacement reads the orientation and the resolution, which TIFF and EXIF give in the same fields.
func (f *File) readPlacement(d *tifffile.Directory) {
	const lastOrientation, inInches, inCentimetres = 8, 2, 3
	if orientation := d.Integer(tifffile.Orientation, 0); orientation >= 1 && orientation <= lastOrientation {
		f.Orientation = orientation
	}
	x, y := d.Fraction(tifffile.XResolution), d.Fraction(tifffile.YResolution)
	switch d.Integer(tifffile.ResolutionUnit, inInches) {
	case inInches:
		f.setResolution(x, y)
	case inCentimetres:
		f.setResolution(x*centimetre, y*centimetre)
	}
}
