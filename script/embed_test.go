package script_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"math/big"
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type exposed = map[string]any

func compileExposing(t testing.TB, engine script.Engine, text string, values exposed) *script.Program {
	t.Helper()
	options := script.Options{Engine: engine, KeepGlobals: true}
	for name, value := range values {
		options.Builtins = append(options.Builtins, script.Expose(name, value))
	}
	program, err := script.Compile(script.NewSource("host.klt", text), options)
	require.NoError(t, err)
	return program
}

func instanceOf(t testing.TB, program *script.Program, limits script.Limits) *script.Instance {
	t.Helper()
	in, err := program.Start(t.Context(), script.Config{Limits: limits})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, in.Close()) })
	return in
}

// resultOf gives what a function's body returns, as text, or the exception that it raises.
func resultOf(t *testing.T, engine script.Engine, body string, values exposed) string {
	t.Helper()
	in := instanceOf(t, compileExposing(t, engine, "function f() { "+body+" }", values), script.Limits{Memory: 16 << 20})
	v, err := script.Call[script.Value](t.Context(), in, "f")
	if exception, ok := errors.AsType[*script.Exception](err); ok {
		return exception.Text()
	}
	require.NoError(t, err)
	text, err := in.Context().ToString(v)
	require.NoError(t, err)
	return text
}

func checkResults(t *testing.T, values func() exposed, cases map[string]string) {
	t.Helper()
	underEachEngine(t, func(t *testing.T, engine script.Engine) {
		for body, want := range cases {
			assert.Equal(t, want, resultOf(t, engine, body, values()), body)
		}
	})
}

func echo[T any](v T) T { return v }

func TestValuesCrossToGoAndBack(t *testing.T) {
	checkResults(t, func() exposed {
		return exposed{
			"small": echo[int8], "unsigned": echo[uint64], "single": echo[float32], "truth": echo[bool], "text": echo[string],
			"bytes": echo[[]byte], "pair": echo[[2]int], "table": echo[map[string][]int], "maybe": echo[*int], "huge": echo[*big.Int],
			"moment": echo[time.Time], "exact": echo[script.Decimal], "node": echo[*xmlsrc.Node], "anything": echo[any],
			"address": func(a netip.Addr) bool { return a.IsLoopback() }, "sprint": fmt.Sprintf, "cut": strings.Cut,
			"channel": func() chan int { return nil }, "limits": map[string]float64{"most": math.Inf(1)},
		}
	}, map[string]string{
		`return [small(-128), small(3.0), unsigned(2 ** 64 - 1), single(0.5), truth(1), text("%d" % 1)];`:         `[-128, 3, 18446744073709551615, 0.5, true, "1"]`,
		`return [bytes("a"), pair([1, 2]), table({ a: [1], b: null }), maybe(4), maybe(), huge(10 ** 20)];`:       `[<0x61>, [1, 2], { "a": [1], "b": [] }, 4, null, 100000000000000000000]`,
		`return [moment(DateTime("2024-03-05T10:00:00+01:00")).toISOString(), exact(Decimal("1.50")), exact(2)];`: `["2024-03-05T10:00:00+01:00", 1.50, 2]`,
		`var n = XmlDom.parseString("<a/>"); return node(n) == n;`:                                                "true",
		`return anything([1, 2.5, "a", null, { b: true }, Decimal("1.0")]);`:                                      `[1, 2.5, "a", null, { "b": true }, 1.0]`,
		`return [address("::1"), sprint("%T %T", 1, [1]), sprint("none"), cut("a=b", "="), limits.most];`:         `[true, "int64 []interface {}", "none", ["a", "b", true], inf]`,
		`return [1, 2].map(small);`: "[1, 2]",

		`small(128);`:                         "ArgumentException: small: argument 1 is outside the range of a Go int8",
		`small(1.5);`:                         "ArgumentException: small: argument 1 must be an integer, not a double",
		`small();`:                            "ArgumentException: small: argument 1 must be an integer, not null",
		`unsigned(-1);`:                       "ArgumentException: unsigned: argument 1 is outside the range of a Go uint64",
		`single(1e300);`:                      "ArgumentException: single: argument 1 is outside the range of a Go float32",
		`text(1);`:                            "ArgumentException: text: argument 1 must be a string, not an integer",
		`exact(null);`:                        "ArgumentException: exact: argument 1 must be a Decimal, not null",
		`pair([1]);`:                          "ArgumentException: pair: argument 1 must have 2 elements, not 1",
		`table({ a: [1, "2"] });`:             "ArgumentException: table: argument 1.a[1] must be an integer, not a string",
		`address("sea");`:                     `ArgumentException: address: argument 1 is not a valid netip.Addr: ParseAddr("sea"): unable to parse IP`,
		`channel();`:                          "ArgumentException: a script cannot hold a Go chan int",
		`var a = []; a.push(a); anything(a);`: "ArgumentException: the value holds itself, or nests more than 1000 deep",
		`var a = [1]; for (var i in 0..60) a = [a, a]; anything(a);`: "SystemException: this needs more memory than the script's limit of 16 MB leaves",
	})
}

