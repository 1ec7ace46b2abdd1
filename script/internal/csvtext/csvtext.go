// Package csvtext turns CSV, TSV and workbooks into scripts' values. It opens no file by itself.
package csvtext

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/kitty-typeset/kitty/internal/csvscan"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// bytesPerCell is about what a cell takes besides its text, with its share of the row.
const bytesPerCell = 48

// Builtins returns CSV, TSV and Excel.
func Builtins(open builtin.OpenFile) []vm.Builtin {
	library := func(name, separator string) vm.Builtin {
		return builtin.Object(name, func() []*vm.Function {
			return []*vm.Function{
				vm.NewFunction("parse(path: string, options?: object|function, each?: function)",
					func(c *vm.Context, args []vm.Value) (vm.Value, error) {
						name, file, err := open(c, args[0].Str())
						if err != nil {
							return vm.Value{}, err
						}
						defer file.Close()
						return parse(c, name, file, separator, args[1], args[2])
					}),
				vm.NewFunction("parseString(text: string|binary, options?: object|function, each?: function)",
					func(c *vm.Context, args []vm.Value) (vm.Value, error) {
						return parse(c, name, builtin.Reader(args[0]), separator, args[1], args[2])
					}),
			}
		})
	}
	return []vm.Builtin{library("CSV", ""), library("TSV", "\t"), excel(open)}
}

func newReader(
	c *vm.Context, name string, from io.Reader, separator string, settings vm.Value,
) (*csvscan.Reader, error) {
	given := builtin.NewOptions(settings)
	options := csvscan.Options{
		Header: given.Bool("header", false), EmptyRows: given.Bool("emptyRows", false),
		Separator: given.String("separator", separator), Skip: given.Int("skip", 0, 0, vm.MaxLength),
	}
	// Below a header, a first cell such as #12 is data.
	options.Comments = given.Bool("comments", !options.Header)
	in, err := builtin.Stream(c, name, from, given.String("encoding", ""))
	if err = cmp.Or(given.Err(), err); err != nil {
		return nil, err
	}
	return csvscan.NewReader(in, options)
}

func parse(c *vm.Context, name string, from io.Reader, separator string, options, each vm.Value) (vm.Value, error) {
	if options.Function() != nil {
		each = options
	}
	r, err := newReader(c, name, from, separator, options)
	if err != nil {
		return vm.Value{}, withHint(err)
	}
	return deliver(c, r, each)
}

// rowSource is a file of CSV, or a sheet.
type rowSource interface {
	Columns() []string
	Next() (*csvscan.Row, error)
}

// deliver returns all the rows, or else passes them to each.
func deliver(c *vm.Context, r rowSource, each vm.Value) (vm.Value, error) {
	if each.IsNull() {
		all, err := collect(c, r)
		return all, withHint(err)
	}
	err := walk(c, r, func(row vm.Value, size int) (bool, error) {
		c.Charge(size)
		answer, err := c.Call(each, row)
		return !builtin.Stops(answer), err
	})
	return vm.Value{}, withHint(err)
}

func withHint(err error) error {
	return builtin.Malformed(err, map[error]string{
		csvscan.ErrSeparator: `say which, as in { separator: ";" }`,
		csvscan.ErrWidth:     "if a title stands above the header, give its number of lines, as in { skip: 1 }",
	})
}

func collect(c *vm.Context, r rowSource) (vm.Value, error) {
	all := c.NewArray()
	tally := builtin.NewTally(c)
	return all.Value(), walk(c, r, func(row vm.Value, size int) (bool, error) {
		c.Push(all, row)
		return true, tally.Add(size)
	})
}

func walk(c *vm.Context, r rowSource, visit func(row vm.Value, size int) (goOn bool, err error)) error {
	for {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if len(row.Cells) == 0 && r.Columns() != nil {
			continue
		}
		size := bytesPerCell + len(row.Comment)
		for _, cell := range row.Cells {
			size += bytesPerCell + len(cell.Text)
		}
		if goOn, err := visit(convert(c, row, r.Columns()), size); !goOn || err != nil {
			return err
		}
	}
}

// convert copies the cells, to let the text around them go.
func convert(c *vm.Context, row *csvscan.Row, columns []string) vm.Value {
	if len(row.Cells) == 0 {
		return c.NewRecord([]string{"comment", "data"}, vm.String(strings.Clone(row.Comment)),
			c.NewObject().Value()).Value()
	}
	if columns == nil {
		cells := c.NewArray()
		for _, cell := range row.Cells {
			c.Push(cells, vm.String(strings.Clone(cell.Text)))
		}
		return c.NewRecord([]string{"data"}, cells.Value()).Value()
	}
	record := c.NewObject()
	for i, name := range columns {
		if name != "" {
			c.Set(record, name, vm.String(strings.Clone(row.Cells[i].Text)))
		}
	}
	return record.Value()
}
