package ziparchive

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/files"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// packing says how an entry is stored.
type packing struct {
	method, level int
	password      string
	aes           bool
}

func (a *archive) packingOf(given *builtin.Options) packing {
	return packing{
		method: given.Choice("method", methodNames...), level: given.Int("level", 6, 0, 9),
		password: given.String("password", a.password), aes: given.Bool("aes", true),
	}
}

func addString(c *vm.Context, a *archive, args []vm.Value) (vm.Value, error) {
	given := builtin.NewOptions(args[1])
	how := a.packingOf(&given)
	content := given.Value("content")
	if args[1].Object() == nil {
		content = args[1]
	}
	if err := given.Err(); err != nil {
		return vm.Value{}, err
	}
	if content.IsNull() {
		return vm.Value{}, vm.Errorf(vm.ArgumentException, "addString needs the entry's text, as in { content: text }")
	}
	if content.Binary() == nil {
		text, err := c.ToString(content)
		if err != nil {
			return vm.Value{}, err
		}
		content = vm.String(text)
	}
	data := builtin.Bytes(content)
	return vm.Value{}, a.add(c, newEntry(args[0].Str(), 0o644, time.Now()),
		bytes.NewReader(data), int64(len(data)), how)
}

// addFile adds a file, or a folder with all below it. As zip does, it drops what leads up to a path from outside.
func addFile(c *vm.Context, a *archive, args []vm.Value) (vm.Value, error) {
	given := builtin.NewOptions(args[1])
	top := args[0].Str()
	how := a.packingOf(&given)
	withoutVolume := filepath.ToSlash(top[len(filepath.VolumeName(top)):])
	// Cleaning a path from the root drops any .. that it begins with.
	name := given.String("name", strings.TrimPrefix(path.Clean("/"+withoutVolume), "/"))
	if err := given.Err(); err != nil {
		return vm.Value{}, err
	}
	if info, err := os.Stat(top); err == nil && info.IsDir() {
		top += string(filepath.Separator) // so that a link to a folder is entered
	}
	if err := files.FlushPath(c, top); err != nil {
		return vm.Value{}, err
	}
	return vm.Value{}, filepath.WalkDir(top, func(found string, _ fs.DirEntry, err error) error {
		below, _ := filepath.Rel(top, found)
		if inside := path.Join(name, filepath.ToSlash(below)); err == nil && inside != "." {
			err = a.addFound(c, found, inside, how)
		}
		return err
	})
}

func (a *archive) addFound(c *vm.Context, found, name string, how packing) error {
	info, err := os.Stat(found)
	if err != nil || a.isOwn(info) {
		return err
	}
	if info.IsDir() {
		if a.byName[name+"/"] != nil {
			return nil
		}
		return a.add(c, newEntry(name+"/", info.Mode(), info.ModTime()), nil, 0, how)
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is neither a file nor a folder", found)
	}
	if err := files.FlushPath(c, found); err != nil {
		return err
	}
	file, err := os.Open(found)
	if err != nil {
		return err
	}
	defer file.Close()
	return a.add(c, newEntry(name, info.Mode(), info.ModTime()), file, info.Size(), how)
}

// isOwn keeps an archive out of itself.
func (a *archive) isOwn(info fs.FileInfo) bool {
	final, _ := os.Stat(a.path)
	draft, _ := a.file.Stat()
	return os.SameFile(info, final) || os.SameFile(info, draft)
}

func newEntry(name string, mode fs.FileMode, modified time.Time) *entry {
	e := &entry{name: strings.ReplaceAll(name, `\`, "/")}
	e.header = zip.FileHeader{Name: e.name, Flags: flagUTF8, CreatorVersion: 20, ReaderVersion: 20}
	e.header.SetMode(mode)
	// The format keeps what the clock showed, in the years 1980 to 2107.
	_, offset := modified.Zone()
	first := time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC).Unix()
	last := time.Date(2107, 12, 31, 0, 0, 0, 0, time.UTC).Unix()
	shown := min(max(modified.Unix()+int64(offset), first), last)
	e.header.SetModTime(time.Unix(shown, 0)) // CreateRaw ignores Modified
	return e
}

// add compresses the whole entry first, so that a source that fails leaves the draft sound.
func (a *archive) add(c *vm.Context, e *entry, content io.Reader, size int64, how packing) error {
	switch {
	case !a.writable:
		return fmt.Errorf("%s is not open for writing", a.name)
	case a.byName[e.name] != nil:
		return fmt.Errorf("%s already has an entry %.200q", a.name, e.name)
	case e.isDirectory() && size > 0:
		return fmt.Errorf("the entry %.200q is a folder, which cannot have content", e.name)
	}
	if err := cmp.Or(checkName(e.name), c.Reserve(bytesPerEntry+len(e.name))); err != nil {
		return err
	}
	var packed spool
	defer packed.release()
	if !e.isDirectory() {
		if err := pack(&packed, &e.header, builtin.Polled(c, content), size, how); err != nil {
			return err
		}
	}
	if err := a.startDraft(); err != nil {
		return err
	}
	err := a.append(e, func(to io.Writer) (err error) {
		switch {
		case how.password == "":
			_, err = io.Copy(to, packed.reader())
		case how.aes:
			err = encryptAES(to, packed.reader(), how.password)
		default:
			err = encryptWeakly(to, packed.reader(), &e.header, how.password)
		}
		return err
	})
	if err == nil {
		a.list(e)
	}
	return err
}

// pack compresses content, and completes the header.
func pack(to *spool, h *zip.FileHeader, content io.Reader, size int64, how packing) error {
	h.Method = methodNumbers[how.method]
	h.ReaderVersion = methodVersions[how.method]
	if h.Method == lzmaMethod {
		h.Flags |= flagEndMarker
	}
	buffered := bufio.NewWriter(to)
	checksum := crc32.NewIEEE()
	compressing, err := compressor(buffered, h.Method, how.level, size)
	if err != nil {
		return err
	}
	size, err = io.Copy(compressing, io.TeeReader(content, checksum))
	if err = cmp.Or(err, compressing.Close(), buffered.Flush()); err != nil {
		return err
	}
	h.CRC32 = checksum.Sum32()
	h.UncompressedSize64 = uint64(size)
	h.CompressedSize64 = uint64(to.size)
	if how.password != "" {
		h.Flags |= flagEncrypted
		if how.aes {
			markAES(h)
		} else {
			h.CompressedSize64 += weakOverhead
		}
	}
	return nil
}

// spool keeps its start in memory and the rest in a temporary file.
type spool struct {
	start []byte
	rest  *os.File
	size  int64
}

func (s *spool) Write(p []byte) (n int, err error) {
	const inMemory = 4 << 20
	s.size += int64(len(p))
	if s.size <= inMemory {
		s.start = append(s.start, p...)
		return len(p), nil
	}
	if s.rest == nil {
		if s.rest, err = os.CreateTemp("", "zip"); err != nil {
			return 0, err
		}
	}
	return s.rest.Write(p)
}

func (s *spool) reader() io.Reader {
	return io.MultiReader(bytes.NewReader(s.start), io.NewSectionReader(s.rest, 0, s.size-int64(len(s.start))))
}

func (s *spool) release() {
	if s.rest != nil {
		discard(s.rest)
	}
}
