package typeset_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func ubl(root, content string) string {
	return fmt.Sprintf(`<%s xmlns="urn:oasis:names:specification:ubl:schema:xsd:%[1]s-2"><ID>7</ID>
		<DocumentCurrencyCode>EUR</DocumentCurrencyCode>%s</%[1]s>`, root, content)
}

func ublSeller(country string) string {
	return `<AccountingSupplierParty><Party><PostalAddress><Country><IdentificationCode>` + country +
		`</IdentificationCode></Country></PostalAddress></Party></AccountingSupplierParty>`
}

func (r result) allText() string { return strings.Join(r.texts(), " | ") }

// ciiTwin has the terms of examples/einvoice/ubl.xml.
const ciiTwin = `<CrossIndustryInvoice xmlns="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100">
<ExchangedDocumentContext><GuidelineSpecifiedDocumentContextParameter><ID>urn:cen.eu:en16931:2017</ID></GuidelineSpecifiedDocumentContextParameter></ExchangedDocumentContext>
<ExchangedDocument><ID>2026-0142</ID><TypeCode>380</TypeCode><IssueDateTime><DateTimeString format="102">20260302</DateTimeString></IssueDateTime>
	<IncludedNote><Content>Delivered alongside at the north quay.</Content><SubjectCode>AAR</SubjectCode></IncludedNote></ExchangedDocument>
<SupplyChainTradeTransaction>
<IncludedSupplyChainTradeLineItem><AssociatedDocumentLineDocument><LineID>1</LineID></AssociatedDocumentLineDocument>
	<SpecifiedTradeProduct><SellerAssignedID>R-24</SellerAssignedID><Name>Manila rope</Name><Description>Three strands, tarred</Description>
		<ApplicableProductCharacteristic><Description>Diameter</Description><Value>24 mm</Value></ApplicableProductCharacteristic></SpecifiedTradeProduct>
	<SpecifiedLineTradeAgreement><NetPriceProductTradePrice><ChargeAmount>600.00</ChargeAmount><BasisQuantity unitCode="MTR">100</BasisQuantity></NetPriceProductTradePrice></SpecifiedLineTradeAgreement>
	<SpecifiedLineTradeDelivery><BilledQuantity unitCode="MTR">220</BilledQuantity></SpecifiedLineTradeDelivery>
	<SpecifiedLineTradeSettlement><ApplicableTradeTax><TypeCode>VAT</TypeCode><CategoryCode>S</CategoryCode><RateApplicablePercent>23</RateApplicablePercent></ApplicableTradeTax>
		<SpecifiedTradeAllowanceCharge><ChargeIndicator><Indicator>false</Indicator></ChargeIndicator><ActualAmount>34.00</ActualAmount><Reason>Whole coil</Reason></SpecifiedTradeAllowanceCharge>
		<SpecifiedTradeSettlementLineMonetarySummation><LineTotalAmount>1286.00</LineTotalAmount></SpecifiedTradeSettlementLineMonetarySummation></SpecifiedLineTradeSettlement>
</IncludedSupplyChainTradeLineItem>
<IncludedSupplyChainTradeLineItem><AssociatedDocumentLineDocument><LineID>2</LineID></AssociatedDocumentLineDocument>
	<SpecifiedTradeProduct><Name>Tide tables</Name></SpecifiedTradeProduct>
	<SpecifiedLineTradeAgreement><NetPriceProductTradePrice><ChargeAmount>28.50</ChargeAmount></NetPriceProductTradePrice></SpecifiedLineTradeAgreement>
	<SpecifiedLineTradeDelivery><BilledQuantity unitCode="H87">2</BilledQuantity></SpecifiedLineTradeDelivery>
	<SpecifiedLineTradeSettlement><ApplicableTradeTax><TypeCode>VAT</TypeCode><CategoryCode>Z</CategoryCode><RateApplicablePercent>0</RateApplicablePercent></ApplicableTradeTax>
		<SpecifiedTradeSettlementLineMonetarySummation><LineTotalAmount>57.00</LineTotalAmount></SpecifiedTradeSettlementLineMonetarySummation></SpecifiedLineTradeSettlement>
</IncludedSupplyChainTradeLineItem>
<ApplicableHeaderTradeAgreement>
	<SellerTradeParty><Name>Example Chandlers Ltd</Name>
		<DefinedTradeContact><EmailURIUniversalCommunication><URIID>accounts@example.org</URIID></EmailURIUniversalCommunication></DefinedTradeContact>
		<PostalTradeAddress><PostcodeCode>T12 X000</PostcodeCode><LineOne>4 Ropewalk</LineOne><CityName>Cork</CityName><CountryID>IE</CountryID></PostalTradeAddress>
		<SpecifiedTaxRegistration><ID schemeID="VA">IE0000000A</ID></SpecifiedTaxRegistration></SellerTradeParty>
	<BuyerTradeParty><Name>Sample Ferries Ltd</Name>
		<PostalTradeAddress><LineOne>19 Harbour Row</LineOne><CityName>Galway</CityName><CountryID>IE</CountryID></PostalTradeAddress></BuyerTradeParty>
	<BuyerOrderReferencedDocument><IssuerAssignedID>PO-7731</IssuerAssignedID></BuyerOrderReferencedDocument>
</ApplicableHeaderTradeAgreement>
<ApplicableHeaderTradeDelivery><ActualDeliverySupplyChainEvent><OccurrenceDateTime><DateTimeString format="102">20260227</DateTimeString></OccurrenceDateTime></ActualDeliverySupplyChainEvent></ApplicableHeaderTradeDelivery>
<ApplicableHeaderTradeSettlement><PaymentReference>2026-0142</PaymentReference><InvoiceCurrencyCode>EUR</InvoiceCurrencyCode>
	<SpecifiedTradeSettlementPaymentMeans><TypeCode>58</TypeCode><PayeePartyCreditorFinancialAccount><IBANID>IE00BANK00000012345678</IBANID></PayeePartyCreditorFinancialAccount></SpecifiedTradeSettlementPaymentMeans>
	<ApplicableTradeTax><CalculatedAmount>304.98</CalculatedAmount><TypeCode>VAT</TypeCode><BasisAmount>1326.00</BasisAmount><CategoryCode>S</CategoryCode><RateApplicablePercent>23</RateApplicablePercent></ApplicableTradeTax>
	<ApplicableTradeTax><CalculatedAmount>0.00</CalculatedAmount><TypeCode>VAT</TypeCode><BasisAmount>57.00</BasisAmount><CategoryCode>Z</CategoryCode><RateApplicablePercent>0</RateApplicablePercent></ApplicableTradeTax>
	<SpecifiedTradeAllowanceCharge><ChargeIndicator><Indicator>true</Indicator></ChargeIndicator><ActualAmount>40.00</ActualAmount><ReasonCode>FC</ReasonCode>
		<CategoryTradeTax><TypeCode>VAT</TypeCode><CategoryCode>S</CategoryCode><RateApplicablePercent>23</RateApplicablePercent></CategoryTradeTax></SpecifiedTradeAllowanceCharge>
	<SpecifiedTradePaymentTerms><Description>Within 30 days.</Description><DueDateDateTime><DateTimeString format="102">20260401</DateTimeString></DueDateDateTime></SpecifiedTradePaymentTerms>
	<SpecifiedTradeSettlementHeaderMonetarySummation><LineTotalAmount>1343.00</LineTotalAmount><ChargeTotalAmount>40.00</ChargeTotalAmount><TaxBasisTotalAmount>1383.00</TaxBasisTotalAmount>
		<TaxTotalAmount currencyID="EUR">304.98</TaxTotalAmount><GrandTotalAmount>1687.98</GrandTotalAmount><DuePayableAmount>1687.98</DuePayableAmount></SpecifiedTradeSettlementHeaderMonetarySummation>
</ApplicableHeaderTradeSettlement></SupplyChainTradeTransaction></CrossIndustryInvoice>`

