<CrossIndustryInvoice xmlns="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100">
  <ExchangedDocumentContext>
    <GuidelineSpecifiedDocumentContextParameter><ID>urn:cen.eu:en16931:2017</ID></GuidelineSpecifiedDocumentContextParameter>
  </ExchangedDocumentContext>
  <ExchangedDocument>
    <ID>2026-7</ID><TypeCode>380</TypeCode>
    <IssueDateTime><DateTimeString format="102">20260314</DateTimeString></IssueDateTime>
    <IncludedNote><Content>For the summer season.</Content></IncludedNote>
  </ExchangedDocument>
  <SupplyChainTradeTransaction>
    <IncludedSupplyChainTradeLineItem>
      <AssociatedDocumentLineDocument><LineID>1</LineID></AssociatedDocumentLineDocument>
      <SpecifiedTradeProduct><SellerAssignedID>M-4</SellerAssignedID><Name>Mooring</Name>
        <Description>North wall</Description></SpecifiedTradeProduct>
      <SpecifiedLineTradeAgreement>
        <NetPriceProductTradePrice><ChargeAmount>60.00</ChargeAmount></NetPriceProductTradePrice>
      </SpecifiedLineTradeAgreement>
      <SpecifiedLineTradeDelivery><BilledQuantity unitCode="MON">2</BilledQuantity></SpecifiedLineTradeDelivery>
      <SpecifiedLineTradeSettlement>
        <ApplicableTradeTax><TypeCode>VAT</TypeCode><CategoryCode>S</CategoryCode>
          <RateApplicablePercent>20</RateApplicablePercent></ApplicableTradeTax>
        <SpecifiedTradeSettlementLineMonetarySummation>
          <LineTotalAmount>120.00</LineTotalAmount>
        </SpecifiedTradeSettlementLineMonetarySummation>
      </SpecifiedLineTradeSettlement>
    </IncludedSupplyChainTradeLineItem>
    <ApplicableHeaderTradeAgreement>
      <BuyerReference>B-12</BuyerReference>
      <SellerTradeParty><Name>Harbour Office</Name>
        <PostalTradeAddress><PostcodeCode>1000</PostcodeCode><LineOne>1 The Quay</LineOne><CityName>Saltby</CityName>
          <CountryID>IE</CountryID></PostalTradeAddress>
        <SpecifiedTaxRegistration><ID schemeID="VA">IE0000000A</ID></SpecifiedTaxRegistration>
      </SellerTradeParty>
      <BuyerTradeParty><Name>Ben Quay</Name>
        <PostalTradeAddress><LineOne>2 Mud Lane</LineOne><CityName>Saltby</CityName><CountryID>IE</CountryID></PostalTradeAddress>
      </BuyerTradeParty>
    </ApplicableHeaderTradeAgreement>
    <ApplicableHeaderTradeSettlement>
      <InvoiceCurrencyCode>EUR</InvoiceCurrencyCode>
      <SpecifiedTradeSettlementPaymentMeans><TypeCode>58</TypeCode>
        <PayeePartyCreditorFinancialAccount><IBANID>IE29AIBK93115212345678</IBANID></PayeePartyCreditorFinancialAccount>
      </SpecifiedTradeSettlementPaymentMeans>
      <ApplicableTradeTax><CalculatedAmount>22.00</CalculatedAmount><TypeCode>VAT</TypeCode><BasisAmount>110.00</BasisAmount>
        <CategoryCode>S</CategoryCode><RateApplicablePercent>20</RateApplicablePercent></ApplicableTradeTax>
      <SpecifiedTradeAllowanceCharge><ChargeIndicator><Indicator>false</Indicator></ChargeIndicator>
        <ActualAmount>10.00</ActualAmount><Reason>Early booking</Reason>
        <CategoryTradeTax><TypeCode>VAT</TypeCode><CategoryCode>S</CategoryCode>
          <RateApplicablePercent>20</RateApplicablePercent></CategoryTradeTax>
      </SpecifiedTradeAllowanceCharge>
      <SpecifiedTradePaymentTerms><Description>Within 30 days.</Description></SpecifiedTradePaymentTerms>
      <SpecifiedTradeSettlementHeaderMonetarySummation>
        <LineTotalAmount>120.00</LineTotalAmount><AllowanceTotalAmount>10.00</AllowanceTotalAmount>
        <TaxBasisTotalAmount>110.00</TaxBasisTotalAmount><TaxTotalAmount currencyID="EUR">22.00</TaxTotalAmount>
        <GrandTotalAmount>132.00</GrandTotalAmount><TotalPrepaidAmount>32.00</TotalPrepaidAmount>
        <DuePayableAmount>100.00</DuePayableAmount>
      </SpecifiedTradeSettlementHeaderMonetarySummation>
    </ApplicableHeaderTradeSettlement>
  </SupplyChainTradeTransaction>
</CrossIndustryInvoice>
