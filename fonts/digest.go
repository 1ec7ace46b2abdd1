package fonts

import (
	"math"
	"reflect"
	"slices"

	"github.com/go-text/typesetting/harfbuzz"
)

// repairDigests works around a fault in go-text/typesetting v0.3.5, which loses kerning and substitutions:
// the bundled serif, for one, loses many of its pairs. Each lookup and subtable has a digest of the glyphs that it
// covers, in three masks, and is skipped for any other glyph. But setDigest.addRange stops adding once one mask is
// full, rather than all three. Filling the other two makes such a digest safe again. No exported API reaches it.
//
// Reflection will not set a private field, so each digest is reached through its address. That is sound: the pointer
// keeps the field's own type, a digest holds only integers, and the font is new and not yet shared. If a release of
// the library renames a field, this panics at once, and the tests of kerning fail.
func repairDigests(font *harfbuzz.Font) {
	repair := func(owner reflect.Value) {
		digest := owner.FieldByName("digest")
		masks := reflect.NewAt(digest.Type(), digest.Addr().UnsafePointer()).Elem()
		if slices.ContainsFunc([]int{0, 1, 2}, func(i int) bool { return masks.Index(i).Uint() == math.MaxUint64 }) {
			for i := range masks.Len() {
				masks.Index(i).SetUint(math.MaxUint64)
			}
		}
	}
	for _, table := range [...]string{"gsubAccels", "gposAccels"} {
		lookups := reflect.ValueOf(font).Elem().FieldByName(table)
		for i := range lookups.Len() {
			repair(lookups.Index(i))
			subtables := lookups.Index(i).FieldByName("subtables")
			for j := range subtables.Len() {
				repair(subtables.Index(j))
			}
		}
	}
}