func TestBothInvoiceSyntaxesGiveTheSamePage(t *testing.T) {
	example, err := os.ReadFile("../examples/einvoice/ubl.xml")
	require.NoError(t, err)
	r := set(t, string(example))
	assert.Equal(t, r.texts(), set(t, ciiTwin).texts())
	assert.Equal(t, "Invoice 2026-0142", r.Metadata.Title)
	for _, want := range []string{
		"2026-0142 2 Mar 2026 1 Apr 2026 1,687.98 EUR", "4 Ropewalk | Cork T12 X000 | Ireland", "Terms of delivery: Delivered alongside",
		"Item no.: R-24 · Diameter: 24 mm", "Allowance 34.00: Whole coil", "220 m 600.00", "per 100 m", "Charge: Freight (FC) 23% 40.00",
		"Standard rate 23% 1,326.00 304.98", "Means of payment SEPA credit transfer", "Page 1 of 1",
	} {
		assert.Contains(t, r.page(0), want)
	}
	assert.NotContains(t, r.page(0), "Further data")
}

func TestInvoiceLanguage(t *testing.T) {
	const total = `<LegalMonetaryTotal><PayableAmount currencyID="EUR">1234.50</PayableAmount></LegalMonetaryTotal>`
	for _, c := range []struct{ root, content, given, tag, want string }{
		{"Invoice", ublSeller("DE"), "", "de-DE", "Rechnung | Nummer Fälliger Betrag | 7 1.234,50 EUR"},
		{"CreditNote", ublSeller("FR"), "", "fr-FR", "Avoir | Numéro Net à payer | 7 1 234,50 EUR"},
		{"Invoice", ublSeller("NL"), "", "en-GB", "Invoice | Number Amount due | 7 1,234.50 EUR"},
		{"Invoice", `<Note languageID="fr">Merci</Note>` + ublSeller("CH"), "", "fr-CH", "Facture"},
		{"CreditNote", ublSeller("FR"), "DE", "de", "Gutschrift"},
	} {
		job := typeset.Job{Strict: true}
		if c.given != "" {
			job.Params = map[string]string{"lang": c.given}
		}
		r, err := trySetting(t, "", ubl(c.root, c.content+total), job)
		require.NoError(t, err)
		assert.Equal(t, c.tag, r.Metadata.Language)
		assert.Contains(t, r.page(0), c.want)
	}
	_, err := trySetting(t, "", ubl("Invoice", ""), typeset.Job{Params: map[string]string{"lang": "xx"}})
	assert.ErrorContains(t, err, `an invoice is set in de, en, fr, not in "xx"`)
}