type (
	Hull struct{ Tons int }
	Log  struct{ Secret string }
	Ship struct {
		*Hull
		Log     `script:"-"`
		ID      int    `script:",readonly"`
		Name    string `script:"called"`
		URLPath string
		Boats   []Hull
		Keel    Hull `script:",readonly"`
		Consort *Ship
		cargo   bytes.Buffer
	}
)

func (s *Ship) Hold() *bytes.Buffer { return &s.cargo }
func (s *Ship) String() string      { return "the " + s.Name }

func TestStructs(t *testing.T) {
	checkResults(t, func() exposed {
		ship := &Ship{ID: 1, Name: "Pequod", Boats: []Hull{{2}}}
		return exposed{"ship": ship, "same": echo[*Ship], "copy": echo[Hull], "write": io.WriteString, "drain": (*bytes.Buffer).Len}
	}, map[string]string{
		`return [ship.id, ship.called, ship.urlPath, ship.tons, ship.consort, "" + ship];`:                      `[1, "Pequod", "", null, null, "the Pequod"]`,
		`ship.tons = 3; ship.boats[0].tons++; return [ship.tons, ship.boats[0].tons];`:                          "[3, 3]",
		`ship.consort = { called: "Rachel" }; return [same(ship) == ship, ship.consort == ship, ship.consort];`: "[true, false, the Rachel]",
		`copy(ship.boats[0]).tons = 9; return ship.boats[0].tons;`:                                              "2",
		`write(ship.hold(), "oil"); return ship.hold();`:                                                        "oil",
		`return JSON.stringify(ship);`:                                                                          `{"boats":[{"tons":2}],"called":"Pequod","consort":null,"id":1,"keel":{"tons":0},"tons":null,"urlPath":""}`,
		`try { ship.boats = [{ tons: 5 }, 6]; } catch {} return ship.boats[0].tons;`:                            "2",

		`ship.consort = ship; JSON.stringify(ship);`: "ArgumentException: the value holds itself, or nests more than 1000 deep",
		`ship.id = 2;`:        "ArgumentException: Ship.id is read-only",
		`ship.keel.tons = 2;`: "ArgumentException: Hull.tons is read-only",
		`ship.caled = "x";`:   `ArgumentException: a Ship has no field "caled"`,
		`ship.secret;`:        `MethodMissingException: a Ship has no field "secret"`,
		`ship.cargo;`:         `MethodMissingException: a Ship has no field "cargo"`,
		`copy({ ton: 1 });`:   `ArgumentException: copy: argument 1 has a field "ton", which Hull has not`,
		`write(ship, "oil");`: "ArgumentException: write: argument 1 must be a Go io.Writer, not a Ship",
		`drain({});`:          "ArgumentException: drain: argument 1 must be a Go bytes.Buffer, not an object",
	})
}

