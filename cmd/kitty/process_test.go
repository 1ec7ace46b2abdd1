//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/kitty-typeset/kitty/typeset/batch"
)

// asCommand makes the test program act as kitty, for the tests that need a process to kill.
const asCommand = "KITTY_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

type process struct {
	*exec.Cmd
	stderr *bufio.Scanner
}

// start runs kitty in a folder, after some shell commands.
func start(t *testing.T, folder, before, line string) process {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	command := exec.CommandContext(t.Context(), "sh", append([]string{"-c", before + `exec "$@"`, "sh", self}, strings.Fields(line)...)...)
	command.Dir, command.Env = folder, append(os.Environ(), asCommand+"=1", "TMPDIR="+t.TempDir())
	stderr, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	return process{command, bufio.NewScanner(stderr)}
}

// await returns the next line of stderr that has a text.
func (p process) await(t *testing.T, text string) string {
	t.Helper()
	var passed []string
	for p.stderr.Scan() {
		passed = append(passed, p.stderr.Text())
		if strings.Contains(p.stderr.Text(), text) {
			return p.stderr.Text()
		}
	}
	require.FailNow(t, "the process ended without "+text, passed)
	return ""
}

// stallingLayout never finishes one bill while the file "stall" exists.
const stallingLayout = billLayout + `
	rule("bill[@id = 'b40']") { &(n, next)
		if (File.exists("stall")) { System.println("stalled"); while (true) {} }
		return next();
	};`

func expectedBills(t *testing.T, count int) map[string]string {
	t.Helper()
	workIn(t, map[string]string{"bills.xml": bills(count), "bill.klt": stallingLayout})
	require.Equal(t, outcome{}, kitty(t, batchBills+" -q", ""))
	want := filesIn(t, "out")
	require.NoError(t, os.RemoveAll("out"))
	write(t, "stall", "")
	return want
}

func TestAKilledBatchResumesToEveryPDFOnce(t *testing.T) {
	want := expectedBills(t, 400)
	killed := start(t, ".", "", batchBills+" --jobs 3")
	killed.await(t, "stalled")
	require.Eventually(t, func() bool {
		written, _ := filepath.Glob("out/*.pdf")
		return len(written) > 30
	}, time.Minute, time.Millisecond)
	require.NoError(t, killed.Process.Kill())
	require.Error(t, killed.Wait())
	survivors := 0
	for name, pdf := range filesIn(t, "out") {
		if filepath.Ext(name) == ".pdf" {
			assert.Equal(t, want[name], pdf, name)
			survivors++
		}
	}
	require.Greater(t, survivors, 30)

	require.NoError(t, os.Remove("stall"))
	assert.Equal(t, fmt.Sprintf("400 records: %d written (%[1]d pages), %d up to date\n", 400-survivors, survivors),
		untimed(kitty(t, batchBills+" --resume", "")).stderr)
	assert.Equal(t, want, filesIn(t, "out"))
}

func startNATS(t *testing.T, options natsserver.Options) string {
	t.Helper()
	options.Host, options.Port, options.StoreDir, options.NoSigs = "127.0.0.1", natsserver.RANDOM_PORT, t.TempDir(), true
	server, err := natsserver.NewServer(&options)
	require.NoError(t, err)
	server.Start()
	t.Cleanup(func() {
		server.Shutdown()
		server.WaitForShutdown()
	})
	require.True(t, server.ReadyForConnections(time.Minute))
	return " --nats " + server.ClientURL()
}

func TestAKilledWorkersRecordsGoToAnother(t *testing.T) {
	want := expectedBills(t, 400)
	nats := startNATS(t, natsserver.Options{JetStream: true})
	done := make(chan outcome)
	go func() { done <- kitty(t, batchBills+" -q --report report.jsonl"+nats, "") }()

	killed := start(t, t.TempDir(), "", "worker --jobs 2"+nats)
	killed.await(t, "stalled")
	require.NoError(t, killed.Process.Kill())
	require.NoError(t, os.Remove("stall"))
	second := start(t, t.TempDir(), "", "worker"+nats)

	assert.Zero(t, (<-done).code)
	assert.Equal(t, want, filesIn(t, "out"))
	report := reportIn(t, "report.jsonl")
	require.Len(t, report, 400)
	for i, outcome := range report {
		assert.Equal(t, batch.Outcome{Number: i + 1, Status: batch.Written, Input: "bills.xml", Output: fmt.Sprintf("out/b%d.pdf", i), Pages: 1}, outcome)
	}
	require.NoError(t, second.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, second.Wait())
}

