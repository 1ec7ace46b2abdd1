package vm

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// HostFunc implements a function in Go. It has an argument for each declared parameter, then any that a rest
// parameter takes. The slice is only valid during the call.
type HostFunc func(c *Context, args []Value) (Value, error)

// Intrinsic marks a host function whose common case native code does by itself.
type Intrinsic uint8

// The intrinsics. A function so marked must do just what the comment says for those arguments.
const (
	NoIntrinsic             Intrinsic = iota
	IntrinsicArrayLength              // (array) its elements
	IntrinsicStringLength             // (string) its bytes
	IntrinsicBinaryLength             // (binary) its bytes
	IntrinsicPush                     // (array, value) pushes the value and returns the array
	IntrinsicPop                      // (array with elements) removes and returns the last
	IntrinsicShift                    // (array with elements) removes and returns the first
	IntrinsicSqrt                     // (integer or double) the root, as a double
	IntrinsicAbs                      // (integer) an integer; (double) a double
	IntrinsicToInt                    // (integer) itself; (double within 64 bits) truncated
	IntrinsicToDouble                 // (integer or double) a double
	IntrinsicFloor                    // (integer or double within 64 bits) rounded down, as an integer
	IntrinsicCeil                     // (integer or double within 64 bits) rounded up, as an integer
	IntrinsicRound                    // (integer or double within 64 bits) the nearest integer, halves away from zero
	IntrinsicMin                      // (integers or doubles) the first that no other is less than
	IntrinsicMax                      // (integers or doubles) the first that no other is greater than
	IntrinsicPow                      // (two integers or doubles) what Power gives
	IntrinsicCalculation              // (integers or doubles) what NewCalculation was given
	IntrinsicSlice                    // (string, start, end?) a part; a negative bound counts from the end
	IntrinsicSubString                // (string, start, count?) a part; a negative start counts from the end
	IntrinsicStartsWith               // (string, string) whether the first starts with the second
	IntrinsicEndsWith                 // (string, string) whether the first ends with the second
	IntrinsicToLower                  // (string of ASCII) with A to Z changed
	IntrinsicToUpper                  // (string of ASCII) with a to z changed
	IntrinsicParseInt                 // (string of decimal digits) their number
	IntrinsicIntegerText              // (integer) its decimal digits
	IntrinsicHasField                 // (object, string) whether it has its own field of that name
	IntrinsicInstanceOf               // (value, class) what InstanceOf gives
	IntrinsicCheckClass               // (instance, its class, ...) the instance
	IntrinsicCoerce                   // (integer, bytecode.IsDouble, ...) a double
	IntrinsicAddScaled                // (Scaled, Scaled or integer) their sum, at the larger scale
	IntrinsicSubtractScaled           // (Scaled, Scaled or integer) their difference, at the larger scale
	IntrinsicMultiplyScaled           // (Scaled, Scaled or integer) their product, at the sum of the scales
	IntrinsicCompareScaled            // (Scaled, Scaled or integer) -1, 0 or 1
	IntrinsicYield                    // (value) yields, and gives the first argument of the next resume

	// The rest return before their own fiber next yields, and so need no goroutine of its own.
	IntrinsicNeverYields // anything else of that kind
	IntrinsicHasMethod   // (object, string) what HasMethod gives
	IntrinsicResume      // (FiberHandle, ...args) resumes it
	IntrinsicStep        // (FiberHandle) resumes it, and gives its box with what it yields
	IntrinsicIsAlive     // (FiberHandle) true if it can be resumed
)

type hostFunction struct {
	call      HostFunc
	intrinsic Intrinsic
	signature string
	isPure    bool
	// calculation is set if that is all that the function does.
	calculation Calculation
	shortcut    Shortcut
	// A program uses few of the functions that it could, so a signature is parsed on the first call.
	parsed   sync.Once
	params   []param
	variadic bool
}

type param struct {
	name     string
	optional bool
	// types are the alternatives as written; kinds has those that need no closer look.
	types []string
	kinds Kinds
}

// NewFunction makes a function that any program can share. The signature has the form
//
//	pad(text: string, width: number, fill?: string, ...more)
//
// and arguments are checked against it before the call. A parameter with ? may be null or missing; one without
// a type takes anything. Types, joined by |, are null, bool, int, number, string, binary, function, array,
// object (arrays too) and the names of host classes.
func NewFunction(signature string, call HostFunc) *Function {
	name, _, _ := strings.Cut(signature, "(")
	// One allocation serves for all three, since a program makes hundreds of functions as it starts.
	all := new(struct {
		function Function
		code     Code
		host     hostFunction
	})
	all.host.call = call
	all.host.signature = signature
	all.code.name = name
	all.code.host = &all.host
	all.code.Only = &all.function
	all.function.code = &all.code
	return &all.function
}

// NewIntrinsic is NewFunction for a function that native code knows.
func NewIntrinsic(intrinsic Intrinsic, signature string, call HostFunc) *Function {
	f := NewFunction(signature, call)
	f.code.host.intrinsic = intrinsic
	return f
}

func (h *hostFunction) ready() *hostFunction {
	h.parsed.Do(h.parse)
	return h
}

func (h *hostFunction) parse() {
	_, list, _ := strings.Cut(strings.TrimSuffix(h.signature, ")"), "(")
	if list == "" {
		return
	}
	for text := range strings.SplitSeq(list, ",") {
		name, types, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), ":")
		p := param{types: strings.Split(types, "|")}
		name, h.variadic = strings.CutPrefix(name, "...")
		p.name, p.optional = strings.CutSuffix(name, "?")
		if p.optional {
			p.kinds = KindsOf(KindNull)
		}
		for _, alternative := range p.types {
			p.kinds |= kindsNamed(alternative)
		}
		h.params = append(h.params, p)
	}
}

