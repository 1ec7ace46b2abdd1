//go:build external

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// tmux is a real terminal, on a server of the test's own.
type tmux struct {
	t      *testing.T
	socket string
}

func (m tmux) run(args ...string) string {
	output, err := exec.Command("tmux", append([]string{"-u", "-f", "/dev/null", "-S", m.socket}, args...)...).CombinedOutput()
	require.NoError(m.t, err, "%s", output)
	return string(output)
}

// press sends keys, which tmux knows by name or else types, and waits until the screen ends with a text.
func (m tmux) press(wanted string, keys ...string) {
	m.t.Helper()
	m.run(append([]string{"send-keys"}, keys...)...)
	var screen string
	for range 400 {
		if screen = strings.TrimSpace(m.run("capture-pane", "-p")); strings.HasSuffix(screen, wanted) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	m.t.Fatalf("the screen does not end with %q:\n%s", wanted, screen)
}

func TestReplInATerminal(t *testing.T) {
	folder := t.TempDir()
	kitty := filepath.Join(folder, "kitty")
	output, err := exec.Command("go", "build", "-o", kitty, ".").CombinedOutput()
	require.NoError(t, err, "%s", output)
	m := tmux{t, filepath.Join(folder, "s")}
	const twice = `./kitty repl --history history; echo "exit $?"; ./kitty repl --history history; echo "exit $?"; cat`
	m.run("new-session", "-d", "-x", "100", "-y", "60", "-c", folder, "env", "NO_COLOR=", "INPUTRC=/dev/null", "sh", "-c", "trap : INT; "+twice)
	defer m.run("kill-server")

	m.press("klt>")
	m.press("klt> function twice(n) {", "function twice(n) {", "Enter")
	m.press("     }\nklt>", "return 2 * n; // doubled", "Enter", "}", "Enter")
	m.press("klt> twice", "twi", "Tab")
	m.press("\n42\nklt>", "(21)", "Enter")
	assert.Contains(t, m.run("capture-pane", "-p", "-e"), "\x1b[35mfunction")

	m.press("1 } }\nklt>", "var order = { größe: { name: 1 } }", "Enter")
	m.press("klt> order.größe", "order.g", "Tab")
	m.press("klt> order.größe.name", ".", "Tab")
	m.press("\n1\nklt>", "Enter")
	m.press("\n\"鯨éab\"\nklt>", `"ab"`, "Left", "Left", "Left", "鯨é", "Enter")

	m.press("\nspinning", `System.println("spinning"); while (true) {}`, "Enter")
	m.press("^\nklt>", "C-c")
	m.press("dropped^C\nklt>", "dropped", "C-c")
	m.press("\n8\nklt>", "twice(4)", "Enter")
	m.press("exit 0\nKilite. Tab completes, Ctrl-C stops, Ctrl-D leaves.\nklt>", "C-d")

	m.press("klt> twice(4)", "Up")
	m.press("exit 3", "C-u", "System.exit(3)", "Enter")
}