func TestCallbacks(t *testing.T) {
	checkResults(t, func() exposed {
		return exposed{
			"search": slices.IndexFunc[[]int], "adder": func(a int) func(int) int { return func(b int) int { return a + b } },
			"attempt": func(f func(...int) (string, error)) string { return fmt.Sprint(f(1, 2)) },
		}
	}, map[string]string{
		`return [search([1, 5]) { => _1 > 2 }, adder(1)(2), attempt { => "%d+%d" % _1 % _2 }];`: `[1, 3, "1+2<nil>"]`,
		`try { search([1]) { throw "up"; }; } catch (e) { return e; }`:                          "up",
		`search([1]) { => "yes" };`: "ArgumentException: the callback's result must be a boolean, not a string",
		`return attempt { throw "up"; }.endsWith("up") ? "returned" : "lost";`: "returned",
	})
	in := instanceOf(t, compileExposing(t, script.Auto, `function twice(n) { return 2 * n; }`, nil), script.Limits{})
	ctx, cancel := context.WithCancel(t.Context())
	twice, err := script.Get[func(int) (int, error)](ctx, in, "twice")
	require.NoError(t, err)
	cancel()
	four, err := twice(2)
	require.NoError(t, err)
	assert.Equal(t, 4, four)
	_, err = script.Get[func(int) int](t.Context(), in, "twice")
	require.ErrorContains(t, err, "must return at most one value and then an error")
}

func TestErrorsReachTheHost(t *testing.T) {
	in := instanceOf(t, compileExposing(t, script.Auto, `
		function total() { return "many"; }
		function guarded() { try { crash(); } catch { return "caught"; } }`,
		exposed{"crash": func() { panic("overboard") }}), script.Limits{})
	_, err := script.Call[int](t.Context(), in, "total")
	require.EqualError(t, err, "ArgumentException: the result of total must be an integer, not a string")
	_, err = script.Call[int](t.Context(), in, "totl")
	require.ErrorContains(t, err, `no top-level "totl"; did you mean`)
	_, err = script.Call[string](t.Context(), in, "guarded")
	require.ErrorContains(t, err, "the Go function crash panicked: overboard")

	_, err = compileExposing(t, script.Auto, `throw RuntimeException("at once");`, nil).Start(t.Context(), script.Config{})
	require.EqualError(t, err, "host.klt:1:1: RuntimeException: at once")
	_, err = script.Compile(script.NewSource("bad.klt", "var;"), script.Options{})
	require.ErrorAs(t, err, new(script.CompileErrors))
}

func TestEachCallHasItsOwnCancellationAndTime(t *testing.T) {
	type key struct{}
	underEachEngine(t, func(t *testing.T, engine script.Engine) {
		ctx, cancel := context.WithCancel(t.Context())
		var in *script.Instance
		in = instanceOf(t, compileExposing(t, engine, `
			function spin() { while (true) {} }
			function stubborn() { try { giveUp(); } catch { return "caught"; } }
			function who() { return user(); }
			function nested() { return again(); }`, exposed{
			"giveUp": func(ctx context.Context) error { cancel(); return ctx.Err() },
			"user":   func(ctx context.Context) any { return ctx.Value(key{}) },
			"again":  func(ctx context.Context) (string, error) { return script.Call[string](ctx, in, "who") },
		}), script.Limits{Time: 300 * time.Millisecond})
		for _, function := range []string{"stubborn", "spin"} {
			_, err := script.Call[any](ctx, in, function)
			require.ErrorIs(t, err, context.Canceled)
		}
		_, err := script.Call[any](t.Context(), in, "spin")
		require.ErrorIs(t, err, script.ErrTimeLimit)
		name, err := script.Call[string](context.WithValue(t.Context(), key{}, "Ahab"), in, "nested")
		require.NoError(t, err)
		assert.Equal(t, "Ahab", name)

		require.NoError(t, in.Close())
		_, err = script.Call[any](t.Context(), in, "who")
		require.ErrorContains(t, err, "closed")
	})
}

