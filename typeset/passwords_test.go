package typeset_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// allThatIsSaid returns a job's log and diagnostics, in each form that a program might show them.
func allThatIsSaid(t *testing.T, options typeset.PDF, layout, document string) string {
	t.Helper()
	var said bytes.Buffer
	var all typeset.Diagnostics
	template, err := typeset.CompileString("slip.klt", layout, typeset.Options{PDF: options, NoSystemFonts: true})
	if err == nil {
		var report *typeset.Report
		report, err = template.Render(t.Context(), io.Discard, typeset.Job{XML: []byte(document), Log: &said})
		all = report.Warnings
	}
	faults, _ := errors.AsType[typeset.Diagnostics](err)
	for _, d := range append(all, faults...) {
		fmt.Fprintln(&said, d.Render(), d.Record(), d.Cause, errors.Unwrap(d.Cause))
		require.NoError(t, json.NewEncoder(&said).Encode(d))
	}
	return said.String()
}

func TestNothingThatAJobSaysHasItsPassword(t *testing.T) {
	const document = `<slip pin="Zq&amp;&quot;7x"><other pin="Zq-of-a-neighbour"/></slip>`
	ways := map[string]struct {
		options typeset.PDF
		call    string
	}{
		"password-from": {options: typeset.PDF{PasswordFrom: "@pin"}},
		"encrypt":       {call: `encrypt({ password: n.attr("pin") });`},
		"as the owner":  {call: `encrypt({ ownerPassword: n.attr("pin") });`},
	}
	for body, want := range map[string]string{
		`warn("look", n); CALL`:                               "document.xml:1:1: warning: look",
		`warn("pin " + n.attr("pin"), n); CALL`:               "warning: pin ***",
		`System.println("pin ", n.attr("pin")); CALL`:         "pin ***\n",
		`System.print(n.attr("pin")); CALL`:                   "***",
		`CALL error("bad " + n.attr("pin"));`:                 "bad ***",
		`CALL throw RuntimeException("is " + n.attr("pin"));`: "is ***",
		`CALL Decimal(n.attr("pin"));`:                        `"***" is not a decimal number`,
		`CALL return image(n.attr("pin"));`:                   "***",
		`error("before the call", n); CALL`:                   "before the call",
	} {
		for name, way := range ways {
			layout := `rule("slip") { &(n) ` + strings.Replace(body, "CALL", way.call, 1) + ` return "x"; };`
			said := allThatIsSaid(t, way.options, layout, document)
			assert.Contains(t, said, want, "%s: %s", name, body)
			assert.NotContains(t, said, "Zq", "%s: %s", name, body)
		}
	}
}

func TestPasswordsInScriptsAndInDamagedDataAreNotShown(t *testing.T) {
	const plain = `rule("slip") { &(n) warn("look", n); return "x"; };`
	for _, c := range []struct {
		options                typeset.PDF
		layout, document, want string
	}{
		{typeset.PDF{PasswordFrom: "@pin"}, plain, `<slip pin="4711" pin2=></slip>`, "document.xml:1:"},
		{typeset.PDF{PasswordFrom: "@pin"}, plain, `<slip pin="a&b4711;"/>`, "the entity &***; is not declared"},
		{typeset.PDF{PasswordFrom: "pin"}, plain, `<slip><pin>a<b4711</pin></slip>`, `">" or "/>" in <***>`},
		{typeset.PDF{Password: "4711"}, plain, `<slip note="4711"/>`, "look"},
		{typeset.PDF{}, `encrypt({ password: "4711" ) };`, `<slip/>`, "slip.klt:1:"},
		{typeset.PDF{}, `error("early"); encrypt({ ownerPassword : '4711' });`, `<slip/>`, "early"},
		{typeset.PDF{}, `encrypt({ password: 4711 });`, `<slip/>`, "expected a string"},
		{typeset.PDF{}, `var word = "4711"; encrypt({ passwort: word });`, `<slip/>`, "unknown property"},
	} {
		said := allThatIsSaid(t, c.options, c.layout, c.document)
		assert.Contains(t, said, c.want, c.layout)
		assert.NotContains(t, said, "4711", c.layout)
	}
}

func TestLinesWithoutPasswordsAreStillQuoted(t *testing.T) {
	said := allThatIsSaid(t, typeset.PDF{Password: "4711"}, `rule("slip") { &(n) warn("look", n); return "x"; };`, `<slip id="a"/>`)
	assert.Contains(t, said, `    <slip id="a"/>`)
	said = allThatIsSaid(t, typeset.PDF{PasswordFrom: "@pin"}, `rule("slip") { => Decimal("x") };`, `<slip pin="4711"/>`)
	assert.Contains(t, said, `    rule("slip")`)
}

func TestAConcealedErrorKeepsItsCause(t *testing.T) {
	template, err := typeset.ByDocument(typeset.Options{PDF: typeset.PDF{Password: "4711"}})
	require.NoError(t, err)
	_, err = template.Render(t.Context(), io.Discard, typeset.Job{Path: "no-such-4711.xml"})
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.NotContains(t, err.Error(), "4711")
}
