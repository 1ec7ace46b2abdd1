<document>
  <chart type="bar" title="Bars" labels="May, June" x-title="Month" y-title="Boats" show-values="yes" height="45mm">
    <series name="Sail">4 9</series><series name="Motor">6 3</series>
  </chart>
  <chart type="bar" horizontal="yes" stacked="percent" labels="May, June" legend="right" height="30mm">
    <series name="Sail">4 9</series><series name="Motor">6 3</series>
  </chart>
  <chart type="line" labels="May, June, July" right-title="Rain" height="45mm">
    <series name="Boats" smooth="yes">4 9 7</series><series name="Rain" axis="right" dashed="yes">60 30 45</series>
  </chart>
  <chart type="area" labels="May, June, July" height="30mm"><series>4 9 7</series></chart>
  <chart type="scatter" scale="log" height="35mm"><series>1,2 3,45 4,300</series></chart>
  <chart type="pie" labels="Sail, Motor, Oar" height="35mm"><series>5 3 2</series></chart>
  <chart type="doughnut" labels="Sail, Motor" height="35mm"><series>5 3</series></chart>
  <chart type="radar" labels="Wind, Rain, Sun" height="45mm"><series>5 3 4</series></chart>
  <chart type="polar" labels="North, East, South" height="45mm"><series>5 3 4</series></chart>
  <p><barcode type="code128">M-4</barcode></p>
</document>
