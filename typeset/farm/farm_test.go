package farm

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

// slipLayout prints each record's id, which lets a test act while a worker is in the middle of a parcel.
const slipLayout = `rule("slip") { &(n) System.println(n.attr("id")); return ["Slip ", n.attr("id"), param("p7", "")]; };`

const slipCount = 80

// slips is a batch whose input is in a folder of its own.
type slips struct {
	batch.Job
	out string
}

func slipData() string {
	var data strings.Builder
	for id := range slipCount {
		fmt.Fprintf(&data, `<slip id="s%d" pin="Zq%[1]d"/>`, id)
	}
	return "<slips>" + data.String() + "</slips>"
}

func newSlips(t *testing.T) *slips {
	t.Helper()
	folder := t.TempDir()
	s := &slips{out: t.TempDir()}
	s.Each = "/slips/slip"
	s.Layout = filepath.Join(folder, "slip.klt")
	// What a test does in the middle of a record counts toward that record's time.
	s.Options = typeset.Options{NoSystemFonts: true, Limits: typeset.Limits{Time: longWait}}
	require.NoError(t, os.WriteFile(s.Layout, []byte(slipLayout), 0o666))
	release, err := s.Open(t.Context(), []string{"-"}, strings.NewReader(slipData()), batch.Input{})
	require.NoError(t, err)
	t.Cleanup(release)
	return s
}

func (s *slips) write(ctx context.Context, farm batch.Farm) (batch.Summary, error) {
	names, err := batch.ParseNames(filepath.Join(s.out, "{@id}.pdf"))
	if err != nil {
		return batch.Summary{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, longWait)
	defer cancel()
	return s.WriteFiles(ctx, batch.Files{Names: names, Farm: farm})
}

// pdfs runs the batch, on this machine if farm is nil, and takes its PDFs out of their folder.
func (s *slips) pdfs(t *testing.T, farm batch.Farm) map[string]string {
	t.Helper()
	summary, err := s.write(t.Context(), farm)
	require.NoError(t, err)
	require.Equal(t, batch.Summary{Total: slipCount, Written: slipCount, Pages: slipCount}, summary)
	paths, err := filepath.Glob(filepath.Join(s.out, "*.pdf"))
	require.NoError(t, err)
	pdfs := map[string]string{}
	for _, path := range paths {
		pdf, err := os.ReadFile(path)
		require.NoError(t, err)
		pdfs[filepath.Base(path)] = string(pdf)
		require.NoError(t, os.Remove(path))
	}
	return pdfs
}

// mishaps is a worker's log. It runs the action for a record the first time that the record is printed.
type mishaps struct {
	mu      sync.Mutex
	actions map[string]func()
}

func (m *mishaps) Write(line []byte) (int, error) {
	id := strings.TrimSpace(string(line))
	if strings.HasPrefix(id, "kitty:") {
		return len(line), nil // The connection's notices must not wait for an action that restarts its server.
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if action := m.actions[id]; action != nil {
		delete(m.actions, id)
		action()
	}
	return len(line), nil
}

func (m *mishaps) assertAllHappened(t *testing.T) {
	t.Helper()
	m.mu.Lock()
	defer m.mu.Unlock()
	assert.Empty(t, m.actions)
}

func connect(t *testing.T, s servers, log io.Writer) *Queue {
	t.Helper()
	q, err := Connect(t.Context(), Options{URL: s.url(), Log: log})
	require.NoError(t, err)
	t.Cleanup(q.Close)
	return q
}

// startWorker also checks that the worker does not end before the test does.
func startWorker(t *testing.T, s servers, log io.Writer) {
	t.Helper()
	q := connect(t, s, log)
	var serving sync.WaitGroup
	serving.Go(func() {
		if assert.NoError(t, q.Serve(t.Context(), 2)) {
			assert.Error(t, t.Context().Err(), "the worker ended by itself")
		}
	})
	t.Cleanup(serving.Wait)
}

func TestElectionsLoseNothing(t *testing.T) {
	t.Parallel()
	cluster, job := startServers(t, 3, 0), newSlips(t)
	const account = natsserver.DEFAULT_GLOBAL_ACCOUNT
	stepDown := func(stream string) {
		// It fails only if an election has begun by itself.
		_ = cluster.leaderOf(t, stream).JetStreamStepdownStream(account, stream)
	}
	log := &mishaps{actions: map[string]func(){
		"s15": func() { stepDown(resultStream) },
		"s40": func() {
			for _, n := range cluster {
				_ = n.JetStreamStepdownConsumer(account, workStream, workerConsumer) // Only its leader can.
			}
		},
		"s79": func() { cluster.leaderOf(t, resultStream).stop() },
	}}
	want := job.pdfs(t, nil)
	q := connect(t, cluster, nil)
	startWorker(t, cluster, log)
	stepDown(workStream) // The batch's first tickets meet this election.
	assert.Equal(t, want, job.pdfs(t, q))
	log.assertAllHappened(t)
}

func TestStyleSheetsTravelToWorkers(t *testing.T) {
	t.Parallel()
	single, job := startServers(t, 1, 0), newSlips(t)
	plain := job.pdfs(t, nil)
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "a.css"), []byte(`@import "b.css";`), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "b.css"), []byte(`slip { color: red }`), 0o666))
	job.Options.CSS = []string{filepath.Join(folder, "a.css")}
	release, err := job.Open(t.Context(), []string{"-"}, strings.NewReader(slipData()), batch.Input{})
	require.NoError(t, err)
	t.Cleanup(release)
	want := job.pdfs(t, nil)
	require.NotEqual(t, want, plain)
	startWorker(t, single, io.Discard)
	assert.Equal(t, want, job.pdfs(t, connect(t, single, nil)))
}