func TestWorkersGetAllThatTheyNeedThroughNATS(t *testing.T) {
	picture := contentOf(t, "../../examples/first/rabbit.png")
	sender := "<sender>" + strings.Repeat("<i>Quay</i>", 3000) + "</sender>"
	workIn(t, map[string]string{
		"data/bills.xml": `<?kitty-layout href="../look/bill.klt"?><bills>` + sender + bill(1) + `<bill id="bad" sum="x"/>` +
			`<bill id="own" sum="1"><img src="own.png"/></bill><bill id="out" sum="1"><img src="../../secret.png"/></bill></bills>`,
		"look/bill.klt":  "using parts;" + billLayout + `style("/", { font: "Go" }); page({ header: [image({ src: asset("logo.png"), height: 9 }), documentElement().string("count(/bills/sender/i)")] });`,
		"look/parts.klt": `rule("img") { &(n) => image(n.attr("src")) };`, "look/logo.png": picture, "data/own.png": picture,
		"fonts/go.ttf": string(goregular.TTF), ".git/HEAD": "a checkout, all of which its documents may read",
	})
	// The pictures, the font, the sender and the PDFs are all larger than a message.
	nats := startNATS(t, natsserver.Options{JetStream: true, MaxPayload: 16 << 10})
	start(t, t.TempDir(), "", "worker"+nats)
	for _, flags := range []string{"", " --no-stream --layout look/bill.klt"} {
		run := func(more string) ([]batch.Outcome, map[string]string) {
			require.NoError(t, os.RemoveAll("out"))
			got := kitty(t, "batch data/bills.xml --each /bills/bill --font-path fonts -o out/{@id}.pdf --report r.jsonl"+flags+more, "")
			assert.Contains(t, got.stderr, "secret.png is outside the folders that may be read")
			assert.Contains(t, got.stderr, "4 records: 2 written")
			return reportIn(t, "r.jsonl"), filesIn(t, "out")
		}
		wantReport, want := run("")
		report, pdfs := run(nats)
		assert.Equal(t, want, pdfs)
		assert.Equal(t, wantReport[1].Errors[0].Message, report[1].Errors[0].Message)
		assert.Equal(t, wantReport[3], report[3])
	}
}

func TestANATSServerThatCannotServe(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": bills(1), "bill.klt": billLayout})
	for want, nats := range map[string]string{
		"nats-server -js":         startNATS(t, natsserver.Options{}),
		"Authorization Violation": strings.Replace(startNATS(t, natsserver.Options{Authorization: "right"}), "//", "//hunter2@", 1),
		"its URL is malformed":    " --nats nats://user:hunter2@127.0.0.1:port",
	} {
		got := kitty(t, batchBills+nats, "")
		assert.Equal(t, 1, got.code)
		assert.Contains(t, got.stderr, want)
		assert.NotContains(t, got.stderr, "hunter2")
	}
}

func TestNoRoomStopsTheBatchWithAClearError(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": bills(50), "bill.klt": billLayout})
	// A limit on the size of files is the nearest to a full disk that needs no privilege.
	for _, line := range []string{batchBills, "batch bills.xml --each /bills/bill --layout bill.klt --merge -o out/all.pdf"} {
		full := start(t, ".", "ulimit -f 1;", line)
		assert.Regexp(t, `cannot write out/\w+\.pdf: file too large`, full.await(t, "kitty: "))
		require.EqualError(t, full.Wait(), "exit status 1")
		assert.Empty(t, filesIn(t, "out"))
	}
}

