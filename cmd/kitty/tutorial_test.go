//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestTutorial saves the tutorial's files and types its commands, in order. Each must print what the page shows.
func TestTutorial(t *testing.T) {
	page := strings.ReplaceAll(contentOf(t, "../../docs/tutorial.md"), "\r\n", "\n")
	self, err := os.Executable()
	require.NoError(t, err)
	programs := t.TempDir()
	require.NoError(t, os.Symlink(self, filepath.Join(programs, "kitty")))
	t.Setenv("PATH", programs+":"+os.Getenv("PATH"))
	t.Setenv(asCommand, "1")
	workIn(t, nil)

	files := map[string]string{}
	step := regexp.MustCompile("(?ms)(?:(?:Save this as|Add this to) `(\\S+)`:\n\n)?^```(\\w+)\n(.*?)^```$")
	for _, parts := range step.FindAllStringSubmatch(page, -1) {
		name, language, text := parts[1], parts[2], parts[3]
		switch {
		case name != "":
			files[name] += text
			write(t, name, files[name])
		case language == "console":
			for _, entry := range strings.Split("\n"+text, "\n$ ")[1:] {
				line, shown, _ := strings.Cut(entry, "\n")
				assertPrints(t, line, shown)
			}
		default:
			assert.Equal(t, "text", language, "the tutorial does not say what to do with:\n%s", text)
		}
	}
	assert.FileExists(t, "order.pdf")
	assert.FileExists(t, "all.pdf")
}

func assertPrints(t *testing.T, line, shown string) {
	t.Helper()
	var printed string
	if arguments, isWatch := strings.CutPrefix(line, "kitty watch"); isWatch {
		p := start(t, ".", "", "watch --port 0"+arguments)
		printed = p.await(t, "preview")
		p.await(t, "1 page in")
		require.NoError(t, p.Process.Signal(os.Interrupt))
		require.NoError(t, p.Wait())
	} else {
		output, err := exec.CommandContext(t.Context(), "sh", "-c", line).CombinedOutput()
		require.NoError(t, err, "%s\n%s", line, output)
		printed = string(output)
	}
	timeOrPort := regexp.MustCompile(`[\d.]+ s\b|:\d+/`)
	steady := func(text string) string { return timeOrPort.ReplaceAllString(strings.TrimSpace(text), "") }
	assert.Equal(t, steady(shown), steady(printed), line)
}
