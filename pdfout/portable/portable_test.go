package portable

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/display"
)

// A field that is added to one of these types is lost on the way, until this package knows of it.
// That the known ones arrive is tested with whole documents, in package farm.
func TestEveryFieldTravels(t *testing.T) {
	for _, c := range []struct {
		given, packed reflect.Type
		// others are packed under another name, or are of no use once a page is painted.
		others []string
	}{
		{reflect.TypeFor[display.Group](), reflect.TypeFor[group](), []string{"Kept"}},
		{reflect.TypeFor[display.Element](), reflect.TypeFor[element](), []string{"Index"}},
		{reflect.TypeFor[display.Picture](), reflect.TypeFor[picture](), nil},
		{reflect.TypeFor[display.Tag](), reflect.TypeFor[tag](), nil},
		{
			reflect.TypeFor[display.List](), reflect.TypeFor[page](),
			[]string{"HasGuides", "SnapsBoxes", "Window", "Detail", "Passages", "Words"},
		},
	} {
		for field := range c.given.Fields() {
			if _, isPacked := c.packed.FieldByName(field.Name); field.IsExported() && !isPacked {
				assert.Contains(t, c.others, field.Name, "of %s", c.given)
			}
		}
	}
}
