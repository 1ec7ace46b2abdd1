package styled

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASheetThatWasCutShortIsNotKept(t *testing.T) {
	var cache Cache
	file := sheetFile{path: "a.css"}
	cache.get(file, func() compiled { return compiled{isCutShort: true} })
	assert.Equal(t, compiled{size: 1}, cache.get(file, func() compiled { return compiled{size: 1} }))
	assert.Equal(t, compiled{size: 1}, cache.get(file, func() compiled { return compiled{size: 2} }))
}
