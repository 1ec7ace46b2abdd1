package prefetch_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/prefetch"
)

func withCores(t *testing.T, count int) {
	t.Helper()
	before := runtime.GOMAXPROCS(count)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func TestAPanicBecomesAnError(t *testing.T) {
	withCores(t, 2)
	var group prefetch.Group
	hasRun := false
	group.Go(func() { panic("broken") })
	group.Go(func() { hasRun = true })

	var fault *diag.Diagnostic
	require.ErrorAs(t, group.Wait(), &fault)
	assert.Equal(t, "internal error: broken", fault.Message)
	assert.Contains(t, fmt.Sprint(fault.Notes), "TestAPanicBecomesAnError")
	assert.True(t, hasRun)
	assert.NoError(t, group.Wait(), "the next job is not at fault")
}

func TestAPanicInShapingStopsNothingElse(t *testing.T) {
	withCores(t, 2)
	var group prefetch.Group
	queue := group.Queue()
	words := queue.Words(nil) // Shaping without an engine panics.
	text := strings.Repeat("word ", 4000)
	for range 1000 {
		words.Add(text, nil, nil)
	}
	require.ErrorContains(t, group.Wait(), "internal error")
	queue.Stop()
}

func TestNothingRunsOnOneCore(t *testing.T) {
	withCores(t, 1)
	var group prefetch.Group
	assert.False(t, group.Go(func() { panic("broken") }))
	assert.NoError(t, group.Wait())
}
