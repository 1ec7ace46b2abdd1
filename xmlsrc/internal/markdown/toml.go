package markdown

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// readTOML returns the fields in the order in which they are written. It gets the offset of its text in the present
// file, and what a message is to call that text.
func (r *reader) readTOML(content string, start int, what string) []field {
	// The library takes time by the square of a table's keys, and cannot be stopped.
	const longest = 64 << 10
	if len(content) > longest {
		r.out.Fail(diag.Errorf(r.at(0), "%s is longer than the limit of %d KiB for TOML", what, longest>>10))
		return nil
	}
	var table map[string]any
	if err := toml.Unmarshal([]byte(content), &table); err != nil {
		r.out.Fail(r.tomlFault(err, what))
		return nil
	}
	offsets := keyOffsets(content)
	var fields []field
	for key, decoded := range table {
		pos := r.at(start + offsets[key])
		fields = append(fields, field{key: strings.ToLower(key), pos: pos, value: tomlValue(decoded, pos)})
	}
	slices.SortFunc(fields, func(a, b field) int { return cmp.Compare(a.pos.Offset, b.pos.Offset) })
	return fields
}

func (r *reader) tomlFault(err error, what string) *diag.Diagnostic {
	pos := r.at(0)
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, byteColumn := fault.Position()
		pos = r.at(r.atColumn(line, 1).Offset + byteColumn - 1)
	}
	return diag.Errorf(pos, "%s is not TOML: %s", what, strings.TrimPrefix(err.Error(), "toml: "))
}

// keyOffsets returns where each key of the top table is first written, which the decoded values do not say.
func keyOffsets(content string) map[string]int {
	offsets := map[string]int{}
	isInTopTable := true
	var p unstable.Parser
	p.Reset([]byte(content))
	for p.NextExpression() {
		expression := p.Expression()
		if expression.Kind != unstable.KeyValue {
			// A header such as [extra] is a key of the top table, but the entries below it are not.
			isInTopTable = false
		} else if !isInTopTable {
			continue
		}
		parts := expression.Key()
		parts.Next()
		key := parts.Node()
		if _, isKnown := offsets[string(key.Data)]; !isKnown {
			offsets[string(key.Data)] = int(key.Raw.Offset)
		}
	}
	return offsets
}

// tomlValue converts what the library has decoded. All that a top key holds has the place of that key.
func tomlValue(decoded any, pos diag.Pos) value {
	v := value{kind: scalar, pos: pos}
	switch decoded := decoded.(type) {
	case []any:
		v.kind = list
		for _, item := range decoded {
			v.items = append(v.items, tomlValue(item, pos))
		}
	case map[string]any:
		v.kind = mapping
		for _, key := range slices.Sorted(maps.Keys(decoded)) {
			v.fields = append(v.fields, field{key: strings.ToLower(key), pos: pos, value: tomlValue(decoded[key], pos)})
		}
	case time.Time:
		v.text = decoded.Format(time.RFC3339Nano)
	case float64:
		v.text = strconv.FormatFloat(decoded, 'f', -1, 64)
	default:
		v.text = fmt.Sprint(decoded)
	}
	return v
}
