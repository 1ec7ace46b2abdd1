package fonts

import (
	"sync/atomic"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// hasRestrictedFace is set once any library has loaded a face with a restriction.
var hasRestrictedFace atomic.Bool

// AnyFaceIsRestricted reports whether a face with a Restriction has been loaded. Such fonts are rare, and until
// then nobody need look for one on a document's pages.
func AnyFaceIsRestricted() bool { return hasRestrictedFace.Load() }

// readRestriction reads the field fsType, in which a font sums up its licence.
func (f *Face) readRestriction(raw sfnt.Font) {
	const (
		fieldAt = 8
		// Old fonts may set several of the bits for use, of which the most generous counts.
		useBits, restricted = 0b1110, 0b0010
		noSubsets           = 1 << 8
		onlyBitmaps         = 1 << 9
	)
	switch permissions := raw.Table("OS/2").U16(fieldAt); {
	case permissions&useBits == restricted:
		f.Restriction = "forbids embedding it"
	case permissions&onlyBitmaps != 0:
		f.Restriction = "forbids embedding its outlines"
	case permissions&noSubsets != 0:
		f.Restriction = "forbids embedding a subset of it"
	default:
		return
	}
	hasRestrictedFace.Store(true)
}
