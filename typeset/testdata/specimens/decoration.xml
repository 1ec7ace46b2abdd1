<document paper="A5">
  <title>Decoration</title>
  <div margin="3mm 0" border="0.5pt #c8ccd4" border-radius="3mm" padding="4mm" fill="white" box-shadow="0 1mm 3mm #0004">
    <p>A rounded card, with a shadow.</p>
  </div>
  <div margin="3mm 0" padding="3mm" color="white" background="linear-gradient(to right, #14365c, #3c8dbc 70%, transparent)">
    <p>A gradient that fades away.</p>
  </div>
  <div margin="3mm 0" border="2pt dashed #a01c1c" border-bottom="4pt double navy" padding="2mm" outline="0.5pt dotted" outline-offset="2pt">
    <p>Borders in several styles, and an outline.</p>
  </div>
  <div margin="3mm 0" height="12mm" background="url(mark.svg) center / auto 10mm space no-repeat #f3f0e8"/>
  <p>A cropped picture:
    <img src="mark.svg" alt="A mark" width="24mm" height="10mm" object-fit="cover" border-radius="2mm"/></p>
  <table>
    <tr><th>Tide</th><th writing="vertical" rotate="180deg">Height</th><th writing="vertical" rotate="180deg">Hour</th></tr>
    <tr><td>High</td><td>4.2</td><td>06</td></tr>
  </table>
  <div margin="3mm 0" width="fit" place="center" rotate="-8deg" opacity="0.5" border="2pt #a01c1c" padding="2mm" color="#a01c1c">
    <p>Paid: see <a href="https://example.org/receipt">the receipt</a></p>
  </div>
  <p>This word is <span visibility="hidden">hidden</span> but keeps its room.</p>
</document>