func TestWhatTheHostHoldsForAScriptCounts(t *testing.T) {
	newImage := func() image.Image { return image.NewRGBA(image.Rect(0, 0, 512, 512)) }
	one, page := newImage(), "<a>"+strings.Repeat("x", 1<<20)+"</a>"
	values := exposed{
		"newImage": newImage, "sameImage": func() image.Image { return one },
		"newBuffer":   func() *bytes.Buffer { return new(bytes.Buffer) },
		"newDocument": func() (*xmlsrc.Document, error) { return xmlsrc.ParseString("page", page, xmlsrc.Options{}) },
		"lent":        image.NewRGBA(image.Rect(0, 0, 4096, 2048)),
	}
	for body, fits := range map[string]bool{
		"all.push(newImage());": false, "all.push(newDocument());": false, "buffer.grow(i << 20);": false,
		"newImage();": true, "newDocument();": true, "all.push(sameImage(), lent);": true,
	} {
		text := "var all = [], buffer = newBuffer(); function f(n) { for (var i = 0; i < n; i++) " + body + " }"
		in := instanceOf(t, compileExposing(t, script.Auto, text, values), script.Limits{Memory: 16 << 20})
		_, err := script.Call[any](t.Context(), in, "f", 40)
		if fits {
			require.NoError(t, err, body)
			continue
		}
		require.ErrorContains(t, err, "limit of 16 MB", body)
		if errors.Is(err, script.ErrMemoryLimit) {
			_, err = script.Call[any](t.Context(), in, "f", 0)
			require.ErrorIs(t, err, script.ErrMemoryLimit, "the instance stays stopped")
		}
	}
}

func TestInstancesShareAProgram(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine script.Engine) {
		program := compileExposing(t, engine, `function load(hull) { for (var i = 0; i < 2000; i++) hull.tons += Decimal(i).toInt(); }`, nil)
		var workers sync.WaitGroup
		for range 8 {
			in := instanceOf(t, program, script.Limits{})
			workers.Go(func() {
				var hull Hull
				_, err := script.Call[any](t.Context(), in, "load", &hull)
				assert.NoError(t, err) //nolint:testifylint // require must not run on this goroutine
				assert.Equal(t, 1999*1000, hull.Tons)
			})
		}
		workers.Wait()
	})
}

func TestTheManualQuotesTheExamples(t *testing.T) {
	words := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.Join(strings.Fields(string(text)), " ")
	}
	examples := words("example_test.go")
	blocks := regexp.MustCompile("```go (.*?) ```( |$)").FindAllStringSubmatch(words("../docs/embedding.md"), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.Contains(t, examples, block[1])
	}
}

func BenchmarkCall(b *testing.B) {
	program := compileExposing(b, script.Auto, `function f(a) { return larger(a, 2); }`, exposed{"larger": func(a, b int) int { return max(a, b) }})
	in := instanceOf(b, program, script.Limits{})
	for b.Loop() {
		if _, err := script.Call[int](b.Context(), in, "f", 1); err != nil {
			b.Fatal(err)
		}
	}
}

func TestValuesConvertByHand(t *testing.T) {
	program, err := script.Compile(script.NewSource("empty.klt", ""), script.Options{})
	require.NoError(t, err)
	c := program.NewContext(t.Context(), script.Config{})
	defer c.Close()

	price, err := script.ParseDecimal("-1234.50")
	require.NoError(t, err)
	value, err := script.ToValue(c, price)
	require.NoError(t, err)
	back, err := script.FromValue[script.Decimal](c, value)
	require.NoError(t, err)
	assert.Equal(t, "-1234.50", back.String())

	_, err = script.FromValue[int64](c, script.BigInt(new(big.Int).Lsh(big.NewInt(1), 70)))
	require.Error(t, err)
}
