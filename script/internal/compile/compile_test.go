package compile_test

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/compile"
)

// environment has every built-in whose name begins with $ or a capital, and two that the language tests use.
type environment struct{ globals int }

func (e *environment) NewGlobals(n int) int {
	e.globals += n
	return e.globals - n
}

func (*environment) Builtin(name string) (int, bool) {
	return 0, name[0] == '$' || name[0] >= 'A' && name[0] <= 'Z' || name == "show" || name == "fault"
}

func (*environment) BuiltinNames() iter.Seq[string] { return slices.Values([]string{"show", "fault"}) }

func compileText(text string, mode compile.Mode) (*compile.Unit, error) {
	return compile.New(&environment{}, nil).Compile(diag.NewSource("t", text), compile.Options{Mode: mode})
}

func count(f *bytecode.Function, op bytecode.Op) (n int) {
	for _, in := range f.Code {
		if in.Op == op {
			n++
		}
	}
	for _, inner := range f.Functions {
		n += count(inner, op)
	}
	return n
}

func TestALoopWorksInPlace(t *testing.T) {
	unit, err := compileText("function sum(n) { var s = 0; for (var i = 0; i < n; ++i) s += i * 2; return s; }", compile.Script)
	require.NoError(t, err)
	assert.Equal(t, `function sum: 1 parameters, 5 registers, 0 captures
    0  r2 = Move 0
    1  r3 = Move 0
    2  Loop
    3  r4 = Less r3 r1
    4  JumpIfFalse r4 -> 9
    5  r4 = Mul r3 2
    6  r2 = Add r2 r4
    7  r3 = Add r3 1
    8  Jump -> 2
    9  Return r2
`, unit.Main.Functions[0].Dump())
}

func TestOnlyVariablesThatChangeAfterCaptureGetCells(t *testing.T) {
	for body, cells := range map[string]int{
		"return &() => p;":                                    0,
		"p += 1; return &() => p;":                            0,
		"while (p) p--; return &() => p;":                     0,
		"while (p) { var x = p--; show(&() => x); }":          0,
		"var f = &() => &() => f;":                            0,
		"var o = {}; return &() => o.x = 1;":                  0,
		"show(&() => p); p = 1;":                              1,
		"return &() => ++p;":                                  1,
		"var x; while (p) { x = 1; show(&() => x); }":         1,
		"var o = { f: &() => o };":                            1,
		"return &() => p.x = 1;":                              1,
		"function f() { return f; } var g = f; f = &() => g;": 1,
	} {
		unit, err := compileText("function test(p) { "+body+" }", compile.Script)
		require.NoError(t, err)
		assert.Equal(t, cells, count(unit.Main, bytecode.NewCell), body)
	}
}

func TestOnlySharedVariablesAreGlobals(t *testing.T) {
	const text = "var own = [], shared = [], fixed = 1; function f() { return [shared, fixed, f]; }"
	for mode, globals := range map[compile.Mode]int{compile.Script: 1, compile.Shared: 4, compile.Eval: 0} {
		unit, err := compileText(text, mode)
		require.NoError(t, err)
		assert.Equal(t, globals, count(unit.Main, bytecode.SetGlobal))
	}
}

func compileMain(texts map[string]string) (*compile.Unit, error) {
	load := func(name string, _ *diag.Source) (*diag.Source, error) {
		if texts[name] == "" {
			return nil, fs.ErrNotExist
		}
		return diag.NewSource(name, texts[name]), nil
	}
	return compile.New(&environment{}, load).Compile(diag.NewSource("main", texts["main"]), compile.Options{})
}

func TestAFaultyScriptIsReportedOnce(t *testing.T) {
	_, err := compileMain(map[string]string{"a": "using c;", "b": "using c;", "c": "var x = ;", "main": "using a; using b; using c;"})
	var faults diag.List
	require.ErrorAs(t, err, &faults)
	require.Len(t, faults, 1)
	assert.Equal(t, "c:1:9", faults[0].Pos.String())
}

func TestEachScriptIsCompiledOnce(t *testing.T) {
	unit, err := compileMain(map[string]string{"a": "using c; using b;", "b": "using c; using main;", "c": "var x = 1;", "main": "using a; using b; x;"})
	require.NoError(t, err)
	var names []string
	for _, source := range unit.Sources() {
		names = append(names, source.Name)
	}
	assert.Equal(t, []string{"c", "b", "a", "main"}, names)
}

func TestAMisspeltNameGetsASuggestion(t *testing.T) {
	_, err := compileText("var width; widht;", compile.Script)
	var faults diag.List
	require.ErrorAs(t, err, &faults)
	assert.Equal(t, `did you mean "width"?`, faults[0].Hint)
}

