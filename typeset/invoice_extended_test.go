package typeset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/typeset"
)

// nest wraps content in the elements of a path.
func nest(path string, content ...string) string {
	name, rest, isLonger := strings.Cut(path, "/")
	inner := strings.Join(content, "")
	if isLonger {
		inner = nest(rest, inner)
	}
	return "<" + name + ">" + inner + "</" + name + ">"
}

const en16931 = "urn:cen.eu:en16931:2017"

func cii(guideline, lines, settlement string) string {
	return `<CrossIndustryInvoice xmlns="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100">` +
		nest("ExchangedDocumentContext/GuidelineSpecifiedDocumentContextParameter/ID", guideline) +
		nest("ExchangedDocument", nest("ID", "7"), nest("IssueDateTime/DateTimeString", "20260109")) +
		nest("SupplyChainTradeTransaction", lines,
			nest("ApplicableHeaderTradeSettlement", nest("InvoiceCurrencyCode", "EUR"), settlement)) +
		"</CrossIndustryInvoice>"
}

func TestEqualDiscountsAreBothPrinted(t *testing.T) {
	ciiDiscount := func(more string) string {
		return nest("AppliedTradeAllowanceCharge",
			nest("ChargeIndicator/Indicator", "false"), nest("ActualAmount", "3.00"), more)
	}
	ublDiscount := func(more string) string {
		return nest("AllowanceCharge", nest("ChargeIndicator", "false"), nest("Amount", "3.00"), more)
	}
	const price = "IncludedSupplyChainTradeLineItem/SpecifiedLineTradeAgreement/GrossPriceProductTradePrice"
	for _, invoice := range []string{
		cii(en16931, nest(price, ciiDiscount(""), ciiDiscount(""), ciiDiscount(nest("Reason", "Wet"))), ""),
		ubl("Invoice", nest("InvoiceLine/Price",
			ublDiscount(""), ublDiscount(""), ublDiscount(nest("AllowanceChargeReason", "Wet")))),
	} {
		assert.Contains(t, set(t, invoice).page(0), "Discount: 3.00 · Discount: 3.00 · Discount: 3.00 (Wet)")
	}

	twice := strings.Repeat(nest("TotalPrepaidAmount", "5.00"), 2)
	text := set(t, cii(en16931, "", nest("SpecifiedTradeSettlementHeaderMonetarySummation", twice))).page(0)
	assert.Equal(t, 2, strings.Count(text, "Already paid 5.00 EUR"), text)
}

func TestEachInstalmentIsWhole(t *testing.T) {
	var ciiTerms, ublTerms string
	for _, month := range []string{"02", "03"} {
		ciiTerms += nest("SpecifiedTradePaymentTerms",
			nest("DueDateDateTime/DateTimeString", "2026"+month+"15"), nest("PartialPaymentAmount", "50.00"))
		ublTerms += nest("PaymentTerms", nest("Amount", "50.00"), nest("PaymentDueDate", "2026-"+month+"-15"))
	}
	for _, invoice := range []string{cii(en16931, "", ciiTerms), ubl("Invoice", ublTerms)} {
		text := set(t, invoice).page(0)
		assert.Contains(t, text, "Instalment 1 15 Feb 2026 50.00 | Instalment 2 15 Mar 2026 50.00")
		assert.Equal(t, 1, strings.Count(text, "15 Feb 2026"), "neither date is that of the whole invoice")
	}
}

