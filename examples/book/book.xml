<?xml version="1.0" encoding="UTF-8"?>
<document style="book" lang="en-US" paper="A5" accent="#1d3a52">
  <title>The Whale</title>
  <subtitle>Four chapters from Moby-Dick</subtitle>
  <cover><img src="cover.png" width="86%" alt="A white sperm whale"/></cover>
  <author>Herman Melville</author>
  <imprint>
    <p><cite>Moby-Dick</cite> was first published in 1851, and is in the public domain. The text follows the edition of
      Standard Ebooks.</p>
    <p>The preface, the subheadings, the figures, the table, the glossary and the index were made for this example.</p>
  </imprint>

  <toc/>

  <section numbered="no">
    <title>Preface</title>
    <p>Between its chapters of story, <cite>Moby-Dick</cite> <cite to="melville"/> has others in which the story stands
      still while Ishmael takes up one thing and turns it over. Four of them are gathered here. Each begins with a plain
      fact, and ends a long way from it.</p>
    <p>The first is the epitaph of a man who is hardly in the book at all. <ref to="line"/> describes a rope, and
      <ref to="tail"/> the five motions of a tail; the last of those, on page <ref to="peaking" show="page"/>, is drawn
      in <ref to="flukes"/>. In the end Ishmael takes a measuring rod to a skeleton, with the results that
      <ref to="measures"/> sums up, and decides that they tell him nothing.</p>
    <p>The spelling is that of <cite to="ebook" form="text"/>. Readers who have not been to sea will find the whalemen’s
      words in <ref to="glossary"/>.</p>
  </section>

  <section id="shore">
    <title>The Lee Shore</title>
    <p dropcap="2"><sc>Some chapters back,</sc> one Bulkington<indexterm>Bulkington</indexterm> was spoken of, a
      tall, newlanded mariner, encountered in New Bedford<indexterm>New Bedford</indexterm> at the inn.</p>
    <p>When on that shivering winter’s night, the <i>Pequod</i><indexterm><i>Pequod</i></indexterm> thrust her
      vindictive bows into the cold malicious waves, who should I see standing at her helm but Bulkington! I looked
      with sympathetic awe and fearfulness upon the man, who in midwinter just landed from a four years’ dangerous
      voyage, could so unrestingly push off again for still another tempestuous term. The land seemed scorching to
      his feet. Wonderfullest things are ever the unmentionable; deep memories yield no epitaphs; this six-inch
      chapter is the stoneless grave of Bulkington. Let me only say that it fared with him as with the storm-tossed
      ship, that miserably drives along the leeward land. The port would fain give succor; the port is pitiful; in
      the port is safety, comfort, hearthstone, supper, warm blankets, friends, all that’s kind to our mortalities.
      But in that gale, the port, the land, is that ship’s direst jeopardy; she must fly all hospitality; one touch
      of land, though it but graze the keel, would make her shudder through and through. With all her might she
      crowds all sail off shore; in so doing, fights ’gainst the very winds that fain would blow her homeward; seeks
      all the lashed sea’s landlessness<indexterm>landlessness</indexterm> again; for refuge’s sake forlornly
      rushing into peril; her only friend her bitterest foe!</p>
    <p>Know ye, now, Bulkington? Glimpses do ye seem to see of that mortally intolerable truth; that all deep,
      earnest thinking is but the intrepid effort of the soul to keep the open independence of her sea; while the
      wildest winds of heaven and earth conspire to cast her on the treacherous, slavish shore?</p>
    <p>But as in landlessness alone resides highest truth, shoreless, indefinite as God—so, better is it to perish
      in that howling infinite, than be ingloriously dashed upon the lee, even if that were safety! For worm-like,
      then, oh! who would craven crawl to land! Terrors of the terrible! is all this agony so vain? Take heart, take
      heart, O Bulkington! Bear thee grimly, demigod! Up from the spray of thy ocean-perishing—straight up, leaps
      thy apotheosis!</p>
  </section>

  <section id="line">
    <title>The Line</title>
    <p dropcap="2"><sc>With reference to</sc> the whaling scene shortly to be described, as well as for the better
      understanding of all similar scenes elsewhere presented, I have here to speak of the magical, sometimes
      horrible whale-line.<indexterm to="line-end">whale-line</indexterm></p>
    <p>The line originally used in the fishery was of the best hemp<indexterm>hemp</indexterm>, slightly vapored
      with tar, not impregnated with it, as in the case of ordinary ropes; for while tar, as ordinarily used, makes
      the hemp more pliable to the rope-maker, and also renders the rope itself more convenient to the sailor for
      common ship use; yet, not only would the ordinary quantity too much stiffen the whale-line for the close
      coiling to which it must be subjected; but as most seamen are beginning to learn, tar in general by no means
      adds to the rope’s durability or strength, however much it may give it compactness and gloss.</p>
    <p>Of late years the Manilla rope<indexterm>Manilla rope</indexterm><indexterm see="whale-line">rope</indexterm>
      has in the American fishery almost entirely superseded hemp as a material for whale-lines; for, though not so
      durable as hemp, it is stronger, and far more soft and elastic; and I will add (since there is an aesthetics
      in all things), is much more handsome and becoming to the boat, than hemp. Hemp is a dusky, dark fellow, a
      sort of Indian; but Manilla is as a golden-haired Circassian to behold.</p>
    <p>The whale-line is only two-thirds of an inch in thickness. At first sight, you would not think it so strong
      as it really is. By experiment its one and fifty yarns will each suspend a weight of one hundred and twenty
      pounds; so that the whole rope will bear a strain nearly equal to three
      tons.<indexterm sub="strength of">whale-line</indexterm> In length, the common sperm whale-line measures
      something over two hundred fathoms. Towards the stern of the boat it is spirally coiled away in the tub, not
      like the worm-pipe of a still though, but so as to form one round, cheese-shaped mass of densely bedded
      “sheaves,” or layers of concentric spiralizations, without any hollow but the “heart,” or minute vertical tube
      formed at the axis of the cheese. As the least tangle or kink in the coiling would, in running out, infallibly
      take somebody’s arm, leg, or entire body off, the utmost precaution is used in stowing the line in its tub.
      Some harpooneers will consume almost an entire morning in this business, carrying the line high aloft and then
      reeving it downwards through a block towards the tub, so as in the act of coiling to free it from all possible
      wrinkles and twists.</p>
    <p>In the English boats<indexterm sub="English">boats</indexterm> two tubs are used instead of one; the same
      line being continuously coiled in both tubs. There is some advantage in this; because these twin-tubs being so
      small they fit more readily into the boat, and do not strain it so much; whereas, the American
      tub<indexterm sub="American">boats</indexterm><indexterm>tub</indexterm>, nearly three feet in diameter and of
      proportionate depth, makes a rather bulky freight for a craft whose planks are but one half-inch in thickness;
      for the bottom of the whaleboat is like critical ice, which will bear up a considerable distributed weight,
      but not very much of a concentrated one. When the painted canvas cover is clapped on the American line-tub,
      the boat looks as if it were pulling off with a prodigious great wedding-cake to present to the whales.</p>
    <p>Both ends of the line are exposed; the lower end terminating in an eye-splice or loop coming up from the
      bottom against the side of the tub, and hanging over its edge completely disengaged from everything. This
      arrangement of the lower end is necessary on two accounts. First: In order to facilitate the fastening to it
      of an additional line from a neighboring boat, in case the stricken whale should sound so deep as to threaten
      to carry off the entire line originally attached to the harpoon<indexterm>harpoon</indexterm>. In these
      instances, the whale of course is shifted like a mug of ale, as it were, from the one boat to the other;
      though the first boat always hovers at hand to assist its consort. Second: This arrangement is indispensable
      for common safety’s sake; for were the lower end of the line in any way attached to the boat, and were the
      whale then to run the line out to the end almost in a single, smoking minute as he sometimes does, he would
      not stop there, for the doomed boat would infallibly be dragged down after him into the profundity of the sea;
      and in that case no town-crier would ever find her again.</p>
    <p>Before lowering the boat for the chase, the upper end of the line is taken aft from the tub, and passing
      round the loggerhead<indexterm>loggerhead</indexterm> there, is again carried forward the entire length of the
      boat, resting crosswise upon the loom or handle of every man’s oar, so that it jogs against his wrist in
      rowing; and also passing between the men, as they alternately sit at the opposite gunwales, to the leaded
      chocks or grooves in the extreme pointed prow of the boat, where a wooden pin or skewer the size of a common
      quill, prevents it from slipping out. From the chocks it hangs in a slight festoon over the bows, and is then
      passed inside the boat again; and some ten or twenty fathoms (called box-line) being coiled upon the box in
      the bows, it continues its way to the gunwale still a little further aft, and is then attached to the
      short-warp—the rope which is immediately connected with the harpoon; but previous to that connection, the
      short-warp goes through sundry mystifications too tedious to detail.</p>
    <p>Thus the whale-line folds the whole boat in its complicated coils, twisting and writhing around it in almost
      every direction. All the oarsmen are involved in its perilous contortions; so that to the timid eye of the
      landsman, they seem as Indian jugglers, with the deadliest snakes sportively festooning their limbs. Nor can
      any son of mortal woman, for the first time, seat himself amid those hempen intricacies, and while straining
      his utmost at the oar, bethink him that at any unknown instant the harpoon may be darted, and all these
      horrible contortions be put in play like ringed lightnings; he cannot be thus circumstanced without a shudder
      that makes the very marrow in his bones to quiver in him like a shaken jelly. Yet habit—strange thing! what
      cannot habit accomplish?—Gayer sallies, more merry mirth, better jokes, and brighter repartees, you never
      heard over your mahogany, than you will hear over the half-inch white cedar of the whaleboat, when thus hung
      in hangman’s nooses; and, like the six burghers of Calais before King Edward, the six men composing the crew
      pull into the jaws of death, with a halter around every neck, as you may say.</p>
    <p>Perhaps a very little thought will now enable you to account for those repeated whaling
      disasters<indexterm sub="dangers of">whale-line</indexterm>—some few of which are casually chronicled—of this
      man or that man being taken out of the boat by the line, and lost. For, when the line is darting out, to be
      seated then in the boat, is like being seated in the midst of the manifold whizzings of a steam-engine in full
      play, when every flying beam, and shaft, and wheel, is grazing you. It is worse; for you cannot sit motionless
      in the heart of these perils, because the boat is rocking like a cradle, and you are pitched one way and the
      other, without the slightest warning; and only by a certain self-adjusting buoyancy and simultaneousness of
      volition and action, can you escape being made a Mazeppa of, and run away with where the all-seeing sun
      himself could never pierce you out.</p>
    <p>Again: as the profound calm<indexterm>calm</indexterm> which only apparently precedes and prophesies of the
      storm, is perhaps more awful than the storm itself; for, indeed, the calm is but the wrapper and envelope of
      the storm; and contains it in itself, as the seemingly harmless rifle holds the fatal powder, and the ball,
      and the explosion; so the graceful repose of the line, as it silently serpentines about the oarsmen before
      being brought into actual play—this is a thing which carries more of true terror than any other aspect of this
      dangerous affair. But why say more? All men live enveloped in whale-lines. All are born with halters round
      their necks; but it is only when caught in the swift, sudden turn of death, that mortals realize the silent,
      subtle, ever-present perils of life. And if you be a philosopher, though seated in the whaleboat, you would
      not at heart feel one whit more of terror, than though seated before your evening fire with a poker, and not a
      harpoon<indexterm>harpoon</indexterm>, by your side.<span id="line-end"/></p>
  </section>

  <section id="tail">
    <title>The Tail</title>
    <p dropcap="2"><sc>Other poets</sc> have warbled the praises of the soft eye of the antelope, and the lovely
      plumage of the bird that never alights; less celestial, I celebrate a
      tail.<indexterm to="tail-end">tail</indexterm></p>
    <section>
      <title>Its make</title>
      <p>Reckoning the largest sized Sperm Whale’s tail to begin at that point of the trunk where it tapers to about
        the girth of a man, it comprises upon its upper surface alone, an area of at least fifty square feet. The
        compact round body of its root expands into two broad, firm, flat palms or
        flukes<indexterm>flukes</indexterm>, gradually shoaling away to less than an inch in thickness. At the
        crotch or junction, these flukes slightly overlap, then sideways recede from each other like wings, leaving
        a wide vacancy between. In no living thing are the lines of beauty more exquisitely defined than in the
        crescentic borders of these flukes. At its utmost expansion in the full grown whale, the tail will
        considerably exceed twenty feet across.</p>
      <p>The entire member seems a dense webbed bed of welded sinews; but cut into it, and you find that three
        distinct strata compose it:—upper, middle, and lower. The fibres in the upper and lower layers, are long and
        horizontal; those of the middle one, very short, and running crosswise between the outside layers. This
        triune structure, as much as anything else, imparts power to the tail. To the student of old Roman
        walls<indexterm>Roman walls</indexterm>, the middle layer will furnish a curious parallel to the thin course
        of tiles always alternating with the stone in those wonderful relics of the antique, and which undoubtedly
        contribute so much to the great strength of the masonry.</p>
      <p>But as if this vast local power in the tendinous tail were not enough, the whole bulk of the leviathan is
        knit over with a warp and woof of muscular fibres and filaments, which passing on either side the loins and
        running down into the flukes, insensibly blend with them, and largely contribute to their might; so that in
        the tail the confluent measureless force of the whole whale seems concentrated to a point. Could
        annihilation occur to matter, this were the thing to do it.</p>
      <p>Nor does this—its amazing strength, at all tend to cripple the graceful flexion of its motions; where
        infantileness of ease undulates through a Titanism of power. On the contrary, those motions derive their
        most appalling beauty from it. Real strength never impairs beauty or harmony, but it often bestows it; and
        in everything imposingly beautiful, strength has much to do with the magic. Take away the tied tendons that
        all over seem bursting from the marble in the carved Hercules<indexterm>Hercules</indexterm>, and its charm
        would be gone. As devout Eckerman lifted the linen sheet from the naked corpse of
        Goethe<indexterm>Goethe</indexterm>, he was overwhelmed with the massive chest of the man, that seemed as a
        Roman triumphal arch. When Angelo paints even God the Father in human form, mark what robustness is there.
        And whatever they may reveal of the divine love in the Son, the soft, curled, hermaphroditical Italian
        pictures, in which his idea has been most successfully embodied; these pictures, so destitute as they are of
        all brawniness, hint nothing of any power, but the mere negative, feminine one of submission and endurance,
        which on all hands it is conceded, form the peculiar practical virtues of his teachings.</p>
      <p>Such is the subtle elasticity of the organ I treat of, that whether wielded in sport, or in earnest, or in
        anger, whatever be the mood it be in, its flexions are invariably marked by exceeding grace. Therein no
        fairy’s arm can transcend it.</p>
    </section>
    <section>
      <title>Its five motions</title>
      <p>Five great motions<indexterm sub="motions of">tail</indexterm> are peculiar to it. First, when used as a
        fin for progression; Second, when used as a mace in battle; Third, in sweeping; Fourth, in
        lobtailing<indexterm>lobtailing</indexterm>; Fifth, in peaking flukes.</p>
      <p>First: Being horizontal in its position, the Leviathan’s tail acts in a different manner from the tails of
        all other sea creatures. It never wriggles. In man or fish, wriggling is a sign of inferiority. To the
        whale, his tail is the sole means of propulsion. Scroll-wise coiled forwards beneath the body, and then
        rapidly sprung backwards, it is this which gives that singular darting, leaping motion to the monster when
        furiously swimming. His side-fins only serve to steer by.</p>
      <p>Second: It is a little significant, that while one sperm whale only fights another sperm whale with his
        head and jaw, nevertheless, in his conflicts with man, he chiefly and contemptuously uses his tail. In
        striking at a boat, he swiftly curves away his flukes from it, and the blow is only inflicted by the recoil.
        If it be made in the unobstructed air, especially if it descend to its mark, the stroke is then simply
        irresistible. No ribs of man or boat can withstand it. Your only salvation lies in eluding it; but if it
        comes sideways through the opposing water, then partly owing to the light buoyancy of the whaleboat, and the
        elasticity of its materials, a cracked rib or a dashed plank or two, a sort of stitch in the side, is
        generally the most serious result. These submerged side blows are so often received in the fishery, that
        they are accounted mere child’s play. Someone strips off a frock, and the hole is stopped.</p>
      <p>Third: I cannot demonstrate it, but it seems to me, that in the whale the sense of touch is concentrated in
        the tail; for in this respect there is a delicacy in it only equalled by the daintiness of the elephant’s
        trunk. This delicacy is chiefly evinced in the action of sweeping, when in maidenly gentleness the whale
        with a certain soft slowness moves his immense flukes from side to side upon the surface of the sea; and if
        he feel but a sailor’s whisker, woe to that sailor, whiskers and all. What tenderness there is in that
        preliminary touch! Had this tail any prehensile power, I should straightway bethink me of Darmonodes’
        elephant<indexterm>elephant</indexterm> that so frequented the flower-market, and with low salutations
        presented nosegays to damsels, and then caressed their zones. On more accounts than one, a pity it is that
        the whale does not possess this prehensile virtue in his tail; for I have heard of yet another elephant,
        that when wounded in the fight, curved round his trunk and extracted the dart.</p>
      <p>Fourth: Stealing unawares upon the whale in the fancied security of the middle of solitary seas, you find
        him unbent from the vast corpulence of his dignity, and kitten-like, he plays on the ocean as if it were a
        hearth. But still you see his power in his play. The broad palms of his tail are flirted high into the air;
        then smiting the surface, the thunderous concussion resounds for miles. You would almost think a great gun
        had been discharged; and if you noticed the light wreath of vapor from the spiracle at his other extremity,
        you would think that that was the smoke from the touch-hole.</p>
      <figure id="flukes" float="left" width="38%">
        <img src="flukes.png" alt="A whale’s tail stands upright out of the sea"/>
        <caption>Peaking flukes</caption>
      </figure>
      <p id="peaking">Fifth: As in the ordinary floating posture of the leviathan the flukes lie considerably below
        the level of his back, they are then completely out of sight beneath the surface; but when he is about to
        plunge into the deeps, his entire flukes with at least thirty feet of his body are tossed erect in the air,
        and so remain vibrating a moment, till they downwards shoot out of view. Excepting the sublime
        <em>breach</em>—somewhere else to be described—this peaking of the whale’s
        flukes<indexterm sub="peaking of">flukes</indexterm> is perhaps the grandest sight to be seen in all
        animated nature. Out of the bottomless profundities the gigantic tail seems spasmodically snatching at the
        highest heaven. So in dreams, have I seen majestic Satan thrusting forth his tormented colossal claw from
        the flame Baltic of Hell. But in gazing at such scenes, it is all in all what mood you are in; if in the
        Dantean<indexterm>Dante</indexterm>, the devils will occur to you; if in that of Isaiah, the archangels.
        Standing at the masthead of my ship during a sunrise that crimsoned sky and sea, I once saw a large herd of
        whales in the east, all heading towards the sun, and for a moment vibrating in concert with peaked flukes.
        As it seemed to me at the time, such a grand embodiment of adoration of the gods was never beheld, even in
        Persia, the home of the fire worshippers. As Ptolemy Philopater<indexterm>Ptolemy Philopater</indexterm>
        testified of the African elephant, I then testified of the whale, pronouncing him the most devout of all
        beings. For according to King Juba<indexterm>Juba, King</indexterm>, the military elephants of antiquity
        often hailed the morning with their trunks uplifted in the profoundest silence.</p>
    </section>
    <section>
      <title>What cannot be said of it</title>
      <p>The chance comparison in this chapter, between the whale and the elephant, so far as some aspects of the
        tail of the one and the trunk of the other are concerned, should not tend to place those two opposite organs
        on an equality, much less the creatures to which they respectively belong. For as the mightiest
        elephant<indexterm>elephant</indexterm> is but a terrier to Leviathan, so, compared with Leviathan’s tail,
        his trunk is but the stalk of a lily. The most direful blow from the elephant’s trunk were as the playful
        tap of a fan, compared with the measureless crush and crash of the sperm whale’s ponderous flukes, which in
        repeated instances have one after the other hurled entire boats with all their oars and crews into the air,
        very much as an Indian juggler tosses his balls.<footnote>Though all comparison in the way of general bulk
        between the whale and the elephant is preposterous, inasmuch as in that particular the elephant stands in
        much the same respect to the whale that a dog does to the elephant; nevertheless, there are not wanting some
        points of curious similitude; among these is the spout. It is well known that the elephant will often draw
        up water or dust in his trunk, and then elevating it, jet it forth in a stream.</footnote></p>
      <p>The more I consider this mighty tail, the more do I deplore my inability to express it. At times there are
        gestures in it, which, though they would well grace the hand of man, remain wholly inexplicable. In an
        extensive herd, so remarkable, occasionally, are these mystic gestures, that I have heard hunters who have
        declared them akin to Freemason<indexterm>Freemasons</indexterm> signs and symbols; that the whale, indeed,
        by these methods intelligently conversed with the world. Nor are there wanting other motions of the whale in
        his general body, full of strangeness, and unaccountable to his most experienced assailant. Dissect him how
        I may, then, I but go skin deep; I know him not, and never will. But if I know not even the tail of this
        whale, how understand his head? much more, how comprehend his face, when face he has none? Thou shalt see my
        back parts, my tail, he seems to say, but my face shall not be seen. But I cannot completely make out his
        back parts; and hint what he will about his face, I say again he has no face.<span id="tail-end"/></p>
    </section>
  </section>

  <section id="skeleton">
    <title>Measurement of the Whale’s Skeleton</title>
    <p dropcap="2"><sc>In the first place,</sc> I wish to lay before you a particular, plain statement, touching the
      living bulk of this leviathan, whose skeleton we are briefly to exhibit. Such a statement may prove useful
      here.</p>
    <p>According to a careful calculation I have made, and which I partly base upon Captain
      Scoresby’s<indexterm>Scoresby, Captain</indexterm> estimate, of seventy tons for the largest sized Greenland
      whale<indexterm>Greenland whale</indexterm> of sixty feet in length; according to my careful calculation, I
      say, a Sperm Whale of the largest magnitude, between eighty-five and ninety feet in length, and something less
      than forty feet in its fullest circumference, such a whale will weigh at least ninety tons; so that, reckoning
      thirteen men to a ton, he would considerably outweigh the combined population of a whole village of one
      thousand one hundred inhabitants.</p>
    <p>Think you not then that brains, like yoked cattle, should be put to this leviathan, to make him at all budge
      to any landsman’s imagination?</p>
    <figure id="whale" float="bottom" width="88%">
      <img src="whale.png" alt="A sperm whale seen from the side"/>
      <caption>A sperm whale, “fully invested and extended in life”</caption>
    </figure>
    <p>Having already in various ways put before you his skull, spout-hole, jaw, teeth, tail, forehead, fins, and
      divers other parts, I shall now simply point out what is most interesting in the general bulk of his
      unobstructed bones. But as the colossal skull<indexterm sub="skull">skeleton</indexterm> embraces so very
      large a proportion of the entire extent of the skeleton; as it is by far the most complicated part; and as
      nothing is to be repeated concerning it in this chapter, you must not fail to carry it in your mind, or under
      your arm, as we proceed, otherwise you will not gain a complete notion of the general structure we are about
      to view.</p>
    <p>In length, the Sperm Whale’s skeleton at Tranque<indexterm>Tranque</indexterm> measured seventy-two feet; so
      that when fully invested and extended in life, he must have been ninety feet long; for in the whale, the
      skeleton loses about one fifth in length compared with the living body. Of this seventy-two feet, his skull
      and jaw comprised some twenty feet, leaving some fifty feet of plain backbone. Attached to this backbone, for
      something less than a third of its length, was the mighty circular basket of ribs which once enclosed his
      vitals.</p>
    <p>To me this vast ivory-ribbed chest, with the long, unrelieved spine, extending far away from it in a straight
      line, not a little resembled the hull of a great ship new-laid upon the stocks, when only some twenty of her
      naked bow-ribs are inserted, and the keel is otherwise, for the time, but a long, disconnected timber.</p>
    <p>The ribs<indexterm sub="ribs">skeleton</indexterm> were ten on a side. The first, to begin from the neck, was
      nearly six feet long; the second, third, and fourth were each successively longer, till you came to the climax
      of the fifth, or one of the middle ribs, which measured eight feet and some inches. From that part, the
      remaining ribs diminished, till the tenth and last only spanned five feet and some inches. In general
      thickness, they all bore a seemly correspondence to their length. The middle ribs were the most arched. In
      some of the Arsacides<indexterm>Arsacides</indexterm> they are used for beams whereon to lay footpath bridges
      over small streams.</p>
    <table id="measures" float="top" columns="1fr auto auto" align="left right right">
      <caption>The whale of Tranque, in feet</caption>
      <thead><tr><th>Measure</th><th>Skeleton</th><th>In life</th></tr></thead>
      <tbody>
        <tr><td>Whole length</td><td>72</td><td>90</td></tr>
        <tr><td>Skull and jaw</td><td>20</td><td>—</td></tr>
        <tr><td>Backbone</td><td>50</td><td>—</td></tr>
        <tr><td>Depth at the middle rib</td><td>8</td><td>16</td></tr>
      </tbody>
    </table>
    <p>In considering these ribs, I could not but be struck anew with the circumstance, so variously repeated in
      this book, that the skeleton of the whale is by no means the mould of his invested form. The largest of the
      Tranque ribs, one of the middle ones, occupied that part of the fish which, in life, is greatest in depth.
      Now, the greatest depth of the invested body of this particular whale must have been at least sixteen feet;
      whereas, the corresponding rib measured but little more than eight feet. So that this rib only conveyed half
      of the true notion of the living magnitude of that part. Besides, for some way, where I now saw but a naked
      spine, all that had been once wrapped round with tons of added bulk in flesh, muscle, blood, and bowels. Still
      more, for the ample fins, I here saw but a few disordered joints; and in place of the weighty and majestic,
      but boneless flukes, an utter blank!</p>
    <p>How vain and foolish, then, thought I, for timid untravelled man to try to comprehend aright this wondrous
      whale, by merely poring over his dead attenuated skeleton, stretched in this peaceful wood. No. Only in the
      heart of quickest perils; only when within the eddyings of his angry flukes<indexterm>flukes</indexterm>; only
      on the profound unbounded sea, can the fully invested whale be truly and livingly found out.</p>
    <p>But the spine.<indexterm sub="spine">skeleton</indexterm> For that, the best way we can consider it is, with
      a crane, to pile its bones high up on end. No speedy enterprise. But now it’s done, it looks much like
      Pompey’s Pillar<indexterm>Pompey’s Pillar</indexterm>.</p>
    <p>There are forty and odd vertebrae<indexterm see="skeleton">vertebrae</indexterm> in all, which in the
      skeleton are not locked together. They mostly lie like the great knobbed blocks on a Gothic spire, forming
      solid courses of heavy masonry. The largest, a middle one, is in width something less than three feet, and in
      depth more than four. The smallest, where the spine tapers away into the tail, is only two inches in width,
      and looks something like a white billiard-ball. I was told that there were still smaller ones, but they had
      been lost by some little cannibal urchins, the priest’s children, who had stolen them to play marbles with.
      Thus we see how that the spine of even the hugest of living things tapers off at last into simple child’s
      play.</p>
  </section>

  <appendix id="glossary">
    <title>Whalemen’s Words</title>
    <dl>
      <dt>Chocks</dt><dd>The grooves in a boat’s prow through which the line runs out.</dd>
      <dt>Fathom</dt><dd>Six feet. A whale-line is something over two hundred fathoms long.</dd>
      <dt>Flukes</dt><dd>The two flat lobes of a whale’s tail.</dd>
      <dt>Gunwale</dt><dd>The upper edge of a boat’s side.</dd>
      <dt>Lee shore</dt><dd>A shore toward which the wind is blowing, and so driving the ship.</dd>
      <dt>Lobtailing</dt><dd>Striking the surface of the sea with the flat of the tail.</dd>
      <dt>Loggerhead</dt><dd>A post in the stern of a whaleboat, round which the line is turned to check it.</dd>
      <dt>Sound</dt><dd>Of a whale, to dive deep.</dd>
    </dl>
  </appendix>

  <bibliography style="author-year">
    <title>Sources</title>
    <entry id="melville">
      <author>Melville, Herman</author><year>1851</year><title>Moby-Dick; or, The Whale</title>
    </entry>
    <entry id="ebook" year="n.d." author="Standard Ebooks">
      <author>Standard Ebooks</author><title>Moby Dick</title>
      <url>https://github.com/standardebooks/herman-melville_moby-dick</url>
    </entry>
  </bibliography>

  <index/>
</document>
