package ziparchive

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/files"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const exceptionType = "ZipException"

// Builtins returns Zip.
func Builtins() []vm.Builtin {
	return []vm.Builtin{builtin.Object("Zip", func() []*vm.Function {
		return []*vm.Function{vm.NewFunction("create(path: string, mode?: int, options?: object)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				a, err := open(c, args[0].Str(), args[1].Int(), args[2])
				return c.NewHost(class.Get(describe), held{a}), builtin.Failure(exceptionType, err)
			})}
	})}
}

// held is an archive in a script's hands. The context measures it for as long as it is open.
type held struct{ *archive }

// Measure counts an archive that the context no longer does.
func (h held) Measure(m *vm.Meter) {
	if h.closed {
		m.Shared(h.archive)
	}
}

func open(c *vm.Context, path string, mode int64, options vm.Value) (*archive, error) {
	given := builtin.NewOptions(options)
	a := &archive{
		name: path, writable: mode&(files.ModeWrite|files.ModeAppend) != 0, byName: map[string]*entry{},
		maxSize: uint64(given.Int("maxSize", 0, 1, math.MaxInt)), password: given.String("password", ""),
	}
	var err error
	if encoding := given.String("encoding", ""); encoding != "" {
		a.names, err = textstream.Decoder(encoding)
	}
	if err = cmp.Or(given.Err(), err, files.FlushPath(c, path)); err != nil {
		return nil, err
	}
	if a.path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	isNew := a.writable && mode&files.ModeAppend == 0
	if !isNew {
		err = a.read()
		isNew = a.writable && errors.Is(err, fs.ErrNotExist)
	}
	if isNew {
		err = a.startDraft()
	} else if err == nil {
		err = c.Reserve(len(a.entries)*bytesPerEntry + a.nameSize)
	}
	if err != nil {
		a.file.Close()
		return nil, err
	}
	a.forget = files.Keep(c, path, a)
	return a, nil
}

var class builtin.Class

func method(signature string, call func(c *vm.Context, a *archive, args []vm.Value) (vm.Value, error)) *vm.Function {
	return builtin.Method(signature, func(c *vm.Context, h held, args []vm.Value) (vm.Value, error) {
		if h.closed {
			return vm.Value{}, vm.Errorf(exceptionType, "%s is closed", h.name)
		}
		result, err := call(c, h.archive, args)
		return result, builtin.Failure(exceptionType, err)
	})
}

// named makes a method whose first argument names an entry.
func named(
	signature string, call func(c *vm.Context, a *archive, e *entry, args []vm.Value) (vm.Value, error),
) *vm.Function {
	return method(signature, func(c *vm.Context, a *archive, args []vm.Value) (vm.Value, error) {
		e := a.byName[args[0].Str()]
		if e == nil {
			return vm.Value{}, fmt.Errorf("%s has no entry %.200q", a.name, args[0].Str())
		}
		return call(c, a, e, args[1:])
	})
}

func describe() vm.HostClass {
	count := func(_ *vm.Context, a *archive, _ []vm.Value) (vm.Value, error) { return vm.Int(len(a.entries)), nil }
	return vm.HostClass{Name: "Zip", Getters: vm.Methods(method("totalFiles(self)", count)), Methods: vm.Methods(
		method("addFile(self, path: string, options?: object)", addFile),
		method("addString(self, name: string, content)", addString),
		method("extractAll(self, folder: string, options?: object)", extractAll),
		named("extract(self, name: string, options?: object)",
			func(c *vm.Context, a *archive, e *entry, args []vm.Value) (vm.Value, error) {
				return a.extract(c, e, args[0])
			}),
		named("extractTo(self, name: string, path: string, options?: object)",
			func(c *vm.Context, a *archive, e *entry, args []vm.Value) (vm.Value, error) {
				return vm.Value{}, a.extractTo(c, e, args[0].Str(), args[1])
			}),
		method("find(self, name: string)", func(c *vm.Context, a *archive, args []vm.Value) (vm.Value, error) {
			return a.describeEntry(c, a.byName[args[0].Str()]), nil
		}),
		method("entries(self)", func(c *vm.Context, a *archive, _ []vm.Value) (vm.Value, error) {
			all := c.NewArray()
			for _, e := range a.entries {
				c.Push(all, a.describeEntry(c, e))
			}
			return all.Value(), nil
		}),
		method("each(self, each: function)", func(c *vm.Context, a *archive, args []vm.Value) (vm.Value, error) {
			for i, e := range a.entries {
				result, err := c.Call(args[0], a.describeEntry(c, e), vm.Int(i))
				if err != nil || builtin.Stops(result) {
					return vm.Value{}, err
				}
			}
			return vm.Value{}, nil
		}),
		method("setPassword(self, password: string)",
			func(_ *vm.Context, a *archive, args []vm.Value) (vm.Value, error) {
				a.password = args[0].Str()
				return vm.Value{}, nil
			}),
		method("setOverwrite(self, overwrite: bool|int)",
			func(_ *vm.Context, a *archive, args []vm.Value) (vm.Value, error) {
				a.overwrite = args[0].Truthy()
				return vm.Value{}, nil
			}),
		builtin.Method("close(self)", func(_ *vm.Context, h held, _ []vm.Value) (vm.Value, error) {
			return vm.Value{}, builtin.Failure(exceptionType, h.Close())
		}),
	)}
}

// describeEntry makes a plain object, whose keys a script can list. Its functions are the archive's, given its name.
func (a *archive) describeEntry(c *vm.Context, e *entry) vm.Value {
	if e == nil {
		return vm.Value{}
	}
	zip := class.Get(describe)
	bound := func(name string) vm.Value {
		return c.Bind(c.Bind(zip.Methods[name], c.NewHost(zip, held{a})).Function(), vm.String(e.name))
	}
	method := strconv.Itoa(int(e.method()))
	if known := slices.Index(methodNumbers, e.method()); known >= 0 {
		method = methodNames[known]
	}
	h := &e.header
	t := e.header.Modified
	time := c.NewRecord([]string{"year", "month", "day", "hour", "minute", "second"},
		vm.Int(t.Year()), vm.Int(int(t.Month())), vm.Int(t.Day()),
		vm.Int(t.Hour()), vm.Int(t.Minute()), vm.Int(t.Second()))
	return c.NewRecord(
		[]string{"filename", "size", "compsize", "crc32", "method", "isDirectory",
			"isEncrypted", "time", "extract", "extractTo"},
		vm.String(e.name), vm.Int(int64(h.UncompressedSize64)), vm.Int(int64(h.CompressedSize64)),
		vm.Int(int64(h.CRC32)), vm.String(method),
		vm.Bool(e.isDirectory()), vm.Bool(h.Flags&flagEncrypted != 0),
		time.Value(), bound("extract"), bound("extractTo"),
	).Value()
}
