<document paper="A5" lang="en">
  <section><title>By Author and Year</title>
    <p>Lines are broken well <cite to="reed">pp. 33-35</cite>, as <cite to="dam" form="text"/> say
      <cites><cite to="board"><prefix>see <em>also</em></prefix>chap. 2</cite><cite to="reed2"/></cites>.</p>
    <bibliography src="citations.bib" style="apa"/>
  </section>
  <section><title>In Notes</title>
    <p>Pages are broken too <cite to="cole">p. 3</cite>.<footnote>But see <cite to="cole">p. 8</cite>.</footnote></p>
    <bibliography src="citations.bib" style="chicago-notes" list="no"/>
  </section>
  <section><title>By Number</title>
    <p>Many agree <cite to="cole dam"/>.</p>
    <bibliography src="citations.bib" style="ieee"/>
  </section>
</document>
