<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<document style="letter" lang="en" paper="A4">
  <from>
    <name>Your Name</name>
    Your street and number
    Your town and postcode
  </from>
  <to>
    The recipient’s name
    Their street and number
    Their town and postcode
  </to>
  <date>The date</date>
  <title>What the letter is about</title>

  <opening>Dear reader,</opening>
  <p>The address above is placed to show in the window of a DL envelope, and the marks at the edge of the paper show where to
    fold it. A letter of more than one page has page numbers.</p>
  <p>To sign it with a picture, put an image before the name in the signature.</p>
  <closing>Yours sincerely,</closing>
  <signature>Your Name</signature>
</document>
