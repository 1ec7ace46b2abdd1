package script_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/script"
)

// start compiles a script and runs its top level.
func start(text string, builtins ...script.Builtin) *script.Instance {
	program, err := script.Compile(script.NewSource("rules.klt", text), script.Options{Builtins: builtins, KeepGlobals: true})
	if err != nil {
		log.Fatal(err)
	}
	limits := script.Limits{Time: 10 * time.Second, Memory: 16 << 20}
	instance, err := program.Start(context.Background(), script.Config{Limits: limits, Stdout: os.Stdout})
	if err != nil {
		log.Fatal(err)
	}
	return instance
}

func Example() {
	ctx := context.Background()
	source := script.NewSource("greet.klt",
		`function greet(name) { return shout("Ahoy, " + name); }`)
	program, err := script.Compile(source, script.Options{
		Builtins:    []script.Builtin{script.Expose("shout", strings.ToUpper)},
		KeepGlobals: true,
	})
	if err != nil {
		log.Fatal(err)
	}
	limits := script.Limits{Time: time.Second, Memory: 64 << 20}
	instance, err := program.Start(ctx, script.Config{Limits: limits})
	if err != nil {
		log.Fatal(err)
	}
	defer instance.Close()
	fmt.Println(script.Call[string](ctx, instance, "greet", "Ishmael"))
	// Output: AHOY, ISHMAEL <nil>
}

type Line struct {
	Item  string
	Price script.Decimal
}

type Order struct {
	ID    int `script:",readonly"`
	Lines []Line
	Note  string
	Cost  int `script:"-"`
}

func (o *Order) Add(line Line) { o.Lines = append(o.Lines, line) }

func ExampleExpose() {
	order := &Order{ID: 7}
	instance := start(`
		order.add({ item: "Rope", price: Decimal("12.50") });
		order.note = "Order " + order.id + " has " + order.lines[0].item;
	`, script.Expose("order", order))
	defer instance.Close()
	fmt.Println(order.Note, order.Lines[0].Price)
	// Output: Order 7 has Rope 12.50
}

func ExampleCall_errors() {
	errSoldOut := errors.New("sold out")
	instance := start(`function buy(item) { reserve(item); }`,
		script.Expose("reserve", func(item string) error {
			return fmt.Errorf("%s: %w", item, errSoldOut)
		}))
	defer instance.Close()
	_, err := script.Call[any](context.Background(), instance, "buy", "tar")
	fmt.Println(errors.Is(err, errSoldOut), err)
	// Output: true rules.klt:1:22: RuntimeException: tar: sold out
}

func ExampleCall_cancellation() {
	instance := start(`function spin() { while (true) {} }`)
	defer instance.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	_, err := script.Call[any](ctx, instance, "spin")
	fmt.Println(errors.Is(err, context.DeadlineExceeded))
	// Output: true
}

// One program serves any number of goroutines, each with an instance of its own.
func ExampleProgram_Start() {
	ctx := context.Background()
	source := script.NewSource("sum.klt", `var sum = 0; function add(n) { return sum += n; }`)
	program, err := script.Compile(source, script.Options{KeepGlobals: true})
	if err != nil {
		log.Fatal(err)
	}
	var sums [3]int
	var workers sync.WaitGroup
	for i := range sums {
		workers.Go(func() {
			instance, err := program.Start(ctx, script.Config{})
			if err != nil {
				log.Fatal(err)
			}
			defer instance.Close()
			for range 1000 {
				if sums[i], err = script.Call[int](ctx, instance, "add", i); err != nil {
					log.Fatal(err)
				}
			}
		})
	}
	workers.Wait()
	fmt.Println(sums)
	// Output: [0 1000 2000]
}

// Scan stands for something large that the host makes on a script's behalf.
type Scan struct{ pages [][]byte }

func (s *Scan) MemorySize() (size int) {
	for _, page := range s.pages {
		size += len(page)
	}
	return size
}

func ExampleSizer() {
	instance := start(`function hoard() { var all = []; while (true) all.push(scan()); }`,
		script.Expose("scan", func() *Scan { return &Scan{[][]byte{make([]byte, 1<<20)}} }))
	defer instance.Close()
	_, err := script.Call[any](context.Background(), instance, "hoard")
	fmt.Println(errors.Is(err, script.ErrMemoryLimit))
	// Output: true
}
