package farm

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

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
	Strict, Draft, NoSystemFonts bool
	Engine                       script.Engine
	Limits                       typeset.Limits
	PDF                          typeset.PDF
	// Fonts lists the files in each font folder.
	Fonts [][]string
	// Root and Roots are the batch's, as absolute paths.
	Root  string
	Roots map[string]string
}

func describe(s *batch.Setup) *jobSetup {
	return &jobSetup{
		Layout: confine.Absolute(s.Layout), Params: s.Params, Strict: s.Strict, Draft: s.Draft,
		NoSystemFonts: s.Options.NoSystemFonts, Engine: s.Options.Engine, Limits: s.Options.Limits, PDF: s.Options.PDF,
		Fonts: s.FontFiles(), Root: confine.Absolute(s.Options.Root), Roots: s.Roots,
	}
}

// question asks the batch for the bytes of something, from an offset.
type question struct {
	About topic
	Name  string
	// Root is set if an input names the file, which must then lie below that folder.
	Root   string
	Offset int64
}

type topic uint8

const (
	aboutSetup topic = iota
	aboutFile
	aboutFont
	aboutDocument
)

type answer struct {
	Data    []byte
	IsLast  bool
	Refusal *refusal
}

// refusal is the error that the batch met, and that a layout on its machine would have met too.
type refusal struct {
	Message   string
	IsMissing bool
}

func (r *refusal) Error() string { return r.Message }

// Is lets a layout tell a missing file from one that it may not read.
func (r *refusal) Is(target error) bool { return r.IsMissing && target == fs.ErrNotExist }

func (d *dispatch) answer(message *nats.Msg) {
	data := make([]byte, d.pieceSize())
	asked, err := decode[question](message.Data)
	var length int
	if err == nil {
		length, err = d.read(asked, data)
	}
	a := &answer{Data: data[:length], IsLast: errors.Is(err, io.EOF)}
	if err != nil && !a.IsLast {
		a.Refusal = &refusal{err.Error(), errors.Is(err, fs.ErrNotExist)}
	}
	_ = message.Respond(encode(a)) // The worker gives the parcel back if it hears nothing.
}

// read gives a worker only what the layout could read on this machine.
func (d *dispatch) read(asked *question, into []byte) (int, error) {
	open := d.setter.Template.Open
	switch asked.About {
	case aboutSetup:
		return bytes.NewReader(encode(d.setup)).ReadAt(into, asked.Offset)
	case aboutDocument:
		return d.readLarge(asked, into)
	case aboutFont:
		// A font may be a link that leads out of its folder.
		if slices.Contains(slices.Concat(d.setup.Fonts...), asked.Name) {
			open = os.Open
		}
	case aboutFile:
		if asked.Root != "" {
			open = func(path string) (*os.File, error) { return d.setter.OpenBelow(asked.Root, path) }
		} else if asked.Name == d.setup.Layout {
			open = os.Open
		}
	}
	file, err := open(asked.Name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(into, asked.Offset)
}

func (d *dispatch) readLarge(asked *question, into []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, s := range d.away {
		if data, ok := s.large[asked.Name]; ok {
			return bytes.NewReader(data).ReadAt(into, asked.Offset)
		}
	}
	return 0, errors.New("the parcel is done")
}

// download copies something from the machine that runs a job.
func (q *Queue) download(ctx context.Context, job string, asked question, to io.Writer) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, patience)
		message, err := q.conn.RequestWithContext(attempt, askSubject+job, encode(&asked))
		if cancel(); err != nil {
			return err
		}
		a, err := decode[answer](message.Data)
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

func downloadValue[T any](ctx context.Context, q *Queue, job string, asked question) (*T, error) {
	var data bytes.Buffer
	if err := q.download(ctx, job, asked, &data); err != nil {
		return nil, err
	}
	return decode[T](data.Bytes())
}
