package bind

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualDescribesEveryFunction(t *testing.T) {
	page, err := os.ReadFile("../../../docs/functions.md")
	require.NoError(t, err)
	// kitty.template alone calls this one.
	described := []string{"afterTemplate"}
	for _, heading := range regexp.MustCompile(`(?m)^### (\w+)`).FindAllSubmatch(page, -1) {
		described = append(described, string(heading[1]))
	}
	var all []string
	for _, builtin := range api() {
		all = append(all, builtin.Name)
	}
	assert.ElementsMatch(t, all, described)
}
