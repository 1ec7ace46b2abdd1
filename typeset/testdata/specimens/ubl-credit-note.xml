<CreditNote xmlns="urn:oasis:names:specification:ubl:schema:xsd:CreditNote-2">
  <ID>2026-8</ID><IssueDate>2026-03-14</IssueDate><CreditNoteTypeCode>381</CreditNoteTypeCode>
  <Note>The berth was closed for a month.</Note><DocumentCurrencyCode>EUR</DocumentCurrencyCode>
  <BillingReference><InvoiceDocumentReference><ID>2026-7</ID></InvoiceDocumentReference></BillingReference>
  <AccountingSupplierParty><Party>
    <PostalAddress><StreetName>1 The Quay</StreetName><CityName>Saltby</CityName>
      <Country><IdentificationCode>IE</IdentificationCode></Country></PostalAddress>
    <PartyLegalEntity><RegistrationName>Harbour Office</RegistrationName></PartyLegalEntity>
    <Contact><Name>Ada Marsh</Name><ElectronicMail>ada@example.org</ElectronicMail></Contact>
  </Party></AccountingSupplierParty>
  <AccountingCustomerParty><Party>
    <PostalAddress><StreetName>2 Rue du Port</StreetName><CityName>Brest</CityName>
      <Country><IdentificationCode>FR</IdentificationCode></Country></PostalAddress>
    <PartyLegalEntity><RegistrationName>Ben Quay</RegistrationName></PartyLegalEntity>
  </Party></AccountingCustomerParty>
  <TaxTotal><TaxAmount currencyID="EUR">0.00</TaxAmount>
    <TaxSubtotal><TaxableAmount currencyID="EUR">60.00</TaxableAmount><TaxAmount currencyID="EUR">0.00</TaxAmount>
      <TaxCategory><ID>AE</ID><Percent>0</Percent><TaxExemptionReason>Reverse charge</TaxExemptionReason></TaxCategory>
    </TaxSubtotal>
  </TaxTotal>
  <LegalMonetaryTotal>
    <LineExtensionAmount currencyID="EUR">60.00</LineExtensionAmount>
    <TaxExclusiveAmount currencyID="EUR">60.00</TaxExclusiveAmount>
    <TaxInclusiveAmount currencyID="EUR">60.00</TaxInclusiveAmount>
    <PayableAmount currencyID="EUR">60.00</PayableAmount>
  </LegalMonetaryTotal>
  <CreditNoteLine><ID>1</ID><CreditedQuantity unitCode="MON">1</CreditedQuantity>
    <LineExtensionAmount currencyID="EUR">60.00</LineExtensionAmount>
    <Item><Name>Mooring</Name><ClassifiedTaxCategory><ID>AE</ID><Percent>0</Percent></ClassifiedTaxCategory></Item>
    <Price><PriceAmount currencyID="EUR">60.00</PriceAmount></Price>
  </CreditNoteLine>
</CreditNote>
