package native_test

import (
	_ "embed"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

//go:embed testdata/stress.klt
var stressScript string

var collections = flag.Int64("collections", 150, "how many collections the stress test lasts for")

// checkedCollector has Go verify each marking, and spoil what it frees.
const checkedCollector = "gccheckmark=1,clobberfree=1"

func TestCollectorStress(t *testing.T) {
	needNative(t)
	if os.Getenv("GODEBUG") != checkedCollector {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", fmt.Sprint("-collections=", *collections))
		child.Env = append(os.Environ(), "GOGC=1", "GODEBUG="+checkedCollector)
		output, err := child.CombinedOutput()
		require.NoError(t, err, "%s", output[:min(len(output), 4000)])
		return
	}

	// Collections begin only once one program has settled in native code. Another starts then, so that compiling
	// and failed guards meet them too.
	const roundsToWarmUp = 600
	percent := debug.SetGCPercent(100)
	var rounds, done atomic.Int64
	isWarm := make(chan struct{})
	options := script.Options{Builtins: []script.Builtin{
		hostFunction("more()", func(*script.Context, []script.Value) (script.Value, error) {
			if rounds.Add(1) == roundsToWarmUp {
				close(isWarm)
			}
			return script.Bool(done.Load() < *collections && !t.Failed()), nil
		}),
		hostFunction("through(f, x)", func(c *script.Context, args []script.Value) (script.Value, error) { return c.Call(args[0], args[1]) }),
	}}
	program := compile(t, stressScript, options)
	latecomer := compile(t, stressScript, options)
	runWhole := func(p *script.Program) {
		output, err := run(t, p, script.Limits{Memory: 8 << 20})
		assert.NoError(t, err) //nolint:testifylint // require must not run on this goroutine
		assert.Equal(t, "whole\n", output)
	}
	var group sync.WaitGroup
	hasEnded := make(chan struct{}, 2)
	for range 2 {
		group.Go(func() {
			runWhole(program)
			hasEnded <- struct{}{}
		})
	}
	select {
	case <-isWarm:
	case <-hasEnded: // with a failure
	}
	debug.SetGCPercent(percent)
	group.Go(func() { runWhole(latecomer) })
	for done.Load() < *collections && !t.Failed() {
		runtime.GC()
		done.Add(1)
	}
	group.Wait()
	assert.Subset(t, compiledNames(program), []string{"shuffle", "juggle", "repack"})
}

func hostFunction(signature string, call script.HostFunc) script.Builtin {
	name, _, _ := strings.Cut(signature, "(")
	return script.Builtin{Name: name, Value: script.NewFunction(signature, call).Value()}
}

func compiledNames(program *script.Program) (names []string) {
	for _, report := range program.Compiled() {
		names = append(names, report.Name)
	}
	return names
}
