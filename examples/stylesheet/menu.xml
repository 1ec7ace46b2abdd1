<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet href="menu.css"?>
<menu xml:lang="en-GB">
  <title>The Pilot Boat</title>
  <day>Friday supper</day>
  <course name="To begin">
    <dish price="7.50"><name>Smoked mackerel</name><with>pickled beetroot, horseradish and rye</with></dish>
    <dish price="6.50" vegetarian="yes"><name>Leek and potato soup</name><with>chive oil and soda bread</with></dish>
    <dish price="9.00"><name>Potted crab</name><with>mace butter and toast</with></dish>
  </course>
  <course name="From the boats">
    <dish price="18.50"><name>Hake</name><with>mussels, cider and sea beet</with></dish>
    <dish price="16.00"><name>Fish pie</name><with>smoked haddock, egg and buttered greens</with></dish>
    <dish price="14.50" vegetarian="yes"><name>Barley and squash</name><with>sage, hazelnuts and hard cheese</with></dish>
  </course>
  <course name="To finish">
    <dish price="6.50" vegetarian="yes"><name>Treacle tart</name><with>clotted cream</with></dish>
    <dish price="6.00" vegetarian="yes"><name>Rhubarb fool</name><with>ginger biscuits</with></dish>
  </course>
  <note>Dishes marked V are vegetarian. Prices are in pounds.</note>
</menu>
