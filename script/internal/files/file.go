package files

import (
	"bufio"
	"cmp"
	"errors"
	"io/fs"
	"math"
	"os"
	"time"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Builtins returns File, Directory and the standard streams.
func Builtins() []vm.Builtin {
	all := []vm.Builtin{
		builtin.Object("File", fileFunctions,
			builtin.Constant{Name: "READ", Value: ModeRead}, builtin.Constant{Name: "WRITE", Value: ModeWrite},
			builtin.Constant{Name: "APPEND", Value: ModeAppend},
			builtin.Constant{Name: "TEXT", Value: modeText}, builtin.Constant{Name: "BINARY", Value: modeBinary}),
		builtin.Object("Directory", directoryFunctions),
		{Name: "$workingDirectory", Value: vm.NewFunction("$workingDirectory()", workingDirectory).Value()},
	}
	stream := func(name, alias string, connect func(*vm.Context, *handle)) {
		all = append(all,
			vm.Builtin{Name: name, Load: func(c *vm.Context) (vm.Value, error) {
				h := &handle{name: name}
				connect(c, h)
				return c.NewHost(class.Get(describe), h), nil
			}},
			vm.Builtin{Name: alias, Load: func(c *vm.Context) (vm.Value, error) { return c.Builtin(name) }})
	}
	stream("$stdin", "STDIN", func(c *vm.Context, h *handle) { h.in = bufio.NewReader(c.Stdin) })
	stream("$stdout", "STDOUT", func(c *vm.Context, h *handle) { h.out = c.Stdout })
	stream("$stderr", "STDERR", func(c *vm.Context, h *handle) { h.out = c.Stderr })
	return all
}

// oneOrZero is how Kinx's File answers: 1 or 0.
func oneOrZero(b bool) vm.Value { return vm.Int(vm.Bool(b).Int()) }

// onPath makes a function of a path that first has all that the script wrote to it.
func onPath(signature string, call func(c *vm.Context, path string, args []vm.Value) (vm.Value, error)) *vm.Function {
	return vm.NewFunction(signature, func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		if err := FlushPath(c, args[0].Str()); err != nil {
			return vm.Value{}, failure(err)
		}
		result, err := call(c, args[0].Str(), args[1:])
		return result, failure(err)
	})
}

func action(name string, do func(path string) error) *vm.Function {
	return onPath(name+"(path: string)", func(_ *vm.Context, path string, _ []vm.Value) (vm.Value, error) {
		return oneOrZero(true), do(path)
	})
}

// test makes a function that says whether a path exists and has the bits of a kind in its mode.
func test(name string, stat func(string) (fs.FileInfo, error), kind fs.FileMode) *vm.Function {
	return onPath(name+"(path: string)", func(_ *vm.Context, path string, _ []vm.Value) (vm.Value, error) {
		info, err := stat(path)
		return oneOrZero(err == nil && info.Mode()&kind == kind), nil
	})
}

func fileFunctions() []*vm.Function {
	return []*vm.Function{
		onPath("create(path: string, mode?: int)", func(c *vm.Context, path string, args []vm.Value) (vm.Value, error) {
			h, err := open(c, path, args[0])
			return c.NewHost(class.Get(describe), h), err
		}),
		onPath("open(path: string, mode: int|function, use?: function)", openFor),
		loader(Open),
		action("mkdir", func(path string) error { return os.MkdirAll(path, 0o777) }),
		action("remove", os.Remove), action("unlink", os.Remove),
		action("touch", touch),
		test("exists", os.Stat, 0), test("isDirectory", os.Stat, fs.ModeDir),
		test("isSymlink", os.Lstat, fs.ModeSymlink),
		onPath("rename(path: string, to: string)", func(c *vm.Context, path string, args []vm.Value) (vm.Value, error) {
			// The path may be a folder that holds what is open.
			if err := vm.Attached[opened](c).each(Pending.Flush); err != nil {
				return vm.Value{}, err
			}
			return oneOrZero(true), os.Rename(path, args[0].Str())
		}),
		onPath("filesize(path: string)", func(_ *vm.Context, path string, _ []vm.Value) (vm.Value, error) {
			info, err := os.Stat(path)
			if err != nil {
				return vm.Value{}, err
			}
			return vm.Int(info.Size()), nil
		}),
		onPath("filedate(path: string)", func(c *vm.Context, path string, _ []vm.Value) (vm.Value, error) {
			info, err := os.Stat(path)
			if err != nil {
				return vm.Value{}, err
			}
			accessed, created := otherTimes(info)
			dates := c.NewRecord([]string{"modified", "accessed", "creation"},
				vm.Int(info.ModTime().Unix()), vm.Int(accessed), vm.Int(created))
			return dates.Value(), nil
		}),
		onPath("setFiledate(path: string, dates: object)", setDates),
	}
}