func TestInvoiceLosesAndChangesNothing(t *testing.T) {
	text := set(t, ubl("Invoice", `<IssueDate>2026-01-31+01:00</IssueDate><CopyIndicator>true</CopyIndicator>
		<AdditionalDocumentReference><ID>A1</ID><Attachment>
			<EmbeddedDocumentBinaryObject mimeCode="text/csv" filename="hours.csv">c2VjcmV0</EmbeddedDocumentBinaryObject></Attachment></AdditionalDocumentReference>
		<PaymentTerms><Note>#SKONTO#TAGE=14#PROZENT=2.00#</Note></PaymentTerms>
		<TaxTotal><TaxAmount currencyID="SEK">0.1</TaxAmount></TaxTotal>
		<LegalMonetaryTotal><PayableAmount currencyID="EUR">90071992547409931.005</PayableAmount></LegalMonetaryTotal>
		<InvoiceLine><InvoicedQuantity unitCode="Q99">3</InvoicedQuantity><Item><Name>Oil</Name><BrandName>Pequod</BrandName></Item>
			<SubInvoiceLine><Item><Name>Cask</Name></Item></SubInvoiceLine></InvoiceLine>`)).allText()
	for _, want := range []string{
		"31 Jan 2026", "90,071,992,547,409,931.005 EUR", "VAT (SEK) 0.1 SEK", "3 Q99", "Item / BrandName: Pequod", "Cask",
		"2.00% discount if paid within 14 days", "A1 hours.csv (text/csv)", "Further data | Invoice / CopyIndicator true",
	} {
		assert.Contains(t, text, want)
	}
	assert.NotContains(t, text, "c2VjcmV0")
}

func TestInvoiceWarnsOfAnAmountThatIsNoNumber(t *testing.T) {
	r, err := trySetting(t, "", ubl("Invoice", `<LegalMonetaryTotal><PayableAmount>1.234,50</PayableAmount></LegalMonetaryTotal>`), typeset.Job{})
	require.NoError(t, err)
	require.Len(t, r.warnings, 1)
	assert.Contains(t, r.warnings[0].Message, `"1.234,50" is not a number`)
	assert.Contains(t, r.page(0), "1.234,50 EUR")
}

func TestLongInvoiceRepeatsItsHeader(t *testing.T) {
	pages := set(t, ubl("Invoice", strings.Repeat(`<InvoiceLine><Item><Name>Oil</Name></Item></InvoiceLine>`, 80))).texts()
	require.Len(t, pages, 3)
	for i, page := range pages {
		assert.Contains(t, page, "No. Description Quantity Unit price VAT Net (EUR)")
		assert.Contains(t, page, fmt.Sprintf("Invoice 7 Page %d of 3", i+1))
	}
	assert.Equal(t, 80, strings.Count(strings.Join(pages, " "), "Oil"))
}

func TestARecordChoosesItsOwnBuiltInLayout(t *testing.T) {
	doc, err := xmlsrc.ParseString("export.xml", "<export>"+ubl("CreditNote", "")+"</export>", xmlsrc.Options{})
	require.NoError(t, err)
	template, err := builtinStyles()
	require.NoError(t, err)
	pages, _, err := template.Pages(t.Context(), typeset.Job{Node: doc.Element().FirstChild()})
	require.NoError(t, err)
	assert.Contains(t, result{Document: pages}.allText(), "Credit note")
}