func TestTermsOfPaymentStayWithWhatTheyAreAbout(t *testing.T) {
	dated := func(text, day string) string {
		return nest("SpecifiedTradePaymentTerms", nest("Description", text), nest("DueDateDateTime/DateTimeString", day))
	}
	means := func(day, reference string) string {
		return nest("PaymentMeans", nest("PaymentMeansCode", "30"), nest("PaymentDueDate", day), nest("PaymentID", reference))
	}
	ciiDiscount := nest("SpecifiedTradePaymentTerms/ApplicableTradePaymentDiscountTerms",
		`<BasisPeriodMeasure unitCode="DAY">10</BasisPeriodMeasure>`, nest("CalculationPercent", "2"))
	ublDiscount := nest("PaymentTerms", nest("SettlementDiscountPercent", "2"),
		nest("SettlementPeriod", `<DurationMeasure unitCode="DAY">10</DurationMeasure>`))
	freight := nest("SpecifiedLogisticsServiceCharge", nest("Description", "Barge"), nest("AppliedAmount", "4.00"))
	for _, c := range []struct{ invoice, want string }{
		{cii(en16931, "", dated("Less 2%", "20260120")+dated("Net", "20260220")), "Less 2% 20 Jan 2026 | Net 20 Feb 2026"},
		{cii(en16931, "", ciiDiscount), "Cash discount 2% · Time limit: 10 d"},
		{ubl("Invoice", ublDiscount), "Cash discount 2% · Time limit: 10 d"},
		{cii(en16931, "", freight), "Charge: Barge 4.00"},
		{
			ubl("CreditNote", means("2026-02-01", "A")+means("2026-03-01", "B")),
			"Due date 1 Feb 2026 | Payment reference A | Means of payment Credit transfer | Due date 1 Mar 2026",
		},
		{ubl("CreditNote", means("2026-02-01", "A")+means("2026-02-01", "A")), "Number Due date | 7 1 Feb 2026"},
		{ubl("Invoice", nest("PayeeParty/Person/FirstName", "Ann")), "PayeeParty / Person / FirstName Ann"},
	} {
		assert.Contains(t, set(t, c.invoice).page(0), c.want)
	}
}

// subLine is a line of either extended profile. Its name is also its number.
type subLine struct{ name, parent, kind, amount string }

func subLineInvoices(lines []subLine) []string {
	var ciiLines, ublLines string
	for _, l := range lines {
		ciiLines += nest("IncludedSupplyChainTradeLineItem",
			nest("AssociatedDocumentLineDocument",
				nest("LineID", strings.ToLower(l.name)), nest("ParentLineID", l.parent), nest("LineStatusReasonCode", l.kind)),
			nest("SpecifiedTradeProduct/Name", l.name),
			nest("SpecifiedLineTradeSettlement/SpecifiedTradeSettlementLineMonetarySummation/LineTotalAmount", l.amount))
		ublLines += nest("InvoiceLine", nest("ID", strings.ToLower(l.name)), nest("LineExtensionAmount", l.amount),
			nest("BillingReference",
				nest("InvoiceDocumentReference", nest("ID", "7"), nest("DocumentStatusCode", l.kind)),
				nest("BillingReferenceLine/ID", l.parent)),
			nest("Item/Name", l.name))
	}
	return []string{cii(en16931, ciiLines, ""), ubl("Invoice", ublLines)}
}

func TestSubLinesStandUnderTheirParent(t *testing.T) {
	for _, invoice := range subLineInvoices([]subLine{
		{"Mast", "rig", "DETAIL", "61"},
		{"Rig", "", "GROUP", "92"},
		{"Hull", "", "GROUP", ""},
		{"Sail", "rig", "DETAIL", "31"},
		{"Keel", "hull", "DETAIL", "44"},
		{"Flag", "keel", "INFORMATION", "53"},
	}) {
		r := set(t, invoice)
		assert.Regexp(t, "Rig.*Mast.*Sail.*Hull.*Keel.*Flag.*For information only", r.page(0))
		left := func(name string) float64 {
			run := r.run(t, name)
			return float64(run.Origin.X) + float64(r.list(0).GlyphsOf(&run)[0].X)
		}
		assert.Greater(t, left("Mast"), left("Rig")+5)
		assert.Greater(t, left("Flag"), left("Keel")+5)

		// The amounts in black are those that add up to the sum of lines.
		black := r.run(t, "92").Color
		assert.Equal(t, black, r.run(t, "44").Color)
		for _, uncharged := range []string{"61", "31", "53"} {
			assert.NotEqual(t, black, r.run(t, uncharged).Color, uncharged)
		}
	}
}

