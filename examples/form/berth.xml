<?xml version="1.0" encoding="UTF-8"?>
<?kitty-layout href="berth.klt"?>
<!--
  An offer that the harbour signs, and that the boat's owner then fills in and signs too.
  docs/forms.md says how to make a key for trying that.
-->
<offer xml:lang="en-GB" number="B270418" berth="Pontoon C, 14" season="1 April to 31 October 2027" fee="£1,840.00">
  <harbour>Skerry Sound Harbour Trust</harbour>
  <title>Offer of a berth</title>
  <intro>A berth has come free, and you are next on our list. To take it, fill in this form, sign it, and send it back
    within three weeks. We have entered what we know; please correct whatever has changed.</intro>
  <owner name="Zoë Lindqvist" email="zoe@example.org" postcode="KW163AB">
    <address>4 Ropewalk Lane
Stromness</address>
  </owner>
  <boat name="Petrel" kind="sloop" length="9.4" draught="1.6"/>
  <terms>I have read the harbour's byelaws, and will keep the boat insured against claims by others.</terms>
</offer>
