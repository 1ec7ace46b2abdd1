<?xml version="1.0" encoding="UTF-8"?>
<?kitty-layout href="catalogue.klt"?>
<catalogue xml:lang="en-GB" season="Spring list">
  <title>The Kitchen Garden</title>
  <subtitle>Open-pollinated seeds for the table</subtitle>
  <preface>
    <p>Every variety in this list comes true from its own seed, so you need buy it only once. Most have been grown for longer than anyone can remember, and have stayed because they taste good.</p>
    <p>The days are counted from sowing, or for tender plants from planting out, in a mild lowland garden. Add a week for each hundred metres above the sea, and trust your own soil before any calendar.</p>
  </preface>
  <group name="Roots">
    <advice>Sow them where they are to grow, in soil that has not been freshly manured, and thin early.</advice>
    <crop name="Beetroot" latin="Beta vulgaris" outdoors="4-7" harvest="6-10">
      <variety code="101" name="Boltardy" days="60" seeds="250" price="1.95">Smooth, dark globes that stand a cold spring without running to seed.</variety>
      <variety code="102" name="Chioggia" days="55" seeds="200" price="2.25">Cuts into rings of pink and white. Eat it raw, for the rings fade in the pan.</variety>
      <variety code="103" name="Cylindra" days="60" seeds="200" price="2.10">A long root that gives even slices, and twice the crop from a row.</variety>
    </crop>
    <crop name="Carrot" latin="Daucus carota" outdoors="3-7" harvest="6-11">
      <variety code="104" name="Autumn King" days="110" seeds="1500" price="1.75">Large and late, and keeps in the ground until the new year.</variety>
      <variety code="105" name="Early Nantes" days="65" seeds="1500" price="1.75">Blunt, sweet and almost without a core.</variety>
      <variety code="106" name="Paris Market" days="55" seeds="800" price="2.40">Round as a golf ball, for pots and for heavy clay.</variety>
    </crop>
    <crop name="Parsnip" latin="Pastinaca sativa" outdoors="3-5" harvest="10-2">
      <variety code="107" name="Tender and True" days="130" seeds="400" price="1.95">The exhibitor’s parsnip, and sweeter after the first frost.<footnote>Parsnip seed keeps for one season only. Buy no more than you will sow.</footnote></variety>
    </crop>
    <crop name="Radish" latin="Raphanus sativus" outdoors="3-8" harvest="4-10">
      <variety code="108" name="French Breakfast" days="25" seeds="500" price="1.50">Scarlet with a white tip. Sow a pinch every fortnight.</variety>
      <variety code="109" name="Black Spanish" days="60" seeds="300" price="1.95">A hot winter radish with a rough black coat.</variety>
    </crop>
  </group>
  <group name="Leaves">
    <advice>A short row every three weeks is worth more than a long one in April.</advice>
    <crop name="Chard" latin="Beta vulgaris" outdoors="4-7" harvest="6-11">
      <variety code="201" name="Fordhook Giant" days="60" seeds="150" price="1.95">Broad white ribs under a deeply crumpled leaf.</variety>
      <variety code="202" name="Rhubarb" days="60" seeds="150" price="2.10">Crimson stems, handsome enough for the flower border.</variety>
    </crop>
    <crop name="Kale" latin="Brassica oleracea" indoors="3-4" outdoors="5-6" harvest="9-2">
      <variety code="203" name="Nero di Toscana" days="65" seeds="200" price="2.25">Narrow, blistered leaves of the darkest green.</variety>
      <variety code="204" name="Red Russian" days="50" seeds="200" price="2.10">Grey and frilled, turning purple in the cold. Tender enough for salad.</variety>
    </crop>
    <crop name="Lettuce" latin="Lactuca sativa" indoors="2-3" outdoors="4-8" harvest="5-10">
      <variety code="205" name="Little Gem" days="50" seeds="900" price="1.60">A small, crisp cos that hearts quickly and is slow to bolt.</variety>
      <variety code="206" name="Merveille des Quatre Saisons" days="55" seeds="800" price="1.95">A bronze butterhead from France, good from spring to autumn.</variety>
      <variety code="207" name="Winter Density" days="60" seeds="800" price="1.85">Sow in August, and cover with a cloche in hard weather.</variety>
    </crop>
    <crop name="Spinach" latin="Spinacia oleracea" outdoors="3-9" harvest="5-11">
      <variety code="208" name="Bloomsdale" days="45" seeds="400" price="1.85">Thick, savoyed leaves with the fullest flavour that we know.</variety>
    </crop>
  </group>
  <group name="Pods">
    <advice>Pick every other day: a plant that ripens one pod stops making more.</advice>
    <crop name="Broad bean" latin="Vicia faba" outdoors="2-4" harvest="6-8">
      <variety code="301" name="Aquadulce" days="90" seeds="45" price="2.95">The hardiest, with long pods a fortnight before any other.</variety>
      <variety code="302" name="Crimson Flowered" days="90" seeds="35" price="3.60">Small green beans, after scented flowers that the bees crowd to.</variety>
    </crop>
    <crop name="French bean" latin="Phaseolus vulgaris" indoors="4-4" outdoors="5-6" harvest="7-10">
      <variety code="303" name="Blue Lake" days="65" seeds="75" price="2.95">A stringless climber that crops for ten weeks.</variety>
      <variety code="304" name="Borlotto" days="80" seeds="60" price="3.20">Pods splashed with red. Shell them fresh or dry them for winter.</variety>
    </crop>
    <crop name="Pea" latin="Pisum sativum" outdoors="3-6" harvest="6-9">
      <variety code="305" name="Alderman" days="85" seeds="200" price="3.20">Grows taller than its gardener, and needs strong sticks.</variety>
      <variety code="306" name="Kelvedon Wonder" days="65" seeds="250" price="2.75">Short, early and dependable.</variety>
      <variety code="307" name="Oregon Sugar Pod" days="65" seeds="200" price="2.95">A flat mangetout, best picked at a finger’s length.</variety>
    </crop>
  </group>
  <group name="Fruits">
    <advice>All are tender. Start them on a warm sill, and plant out when the nights stay above 10 °C.</advice>
    <crop name="Courgette" latin="Cucurbita pepo" indoors="4-4" outdoors="5-6" harvest="7-10">
      <variety code="401" name="Black Beauty" days="55" seeds="15" price="2.25">Dark, glossy and tireless. Two plants feed a household.</variety>
      <variety code="402" name="Tondo di Nizza" days="50" seeds="15" price="2.50">Pale and round, the right shape for stuffing.</variety>
    </crop>
    <crop name="Squash" latin="Cucurbita maxima" indoors="4-5" outdoors="6-6" harvest="9-11">
      <variety code="403" name="Uchiki Kuri" days="95" seeds="12" price="2.95">An orange teardrop that tastes of chestnuts and keeps until March.</variety>
      <variety code="404" name="Turk’s Turban" days="105" seeds="10" price="3.20">Striped in red, green and cream; as good in soup as on the shelf.</variety>
    </crop>
    <crop name="Tomato" latin="Solanum lycopersicum" indoors="2-4" harvest="7-10">
      <variety code="405" name="Brandywine" days="90" seeds="25" price="2.95">Huge, pink and late. Grow it under glass in the north.</variety>
      <variety code="406" name="Gardener’s Delight" days="65" seeds="40" price="1.95">Long trusses of small fruit, sharp and sweet at once.</variety>
      <variety code="407" name="San Marzano" days="80" seeds="40" price="2.40">The plum tomato for sauce: dense flesh and few seeds.</variety>
    </crop>
  </group>
  <group name="Herbs">
    <advice>Give them sun, poor soil and a place near the kitchen door.</advice>
    <crop name="Basil" latin="Ocimum basilicum" indoors="3-5" outdoors="6-6" harvest="6-9">
      <variety code="501" name="Genovese" days="60" seeds="500" price="1.85">Large, soft leaves for pesto. Water it in the morning.</variety>
    </crop>
    <crop name="Dill" latin="Anethum graveolens" outdoors="4-7" harvest="6-9">
      <variety code="502" name="Mammoth" days="65" seeds="600" price="1.60">Tall, with wide yellow heads for the pickling jar.</variety>
    </crop>
    <crop name="Parsley" latin="Petroselinum crispum" indoors="2-3" outdoors="4-7" harvest="6-12">
      <variety code="503" name="Italian Giant" days="75" seeds="750" price="1.60">Flat-leaved and strong. It may take a month to come up.</variety>
      <variety code="504" name="Moss Curled" days="75" seeds="750" price="1.50">Tight green curls that make a neat edge to a bed.</variety>
    </crop>
  </group>
</catalogue>
