package typeset_test

import (
	"io/fs"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

const shortDocument = "<document><p>Ebb</p></document>"

func TestAMisspeltMemberOfTheDesignIsAnError(t *testing.T) {
	for _, assignment := range []string{
		"design.haeding = &(head) => null;",
		"design.haeding ??= 1;",
		"design.haeding\n= 1; design.haeding = 2; var other = { haeding: 3 };",
		`rule("p") { design.haeding = 1; return null; };`,
	} {
		_, err := trySetting(t, "using kitty.article;\n"+assignment, shortDocument, typeset.Job{})
		var faults typeset.Diagnostics
		require.ErrorAs(t, err, &faults, assignment)
		require.Len(t, faults, 1)
		assert.Contains(t, faults[0].Render(), "layout.klt:2:")
		assert.Equal(t, "nothing reads design.haeding, so this has no effect", faults[0].Message)
		assert.Equal(t, `did you mean "heading"?`, faults[0].Hint)
	}
}

func TestAMisspeltMemberOfAnInvoiceIsAnError(t *testing.T) {
	_, err := trySetting(t, `using kitty.ubl; invoice.acent = "red"; rule("document") { => "x" };`, shortDocument,
		typeset.Job{})
	require.ErrorContains(t, err, "nothing reads invoice.acent")
}

func TestAnUnknownMemberOfTheDesignIsAWarning(t *testing.T) {
	r, err := trySetting(t, `using kitty.article; design.paperSize = "A5";`, shortDocument, typeset.Job{})
	require.NoError(t, err)
	require.Len(t, r.warnings, 1)
	assert.Equal(t, "nothing reads design.paperSize, so this has no effect", r.warnings[0].Message)
}

func TestALayoutMayKeepItsOwnMembersInTheDesign(t *testing.T) {
	for _, use := range []string{
		`design.accent2 = "red"; style("p", { color: design.accent2 });`,
		`design.accent2 = "red"; style("p", { color: design["accent2"] });`,
		`design.accent2 = "red"; function never() { return design.accent2 == null; }`,
		`design["accent" + 2] = "red";`,
		`// design.haeding = null;`,
	} {
		setWith(t, "using kitty.article;\n"+use, shortDocument)
	}
}

func TestEveryMemberThatAStyleKnowsMayBeSetUnderAnyStyle(t *testing.T) {
	member := regexp.MustCompile(`[^.\w]design\.(\w+)`)
	layout := "using kitty.base.design;\n"
	isAssigned := map[string]bool{}
	styles := os.DirFS("styles")
	require.NoError(t, fs.WalkDir(styles, ".", func(path string, _ fs.DirEntry, err error) error {
		text, _ := fs.ReadFile(styles, path) // A folder has none.
		for _, match := range member.FindAllStringSubmatch(string(text), -1) {
			if !isAssigned[match[1]] {
				layout += "design." + match[1] + " = 1;\n"
			}
			isAssigned[match[1]] = true
		}
		return err
	}))
	require.Contains(t, isAssigned, "reportCover")
	setWith(t, layout+`rule("document") { => "Ebb" };`, shortDocument)
}
