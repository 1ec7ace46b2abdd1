//go:build external && unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func run(t *testing.T, line ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), line[0], line[1:]...)
	command.Env = append(os.Environ(), "CGO_ENABLED=1")
	output, err := command.CombinedOutput()
	require.NoError(t, err, string(output))
}

func TestCRubyAndPythonGetTheSamePDFsAsGo(t *testing.T) {
	const layout = "testdata/note.klt"
	built := t.TempDir()
	shared, client := filepath.Join(built, "libkitty.so"), filepath.Join(built, "client")
	run(t, "go", "build", "-buildmode=c-shared", "-ldflags=-w", "-o", shared, ".")
	run(t, "cc", "-Wall", "-Wextra", "-Werror", "-pthread", "-I.", "-o", client, "testdata/client.c", shared)
	want := map[string][]byte{
		"note.pdf":     rendered(t, layout, "", "<note>Ishmael</note>", `{"set": {"greeting": "Friend"}}`).pdf,
		"document.pdf": rendered(t, "", `{"pdf": "a-2b"}`, plainDocument, "").pdf,
	}
	for language, line := range map[string][]string{
		"C": {client}, "Ruby": {"ruby", "testdata/client.rb", shared}, "Python": {"python3", "testdata/client.py", shared},
	} {
		t.Run(language, func(t *testing.T) {
			folder := t.TempDir()
			run(t, append(line, layout, folder)...)
			for name, pdf := range want {
				got, err := os.ReadFile(filepath.Join(folder, name))
				require.NoError(t, err)
				assert.Equal(t, pdf, got, name)
			}
		})
	}
}
