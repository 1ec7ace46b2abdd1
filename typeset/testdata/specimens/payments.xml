<document paper="A4" lang="de-CH">
  <p>Bitte zahlen Sie innert 30 Tagen.</p>
  <p><sepa-code name="Jürgen Weiß" iban="DE89 3704 0044 0532 0130 00" amount="12.5" message="Rechnung 141"/></p>
  <swiss-bill place="foot" iban="CH44 3199 9123 0008 8901 2" amount="1949.75" reference="21000000000313947143000901"
      message="Auftrag vom 15. Juni" billing="//S1/10/10201409/11/260512/30/106017086">
    <creditor name="Hafenwerft Müller AG" street="Seestrasse" number="12" postcode="8002" town="Zürich" country="CH"/>
    <debtor name="Ștefan Brâncuși" street="Städtle" number="4a" postcode="9490" town="Vaduz" country="LI"/>
    <alternative>eBill/B/stefan@example.org</alternative>
  </swiss-bill>
  <swiss-bill iban="CH93 0076 2011 6238 5295 7" reference="RF18 5390 0754 7034" currency="EUR" lang="fr">
    <creditor name="Société de sauvetage" postcode="1800" town="Vevey" country="CH"/>
  </swiss-bill>
</document>
