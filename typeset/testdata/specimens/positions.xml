<document paper="A6" margin="10mm" size="9pt">
  <div position="fixed" top="45%" left="20%" rotate="-30deg" overlap="yes" size="40pt" color="#ddd" z-index="-1">Draft</div>
  <div position="relative" max-width="70mm" min-height="22mm" border="0.5pt black" padding="3mm" margin-bottom="3mm">
    <div position="absolute" bottom="2mm" right="3mm" weight="bold">New</div>
    <div float-to="left" width="16mm" aspect-ratio="4 / 3" fill="#e4e8f4" margin-right="3mm"/>
    <p>Rope, by the metre: hemp, manila and three kinds of nylon.</p>
  </div>
  <div column-width="30mm" column-rule="0.5pt dotted black" margin-bottom="3mm">
    <p>Orders that reach us by noon leave on the same day. Heavy goods go by barge, and are brought alongside at the
      next high water.</p>
  </div>
  <div max-height="8mm" overflow="hidden" fill="#f3f0e8" margin-bottom="45mm"><div height="30mm">Cut short</div></div>
  <div float-to="right" width="35%" fill="#e4e8f4" padding="2mm" margin-left="3mm" align="left">
    <p>Sails are measured on board.<footnote>By appointment.</footnote> Please allow three weeks for a mainsail and two
      for a jib, and a week more in spring, when everybody wants them at once.</p>
  </div>
  <p>Accounts are settled at the end of each month. A vessel that is laid up for the winter may leave its gear in our
    loft, where it is kept dry and looked over before the season begins. Charts are corrected up to the day on which
    they are sold. Later corrections are posted on our door each Friday, and may be copied by anyone.</p>
  <div clear="both" position="relative" left="5mm">Harbour Supplies, Quay 4</div>
</document>
