//go:build external

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMakeUnderstandsAwkwardNames(t *testing.T) {
	for _, name := range []string{"a b", "a#b", "a$b", "a:b", "a%b", "a=b", "a|b", "a*b", "a[b]", "a?b", `a\ b`, `a\b`, "a(b)", "鯨'&,"} {
		input, output := name+".xml", name+".pdf"
		workIn(t, map[string]string{input: plainDocument})
		var stderr strings.Builder
		require.Zero(t, execute(t.Context(), []string{"build", input, "--deps", "a.d"}, nil, nil, &stderr), &stderr)
		write(t, "Makefile", "include a.d\n%.pdf: ; @echo stale\n")
		var goals []string
		if strings.Contains(name, "%") { // Such a target is never the default.
			goals = append(goals, output)
		}
		isStale := func() bool {
			printed, err := exec.CommandContext(t.Context(), "make", goals...).CombinedOutput()
			require.NoError(t, err, "%s: %s", name, printed)
			return string(printed) == "stale\n"
		}
		assert.False(t, isStale(), name)
		require.NoError(t, os.Chtimes(output, time.Time{}, time.Now().Add(-time.Hour)))
		assert.True(t, isStale(), name)
		require.NoError(t, os.Remove(input))
		assert.True(t, isStale(), name)
	}
}