func kindsNamed(name string) Kinds {
	switch name {
	case "":
		return ^Kinds(0)
	case "null":
		return KindsOf(KindNull)
	case "bool":
		return KindsOf(KindBool)
	case "int":
		return KindsOf(KindInt)
	case "number":
		return KindsOf(KindInt, KindDouble, KindBig)
	case "string":
		return KindsOf(KindString)
	case "binary":
		return KindsOf(KindBinary)
	case "function":
		return KindsOf(KindFunction)
	case "object":
		return KindsOf(KindObject)
	}
	return 0
}

// fixed returns how many parameters take one argument each.
func (h *hostFunction) fixed() int {
	if h.variadic {
		return len(h.params) - 1
	}
	return len(h.params)
}

// check verifies the arguments, and turns a formatter that stands for a string into one.
func (h *hostFunction) check(c *Context, name string, args []Value) error {
	for i := range args {
		p := &h.params[min(i, len(h.params)-1)]
		if p.kinds.Has(args[i].Kind()) || p.admits(args[i]) {
			continue
		}
		if host := args[i].Host(); host != nil && host.class.IsText && p.kinds.Has(KindString) {
			text, err := c.ToString(args[i])
			if err != nil {
				return err
			}
			args[i] = String(text)
			continue
		}
		return Errorf(ArgumentException, "%s: %s must be %s, not %s", name, p.name, p.wanted(), args[i].TypeName())
	}
	return nil
}

func (p *param) admits(v Value) bool {
	name := "array"
	if host := v.Host(); host != nil {
		name = host.class.Name
	} else if !v.IsArray() {
		return false
	}
	return slices.Contains(p.types, name)
}

func (p *param) wanted() string {
	var words []string
	for _, alternative := range p.types {
		switch alternative {
		case "null":
			words = append(words, "null")
		case "int":
			words = append(words, "an integer")
		case "bool":
			words = append(words, "a boolean")
		default:
			words = append(words, withArticle(alternative))
		}
	}
	return strings.Join(words, " or ")
}

// HostClass describes a type of the host's values. Any program can share it, so it must not change once in use.
type HostClass struct {
	Name string
	// Methods take the value first. Operators are methods named "+", "<=>", "[]", "[]=" and so on;
	// "toString" gives the value's text.
	Methods map[string]*Function
	// Getters are read as fields, and take the value.
	Getters map[string]*Function
	// Get reads any other field, and must be as Function.Pure says.
	// Without it, reading one is an error that suggests a spelling.
	Get func(c *Context, self Value, name string) (Value, error)
	// Set writes a field. Without it, the values are read-only.
	Set func(c *Context, self Value, name string, v Value) error
	// Text, if set, gives what the method toString does, by a shorter way.
	Text func(c *Context, self Value) (Value, error)
	// IsText lets the values pass as string arguments, through toString.
	IsText bool
	// IsNumber says that the values are amounts, to which strict code does not join text that spells a number.
	IsNumber bool
	// EqualsItsText has strict code use the result of toString when it asks whether a value equals a text or a number.
	EqualsItsText bool
	// IsFalse makes the values test as false.
	IsFalse bool
}

// Methods indexes functions by name, for a HostClass.
func Methods(functions ...*Function) map[string]*Function {
	byName := make(map[string]*Function, len(functions))
	for _, f := range functions {
		byName[f.code.name] = f
	}
	return byName
}

// Host is a Go value that a script holds.
type Host struct {
	class *HostClass
	// Data is the Go value. If it is a Measurer, what it holds counts toward the memory limit.
	Data any
}

// Class returns the value's class.
func (h *Host) Class() *HostClass { return h.class }

// NewHost wraps a Go value. Two wrappers are equal when their class and their comparable data are.
func (c *Context) NewHost(class *HostClass, data any) Value {
	c.Charge(int(unsafe.Sizeof(Host{})))
	return pointer(&Host{class, data}, KindHost)
}

// NewHostOf is NewHost for a pointer to a new T, which the caller fills in. The two take one allocation.
func NewHostOf[T any](c *Context, class *HostClass) (v Value, data *T) {
	both := new(struct {
		host Host
		data T
	})
	c.Charge(int(unsafe.Sizeof(*both)))
	both.host = Host{class, &both.data}
	return pointer(&both.host, KindHost), &both.data
}

// HostData returns the Go value inside v, if it has one of type T.
func HostData[T any](v Value) (data T, ok bool) {
	if host := v.Host(); host != nil {
		data, ok = host.Data.(T)
	}
	return data, ok
}

// callHost runs a host function on arguments that it copies.
func (c *Context) callHost(code *Code, args []Value) (Value, error) {
	t := c.thread
	own := t.Push(code.HostArguments(len(args)))
	copyFew(own, args)
	result, err := c.runHost(code, own)
	t.Pop(own)
	return result, err
}

func (c *Context) runHost(code *Code, args []Value) (Value, error) {
	h := code.host
	if !h.isPure {
		c.effects++
	}
	// Nearly all arguments pass by their kind alone, which takes no call to find out.
	for i := range args {
		if i >= len(h.params) || !h.params[i].kinds.Has(args[i].Kind()) {
			if err := h.check(c, code.name, args); err != nil {
				return Value{}, err
			}
			break
		}
	}
	return h.call(c, args)
}

// visibleName keeps the marker of a hidden field out of messages.
func visibleName(name string) string {
	return fmt.Sprintf("%q", strings.TrimPrefix(strings.TrimPrefix(name, bytecode.MethodPrefix), bytecode.HiddenPrefix))
}
