<?xml version="1.0" encoding="UTF-8"?>
<document style="letter" lang="en-US">
  <from>
    <name>Peleg &amp; Bildad</name>
    Agents and part owners of the ship <i>Pequod</i>
    Straight Wharf, Nantucket
  </from>
  <to>
    Mr. Ishmael
    care of Mrs. Hussey
    The Try Pots
    Nantucket
  </to>
  <date>December 18</date>
  <title>Your berth for the coming voyage</title>

  <opening>Friend Ishmael,</opening>
  <p>We have considered thy application, and though the merchant service counts for nothing with us, we are content to ship
    thee before the mast. The voyage is to the Pacific, and is expected to last three years. The terms are these:</p>
  <ul>
    <li>Thou shalt have no wages, but the three hundredth lay of the clear proceeds.</li>
    <li>Beef and board are found, and nothing else is.</li>
    <li>Thy chest is to be aboard by the night before we sail.</li>
  </ul>
  <p>One of us was for the seven hundred and seventy-seventh lay, and wishes it set down that he still thinks it enough.
    As for thy friend the harpooneer, bring him along tomorrow and we will have a look at him.</p>
  <p>Captain Ahab keeps close to his house at present, and there is no use in asking to see him.</p>
  <closing>For the owners,</closing>
  <signature>
    Captain Peleg
  </signature>
  <enclosures>Enclosed: the ship’s articles, to be signed and returned.</enclosures>
</document>
