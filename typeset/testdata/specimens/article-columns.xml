<document columns="2" paper="A5">
  <header pages="all"><running/></header>
  <footer>Page <pagenumber/> of <pagenumber of="total"/></footer>
  <title>Two Columns</title>
  <author>Ada Marsh</author>
  <section><title>Ebb</title>
    <figure float="top" span="page"><img src="mark.svg" alt="A buoy"/><caption>Across the page</caption></figure>
    <p>The harbour fills twice a day and empties twice, and the boats lie on the mud between.<footnote>A
      note.</footnote></p>
    <p>Those who keep a boat here learn the tables by heart, or else learn to wait <cite to="marsh"/>.</p>
  </section>
  <bibliography style="author-year">
    <entry id="marsh"><author>Marsh, A.</author><year>2020</year><title>Mud</title></entry>
  </bibliography>
</document>