func TestLinesWithoutAProperParentAreKept(t *testing.T) {
	for _, invoice := range subLineInvoices([]subLine{
		{"Hen", "egg", "DETAIL", "1"}, {"Egg", "hen", "DETAIL", "2"}, {"Self", "self", "DETAIL", "3"},
		{"Waif", "length", "DETAIL", "4"},
	}) {
		assert.Regexp(t, "Hen.*Egg.*Self.*Waif.*Part of line: length", set(t, invoice).page(0))
	}
}

func inEnvelope(content string) string {
	return `<e:StandardBusinessDocument xmlns:e="http://www.unece.org/cefact/namespaces/StandardBusinessDocumentHeader">` +
		nest("e:StandardBusinessDocumentHeader/e:Sender/e:Identifier", "0088:1") + content + "</e:StandardBusinessDocument>"
}

func TestAnEnvelopeGivesTheInvoiceInside(t *testing.T) {
	for _, invoice := range []string{ubl("Invoice", ublSeller("DE")), ubl("CreditNote", ""), ciiTwin} {
		bare, sent := set(t, invoice), set(t, inEnvelope(invoice))
		assert.Equal(t, bare.texts(), sent.texts())
		assert.Equal(t, bare.Metadata.Language, sent.Metadata.Language)
	}
	_, err := trySetting(t, "", inEnvelope("<html><body>Hello</body></html>"), typeset.Job{})
	assert.ErrorContains(t, err, "no layout says how")
}

func TestFacturXNamesItsProfile(t *testing.T) {
	options := bundledFonts
	options.PDF.Standards = pdfout.A3b
	template, err := typeset.ByDocument(options)
	require.NoError(t, err)
	job := func(invoice string) typeset.Job {
		return typeset.Job{Path: "a.xml", XML: []byte(invoice), Strict: true}
	}

	const xRechnung = en16931 + "#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0"
	for _, c := range []struct{ guideline, profile, version string }{
		{"urn:factur-x.eu:1p0:minimum", "MINIMUM", "1.0"},
		{"urn:factur-x.eu:1p0:basicwl", "BASIC WL", "1.0"},
		{en16931 + "#compliant#urn:factur-x.eu:1p0:basic", "BASIC", "1.0"},
		{en16931 + "#compliant#urn:fdc:peppol.eu:2017:poacc:billing:3.0", "EN 16931", "1.0"},
		{en16931 + "#conformant#urn:zugferd.de:2p0:extended", "EXTENDED", "1.0"},
		{en16931 + "#conformant#urn.cpro.gouv.fr:1p0:extended-ctc-fr", "EXTENDED", "1.0"},
		{en16931 + "#compliant#urn:xoev-de:kosit:standard:xrechnung_2.3", "XRECHNUNG", "2.3"},
		{xRechnung + "#compliant#urn:xeinkauf.de:kosit:xrechnung:cvd_1.4", "XRECHNUNG", "3.0"},
	} {
		pages, _, err := template.Pages(t.Context(), job(inEnvelope(cii(c.guideline, "", ""))))
		require.NoError(t, err, c.guideline)
		properties := pages.Metadata.Schemas[0].Properties
		assert.Contains(t, properties, [2]string{"ConformanceLevel", c.profile}, c.guideline)
		assert.Contains(t, properties, [2]string{"Version", c.version}, c.guideline)
		attached := pages.Metadata.Attachments[0]
		assert.Equal(t, "2026-01-09", attached.Date.Format("2006-01-02"))
		assert.Regexp(t, `^<\?xml[^>]*>\s*<CrossIndustryInvoice`, string(attached.Data))
	}

	unknown := en16931 + "#conformant#urn:example.org:ours"
	_, _, err = template.Pages(t.Context(), job(cii(unknown, "", "")))
	assert.ErrorContains(t, err, "Factur-X needs a guideline that it has a profile for")
}
