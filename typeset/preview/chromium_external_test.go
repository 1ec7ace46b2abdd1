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

// chromium is a headless browser, driven by the DevTools protocol over a pair of pipes. The tests share one.
var chromium struct {
	command *exec.Cmd
	profile string
	out, in *os.File
	reader  *bufio.Reader
	lastID  int
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.command != nil {
		_ = syscall.Kill(-chromium.command.Process.Pid, syscall.SIGKILL)
		_ = chromium.command.Wait()
		_ = os.RemoveAll(chromium.profile)
	}
}

func startChromium(t testing.TB) {
	t.Helper()
	commands, out, err := os.Pipe()
	require.NoError(t, err)
	in, answers, err := os.Pipe()
	require.NoError(t, err)
	chromium.profile, err = os.MkdirTemp("", "chromium-")
	require.NoError(t, err)
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--disable-smooth-scrolling", "--remote-debugging-pipe", "--window-size=1100,900",
		"--user-data-dir=" + chromium.profile,
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	command := exec.Command("chromium", append(flags, "about:blank")...)
	command.Dir = chromium.profile
	command.ExtraFiles = []*os.File{commands, answers}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, command.Start())
	chromium.command = command
	chromium.out = out
	chromium.in = in
	chromium.reader = bufio.NewReader(in)
}

// browser is a tab, which is closed when its test ends.
type browser struct {
	t       testing.TB
	session string
	// requests has the addresses that the page has asked for, and faults its exceptions and the browser's complaints.
	requests, faults []string
}

type object = map[string]any

func openBrowser(t testing.TB, address string) *browser {
	t.Helper()
	if chromium.command == nil {
		startChromium(t)
	}
	whole := &browser{t: t}
	var tab struct{ TargetID, SessionID string }
	whole.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	t.Cleanup(func() { whole.call("Target.closeTarget", object{"targetId": tab.TargetID}, nil) })
	whole.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	whole.call("Browser.grantPermissions",
		object{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}}, nil)
	b := &browser{t: t, session: tab.SessionID}
	for _, domain := range []string{"Runtime", "Network", "Log", "Page"} {
		b.call(domain+".enable", object{}, nil)
	}
	b.load("Page.navigate", object{"url": address})
	return b
}

type message struct {
	ID                    int
	Method, SessionID     string
	Params, Result, Error json.RawMessage
}

// read returns the next message for this tab, and drops those for the others.
func (b *browser) read() message {
	b.t.Helper()
	require.NoError(b.t, chromium.in.SetReadDeadline(time.Now().Add(patience)))
	for {
		data, err := chromium.reader.ReadBytes(0)
		require.NoError(b.t, err, b.faults)
		var m message
		require.NoError(b.t, json.Unmarshal(data[:len(data)-1], &m))
		if m.SessionID == b.session {
			b.note(m)
			return m
		}
	}
}

func (b *browser) note(m message) {
	b.t.Helper()
	switch m.Method {
	case "Network.requestWillBeSent":
		var sent struct{ Request struct{ URL string } }
		require.NoError(b.t, json.Unmarshal(m.Params, &sent))
		b.requests = append(b.requests, sent.Request.URL)
	case "Runtime.exceptionThrown", "Log.entryAdded":
		b.faults = append(b.faults, string(m.Params))
	}
}

func (b *browser) send(method string, params object) {
	b.t.Helper()
	chromium.lastID++
	request := object{"id": chromium.lastID, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	data, err := json.Marshal(request)
	require.NoError(b.t, err)
	_, err = chromium.out.Write(append(data, 0))
	require.NoError(b.t, err)
}

func (b *browser) call(method string, params object, result any) {
	b.t.Helper()
	b.send(method, params)
	m := b.read()
	for m.ID != chromium.lastID {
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
	require.Empty(b.t, string(answer.ExceptionDetails), "%s\nfaults: %s", expression, b.faults)
	return string(answer.Result.Value)
}

func (b *browser) await(condition string) {
	b.t.Helper()
	b.evaluate(fmt.Sprintf(`new Promise((done, fail) => {
		const check = () => (%s) ? done() : setTimeout(check, 10);
		const texts = () => ["header", "footer", "aside"].map(bar => document.querySelector(bar).innerText).join("\n");
		setTimeout(() => fail(texts()), %d);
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

// The modifiers of a click or a key.
const (
	withControl = 2
	withShift   = 8
)

// click presses the mouse in the middle of the rectangle that an expression gives.
func (b *browser) click(rectangle string, modifiers int) {
	b.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	require.NoError(b.t, json.Unmarshal([]byte(b.evaluate(rectangle+".toJSON()")), &box))
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", object{
			"type": kind, "x": box.X + box.Width/2, "y": box.Y + box.Height/2,
			"button": "left", "clickCount": 1, "modifiers": modifiers,
		}, nil)
	}
}

// clickOn clicks the first element that a selector matches.
func (b *browser) clickOn(selector string) {
	b.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	b.await(element)
	b.click(element+".getClientRects()[0]", 0)
}

// clickWord clicks some text of the pages, once that is drawn.
func (b *browser) clickWord(word string, modifiers int) {
	b.t.Helper()
	b.await(shows(word))
	b.click(fmt.Sprintf(`(word => {
		const texts = document.createTreeWalker(pages, NodeFilter.SHOW_TEXT);
		while (!texts.nextNode().data.includes(word));
		const range = new Range(), at = texts.currentNode.data.indexOf(word);
		range.setStart(texts.currentNode, at);
		range.setEnd(texts.currentNode, at + word.length);
		return range.getBoundingClientRect();
	})(%q)`, word), modifiers)
}

func (b *browser) press(key string, modifiers int) {
	b.t.Helper()
	codes := map[string]int{"Enter": 13, "PageDown": 34, "c": 67, "f": 70}
	event := object{"type": "keyDown", "key": key, "windowsVirtualKeyCode": codes[key], "modifiers": modifiers}
	if key == "Enter" {
		event["text"] = "\r"
	}
	b.call("Input.dispatchKeyEvent", event, nil)
	event["type"] = "keyUp"
	b.call("Input.dispatchKeyEvent", event, nil)
}

// fill replaces the text of the box with an id, and enter also presses Enter there.
func (b *browser) fill(id, text string) {
	b.t.Helper()
	b.evaluate(id + ".focus(); " + id + ".select()")
	b.call("Input.insertText", object{"text": text}, nil)
}

func (b *browser) enter(id, text string) {
	b.t.Helper()
	b.fill(id, text)
	b.press("Enter", 0)
}