func TestANameUsedTooEarlyGetsAFix(t *testing.T) {
	_, err := compileText("function a() { b(); } function b() {}", compile.Script)
	var faults diag.List
	require.ErrorAs(t, err, &faults)
	assert.Equal(t, "b is declared further down: move that up, or write var b; above both", faults[0].Hint)
}

func TestLongChains(t *testing.T) {
	for _, link := range []string{" + a", ".b", ".b()", " || a", " |> a", "[a]"} {
		unit, err := compileText("var a; a"+strings.Repeat(link, 4000)+";", compile.Script)
		require.NoError(t, err, link)
		assert.Less(t, unit.Main.Registers, 8, link)
		_, err = compileText("var a; a"+strings.Repeat(link, 20_000)+";", compile.Script)
		require.ErrorContains(t, err, "may chain at most", link)
	}
}

func TestNestedFinallyClausesAreWrittenOnce(t *testing.T) {
	const depth = 100
	text := strings.Repeat("try { return if (show()); } finally {", depth) + strings.Repeat("}", depth)
	unit, err := compileText(text, compile.Script)
	require.NoError(t, err)
	assert.Equal(t, depth, count(unit.Main, bytecode.Call))
}

// verify checks what package bytecode promises the engines.
func verify(f *bytecode.Function) error {
	if len(f.Code) == 0 || f.Code[len(f.Code)-1].Op.FallsThrough() || len(f.Offsets) != len(f.Code) {
		return errors.New("the code can run off its end")
	}
	loopEnds, targets := map[int]int{}, map[int]int{}
	for pc, in := range f.Code {
		for _, input := range in.AppendInputs(nil) {
			if int(input) >= f.Registers || input.IsConstant() && input.ConstantIndex() >= len(f.Constants) {
				return fmt.Errorf("%d reads outside the frame", pc)
			}
		}
		switch k := int(in.K); {
		case in.Op.HasResult() && (in.A < 1 || int(in.A) >= f.Registers):
			return fmt.Errorf("%d writes outside the frame", pc)
		case in.Op == bytecode.GetCapture && k >= f.Captures,
			in.Op == bytecode.NewClosure && int(in.C) != f.Functions[k].Captures,
			in.Op == bytecode.NewObject && int(in.C) != len(f.Keys[k]):
			return fmt.Errorf("%d has the wrong number of values", pc)
		case !in.Op.IsJump():
		case k >= len(f.Code) || k <= pc && f.Code[k].Op != bytecode.Loop:
			return fmt.Errorf("%d jumps astray", pc)
		case k <= pc:
			loopEnds[k] = pc
		default:
			targets[pc] = k
		}
	}
	for from, to := range targets {
		for head, end := range loopEnds {
			if from < head && to > head && to <= end {
				return fmt.Errorf("%d jumps into a loop", from)
			}
		}
	}
	for _, h := range f.Handlers {
		if h.Target < h.End || h.Target >= len(f.Code) {
			return fmt.Errorf("the handler at %d is not after its code", h.Target)
		}
	}
	for _, inner := range f.Functions {
		if err := verify(inner); err != nil {
			return err
		}
	}
	return nil
}

func FuzzCompile(f *testing.F) {
	paths, err := filepath.Glob("../../testdata/language/*/*.klt")
	require.NoError(f, err)
	require.NotEmpty(f, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		text := strings.TrimPrefix(string(data), "using parts.check;")
		f.Add(text, uint8(compile.Script))
		for i, paragraph := range strings.Split(text, "\n\n") {
			f.Add(paragraph, uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, mode uint8) {
		if unit, err := compileText(text, compile.Mode(mode%4)); err == nil {
			if err := verify(unit.Main); err != nil {
				t.Fatalf("%v\n%s", err, unit.Main.Dump())
			}
		}
	})
}

func BenchmarkCompile500Lines(b *testing.B) {
	text := "var counters = [], sizes = [];\n" + strings.Repeat(`// A numbered heading.
Rule("section/title") { &(n, next)
    var depth = n.xpath("count(ancestor::section)");
    if (depth > 3 || n.attr("numbered") == "no") return Paragraph({ weight: "bold" }, next());
    for (var i = 0; i < depth; ++i) {
        counters[i] = (counters[i] ?? 0) + 1;
    }
    return Heading({ level: depth, size: "%{sizes[depth]}pt" }, counters.join("."), " ", next());
};

`, 50)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := compileText(text, compile.Script); err != nil {
			b.Fatal(err)
		}
	}
}
