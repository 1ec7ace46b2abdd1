package files

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/transform"

	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Open opens any file, with all that the script has written to it.
func Open(c *vm.Context, path string) (name string, file io.ReadCloser, err error) {
	if err = FlushPath(c, path); err == nil {
		file, err = os.Open(path)
	}
	return path, file, failure(err)
}

// Reader finds and reads a file for a script, or refuses to. The name is for positions.
type Reader func(c *vm.Context, path string) (name string, data []byte, err error)

// SetReader says what OpenConfined may read in one context.
func SetReader(c *vm.Context, read Reader) { *vm.Attached[Reader](c) = read }

// OpenConfined opens only what the context's Reader gives.
func OpenConfined(c *vm.Context, path string) (string, io.ReadCloser, error) {
	read := *vm.Attached[Reader](c)
	if read == nil {
		return "", nil, vm.Errorf(builtin.FileException,
			"this script may not read files, so it cannot read %.200q", path)
	}
	name, data, err := read(c, path)
	return name, io.NopCloser(bytes.NewReader(data)), failure(err)
}

// ConfinedBuiltins returns a File that reads through OpenConfined, and refuses all else by name.
func ConfinedBuiltins() []vm.Builtin {
	return []vm.Builtin{builtin.Object("File", func() (functions []*vm.Function) {
		for _, f := range fileFunctions() {
			refuse := func(*vm.Context, []vm.Value) (vm.Value, error) {
				return vm.Value{}, vm.Errorf(builtin.FileException,
					"this script may not use File.%s; it has only File.load and File.exists", f.Name())
			}
			functions = append(functions, vm.NewFunction(f.Name()+"(...arguments)", refuse))
		}
		// Later functions replace earlier ones of their name.
		return append(functions, loader(OpenConfined), vm.NewFunction("exists(path: string)", existsConfined))
	})}
}

func existsConfined(c *vm.Context, args []vm.Value) (vm.Value, error) {
	_, _, err := OpenConfined(c, args[0].Str())
	if errors.Is(err, fs.ErrNotExist) {
		return oneOrZero(false), nil
	}
	return oneOrZero(true), err
}

func loader(open builtin.OpenFile) *vm.Function {
	return vm.NewFunction("load(path: string, options?: object)",
		func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			given := builtin.NewOptions(args[1])
			binary := given.Bool("binary", false)
			decoder, err := textstream.Decoder(given.String("encoding", ""))
			if err = cmp.Or(given.Err(), builtin.Failure(vm.ArgumentException, err)); err != nil {
				return vm.Value{}, err
			}
			_, file, err := open(c, args[0].Str())
			if err != nil {
				return vm.Value{}, err
			}
			defer file.Close()
			out := builtin.NewBuffer(c)
			if binary {
				_, err = out.ReadFrom(file)
				return (&vm.Binary{Bytes: out.Bytes()}).Value(), failure(err)
			}
			_, err = out.ReadFrom(transform.NewReader(file, decoder))
			return out.Text(), failure(err)
		})
}
