package native_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

var endlessScripts = map[string]string{
	"loop":      `var n = 0; while (true) n ^= 1;`,
	"recursion": `function f(n) { return n == 0 ? 1 : f(n - 1) & f(n - 1); } f(200);`,
	"caught":    `while (true) { try { for (var n = 0; ; n ^= 1) {} } catch {} finally { continue; } }`,
	"fiber":     `new Fiber { for (var n = 0; ; n ^= 1) {} }.resume();`,
	"host":      `while (true) "abc".toUpper();`,
}

func TestEndlessCodeStopsAtItsTimeLimit(t *testing.T) {
	needNative(t)
	for name, text := range endlessScripts {
		t.Run(name, func(t *testing.T) {
			program := compile(t, text, script.Options{Engine: script.Native})
			_, err := run(t, program, script.Limits{Time: 30 * time.Millisecond})
			require.ErrorIs(t, err, script.ErrTimeLimit)
			assert.NotEmpty(t, program.Compiled())
		})
	}
}

// With one processor, the collections below can only end if the script lets other goroutines run.
func TestEndlessCodeLetsOthersRun(t *testing.T) {
	needNative(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for name, text := range endlessScripts {
		t.Run(name, func(t *testing.T) {
			program := compile(t, text, script.Options{Engine: script.Native})
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				for len(program.Compiled()) == 0 {
					runtime.Gosched()
				}
				runtime.GC()
				cancel()
			}()
			c := program.NewContext(ctx, script.Config{})
			_, err := program.Run(c)
			require.ErrorIs(t, errors.Join(err, c.Close()), context.Canceled)
		})
	}
}

func TestDepthLimit(t *testing.T) {
	needNative(t)
	program := compile(t, `
		var deepest = 0;
		function dive(n) { deepest = n; return dive(n + 1) + 1; }
		try { dive(0); } catch (e) { System.println(e.type(), " ", deepest > 9900 && deepest < 12000); }
		function count(n) { return n == 0 ? 0 : count(n - 1) + 1; }
		System.println(count(9900));`, script.Options{})
	output, err := run(t, program, script.Limits{Depth: 10_000})
	require.NoError(t, err)
	assert.Equal(t, "StackOverflowException true\n9900\n", output)
}

func TestMemoryLimitSeesWhatOnlyNativeCodeHolds(t *testing.T) {
	needNative(t)
	hoard := compile(t, `function f() { for (var list = null; ; ) list = { next: list }; } f();`, script.Options{})
	_, err := run(t, hoard, script.Limits{Memory: 4 << 20, Time: time.Minute})
	require.ErrorIs(t, err, script.ErrMemoryLimit)

	churn := compile(t, `var kept; for (var i = 0; i < 500000; ++i) kept = { number: i };`, script.Options{})
	_, err = run(t, churn, script.Limits{Memory: 1 << 20})
	require.NoError(t, err)
}

func TestStackTraceHasInlinedCalls(t *testing.T) {
	needNative(t)
	const text = `function inner(n) { return 10 % n; }
		function middle(n) { return inner(n) + 1; }
		function outer(n) { return [n].map(middle)[0]; }
		for (var n = 2000; n >= 0; --n)
			outer(n);`
	var traces []string
	for _, engine := range []script.Engine{script.Interpreter, script.Auto, script.Native} {
		_, err := run(t, compile(t, text, script.Options{Engine: engine}), script.Limits{})
		exception, ok := errors.AsType[*script.Exception](err)
		require.True(t, ok, err)
		traces = append(traces, exception.TraceText())
	}
	assert.Contains(t, traces[0], "at function middle(test.klt:2)")
	assert.Equal(t, []string{traces[0], traces[0], traces[0]}, traces)
}

func TestContextsShareCodeButNoState(t *testing.T) {
	needNative(t)
	program := compile(t, `
		var total = 0;
		class Line(price) { public amount(count) { return price * count; } }
		function add(line) { total += line.amount(2); }
		[new Line(1), new Line(2)].each(add);
		System.print(total);`, script.Options{})
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 200 {
				output, err := run(t, program, script.Limits{})
				assert.NoError(t, err) //nolint:testifylint // require must not run on this goroutine
				assert.Equal(t, "6", output)
			}
		})
	}
	group.Wait()
	require.Contains(t, compiledNames(program), "add")
	for _, report := range program.Compiled() {
		assert.Equal(t, 1, report.Entries, report.Name)
	}
}
