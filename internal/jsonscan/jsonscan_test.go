package jsonscan_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/jsonscan"
	"github.com/kitty-typeset/kitty/internal/textstream"
)

func scan(text string, options jsonscan.Options, visit func(jsonscan.Token)) error {
	in, err := textstream.New("in", strings.NewReader(text), textstream.Options{})
	if err != nil {
		return err
	}
	for r := jsonscan.NewReader(in, options); ; {
		token, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		visit(token)
	}
}

func list(t *testing.T, text string, options jsonscan.Options) (tokens []string) {
	t.Helper()
	kinds := []string{"null", "bool", "number", "string", "array", "object", "end"}
	require.NoError(t, scan(text, options, func(token jsonscan.Token) {
		tokens = append(tokens, fmt.Sprintf("%s %s %s=%s", token.Pos, kinds[token.Kind], token.Key, token.Text))
	}))
	return tokens
}

func TestTokens(t *testing.T) {
	assert.Equal(t, []string{
		"in:1:1 object =", "in:1:7 array é=", "in:1:8 number =1.50", "in:1:14 number =-2e3", "in:1:20 null =null", "in:1:24 end =",
		"in:2:9 string a\tb=🐋\"", "in:2:31 bool =true", "in:2:35 end =",
	}, list(t, "\uFEFF{\"é\": [1.50, -2e3, null],\r\n\"a\\tb\": \"\\ud83d\\udc0b\\\"\", \"\": true}", jsonscan.Options{}))
}

func TestOptions(t *testing.T) {
	assert.Empty(t, list(t, " \n", jsonscan.Options{Lines: true}))
	assert.Equal(t, []string{"in:1:1 number =1", "in:3:1 array =", "in:3:2 end ="}, list(t, "1\n\n[]\n", jsonscan.Options{Lines: true}))
	assert.Equal(t, "in:1:8 number größe=1", list(t, "{größe:1}", jsonscan.Options{BareKeys: true})[1])
	require.ErrorIs(t, scan("{}\n{}", jsonscan.Options{}, func(jsonscan.Token) {}), jsonscan.ErrMoreValues)
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "in:1:1: expected a value, but the text ends",
		"[1,]":                    `in:1:4: expected a value, found "]"`,
		"[1 2]":                   `in:1:4: expected a comma or ], found "2]"`,
		"[1}":                     `in:1:3: expected a comma or ], found "}"`,
		"{a:1}":                   `in:1:2: expected a key in double quotes, found "a:1}"`,
		`{"a" 1}`:                 `in:1:6: expected a colon, found "1}"`,
		"[\n007]":                 `in:2:1: expected a value, found "007]"`,
		"NaN":                     `in:1:1: expected a value, found "NaN"`,
		"1 // one":                `in:1:3: expected the end of the text, found "// one"`,
		`["a\`:                    "in:1:2: the string has no closing quote",
		"\"a\n\"":                 `in:1:3: a string cannot hold '\n' unless it is escaped; is a closing quote missing?`,
		`"C:\data"`:               "in:1:1: the string has an invalid character 'd' in string escape code",
		"\"K\xE4se\"":             "in:1:3: the text is not UTF-8",
		strings.Repeat("[", 5000): "in:1:1001: arrays and objects nest more than 1000 deep",
	} {
		require.EqualError(t, scan(text, jsonscan.Options{}, func(jsonscan.Token) {}), want)
	}
}

func TestEveryTokenCanLieAcrossWindows(t *testing.T) {
	const record = `{"key":["a\"é",-12.5,true]}`
	for pad := range len(record) + 1 {
		var texts []string
		text := strings.Repeat(" ", 64<<10-pad) + record
		require.NoError(t, scan(text, jsonscan.Options{}, func(token jsonscan.Token) { texts = append(texts, token.Key+token.Text) }))
		assert.Equal(t, []string{"", "key", `a"é`, "-12.5", "true", "", ""}, texts)
	}
}

// FuzzScan checks that the reader takes just what the standard library does, and finds the same strings and numbers.
func FuzzScan(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-0.5e+3,"\u00e9\n",null],"b":{}}`, "[true,false] x", `"\ud800"`, "[[],]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.HasPrefix(text, "\uFEFF") || len(text) > jsonscan.MaxDepth {
			return
		}
		var got, want strings.Builder
		err := scan(text, jsonscan.Options{}, func(token jsonscan.Token) { got.WriteString(token.Key + token.Text) })
		require.Equal(t, json.Valid([]byte(text)), err == nil, err)
		standard := json.NewDecoder(strings.NewReader(text))
		standard.UseNumber()
		for token, end := standard.Token(); end == nil; token, end = standard.Token() {
			if token == nil {
				token = "null"
			}
			if _, isBracket := token.(json.Delim); !isBracket {
				fmt.Fprint(&want, token)
			}
		}
		if err == nil {
			require.Equal(t, want.String(), got.String())
		}
	})
}

func BenchmarkScan(b *testing.B) {
	text := strings.Repeat(`{"id":10442,"item":"Whale oil, refined","quantity":12,"price":149.50,"paid":true}`+"\n", 20_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		require.NoError(b, scan(text, jsonscan.Options{Lines: true}, func(jsonscan.Token) {}))
	}
}