func touch(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Chtimes(path, time.Now(), time.Now()))
}

func setDates(_ *vm.Context, path string, args []vm.Value) (vm.Value, error) {
	given := builtin.NewOptions(args[0])
	date := func(name string) (t time.Time) {
		if seconds := given.Int(name, -1, 0, math.MaxInt); seconds >= 0 {
			t = time.Unix(int64(seconds), 0)
		}
		return t
	}
	accessed := date("accessed")
	modified := date("modified")
	date("creation") // It cannot be set, but is accepted so that the result of filedate can be passed back.
	if err := given.Err(); err != nil {
		return vm.Value{}, err
	}
	return oneOrZero(true), os.Chtimes(path, accessed, modified)
}

func openFor(c *vm.Context, path string, args []vm.Value) (vm.Value, error) {
	mode, use := args[0], args[1]
	if mode.Function() != nil {
		use = mode
		mode = vm.Value{}
	}
	h, err := open(c, path, mode)
	file := c.NewHost(class.Get(describe), h)
	if err != nil || use.IsNull() {
		return file, err
	}
	result, err := c.Call(use, file)
	return result, cmp.Or(err, h.Close())
}

var class builtin.Class

func method(signature string, call func(c *vm.Context, h *handle, args []vm.Value) (vm.Value, error)) *vm.Function {
	return builtin.Method(signature, func(c *vm.Context, h *handle, args []vm.Value) (vm.Value, error) {
		result, err := call(c, h, args)
		return result, failure(err)
	})
}

func describe() vm.HostClass {
	return vm.HostClass{
		Name: "File",
		Getters: vm.Methods(
			method("isFile(self)", func(*vm.Context, *handle, []vm.Value) (vm.Value, error) {
				return vm.Bool(true), nil
			}),
			method("source(self)", func(_ *vm.Context, h *handle, _ []vm.Value) (vm.Value, error) {
				return vm.String(h.name), nil
			}),
		),
		Methods: vm.Methods(
			method("close(self)",
				func(_ *vm.Context, h *handle, _ []vm.Value) (vm.Value, error) { return vm.Value{}, h.Close() }),
			method("flush(self)",
				func(_ *vm.Context, h *handle, _ []vm.Value) (vm.Value, error) { return vm.Value{}, h.Flush() }),
			method("load(self)", func(c *vm.Context, h *handle, _ []vm.Value) (vm.Value, error) {
				return h.readUpTo(c, math.MaxInt64)
			}),
			method("read(self, count: int)", func(c *vm.Context, h *handle, args []vm.Value) (vm.Value, error) {
				return h.readUpTo(c, max(args[0].Int(), 0))
			}),
			method("readLine(self)", func(c *vm.Context, h *handle, _ []vm.Value) (vm.Value, error) {
				return h.readLine(c)
			}),
			method("eachLine(self, each: function)", eachLine),
			method("peek(self, milliseconds?: int)", func(c *vm.Context, h *handle, args []vm.Value) (vm.Value, error) {
				milliseconds := min(max(args[0].Int(), 1), math.MaxInt32)
				more, err := h.hasInput(c, time.After(time.Duration(milliseconds)*time.Millisecond))
				return oneOrZero(more), err
			}),
			method("getch(self)", func(c *vm.Context, h *handle, _ []vm.Value) (vm.Value, error) {
				if more, err := h.hasInput(c, nil); !more {
					return vm.Int(-1), err
				}
				b, err := h.in.ReadByte()
				return vm.Int(int(b)), err
			}),
			method("putch(self, code: int)", func(_ *vm.Context, h *handle, args []vm.Value) (vm.Value, error) {
				return vm.Value{}, h.write(string([]byte{byte(args[0].Int())}))
			}),
			printer("print", ""), printer("println", "\n"),
			method("write(self, data: string|binary)",
				func(_ *vm.Context, h *handle, args []vm.Value) (vm.Value, error) {
					data := builtin.Bytes(args[0])
					return vm.Int(len(data)), h.write(string(data))
				}),
		),
	}
}

func printer(name, end string) *vm.Function {
	return method(name+"(self, ...values)", func(c *vm.Context, h *handle, args []vm.Value) (vm.Value, error) {
		for _, v := range args {
			text, err := c.ToString(v)
			if err == nil {
				err = h.write(text)
			}
			if err != nil {
				return vm.Value{}, err
			}
		}
		return vm.Int(len(args)), h.write(end)
	})
}

func eachLine(c *vm.Context, h *handle, args []vm.Value) (vm.Value, error) {
	for number := 1; ; number++ {
		line, err := h.readLine(c)
		if err != nil || line.Kind() != vm.KindString {
			return vm.Value{}, err
		}
		if result, err := c.Call(args[0], line, vm.Int(number)); err != nil || builtin.Stops(result) {
			return vm.Value{}, err
		}
	}
}
