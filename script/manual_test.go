package script_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

// TestManualExamples runs each script in the manual. A text block directly after one is what it must print.
func TestManualExamples(t *testing.T) {
	example := regexp.MustCompile("(?ms)^```javascript\n(.*?)^```\n(?:\\s*^```text\n(.*?)^```$)?")
	pages, err := filepath.Glob("../docs/library*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "../docs/language.md") {
		data, err := os.ReadFile(page)
		require.NoError(t, err)
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		examples := example.FindAllStringSubmatchIndex(text, -1)
		require.NotEmpty(t, examples, page)
		for _, at := range examples {
			source := script.NewSource("example.klt", text[at[2]:at[3]])
			t.Run(fmt.Sprintf("%s:%d", filepath.Base(page), strings.Count(text[:at[0]], "\n")+1), func(t *testing.T) {
				if at[4] < 0 {
					_, err := script.Compile(source, script.Options{System: true})
					require.NoError(t, err)
					return
				}
				underEachEngine(t, func(t *testing.T, engine script.Engine) {
					t.Chdir(t.TempDir())
					output, err := outputOf(t, source, script.Options{Engine: engine, System: true}, script.Limits{Time: time.Minute})
					require.NoError(t, err)
					assert.Equal(t, text[at[4]:at[5]], output)
				})
			})
		}
	}
}
