package script_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

func TestARunawayRegexIsAnException(t *testing.T) {
	t.Parallel()
	const text = `try { ("a" * 60 + "!") =~ /^(a|aa)+\1$/; } catch (e) { System.print(e); }`
	output, err := outputOf(t, script.NewSource("t", text), script.Options{}, script.Limits{})
	require.NoError(t, err)
	assert.Equal(t, "RegexException: a match took more than 2s", output)
}

// A panic in the library is an error that no script can catch, so it would end this one.
func TestTheLibraryTakesAnyArguments(t *testing.T) {
	const text = `
		function oddValues() {
			return [null, 0, -1, 2 ** 63 - 1, -(2 ** 70), Math.sqrt(-1), "", "é\xff%d", <1>, [2, "a"], { a: [] }, /(a)?|é/, &() => 1];
		}
		var calls = 0, count = oddValues().length(), skipped = ["times", "upto", "downto", "println"];
		for (var table in [String, Array, Integer, Double, Binary, Function, Regex]) {
			for (var [name, f] in Object.entries(table)) {
				continue if (skipped.includes(name));
				for (var i in 0...count) for (var j in 0...count) {
					var odd = oddValues();
					try { f(odd[i], odd[j], odd[(i + j + calls++) % count]); } catch {}
				}
			}
		}
		System.print(calls > 30000);`
	output, err := outputOf(t, script.NewSource("t", text), script.Options{}, script.Limits{Time: time.Minute, Memory: 64 << 20})
	require.NoError(t, err)
	assert.Equal(t, "true", output)
}

func TestAnEndlessLoopMeetsTheTimeLimit(t *testing.T) {
	for _, text := range []string{
		"while (true) try {} catch {} finally {}",
		"new Fiber { while (true) {} }.resume();",
		"(1..).each {};",
		"System.sleep(10 ** 9);",
	} {
		underEachEngine(t, func(t *testing.T, engine script.Engine) {
			_, err := outputOf(t, script.NewSource("t", text), script.Options{Engine: engine}, script.Limits{Time: 10 * time.Millisecond})
			require.ErrorIs(t, err, script.ErrTimeLimit, text)
		})
	}
}

// goroutinesAfter runs a script, and counts the goroutines that it has added at its end and after Close.
func goroutinesAfter(t *testing.T, text string, engine script.Engine, limits script.Limits, prepare func(*script.Context)) (atEnd, closed int) {
	t.Helper()
	collect := script.NewFunction("collect()", func(c *script.Context, _ []script.Value) (script.Value, error) {
		runtime.GC()
		time.Sleep(time.Millisecond) // for the cleanups, which run on a goroutine of their own
		return script.Value{}, c.Poll()
	})
	goroutines := script.NewFunction("goroutines()", func(*script.Context, []script.Value) (script.Value, error) {
		return script.Int(runtime.NumGoroutine()), nil
	})
	program, err := script.Compile(script.NewSource("t", text), script.Options{Engine: engine, Builtins: []script.Builtin{
		{Name: "collect", Value: collect.Value()}, {Name: "goroutines", Value: goroutines.Value()},
	}})
	require.NoError(t, err)
	limits.Time = time.Minute
	before, c := runtime.NumGoroutine(), program.NewContext(t.Context(), script.Config{Limits: limits})
	prepare(c)
	_, err = program.Run(c)
	require.NoError(t, err)
	atEnd = runtime.NumGoroutine() - before
	require.NoError(t, c.Close())
	return atEnd, runtime.NumGoroutine() - before
}

// strayGoroutines allows for timers and the runtime's own.
const strayGoroutines = 5

func TestAbandonedFibersEnd(t *testing.T) {
	const text = `
		var before = goroutines();
		1000.times { new Fiber { try { yield; } finally { throw "no code runs"; } }.resume(); };
		while (goroutines() > before + 5) collect();`
	underEachEngine(t, func(t *testing.T, engine script.Engine) {
		atEnd, _ := goroutinesAfter(t, text, engine, script.Limits{}, func(*script.Context) {})
		assert.LessOrEqual(t, atEnd, 2*strayGoroutines)
	})
}

func TestAbandonedFibersThatHoldThemselvesEnd(t *testing.T) {
	const text = `
		class Counter {
			var n = 0, fiber = new Fiber { while (true) yield ++n; };
			public next() { return fiber.resume(); }
		}
		var kept = [];
		var maker = new Fiber {
			for (i in 0...6000) {
				var counter = new Counter();
				counter.next();
				kept.push(counter) if (i % 100 == 0);
			}
		};
		maker.resume();
		throw "a fiber that was kept has ended" if (kept.any { => _1.next() != 2 });`
	underEachEngine(t, func(t *testing.T, engine script.Engine) {
		atEnd, closed := goroutinesAfter(t, text, engine, script.Limits{Memory: 16 << 20}, func(*script.Context) {})
		assert.Less(t, atEnd, 2700, "at the memory limit")
		assert.LessOrEqual(t, closed, strayGoroutines)

		atEnd, closed = goroutinesAfter(t, text, engine, script.Limits{}, (*script.Context).HostKeepsNoValues)
		assert.Less(t, atEnd, 2100, "when the host keeps no values")
		assert.LessOrEqual(t, closed, strayGoroutines)
	})
}
