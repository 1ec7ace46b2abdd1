<document paper="A5" margin="15mm">
  <flex justify-content="space-between" align-items="baseline" border-bottom="1pt black">
    <div size="2em">Harbour Supplies</div>
    <div>Spring catalogue</div>
  </flex>
  <grid columns="3" gap="3mm">
    <div fill="#e4e8f4" padding="3mm" grid-column="span 2">Rope, by the metre: hemp, manila and three kinds of nylon.</div>
    <div fill="#e4e8f4" padding="3mm" grid-row="span 2" valign="middle">Shackles</div>
    <div fill="#e4e8f4" padding="3mm">Lamps<footnote>Oil is sold apart.</footnote></div>
    <div fill="#e4e8f4" padding="3mm" align-self="end" justify-self="end">Flags</div>
  </grid>
  <flex gap="3mm" align-items="center">
    <img src="mark.svg" alt="The mark" width="12mm"/>
    <b>Open daily</b>
    <space height="fill"/>
    <i>Quay 4</i>
  </flex>
  <flex wrap="wrap" gap="2mm">
    <div border="0.5pt black" padding="1mm 3mm">anchors</div>
    <div border="0.5pt black" padding="1mm 3mm">barometers</div>
    <div border="0.5pt black" padding="1mm 3mm">charts of the coast</div>
    <div border="0.5pt black" padding="1mm 3mm">dinghies</div>
    <div border="0.5pt black" padding="1mm 3mm" flex-grow="1">engines and their parts</div>
    <div border="0.5pt black" padding="1mm 3mm" order="-1">fenders</div>
  </flex>
  <space height="50mm"/>
  <grid areas="'side main'" columns="30mm 1fr" gap="4mm">
    <div grid-area="main" border="0.5pt black" padding="2mm">
      <p>Orders that reach us by noon leave on the same day. Heavy goods go by barge, and are brought alongside at the
        next high water. Whatever is cut to length cannot be taken back.</p>
      <p>Accounts are settled at the end of each month. A vessel that is laid up for the winter may leave its gear in
        our loft, where it is kept dry and looked over before the season begins.</p>
      <p>Sails are measured on board. Please allow three weeks for a mainsail and two for a jib, and a week more in
        spring, when everybody wants them at once.</p>
      <p>Charts are corrected up to the day on which they are sold. Later corrections are posted on our door each
        Friday, and may be copied by anyone.</p>
    </div>
    <div grid-area="side" fill="#e4e8f4" padding="2mm"><b>Terms</b></div>
  </grid>
</document>