func TestAClusterThatRestartsLosesNothing(t *testing.T) {
	t.Parallel()
	cluster, job := startServers(t, 3, 0), newSlips(t)
	log := &mishaps{actions: map[string]func(){"s47": func() {
		for _, n := range cluster {
			n.stop()
		}
		for _, n := range cluster {
			n.start(t)
		}
	}}}
	startWorker(t, cluster, log)
	assert.Equal(t, job.pdfs(t, nil), job.pdfs(t, connect(t, cluster, nil)))
	log.assertAllHappened(t)
}

func TestAServerThatRestartsWithoutItsStorageLosesNothing(t *testing.T) {
	t.Parallel()
	single, job := startServers(t, 1, 0), newSlips(t)
	empty := t.TempDir()
	log := &mishaps{actions: map[string]func(){"s20": func() {
		single[0].stop()
		single[0].options.StoreDir = empty
		single[0].start(t)
	}}}
	startWorker(t, single, log)
	assert.Equal(t, job.pdfs(t, nil), job.pdfs(t, connect(t, single, nil)))
	log.assertAllHappened(t)
}

func TestNothingHasToFitInOneMessage(t *testing.T) {
	t.Parallel()
	cluster, job := startServers(t, 3, 1024), newSlips(t)
	// The setup, each parcel and each PDF are all larger than a message.
	job.Params = map[string]string{}
	for i := range 30 {
		job.Params[fmt.Sprint("p", i)] = strings.Repeat(fmt.Sprint(i, " "), 30)
	}
	startWorker(t, cluster, nil)
	assert.Equal(t, job.pdfs(t, nil), job.pdfs(t, connect(t, cluster, nil)))
}

func streamOf(t *testing.T, q *Queue, name string) jetstream.Stream {
	t.Helper()
	stream, err := q.streams.Stream(t.Context(), name)
	require.NoError(t, err)
	return stream
}

func awaitTickets(t *testing.T, q *Queue, isEnough func(count uint64) bool) {
	t.Helper()
	work := streamOf(t, q, workStream)
	require.Eventually(t, func() bool {
		info, err := work.Info(t.Context())
		return err == nil && isEnough(info.State.Msgs)
	}, longWait, 20*time.Millisecond)
}

