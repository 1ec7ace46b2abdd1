<document paper="A5" margin="14mm 16mm" size="9pt" title-page="yes" line-numbers="continuous" theorem-numbers="section">
  <title>Scholarly Matter</title><author>A. Writer</author>
  <abstract>The <term to="rms"/> is spelt out here, and the <term to="rms"/> is then short.</abstract>
  <section><title>Statements about the <term to="rms"/></title>
    <theorem id="bare"><title>Bare</title><em>Text</em> without a paragraph, of the <term to="rms"/>.<footnote>A note on
      <term to="fft" plural="yes"/>.</footnote></theorem>
    <proof><p>It ends with a list:</p><ul><li>one,</li><li>and two.
    </li></ul></proof>
    <lemma numbered="no"><ol><li>It begins with a list.</li></ol></lemma>
    <proof of="bare"><title>sketch</title><p>It ends with a display:</p><math display="block">a = b.</math></proof>
    <definition name="Axiom" counter="axiom"><p>One paragraph.</p><p>And another, on <term to="fft" capital="yes"/>.</p></definition>
    <proof><p>It ends with a numbered one: <math display="block" id="sum">a + b = c</math></p></proof>
    <proof>This one fills its line to the very end, so that the mark has to take the last word with it</proof>
    <remark>See <ref to="bare"/> (<ref to="bare" show="title"/>), <ref to="swap"/> and <ref to="hello"/>.</remark>
    <algorithm>
      <caption>Sorting</caption>
      <input>a list <math>a</math></input>
      <step>procedure <sc>Sort</sc>(<math>a</math>)
        <step><comment>A line of comment</comment></step>
        <step>for <math>i \gets 1</math> to <math>n</math> do
          <step id="swap">if the item is out of order then move it toward the start of the list, to the end of the run that is sorted<comment>stable</comment></step>
          <step>else if <math>i = n</math> then return <kw>true</kw></step>
        </step>
      </step>
    </algorithm>
    <algorithm numbers="no"><ol><li>repeat<ol><li>wait</li></ol></li><li>until done</li></ol></algorithm>
    <listing id="hello"><pre lang="go">print("hello")</pre><caption short="Hello">A caption below</caption></listing>
  </section>
  <section><title>Lists</title>
    <corollary>The count starts again.</corollary>
    <columns count="2"><p>Lines in the first column have their numbers at the left, and those in the last column have
      theirs at the right, where the margin is. A <term to="long"/> is a term, and so is <term to="pi">this</term>.</p></columns>
    <columns count="3"><p>With three columns the numbers of the middle one stand in the gap before it, and are made small
      enough to fit there.</p></columns>
    <toc of="theorems"/>
    <toc of="listings"/>
    <acronyms>
      <dt id="rms">RMS</dt><dd>root mean square</dd>
      <dt id="fft">FFT</dt><dd>fast Fourier transform</dd>
    </acronyms>
    <glossary show="used"><dl>
      <dt id="pi" sort="pi"><math>\pi</math></dt><dd><p>A ratio.</p><p>It is no <term to="rms"/>.</p></dd>
      <dt id="long">term that is too long for its column</dt><dd>It has a line of its own.</dd>
      <dt id="unused">unused</dt><dd>It is not shown.</dd>
    </dl></glossary>
  </section>
</document>
