//go:build external && unix

package preview_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// browser is a tab of headless Chromium, driven by the DevTools protocol over a pair of pipes.
type browser struct {
	t       testing.TB
	out, in *os.File
	reader  *bufio.Reader
	session string
	lastID  int
	// requests has the addresses that the page has asked for, and faults its uncaught exceptions and the browser's complaints.
	requests, faults []string
}

type object = map[string]any

func openBrowser(t testing.TB, address string) *browser {
	t.Helper()
	commands, out, err := os.Pipe()
	require.NoError(t, err)
	in, answers, err := os.Pipe()
	require.NoError(t, err)
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-pipe", "--window-size=1100,900",
		"--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	command := exec.Command("chromium", append(flags, "about:blank")...)
	command.ExtraFiles, command.SysProcAttr = []*os.File{commands, answers}, &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		_ = command.Wait()
	})
	b := &browser{t: t, out: out, in: in, reader: bufio.NewReader(in)}
	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Runtime", "Network", "Log", "Page"} {
		b.call(domain+".enable", object{}, nil)
	}
	b.load("Page.navigate", object{"url": address})
	return b
}

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func (b *browser) read() (m message) {
	b.t.Helper()
	require.NoError(b.t, b.in.SetReadDeadline(time.Now().Add(patience)))
	data, err := b.reader.ReadBytes(0)
	require.NoError(b.t, err, b.faults)
	require.NoError(b.t, json.Unmarshal(data[:len(data)-1], &m))
	switch m.Method {
	case "Network.requestWillBeSent":
		var sent struct{ Request struct{ URL string } }
		require.NoError(b.t, json.Unmarshal(m.Params, &sent))
		b.requests = append(b.requests, sent.Request.URL)
	case "Runtime.exceptionThrown", "Log.entryAdded":
		b.faults = append(b.faults, string(m.Params))
	}
	return m
}

func (b *browser) send(method string, params object) {
	b.t.Helper()
	b.lastID++
	request := object{"id": b.lastID, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	data, err := json.Marshal(request)
	require.NoError(b.t, err)
	_, err = b.out.Write(append(data, 0))
	require.NoError(b.t, err)
}

func (b *browser) call(method string, params object, result any) {
	b.t.Helper()
	b.send(method, params)
	m := b.read()
	for m.ID != b.lastID {
		m = b.read()
	}
	require.Empty(b.t, string(m.Error), method)
	if result != nil {
		require.NoError(b.t, json.Unmarshal(m.Result, result))
	}
}

func (b *browser) load(method string, params object) {
	b.t.Helper()
	for b.send(method, params); b.read().Method != "Page.loadEventFired"; {
	}
}

// evaluate returns the JSON of an expression's value.
func (b *browser) evaluate(expression string) string {
	b.t.Helper()
	var answer struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", object{"expression": expression, "awaitPromise": true, "returnByValue": true}, &answer)
	require.Empty(b.t, string(answer.ExceptionDetails), expression)
	return string(answer.Result.Value)
}

func (b *browser) await(condition string) {
	b.t.Helper()
	b.evaluate(fmt.Sprintf(`new Promise((done, fail) => {
		const check = () => (%s) ? done() : setTimeout(check, 10);
		setTimeout(() => fail(document.body.innerText.slice(0, 400)), %d);
		check();
	})`, condition, (patience / 2).Milliseconds()))
}

// photograph saves a picture of the window, for people, if $SCREENSHOTS names a folder.
func (b *browser) photograph(name string) {
	b.t.Helper()
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		var picture struct{ Data []byte }
		b.call("Page.captureScreenshot", object{}, &picture)
		require.NoError(b.t, os.WriteFile(filepath.Join(folder, name+".png"), picture.Data, 0o666))
	}
}
