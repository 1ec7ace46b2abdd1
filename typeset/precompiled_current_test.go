//go:build generated

package typeset

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

var renew = flag.Bool("renew", false, "write styles.bin")

// The test has a tag of its own, so that styles and the compiler can be worked on without renewing the archive.
func TestTheArchiveOfStylesIsCurrent(t *testing.T) {
	current := recordStyles(t).Archive()
	if *renew {
		require.NoError(t, os.WriteFile("styles.bin", current, 0o666))
		return
	}
	isCurrent := string(current) == stylesArchive
	require.True(t, isCurrent, "a style or the compiler has changed: run go generate ./typeset")
}