func TestADeadBatchLeavesNoRecordsAndItsTicketsExpire(t *testing.T) {
	t.Parallel()
	single, job := startServers(t, 1, 0), newSlips(t)
	job.Options.PDF.Password = "ZqForAll"
	dying, watcher := connect(t, single, nil), connect(t, single, nil)
	ended := make(chan error)
	go func() {
		_, err := job.write(t.Context(), dying)
		ended <- err
	}()
	awaitTickets(t, watcher, func(count uint64) bool { return count >= slipCount/parcelRecords })
	dying.Close() // It can no longer clear up after itself.
	require.ErrorContains(t, <-ended, "ended the connection")

	work := streamOf(t, watcher, workStream)
	state := work.CachedInfo().State
	require.NotZero(t, state.Msgs)
	for sequence := state.FirstSeq; sequence <= state.LastSeq; sequence++ {
		message, err := work.GetMsg(t.Context(), sequence)
		require.NoError(t, err)
		assert.NotContains(t, string(message.Data), "Zq")
		assert.NotContains(t, string(message.Data), "slip")
	}
	assert.Equal(t, expiry, work.CachedInfo().Config.MaxAge)
	assert.Equal(t, expiry, streamOf(t, watcher, resultStream).CachedInfo().Config.MaxAge)
}

func TestALiveBatchOutlastsItsTickets(t *testing.T) {
	t.Parallel()
	single, job := startServers(t, 1, 0), newSlips(t)
	q, watcher := connect(t, single, nil), connect(t, single, nil)
	written := make(chan int)
	go func() {
		summary, err := job.write(t.Context(), q)
		assert.NoError(t, err)
		written <- summary.Written
	}()
	awaitTickets(t, watcher, func(count uint64) bool { return count > 0 })
	require.NoError(t, streamOf(t, watcher, workStream).Purge(t.Context()))
	startWorker(t, single, nil)
	assert.Equal(t, slipCount, <-written)
}

func TestAStreamThatKeptMessagesForEverGetsAnExpiry(t *testing.T) {
	t.Parallel()
	single := startServers(t, 1, 0)
	conn, err := nats.Connect(single.url())
	require.NoError(t, err)
	defer conn.Close()
	streams, err := jetstream.New(conn)
	require.NoError(t, err)
	_, err = streams.CreateStream(t.Context(), jetstream.StreamConfig{
		Name: workStream, Subjects: []string{workSubject + "*"}, Retention: jetstream.WorkQueuePolicy, MaxMsgs: 777,
	})
	require.NoError(t, err)

	config := streamOf(t, connect(t, single, nil), workStream).CachedInfo().Config
	assert.Equal(t, expiry, config.MaxAge)
	assert.EqualValues(t, 777, config.MaxMsgs)
}

func TestAParcelIsGivenUpAfterSoManyAttempts(t *testing.T) {
	d := &dispatch{away: map[int]*shipment{1: newShipment()}}
	for attempt := range 2 * mostAttempts {
		_, err := d.handOver(1, fmt.Sprint(attempt/2)) // Asking again is no new attempt.
		require.NoError(t, err)
	}
	_, err := d.handOver(1, "one too many")
	assert.True(t, isRefused(err, parcelGivenUp))
	_, err = d.handOver(2, "late")
	assert.True(t, isRefused(err, parcelDone))
}

func TestAPasswordThatWouldBeTakenForAHostIsFound(t *testing.T) {
	for urls, want := range map[string]bool{
		"nats://ann:12/34@host":                    true,
		"nats://tok#en@host":                       true,
		"tls://ann:12?34@host":                     true,
		"nats://ann:12,34@host":                    true,
		"nats://ann:12%2F34@host":                  false,
		"nats://ann:p@ss@host":                     false,
		"nats://one,nats://ann:pw@two, ann:pw@six": false,
		"wss://ann:pw@host/nats":                   false,
	} {
		assert.Equal(t, want, splitsPassword(urls), urls)
	}
}
