<document paper="A6" margin="10mm" size="9pt">
  <p text-transform="uppercase" word-spacing="4pt" text-shadow="0.5pt 0.5pt #bbb">Harbour supplies</p>
  <p>Was <span text-decoration="line-through red">12.00</span>, now
    <span text-decoration="underline double">9.50</span> a <span text-decoration="underline wavy blue">fathom</span>.</p>
  <div css-model="yes" leading="16pt" align="left" indent="0" margin-bottom="3mm">
    Orders that reach us
    <span display="inline" fill="#e4e8f4" padding="1pt 3pt" border="0.5pt #88a" border-radius="3pt">by noon on a working
      day, and are paid for,</span> leave at once<span display="inline" valign="super" size="6pt">1</span>.
    <div white-space="nowrap" overflow="hidden" text-overflow="ellipsis" width="40mm">Heavy goods go by barge at the next
      high water.</div>
  </div>
  <table css-model="yes" rules="none" cell-padding="3pt" border-spacing="3pt" border="0.5pt black" width="100%">
    <tr><td border="0.5pt black" width="60%">Manila</td><td border="0.5pt black">9.50</td></tr>
    <tr><td border="0.5pt black">Hemp</td><td border="0.5pt black" empty-cells="hide"/></tr>
  </table>
  <table css-model="yes" rules="none" cell-padding="3pt" border-collapse="collapse" table-layout="fixed" width="100%">
    <tr fill="#f3f0e8"><td border="2pt #88a">Nylon</td><td border="0.5pt dashed black">4.20</td></tr>
    <tr><td border="0.5pt black">Sisal</td><td border="0.5pt black">3.10</td></tr>
  </table>
</document>
