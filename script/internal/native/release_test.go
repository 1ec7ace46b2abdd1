//go:build (amd64 || arm64) && (linux || darwin) && !go1.28

package native_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/script"
)

// The other tests skip themselves without a native compiler, so they would pass if a build constraint turned it off.
func TestThisReleaseIsAdmitted(t *testing.T) {
	assert.NoError(t, script.NativeUnavailable())
}
