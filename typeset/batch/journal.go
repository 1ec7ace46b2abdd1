package batch

import (
	"bufio"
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
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const journalName = ".kitty-journal"

type digest = [sha256.Size]byte

// journal says what each PDF in a folder was made from. A line is a JSON array, the files that the layout read
// for the lines that follow, or else a name's key and a seal in hexadecimal. Whatever is damaged, missing or out
// of date only fails to match, and the record is set again.
type journal struct {
	file   *os.File
	setup  digest
	inputs memo.Map[string, inputFile]
	// earlier is what the runs before this one wrote.
	earlier map[nameKey]entry

	mu         sync.Mutex
	lastInputs []string
	line       []byte
}

// seal is a digest of a PDF's name, size and time, and of all that it was made from.
type seal [12]byte

type entry struct {
	seal   seal
	inputs *[]string
}

type inputFile struct {
	info    fs.FileInfo
	content digest
}

func openJournal(root *os.Root, setup *Setup, resume bool) (*journal, error) {
	flags := os.O_RDWR | os.O_CREATE | os.O_APPEND
	if !resume {
		flags |= os.O_TRUNC
	}
	file, err := root.OpenFile(journalName, flags, 0o666)
	if err != nil {
		return nil, err
	}
	j := &journal{file: file, setup: setup.digest()}
	if j.earlier, err = readJournal(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return j, nil
}

func readJournal(from io.Reader) (map[nameKey]entry, error) {
	entries, inputs := map[nameKey]entry{}, new([]string)
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, confine.DefaultLimit)
	for lines.Scan() {
		if line := lines.Bytes(); len(line) > 0 && line[0] == '[' {
			inputs = new([]string)
			_ = json.Unmarshal(line, inputs)
		} else if both, err := hex.AppendDecode(nil, line); err == nil && len(both) == len(nameKey{})+len(seal{}) {
			entries[nameKey(both)] = entry{seal(both[len(nameKey{}):]), inputs}
		}
	}
	return entries, lines.Err()
}

func (s *Setup) digest() digest {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q %t %t %t\n", Version(), s.Layout, s.Params, s.Strict, s.Draft, s.Options.NoSystemFonts)
	fmt.Fprintf(hash, "%#v\n", s.Options.PDF)
	for _, path := range slices.Concat(s.FontFiles()...) {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintf(hash, "%q %d %d\n", path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return digest(hash.Sum(nil))
}

// input describes a file that a layout read. One that cannot be read now is described by nothing.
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

func (j *journal) seal(f *file, pdf fs.FileInfo, inputs []string) seal {
	all := append(make([]byte, 0, 512), j.setup[:]...)
	all = append(all, f.record[:]...)
	all = binary.AppendVarint(binary.AppendVarint(all, pdf.Size()), pdf.ModTime().UnixNano())
	for _, path := range inputs {
		content := j.input(path).content
		all = append(all, content[:]...)
	}
	sum := sha256.Sum256(append(all, f.name...))
	return seal(sum[:])
}

func (j *journal) vouchesFor(f *file) bool {
	earlier, ok := j.earlier[f.key]
	if !ok {
		return false
	}
	pdf, err := f.root.Lstat(f.name)
	return err == nil && j.seal(f, pdf, *earlier.inputs) == earlier.seal
}

// add writes at once, since the process may be killed the moment that the PDF has its name.
func (j *journal) add(f *file, pdf fs.FileInfo, inputs []string) error {
	seal := j.seal(f, pdf, inputs)
	j.mu.Lock()
	defer j.mu.Unlock()
	line := j.line[:0]
	if j.line == nil || !slices.Equal(inputs, j.lastInputs) {
		j.lastInputs = make([]string, len(inputs))
		for i, path := range inputs {
			j.lastInputs[i] = strings.Clone(path)
		}
		list, _ := json.Marshal(j.lastInputs)
		line = fmt.Appendf(line, "\n%s\n", list) // the last run may have ended inside a line
	}
	j.line = append(hex.AppendEncode(hex.AppendEncode(line, f.key[:]), seal[:]), '\n')
	_, err := j.file.Write(j.line)
	return err
}

// recordDigests identifies all that a record can see. It remembers the documents that records share.
type recordDigests struct {
	documents []*xmlsrc.Document
	digests   []digest
}

func (r *recordDigests) of(record *xmlsrc.Node) digest {
	all := binary.AppendUvarint(make([]byte, 0, 4*sha256.Size), uint64(record.Index()))
	for i, doc := 0, record.Document(); doc != nil; i, doc = i+1, doc.Above() {
		if i == len(r.documents) {
			r.documents, r.digests = append(r.documents, nil), append(r.digests, digest{})
		}
		if r.documents[i] != doc {
			r.documents[i], r.digests[i] = doc, doc.Digest()
		}
		all = append(all, r.digests[i][:]...)
	}
	return sha256.Sum256(all)
}
