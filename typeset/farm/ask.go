package farm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

// jobSetup is what a worker needs of a [batch.Setup].
type jobSetup struct {
	Layout                       string
	Params                       map[string]string
	InputParams                  []string
	Strict, Draft, NoSystemFonts bool
	Engine                       script.Engine
	Limits                       typeset.Limits
	PDF                          typeset.PDF
	// Certificates are those of the key that the batch signs with, if it does.
	Certificates [][]byte
	// CSS has the absolute paths of the style sheets.
	CSS []string
	// Fonts lists the files in each font folder.
	Fonts [][]string
	// Root and Roots are the batch's, as absolute paths.
	Root  string
	Roots map[string]string
}

func describe(s *batch.Setup) *jobSetup {
	var sheets []string
	for _, sheet := range s.Options.CSS {
		sheets = append(sheets, confine.Absolute(sheet))
	}
	return &jobSetup{
		CSS:    sheets,
		Layout: confine.Absolute(s.Layout), Params: s.Params, InputParams: s.InputParams,
		Strict: s.Strict, Draft: s.Draft, NoSystemFonts: s.Options.NoSystemFonts,
		Engine: s.Options.Engine, Limits: s.Options.Limits, PDF: s.Options.PDF,
		Certificates: certificatesOf(s.Options.Signer),
		Fonts:        s.FontFiles(), Root: confine.Absolute(s.Options.Root), Roots: s.Roots,
	}
}

// protocol changes with the messages, so that a worker of another release is turned away and not misunderstood.
const protocol = 5

// question asks the batch for the bytes of something, from an offset.
type question struct {
	Protocol int
	About    topic
	// Name is the path of a file or a font, or the ID of a large document.
	Name string
	// Root is set if an input names the file, which must then lie below that folder.
	Root string
	// Parcel is a ticket's number, and Attempt names one worker's try at it.
	Parcel  int
	Attempt string
	Offset  int64
}

type topic uint8

const (
	aboutSetup topic = iota
	aboutFile
	aboutFont
	aboutDocument
	aboutParcel
	// aboutStock asks which fonts and pictures need not be sent with pages.
	aboutStock
)

// answer has a piece of what was asked for, or a refusal.
type answer struct {
	Data    []byte
	IsLast  bool
	Refusal *refusal
}

// refusal is the error that the batch met. For a file, a layout on the batch's machine would have met it too.
type refusal struct {
	Message string
	Reason  reason
}

// reason tells apart the refusals that a worker acts on.
type reason uint8

const (
	otherReason reason = iota
	fileMissing
	parcelDone
	parcelGivenUp
)

func (r *refusal) Error() string { return r.Message }

// Is lets a layout tell a missing file from one that it may not read.
func (r *refusal) Is(target error) bool { return r.Reason == fileMissing && target == fs.ErrNotExist }

func isRefused(err error, why reason) bool {
	r, isRefusal := errors.AsType[*refusal](err)
	return isRefusal && r.Reason == why
}

func refusalOf(err error) *refusal {
	if r, isRefusal := errors.AsType[*refusal](err); isRefusal {
		return r
	}
	if errors.Is(err, fs.ErrNotExist) {
		return &refusal{err.Error(), fileMissing}
	}
	return &refusal{err.Error(), otherReason}
}

var errParcelDone = &refusal{"the parcel is done", parcelDone}

// answer is called for one question at a time.
func (d *dispatch) answer(message *nats.Msg) {
	size := d.pieceSize()
	if len(d.answerRoom) != size {
		d.answerRoom = make([]byte, size)
	}
	length, err := d.read(message.Data, d.answerRoom)
	a := &answer{Data: d.answerRoom[:length], IsLast: errors.Is(err, io.EOF)}
	if err != nil && !a.IsLast {
		r := refusalOf(err)
		a.Refusal = &refusal{r.Message[:min(len(r.Message), size)], r.Reason}
	}
	_ = message.Respond(encode(a)) // The worker asks again if it hears nothing.
}

// read is like io.ReaderAt for what an encoded question asks about.
func (d *dispatch) read(encoded, into []byte) (int, error) {
	asked, err := decode[question](encoded)
	if err != nil {
		return 0, err
	}
	if asked.Protocol != protocol {
		return 0, errors.New("the batch and this worker are of different releases of kitty")
	}
	var data []byte
	switch asked.About {
	case aboutSetup:
		data = d.encodedSetup
	case aboutParcel:
		data, err = d.handOver(asked.Parcel, asked.Attempt)
	case aboutStock:
		data = d.stock.Held()
	case aboutDocument:
		data, err = d.largeDocument(asked.Name)
	default:
		return d.readFile(asked, into)
	}
	if err != nil {
		return 0, err
	}
	return bytes.NewReader(data).ReadAt(into, asked.Offset)
}

// readFile gives a worker only what the layout could read on this machine.
func (d *dispatch) readFile(asked *question, into []byte) (int, error) {
	open := d.setter.Template.Open
	switch {
	case asked.About == aboutFont && slices.Contains(slices.Concat(d.setup.Fonts...), asked.Name):
		open = os.Open // A font may be a link that leads out of its folder.
	case asked.Root != "":
		open = func(path string) (*os.File, error) { return d.setter.OpenBelow(asked.Root, path) }
	case asked.Name == d.setup.Layout || slices.Contains(d.setup.CSS, asked.Name):
		open = os.Open
	}
	file, err := open(asked.Name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(into, asked.Offset)
}

// mostAttempts is how often workers may take a parcel before it is given up.
const mostAttempts = 6

// handOver returns an encoded parcel. The attempts are counted here and not by the server's deliveries,
// which an election or a restart adds to through no fault of the records.
func (d *dispatch) handOver(number int, attempt string) ([]byte, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s := d.away[number]
	if s == nil {
		return nil, errParcelDone
	}
	if !s.attempts[attempt] && len(s.attempts) == mostAttempts {
		return nil, &refusal{"the parcel has been tried too often", parcelGivenUp}
	}
	s.attempts[attempt] = true
	return s.encoded, nil
}

func (d *dispatch) largeDocument(id string) ([]byte, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, s := range d.away {
		if data, ok := s.large[id]; ok {
			return data, nil
		}
	}
	return nil, errParcelDone
}

// download copies something from the machine that runs a job.
func (q *Queue) download(ctx context.Context, job string, asked question, to io.Writer) error {
	asked.Protocol = protocol
	for {
		a, err := q.ask(ctx, job, &asked)
		if err != nil {
			return err
		}
		if a.Refusal != nil {
			return a.Refusal
		}
		if _, err := to.Write(a.Data); err != nil || a.IsLast {
			return err
		}
		asked.Offset += int64(len(a.Data))
	}
}

// ask repeats a question that gets no answer, since a server that stops takes the messages in flight with it.
// It does not wait for a batch that is not there at all: that may be dead, and other batches need the worker.
func (q *Queue) ask(ctx context.Context, job string, asked *question) (*answer, error) {
	started := time.Now()
	for wait := silence / 2; time.Since(started) < patience; wait *= 2 {
		attempt, cancel := context.WithTimeout(ctx, wait)
		message, err := q.conn.RequestWithContext(attempt, askSubject+job, encode(asked))
		cancel()
		if err == nil {
			return decode[answer](message.Data)
		}
		if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the batch did not answer within %s", patience)
}

func downloadValue[T any](ctx context.Context, q *Queue, job string, asked question) (*T, error) {
	var data bytes.Buffer
	if err := q.download(ctx, job, asked, &data); err != nil {
		return nil, err
	}
	return decode[T](data.Bytes())
}
