//go:build external && linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/kitty-typeset/kitty/internal/confine"
)

// runIn runs a program in a folder with more in its environment, and returns what it prints.
func runIn(t *testing.T, folder string, environment []string, line ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), line[0], line[1:]...)
	command.Dir, command.Stderr = folder, &stderr
	command.Env = append(command.Environ(), environment...)
	output, err := command.Output()
	require.NoError(t, err, stderr.String())
	return string(output)
}

func TestTheWASIBuildWritesTheSameBytes(t *testing.T) {
	project, module := confine.Absolute("../.."), filepath.Join(t.TempDir(), "kitty.wasm")
	runIn(t, ".", []string{"GOOS=wasip1", "GOARCH=wasm"}, "go", "build", "-o", module, ".")
	workIn(t, nil)
	require.NoError(t, os.CopyFS(".", os.DirFS(filepath.Join(project, "examples"))))
	machine := wazero.NewRuntime(t.Context())
	defer machine.Close(t.Context())
	wasi_snapshot_preview1.MustInstantiate(t.Context(), machine)
	compiled, err := machine.CompileModule(experimental.WithCompilationWorkers(t.Context(), runtime.NumCPU()), []byte(contentOf(t, module)))
	require.NoError(t, err)
	wasi := func(line string) string {
		var output strings.Builder
		config := wazero.NewModuleConfig().WithArgs(strings.Fields("kitty " + line)...).WithStdout(&output).WithStderr(&output).
			WithFSConfig(wazero.NewFSConfig().WithDirMount(".", "/")).WithSysWalltime().WithSysNanotime().WithSysNanosleep()
		_, err := machine.InstantiateModule(t.Context(), compiled, config)
		require.NoError(t, err, output.String())
		return output.String()
	}
	const build = "build --strict --no-system-fonts first/first.xml invoice/invoices.xml story/story.xml markdown/tides.md report/report.xml -o "
	wasi(build + "wasi/")
	require.Equal(t, outcome{}, kitty(t, build+"native/", ""))
	for _, name := range []string{"first", "invoices", "story", "tides", "report"} {
		assert.Equal(t, contentOf(t, "native/"+name+".pdf"), contentOf(t, "wasi/"+name+".pdf"), name)
	}
	assert.Contains(t, wasi("version"), "engine: interpreter")
}

// requireWorksAlone starts a book in an empty folder, and wants the PDF that needs none of the machine's fonts.
func requireWorksAlone(t *testing.T, installed string) {
	t.Helper()
	workIn(t, nil)
	runIn(t, ".", nil, "env", "-i", installed, "init", "book")
	runIn(t, ".", nil, "env", "-i", installed, "build", "--strict", "book.xml")
	require.Equal(t, outcome{stdout: contentOf(t, "book.pdf")}, kitty(t, "build book.xml --no-system-fonts -o -", ""))
}

func TestAReleaseArchiveWorksAloneAndHasTheLicences(t *testing.T) {
	folder := t.TempDir()
	runIn(t, "../..", nil, "tools/release", folder, "linux/"+runtime.GOARCH)
	runIn(t, folder, nil, "sh", "-c", "sha256sum -c SHA256SUMS && tar -xf kitty-*.tar.gz --strip-components=1")
	for _, path := range []string{
		"go/LICENSE", "pdf.js/LICENSE", "github.com/alecthomas/chroma/v2/COPYING", "github.com/spf13/cobra/LICENSE.txt",
		"github.com/go-fonts/stix/SIL-LICENSE", "github.com/go-fonts/liberation/LICENSE-SIL", "github.com/go-fonts/dejavu/LICENSE-DejaVu",
		"kitty/fonts/internal/ipaex/LICENSE", "kitty/layout/internal/hyphen/patterns/en-us.LICENSE", "kitty/internal/locale/cldr.LICENSE",
		"../LICENSE", "../THIRD_PARTY.md", "../docs/commands.md",
	} {
		assert.FileExists(t, filepath.Join(folder, "licenses", path))
	}
	requireWorksAlone(t, filepath.Join(folder, "kitty"))
}

// The module comes from a clone of this working tree, and its dependencies from the module cache, so no network is used.
func TestGoInstallFromAGitURL(t *testing.T) {
	const module = "github.com/kitty-typeset/kitty"
	repository, home := t.TempDir(), t.TempDir()
	runIn(t, "../..", nil, "sh", "-c", `git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$0"`, repository)
	runIn(t, repository, nil, "sh", "-c", "git init -q && git add . && git -c user.name=test -c user.email=test@example.org commit -qm test && git tag v0.0.1")
	downloads := filepath.Join(strings.TrimSpace(runIn(t, ".", nil, "go", "env", "GOMODCACHE")), "cache", "download")
	runIn(t, home, []string{
		"GOBIN=" + home, "GOMODCACHE=" + filepath.Join(home, "modules"), "GOFLAGS=-modcacherw -trimpath " + os.Getenv("GOFLAGS"), "CGO_ENABLED=0",
		"GOPROXY=file://" + downloads, "GONOPROXY=" + module, "GOSUMDB=off", "GOTOOLCHAIN=local",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}, "go", "install", "-ldflags=-w", module+"/cmd/kitty@latest")
	installed := filepath.Join(home, "kitty")
	assert.Contains(t, runIn(t, home, nil, installed, "version"), "kitty v0.0.1,")
	requireWorksAlone(t, installed)
}
