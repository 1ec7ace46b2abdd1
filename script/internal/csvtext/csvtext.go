// Package csvtext reads CSV and TSV, as spreadsheets save them, into scripts' values. It opens no file by itself.
package csvtext

import (
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// bytesPerCell is about what a cell takes besides its text, with its share of the row.
const bytesPerCell = 48

// Builtins returns CSV and TSV.
func Builtins(read builtin.ReadFile) []vm.Builtin {
	library := func(name, separator string) vm.Builtin {
		return builtin.Object(name, func() []*vm.Function {
			return []*vm.Function{
				vm.NewFunction("parse(path: string, options?: object|function, each?: function)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
					data, err := read(c, args[0].Str())
					if err != nil {
						return vm.Value{}, err
					}
					return parse(c, args[0].Str(), data, separator, args[1], args[2])
				}),
				vm.NewFunction("parseString(text: string|binary, options?: object|function, each?: function)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
					return parse(c, name, builtin.Bytes(args[0]), separator, args[1], args[2])
				}),
			}
		})
	}
	return []vm.Builtin{library("CSV", ""), library("TSV", "\t")}
}

type reader struct {
	scanner
	context   *vm.Context
	hasHeader bool
	emptyRows bool
	// columns are the header's names, once it is read.
	columns []string
}

func newReader(c *vm.Context, name string, data []byte, separator string, options vm.Value) (*reader, error) {
	given := builtin.NewOptions(options)
	r := &reader{context: c, hasHeader: given.Bool("header", false), emptyRows: given.Bool("emptyRows", false)}
	r.comments = given.Bool("comments", !r.hasHeader)
	separator = given.String("separator", separator)
	encoding, skip := given.String("encoding", ""), given.Int("skip", 0, 0, vm.MaxLength)
	err := given.Err()
	if err == nil {
		r.source, err = builtin.DecodeSource(name, data, encoding)
	}
	if err != nil {
		return nil, err
	}
	// Excel's own way to name the separator.
	if named, ok := strings.CutPrefix(r.line(), "sep="); ok && len(named) == 1 {
		separator = named
	} else {
		r.offset = 0
	}
	for ; skip > 0 && !r.done(); skip-- {
		r.line()
	}
	if separator == "" {
		return r, r.chooseSeparator()
	}
	if len(separator) != 1 || separator[0] > '~' || strings.ContainsAny(separator, "\"\r\n") {
		return nil, vm.Errorf(vm.ArgumentException, "the separator must be one ASCII character other than a quote or a line end, not %.20q", separator)
	}
	r.separator = separator[0]
	return r, nil
}

func parse(c *vm.Context, name string, data []byte, separator string, options, each vm.Value) (vm.Value, error) {
	if options.Function() != nil {
		each = options
	}
	r, err := newReader(c, name, data, separator, options)
	if err != nil {
		return vm.Value{}, err
	}
	all, tally := c.NewArray(), builtin.NewTally(c)
	for next := new(row); !r.done(); {
		if err := r.next(next); err != nil {
			return vm.Value{}, err
		}
		v, err := r.convert(next)
		switch {
		case err != nil || v.IsNull():
		case each.IsNull():
			c.Push(all, v)
			err = tally.Add(r.offset - next.offset + (len(next.cells)+1)*bytesPerCell)
		default:
			c.Charge(r.offset - next.offset)
			if v, err = c.Call(each, v); builtin.Stops(v) {
				return vm.Value{}, nil
			}
		}
		if err != nil {
			return vm.Value{}, err
		}
	}
	if !each.IsNull() {
		return vm.Value{}, nil
	}
	return all.Value(), nil
}

// convert returns null for a row that the script does not see. Cells are copied, to let the whole text go.
func (r *reader) convert(next *row) (vm.Value, error) {
	c := r.context
	switch {
	case next.blank && (!r.emptyRows || r.hasHeader && r.columns == nil), len(next.cells) == 0 && r.hasHeader:
		return vm.Value{}, nil
	case len(next.cells) == 0:
		return c.NewRecord([]string{"comment", "data"}, vm.String(strings.Clone(next.comment)), c.NewObject().Value()).Value(), nil
	case r.hasHeader && r.columns == nil:
		return vm.Value{}, r.readHeader(next)
	case r.hasHeader:
		return r.record(next)
	}
	cells := c.NewArray()
	for _, cell := range next.cells {
		c.Push(cells, vm.String(strings.Clone(cell)))
	}
	return c.NewRecord([]string{"data"}, cells.Value()).Value(), nil
}

func (r *reader) readHeader(header *row) error {
	seen := map[string]bool{}
	for _, cell := range header.cells {
		name := strings.Clone(strings.TrimSpace(cell))
		if seen[name] && name != "" {
			return builtin.Malformed(r.source.At(header.offset), "the header has two columns named %.80q", name)
		}
		seen[name], r.columns = true, append(r.columns, name)
	}
	return nil
}

// record lets no text go without a name. Only empty cells may stand beyond or below none.
func (r *reader) record(next *row) (vm.Value, error) {
	if len(next.cells) < len(r.columns) && !next.blank && r.columns[len(next.cells)] != "" {
		return vm.Value{}, builtin.Malformed(r.source.At(next.offset), "the row has %d cells, but the header has %d", len(next.cells), len(r.columns))
	}
	record := r.context.NewObject()
	for i, cell := range next.cells {
		if i < len(r.columns) && r.columns[i] != "" {
			r.context.Set(record, r.columns[i], vm.String(strings.Clone(cell)))
		} else if strings.TrimSpace(cell) != "" {
			return vm.Value{}, builtin.Malformed(r.source.At(next.offset),
				"the header has no name for cell %d, %.40q; if lines stand above the header, count them in { skip: 1 }", i+1, cell)
		}
	}
	return record.Value(), nil
}
