package batch

import (
	"bufio"
	"bytes"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
)

const journalName = ".kitty-journal"

// journal says what each PDF in a folder was made from. It has three kinds of line:
//
//	["bill.klt","logo.png"]   the files that the layout read or looked for, for all the entries that follow
//	{"warnings":[…]}          a [note] on the next entry
//	4f1c…                     an entry: a [nameKey] and a [seal], in hexadecimal
//
// Whatever is damaged, missing or out of date only fails to match, and the record is set again.
type journal struct {
	file   *os.File
	setup  digest
	inputs memo.Map[string, inputFile]
	// earlier is what the runs before this one wrote.
	earlier map[nameKey]entry

	mu sync.Mutex
	// lastInputs is the list that this run wrote last, and is nil before the first.
	lastInputs []string
}

// seal is a digest of a PDF's name, size and time, and of all that it was made from.
type seal [12]byte

type entry struct {
	seal seal
	// inputs is shared by the entries under one list, of which there may be millions.
	inputs *[]string
	note   string
}

// inputFile has the zero value for a file that cannot be read, so a seal changes when a missing file appears.
type inputFile struct {
	info    fs.FileInfo
	content digest
}

func openJournal(root *os.Root, setup digest, resume bool) (*journal, error) {
	flags := os.O_RDWR | os.O_CREATE | os.O_APPEND
	if !resume {
		flags |= os.O_TRUNC
	}
	file, err := root.OpenFile(journalName, flags, 0o666)
	if err != nil {
		return nil, err
	}
	if !resume {
		// The file is not always empty, since another batch may be adding to it. Its PDFs must not count as kept.
		return &journal{file: file, setup: setup}, nil
	}
	earlier, err := readJournal(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &journal{file: file, setup: setup, earlier: earlier}, nil
}

func (j *journal) close() error { return j.file.Close() }

func readJournal(from io.Reader) (map[nameKey]entry, error) {
	entries := map[nameKey]entry{}
	next := entry{inputs: new([]string)}
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, confine.DefaultLimit)
	for lines.Scan() {
		line := lines.Bytes()
		switch {
		case bytes.HasPrefix(line, []byte("[")):
			next = entry{inputs: new([]string)}
			_ = json.Unmarshal(line, next.inputs) // With a damaged list the seals do not match.
		case bytes.HasPrefix(line, []byte("{")):
			next.note = string(line)
		default:
			both, err := hex.AppendDecode(nil, line)
			if err == nil && len(both) == len(nameKey{})+len(seal{}) {
				next.seal = seal(both[len(nameKey{}):])
				entries[nameKey(both)] = next
			}
			next.note = ""
		}
	}
	return entries, lines.Err()
}

// input describes a file that a layout read or looked for.
func (j *journal) input(path string) inputFile {
	input, _ := j.inputs.Get(path, func() (inputFile, error) {
		file, err := confine.Unconfined().Open(path)
		if err != nil {
			return inputFile{}, nil
		}
		defer file.Close()
		hash := sha256.New()
		info, _ := file.Stat()
		_, err = io.Copy(hash, file)
		return inputFile{info, digest(hash.Sum(nil))}, err
	})
	return input
}

// passwordRounds makes it slower to try a password on a seal than on the PDF, whose own check takes some 70 rounds
// of AES and SHA-2 over a few kilobytes.
const passwordRounds = 4096

// seal has to depend on a PDF's password, or resuming would keep a PDF whose password has changed. Whoever knows all
// the rest could try PINs on it, as on the PDF that lies beside it, so the seal of an encrypted PDF is made slowly.
func (j *journal) seal(f *file, pdf fs.FileInfo, e entry, isEncrypted bool) (seal, error) {
	all := slices.Concat(j.setup[:], f.record[:])
	all = binary.AppendVarint(all, pdf.Size())
	all = binary.AppendVarint(all, pdf.ModTime().UnixNano())
	for _, path := range *e.inputs {
		content := j.input(path).content
		all = append(all, content[:]...)
	}
	all = append(all, f.name...)
	all = append(all, e.note...)
	sum := sha256.Sum256(all)
	if !isEncrypted {
		return seal(sum[:]), nil
	}
	slow, err := pbkdf2.Key(sha256.New, string(sum[:]), []byte(journalName+f.name), passwordRounds, sha256.Size)
	if err != nil {
		return seal{}, err
	}
	return seal(slow), nil
}

// vouchesFor reports whether a PDF is up to date, and returns the note from when it was set.
func (j *journal) vouchesFor(f *file) (n note, isUpToDate bool) {
	earlier, ok := j.earlier[f.key]
	if !ok {
		return note{}, false
	}
	pdf, err := f.root.Lstat(f.name)
	if err != nil {
		return note{}, false
	}
	n = parseNote(earlier.note)
	current, err := j.seal(f, pdf, earlier, n.IsEncrypted)
	return n, err == nil && current == earlier.seal
}

// add writes at once, since the process may be killed the moment that the PDF has its name.
func (j *journal) add(f *file, pdf fs.FileInfo, n note) error {
	e := entry{inputs: &f.inputs, note: n.line()}
	seal, err := j.seal(f, pdf, e, n.IsEncrypted)
	if err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	var lines []byte
	if j.lastInputs == nil || !slices.Equal(f.inputs, j.lastInputs) {
		j.lastInputs = make([]string, len(f.inputs))
		for i, path := range f.inputs {
			j.lastInputs[i] = strings.Clone(path) // A path may be a slice of a record's whole text.
		}
		list, _ := json.Marshal(j.lastInputs)
		lines = fmt.Appendf(lines, "\n%s\n", list) // The last run may have ended inside a line.
	}
	if e.note != "" {
		lines = fmt.Appendf(lines, "%s\n", e.note)
	}
	lines = fmt.Appendf(lines, "%x%x\n", f.key[:], seal[:])
	_, err = j.file.Write(lines)
	return err
}
