package ziparchive

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/compile"
	"github.com/kitty-typeset/kitty/script/internal/files"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// An archive may give this many times its own size, or else a size that does no harm.
const (
	maxRatio     = 200
	harmlessSize = 256 << 20
)

// unpacking says how an entry is extracted.
type unpacking struct {
	password                string
	overwrite, skip, binary bool
}

func (a *archive) unpackingOf(options vm.Value) (unpacking, error) {
	given := builtin.NewOptions(options)
	how := unpacking{
		password: given.String("password", a.password), skip: given.Bool("skip", false),
		binary: given.Bool("binary", false),
	}
	how.overwrite = given.Bool("overwrite", a.overwrite && !how.skip)
	return how, given.Err()
}

// admit counts each entry once toward the bound, since the entries of a bomb may share their data.
func (a *archive) admit(e *entry) error {
	bound := cmp.Or(a.maxSize, max(harmlessSize, maxRatio*uint64(a.size)))
	if e.counted {
		return nil
	}
	size := e.header.UncompressedSize64
	if size > bound-a.extracted {
		return fmt.Errorf("the archive would give more than %d bytes, like a zip bomb; "+
			"if you trust it, open it with a larger { maxSize }", bound)
	}
	a.extracted += size
	e.counted = true
	return nil
}

// method returns how the entry is compressed, under any encryption.
func (e *entry) method() uint16 {
	if field, ok := findAESField(e.header.Extra); ok && e.header.Method == aesMethod {
		return field.Method
	}
	return e.header.Method
}

func (a *archive) unpack(c *vm.Context, to io.Writer, e *entry, password string) error {
	if e.header.Flags&flagEncrypted != 0 && password == "" {
		return &vm.Exception{
			Type: "ZipErrorException", Message: "Data error", Cause: compile.ErrSpecified,
			Hint: e.name + " is encrypted: give its password",
		}
	}
	err := a.admit(e)
	if err == nil {
		err = a.copyData(c, to, e, password)
	}
	if stopped, ok := errors.AsType[*vm.Exception](err); ok {
		return stopped
	} else if err != nil {
		return fmt.Errorf("cannot extract %.200q from %s: %w", e.name, a.name, err)
	}
	return nil
}

func (a *archive) copyData(c *vm.Context, to io.Writer, e *entry, password string) (err error) {
	h := &e.header
	stored := io.NewSectionReader(a.file, e.offset, int64(min(h.CompressedSize64, uint64(a.size))))
	data := io.Reader(stored)
	hasChecksum := true
	if field, ok := findAESField(h.Extra); ok && h.Method == aesMethod {
		data, err = decryptAES(stored, field, password)
		hasChecksum = field.Version == 1
	} else if h.Flags&flagEncrypted != 0 {
		data, err = decryptWeak(stored, h, password)
	}
	if err == nil {
		data, err = decompressor(data, e.method(), h, c.Reserve)
	}
	if err != nil {
		return err
	}
	checksum := crc32.NewIEEE()
	// One byte more than the header promises is enough to tell that it lies.
	limit := int64(min(h.UncompressedSize64, math.MaxInt64-1)) + 1
	size, err := io.Copy(io.MultiWriter(to, checksum), io.LimitReader(builtin.Polled(c, data), limit))
	if err == nil && (uint64(size) != h.UncompressedSize64 || hasChecksum && checksum.Sum32() != h.CRC32) {
		return errDamaged
	}
	return err
}

func (a *archive) extract(c *vm.Context, e *entry, options vm.Value) (vm.Value, error) {
	how, err := a.unpackingOf(options)
	out := builtin.NewBuffer(c)
	if err == nil {
		err = a.unpack(c, out, e, how.password)
	}
	if how.binary {
		return (&vm.Binary{Bytes: out.Bytes()}).Value(), err
	}
	return out.Text(), err
}

// extractTo makes the file appear whole or not at all. It never makes a link, which later entries could follow.
func (a *archive) extractTo(c *vm.Context, e *entry, path string, options vm.Value) error {
	how, err := a.unpackingOf(options)
	if err = cmp.Or(err, files.FlushPath(c, path)); err != nil {
		return err
	}
	if e.isDirectory() {
		return os.MkdirAll(path, 0o777)
	}
	if _, err := os.Lstat(path); err == nil && !how.overwrite {
		if how.skip {
			return nil
		}
		return fmt.Errorf("%s already exists; give { overwrite: true } or { skip: true }", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := createBeside(path, e.header.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	if err = cmp.Or(a.unpack(c, file, e, how.password), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		discard(file)
	}
	return err
}

// extractAll refuses a bomb before it writes anything.
func extractAll(c *vm.Context, a *archive, args []vm.Value) (vm.Value, error) {
	for _, e := range a.entries {
		if err := a.admit(e); err != nil {
			return vm.Value{}, fmt.Errorf("cannot extract %s: %w", a.name, err)
		}
	}
	for _, e := range a.entries {
		if err := a.extractTo(c, e, filepath.Join(args[0].Str(), e.name), args[1]); err != nil {
			return vm.Value{}, err
		}
	}
	return vm.Value{}, nil
}
