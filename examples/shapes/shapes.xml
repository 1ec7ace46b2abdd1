<?xml version="1.0" encoding="UTF-8"?>
<?kitty-layout href="shapes.klt"?>
<broadside xml:lang="en-US">
  <name>The Watery Part of the World</name>
  <by>Herman Melville</by>
  <passage outline="circle" chapter="Loomings">
    Call me Ishmael. Some years ago—never mind how long precisely—having little or no money in my purse, and
    nothing particular to interest me on shore, I thought I would sail about a little and see the watery part of
    the world. It is a way I have of driving off the spleen and regulating the circulation. Whenever I find
    myself growing grim about the mouth; whenever it is a damp, drizzly November in my soul; whenever I find
    myself involuntarily pausing before coffin warehouses, and bringing up the rear of every funeral I meet; and
    especially whenever my hypos get such an upper hand of me, that it requires a strong moral principle to
    prevent me from deliberately stepping into the street, and methodically knocking people’s hats off—then, I
    account it high time to get to sea as soon as I can.
  </passage>
  <passage outline="hourglass" chapter="The Line">
    All men live enveloped in whale-lines. All are born with halters round their necks; but it is only when
    caught in the swift, sudden turn of death, that mortals realize the silent, subtle, ever-present perils of
    life. And if you be a philosopher, though seated in the whaleboat, you would not at heart feel one whit more
    of terror, than though seated before your evening fire with a poker, and not a harpoon, by your side.
  </passage>
  <passage outline="sail" chapter="The Lee Shore">
    Know ye, now, Bulkington? Glimpses do ye seem to see of that mortally intolerable truth; that all deep,
    earnest thinking is but the intrepid effort of the soul to keep the open independence of her sea; while the
    wildest winds of heaven and earth conspire to cast her on the treacherous, slavish shore?
  </passage>
</broadside>
