package server_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/server"
)

const endless = "<record><endless/></record>"

// signalWriter tells of each line that a layout prints.
type signalWriter chan struct{}

func (w signalWriter) Write(line []byte) (int, error) {
	select {
	case w <- struct{}{}:
	default:
	}
	return len(line), nil
}

// occupy posts a record that never ends, and returns once it is being set. It ends with the test.
func occupy(t *testing.T, s *server.Server, begun signalWriter) {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), "POST", "http://localhost/card", strings.NewReader(endless))
	request.Header.Set("Content-Type", "application/xml")
	var answering sync.WaitGroup
	answering.Go(func() { s.ServeHTTP(httptest.NewRecorder(), request) })
	t.Cleanup(answering.Wait)
	<-begun
}

func oneWorker(queue int) (server.Options, signalWriter) {
	begun := make(signalWriter, 1)
	options := server.Options{Queue: queue, Timeout: time.Hour}
	options.Setup.Workers = 1
	options.Setup.Log = begun
	return options, begun
}

func TestAFullQueueIsRefusedAtOnce(t *testing.T) {
	options, begun := oneWorker(1)
	s, _ := serve(t, options)
	occupy(t, s, begun)
	occupy(t, s, begun) // It begins in the express lane, and then waits.
	refused := post(s, card)
	assert.Equal(t, http.StatusServiceUnavailable, refused.Code)
	assert.Equal(t, "1", refused.Header().Get("Retry-After"))
}

func TestOrdinaryRecordsPassThoseThatNeverEnd(t *testing.T) {
	options, begun := oneWorker(8)
	s, _ := serve(t, options)
	want := post(s, card).Body.String()
	occupy(t, s, begun)
	occupy(t, s, begun)
	assert.Equal(t, want, post(s, card).Body.String())
}

// listen serves on loopback until the test ends, and returns the address.
func listen(t *testing.T, options server.Options) string {
	t.Helper()
	s, _ := serve(t, options)
	listener, err := s.Listen("127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	var serving sync.WaitGroup
	serving.Go(func() { assert.NoError(t, s.Serve(ctx, listener)) })
	t.Cleanup(func() {
		stop()
		serving.Wait()
	})
	return listener.Addr().String()
}

// stall sends the start of a request, and no more.
func stall(t *testing.T, address, start string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	_, _ = io.WriteString(conn, start) // The server may have cut it off already.
	return conn
}

func statusOfPost(t *testing.T, address, body string) int {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Post("http://"+address+"/card", "application/xml", strings.NewReader(body))
	if err != nil {
		return 0 // A refusal can close the connection before the body is sent.
	}
	defer response.Body.Close()
	return response.StatusCode
}

const uploadStart = "POST /card HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/xml\r\nContent-Length: %d\r\n\r\n"

func TestStalledUploadsShutNobodyOut(t *testing.T) {
	options, _ := oneWorker(1)
	options.BodyLimit = 4 << 20
	address := listen(t, options)
	first := stall(t, address, fmt.Sprintf(uploadStart, options.BodyLimit)+"<record>")
	for range 70 {
		stall(t, address, fmt.Sprintf(uploadStart, 100)+"<record>")
	}
	assert.Equal(t, http.StatusOK, statusOfPost(t, address, card))

	// Together these are more than the server keeps in memory.
	for range 12 {
		stall(t, address, fmt.Sprintf(uploadStart, options.BodyLimit)+strings.Repeat(" ", int(options.BodyLimit)-1))
	}
	assert.Equal(t, http.StatusOK, statusOfPost(t, address, card))
	large := card + strings.Repeat(" ", 3<<20)
	require.Eventually(t, func() bool { return statusOfPost(t, address, large) == http.StatusOK }, time.Minute, 100*time.Millisecond)

	// The slowest has been told why it was cut off.
	for range 300 {
		stall(t, address, fmt.Sprintf(uploadStart, options.BodyLimit)+"<record>")
	}
	response, err := http.ReadResponse(bufio.NewReader(first), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, http.StatusServiceUnavailable, response.StatusCode)
}

func TestConnectionsThatSendNoRequestAreBounded(t *testing.T) {
	address := listen(t, server.Options{Timeout: time.Hour})
	first := stall(t, address, "POST /card HTTP/1.1\r\n")
	for range 520 {
		stall(t, address, "POST /card HTTP/1.1\r\n")
	}
	assert.Equal(t, http.StatusOK, statusOfPost(t, address, card))
	_, err := first.Read(make([]byte, 1))
	assert.Error(t, err)
}
