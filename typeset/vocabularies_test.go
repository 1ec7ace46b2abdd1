package typeset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

func TestVocabularyOfARootElement(t *testing.T) {
	for text, want := range map[string]string{
		`<article><title/></article>`:                    "docbook",
		`<topic xmlns="http://docbook.org/ns/docbook"/>`: "docbook",
		`<article><front/></article>`:                    "jats",
		`<!DOCTYPE book PUBLIC "-//NLM//DTD BITS Book Interchange DTD v2.0//EN" "x.dtd"><book/>`: "jats",
		`<html/>`: "xhtml",
		`<TEI xmlns="http://www.tei-c.org/ns/1.0"/>`:                                                       "tei",
		`<CreditNote xmlns="urn:oasis:names:specification:ubl:schema:xsd:CreditNote-2"/>`:                  "ubl",
		`<r:CrossIndustryInvoice xmlns:r="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100"/>`: "cii",
		`<Invoice/>`:               "",
		`<book xmlns="urn:mine"/>`: "",
	} {
		doc, err := xmlsrc.ParseString("a.xml", text, xmlsrc.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, vocabularyOf(doc.Element()), text)
	}
}