func TestTheServerFinishesARequestBeforeItEnds(t *testing.T) {
	workIn(t, map[string]string{"bill.klt": billLayout + `System.println("begun"); while (!File.exists("go")) {}`})
	server := start(t, ".", "", "serve . --listen 127.0.0.1:0")
	_, address, _ := strings.Cut(server.await(t, "serving /bill"), " on ")
	answered := make(chan string)
	go func() {
		defer close(answered)
		response, err := http.Post("http://"+address+"/bill", "application/xml", strings.NewReader(bill(1)))
		if assert.NoError(t, err) {
			defer response.Body.Close()
			pdf, _ := io.ReadAll(response.Body)
			answered <- string(pdf)
		}
	}()
	server.await(t, "begun")
	require.NoError(t, server.Process.Signal(syscall.SIGTERM))
	write(t, "go", "")
	assert.Equal(t, kitty(t, "build - --layout bill.klt -o -", bill(1)).stdout, <-answered)
	require.NoError(t, server.Wait())

	t.Setenv("KITTY_TOKEN", "")
	refused := kitty(t, "serve bill.klt --listen :0", "")
	assert.Equal(t, 2, refused.code)
	assert.Contains(t, refused.stderr, "needs a token")
}

func temporariesIn(t *testing.T, folder string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, ".kitty-*.tmp"))
	require.NoError(t, err)
	return paths
}

func TestTheNextRunClearsWhatAKilledMergeLeftButNotWhatALiveOneHas(t *testing.T) {
	const merge = "batch bills.xml --each /bills/bill --layout bill.klt --merge -o out/all.pdf -q"
	workIn(t, map[string]string{"bills.xml": bills(50), "one.xml": bill(1), "bill.klt": stallingLayout})
	for _, next := range []string{merge, batchBills + " -q", "build one.xml --layout bill.klt -o out/one.pdf"} {
		write(t, "stall", "")
		stalled := start(t, ".", "", merge+" --time-limit 1h")
		stalled.await(t, "stalled")
		require.NoError(t, os.Remove("stall"))
		live := temporariesIn(t, "out")
		require.NotEmpty(t, live)

		require.Equal(t, outcome{}, kitty(t, next, ""), next)
		assert.Equal(t, live, temporariesIn(t, "out"), next)

		require.NoError(t, stalled.Process.Kill())
		require.Error(t, stalled.Wait())
		require.Equal(t, outcome{}, kitty(t, next, ""), next)
		assert.Empty(t, temporariesIn(t, "out"), next)
	}
}

// tellingLayout gives a record's PIN away in every way that it can.
const tellingLayout = `rule("slip") { &(n)
	System.println("printed ", n.attr("pin"));
	warn("doubted " + n.attr("pin"), n);
	return n.attr("bad") ? Decimal(n.attr("pin")) : "Slip";
};`

func TestNoCommandShowsAPassword(t *testing.T) {
	const good, bad = `<slip id="a" pin="Zq1"/>`, `<slip id="b" pin="Zq2" bad="1"/>`
	workIn(t, map[string]string{"slip.klt": tellingLayout, "bad.xml": bad, "slips.xml": "<slips>" + good + bad + "</slips>"})
	const flags = " --layout slip.klt --password-from @pin"
	const batchSlips = "batch slips.xml --each /slips/slip -o out/{@id}.pdf --report report.jsonl" + flags
	nats := startNATS(t, natsserver.Options{JetStream: true})
	worker := start(t, t.TempDir(), "", "worker"+nats)
	for _, line := range []string{batchSlips, batchSlips + " --diagnostics json", batchSlips + nats, "build bad.xml" + flags} {
		got := kitty(t, line, "")
		assert.Equal(t, 1, got.code, line)
		assert.Contains(t, got.stderr, "doubted ***", line)
		assert.NotContains(t, got.stderr+contentOf(t, "report.jsonl")+contentOf(t, "out/.kitty-journal"), "Zq", line)
	}
	assert.Equal(t, "printed ***", worker.await(t, "printed"))

	server := start(t, ".", "", "serve slip.klt --listen 127.0.0.1:0 --password-from @pin")
	_, address, _ := strings.Cut(server.await(t, "serving /slip"), " on ")
	for body, status := range map[string]int{good: 200, bad: 422, `<slip pin="Zq3" =>`: 400} {
		response, err := http.Post("http://"+address+"/slip", "application/xml", strings.NewReader(body))
		require.NoError(t, err)
		text, err := io.ReadAll(response.Body)
		require.NoError(t, errors.Join(err, response.Body.Close()))
		assert.Equal(t, status, response.StatusCode, body)
		assert.NotContains(t, fmt.Sprint(response.Header), "Zq", body)
		if status != http.StatusOK {
			assert.NotContains(t, string(text), "Zq", body)
		}
	}
	assert.Equal(t, "printed ***", server.await(t, "printed"))
}
