package typeset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// faultOfCode returns the first fault of a layout that makes one thing.
func faultOfCode(t *testing.T, expression string) string {
	t.Helper()
	layout := `using kitty.shared.sepa; using kitty.shared.swissbill; rule("a") { => ` + expression + ` };`
	_, err := trySetting(t, layout, "<a/>", typeset.Job{Strict: true})
	var faults typeset.Diagnostics
	require.ErrorAs(t, err, &faults, expression)
	return faults[0].Message
}

func TestABarcodeThatDoesNotFit(t *testing.T) {
	for expression, want := range map[string]string{
		`box({ width: "30mm" }, barcode({ type: "ean13", module: "0.33mm" }, 400638133393))`: "needs a width of 37.3mm",
		`box({ width: "25mm" }, barcode({ type: "ean13" }, 400638133393))`:                   "too narrow to be scanned",
		`barcode({ module: "1mm", width: "3cm" }, "x")`:                                      "the module decides the width",
	} {
		assert.Contains(t, faultOfCode(t, expression), want)
	}
}

func TestFaultsOfASEPACode(t *testing.T) {
	for change, want := range map[string]string{
		`iban: "DE89370400440532013001"`:        "fails its check",
		`iban: "DE8937040044053201300"`:         "must have 22 characters",
		`iban: "BR1800360305000010009795493C1"`: "not from a country of SEPA",
		`iban: "CH9300762011623852957"`:         "needs a BIC",
		`bic: "COBADE"`:                         "is not a BIC",
		`name: " "`:                             "the name is missing",
		`name: "é" * 71`:                        "has 71 characters",
		`amount: "12,50"`:                       "written as in 1234.50",
		`amount: "1.005"`:                       "more than two decimal places",
		`amount: 0`:                             "not between",
		`amount: 1000000000`:                    "not between",
		`reference: "RF19539007547034"`:         "fails its check",
		`reference: "1", message: "a"`:          "not both",
		`message: "€" * 140`:                    "the code holds 331",
		`amont: 1`:                              "has no field amont",
	} {
		expression := fmt.Sprintf(`sepaCode({ ...{ name: "A", iban: "DE89370400440532013000" }, %s })`, change)
		assert.Contains(t, faultOfCode(t, expression), want)
	}
}

func TestFaultsOfASwissBill(t *testing.T) {
	const valid = `{ iban: "CH9300762011623852957", creditor: { name: "A", postcode: 1, town: "B", country: "CH" } }`
	const qrIBAN = `iban: "CH4431999123000889012"`
	for change, want := range map[string]string{
		`iban: "DE89370400440532013000"`: "not from Switzerland",
		qrIBAN:                           "needs a QR reference",
		qrIBAN + `, reference: "RF18539007547034"`:            "needs a QR reference",
		qrIBAN + `, reference: "210000000003139471430009018"`: "fails its check",
		`reference: "210000000003139471430009017"`:            "is no QR-IBAN",
		`currency: "USD"`:                       "CHF or EUR",
		`amount: 0`:                             "not between",
		`message: "Привет"`:                     "the character П",
		`message: "a" * 100, billing: "/" * 41`: "has 141 characters",
		`debtor: { name: "A" }`:                 "the debtor's postcode is missing",
		`creditor: null`:                        "must be an address",
		`alternatives: ["a", "b", "c"]`:         "at most two",
		`lang: "es"`:                            "must be de, fr, it or en",
	} {
		assert.Contains(t, faultOfCode(t, fmt.Sprintf(`swissBill({ ...%s, %s })`, valid, change)), want)
	}
}

func TestASwissBillTakesThePlaceOfTheFooter(t *testing.T) {
	r, err := trySetting(t, `using kitty.shared.swissbill;
		page({ paper: "A4", footer: &(p) => "foot%{p.index}", marginBoxes: { bottomRight: &(p) => "box%{p.index}" } });
		var creditor = { name: "A", postcode: 1, town: "B", country: "CH" };
		rule("a") { => ["x", pageBreak(), "y", swissBill({ place: "foot", iban: "CH9300762011623852957", creditor: creditor })] };`,
		"<a/>", typeset.Job{Strict: true})
	require.NoError(t, err)
	all := strings.Join(r.texts(), " ")
	assert.Regexp(t, "foot0.*box0", all)
	assert.NotRegexp(t, "foot1|box1", all)
	assert.Contains(t, all, "Receipt")
}
