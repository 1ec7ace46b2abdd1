package csvtext

import (
	"cmp"
	"errors"
	"io"

	"github.com/kitty-typeset/kitty/internal/csvscan"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/xmlsrc/workbook"
)

func excel(open builtin.OpenFile) vm.Builtin {
	return builtin.Object("Excel", func() []*vm.Function {
		return []*vm.Function{
			vm.NewFunction("parse(path: string, options?: object|function, each?: function)",
				func(c *vm.Context, args []vm.Value) (vm.Value, error) {
					name, file, err := open(c, args[0].Str())
					if err != nil {
						return vm.Value{}, err
					}
					defer file.Close()
					return parseWorkbook(c, name, file, args[1], args[2])
				}),
		}
	})
}

func parseWorkbook(c *vm.Context, name string, from io.Reader, settings, each vm.Value) (vm.Value, error) {
	if settings.Function() != nil {
		each = settings
	}
	given := builtin.NewOptions(settings)
	options := workbook.Options{
		Header: given.Bool("header", false), EmptyRows: given.Bool("emptyRows", false),
		Sheet: given.String("sheet", ""), Skip: given.Int("skip", 0, 0, vm.MaxLength),
		Context: c.Cancellation(), MemoryLimit: c.Limits.Memory,
	}
	wantsValues := given.Bool("values", false)
	if err := given.Err(); err != nil {
		return vm.Value{}, err
	}
	sheet, err := workbook.Open(name, from, options)
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok && !fault.Pos.IsValid() {
		return vm.Value{}, vm.Errorf(vm.RuntimeException, "%s", fault.Message)
	} else if err != nil {
		return vm.Value{}, withHint(err)
	}
	defer sheet.Close()
	if wantsValues {
		return deliver(c, valueRows{sheet}, each)
	}
	return deliver(c, sheet, each)
}

// valueRows has the numbers and dates of a sheet without their formats.
type valueRows struct{ rowSource }

func (v valueRows) Next() (*csvscan.Row, error) {
	row, err := v.rowSource.Next()
	if err != nil {
		return nil, err
	}
	for i, cell := range row.Cells {
		row.Cells[i].Text = cmp.Or(cell.Value, cell.Text)
	}
	return row, nil
}
