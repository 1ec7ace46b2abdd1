<?xml version="1.0" encoding="UTF-8"?>
<document style="thesis" lang="en-GB" binding="5mm" open="any">
  <institution>Name of the University</institution>
  <department>Department of Mathematics</department>
  <title>The Cost of Euclid’s Algorithm</title>
  <subtitle>At worst and on average</subtitle>
  <author>Name of the Candidate</author>
  <degree>A specimen of a thesis, such as might be submitted for the degree of Master of Science</degree>
  <supervisor>Name of the Supervisor</supervisor>
  <date>June 2026</date>

  <declaration>
    <p>This thesis was written to show how one is typeset, and has been submitted for no degree. Its theorems are
      classical, and are credited where they appear. Its counts were made with <ref to="program"/>.</p>
    <signature>Signature and date</signature>
  </declaration>

  <abstract>
    <p>Euclid’s algorithm finds the <term to="gcd"/> of two whole numbers by dividing again and again. We ask how
      many divisions it takes. At worst, the answer is five for each decimal digit of the smaller number, and the worst
      cases are neighbours in the Fibonacci sequence. On average it is a little under two for each digit. We prove the
      first of these results, and test the second by counting every case for six primes. The count and the theory agree
      to two decimal places once the prime passes ten thousand.</p>
    <keywords>Euclid’s algorithm, Fibonacci numbers, analysis of algorithms</keywords>
  </abstract>

  <acknowledgements>
    <p>The first debt is to Euclid, who wrote the method down, and the second to the copyists and translators who kept
      it for twenty-three centuries.</p>
  </acknowledgements>

  <toc/>
  <toc of="figures"/>
  <toc of="tables"/>
  <toc of="algorithms"/>
  <toc of="listings"/>

  <acronyms>
    <dt id="gcd">GCD</dt><dd>greatest common divisor</dd>
    <dt id="rsa">RSA</dt><dd>Rivest–Shamir–Adleman</dd>
    <dt id="eea">EEA</dt><dd>extended Euclidean algorithm</dd>
  </acronyms>

  <section id="method">
    <title>The Method</title>
    <epigraph>Given two numbers not prime to one another, to find their greatest common measure.
      <attribution>Euclid, <i>Elements</i>, VII.2</attribution></epigraph>
    <p>The seventh book of the <i>Elements</i> opens with a way to find the <term to="gcd"/> of two numbers
      <cite to="heath"/>. Take the smaller from the larger as often as it will go. Then do the same with the smaller and
      what is left, and go on until nothing is left. The last number to be taken away measures both, and no greater
      number does.</p>
    <p>The method is still in daily use. It reduces fractions to their lowest terms, and it makes the private key of
      the <term to="rsa"/> cipher, where the numbers have hundreds of digits. Nobody could find the <term to="gcd"/> of
      such numbers by factoring them, and so it is worth knowing why Euclid’s way is fast. This chapter shows that it is
      right; <ref to="worst"/> finds the most that it can cost, and <ref to="average"/> what it usually does.</p>

    <section id="divisors">
      <title>Common divisors</title>
      <p>All numbers here are integers. We write <math>d \mid a</math> if <math>a = qd</math> for some <math>q</math>,
        and <math>a \bmod b</math> for the <term to="remainder"/> when <math>a</math> is divided by <math>b</math>.</p>
      <definition id="greatest">
        <p>The <em>greatest common divisor</em> of <math>a</math> and <math>b</math>, which are not both zero, is the
          largest <math>d</math> for which <math>d \mid a</math> and <math>d \mid b</math>. It is written
          <math>\gcd(a, b)</math>.</p>
      </definition>
      <p>Everything rests on one observation, which lets a pair be exchanged for a smaller one.</p>
      <lemma id="exchange">If <math>b > 0</math>, then <math>\gcd(a, b) = \gcd(b, a \bmod b)</math>.</lemma>
      <proof>
        <p>Write <math>a = qb + r</math>. Whatever divides <math>b</math> and <math>r</math> divides <math>a</math>, and
          whatever divides <math>a</math> and <math>b</math> divides <math>r = a - qb</math>. The two pairs therefore
          have the same common divisors, and so the same greatest one.</p>
      </proof>
      <example id="worked">
        <p>Three divisions show that <math>\gcd(1071, 462) = 21</math>:</p>
        <math display="block">1071 = 2 \cdot 462 + 147, \qquad 462 = 3 \cdot 147 + 21, \qquad 147 = 7 \cdot 21.</math>
      </example>
    </section>

    <section id="extended">
      <title>The algorithm</title>
      <p>With a little bookkeeping, the same divisions also express the <term to="gcd"/> as a combination of the two
        numbers. The result is the <term to="eea"/>, which is given as <ref to="euclid"/>.</p>
      <algorithm id="euclid">
        <caption short="The extended Euclidean algorithm">Euclid’s algorithm, extended to find the multipliers</caption>
        <input>integers <math>a > b \ge 0</math></input>
        <output><math>(d, x, y)</math> such that <math>d = \gcd(a, b) = ax + by</math></output>
        <step><math>(r, x, y) \gets (a, 1, 0)</math></step>
        <step><math>(r', x', y') \gets (b, 0, 1)</math></step>
        <step>while <math>r' \ne 0</math> do
          <step id="divide"><math>q \gets \lfloor r / r' \rfloor</math><comment>the only division</comment></step>
          <step>for each <math>v</math> in <math>\{r, x, y\}</math> do
            <step><math>(v, v') \gets (v', v - qv')</math></step>
          </step>
        </step>
        <step>return <math>(r, x, y)</math></step>
      </algorithm>
      <theorem id="bezout"><title>Bézout’s identity</title>
        <p>For all <math>a > b \ge 0</math>, <ref to="euclid"/> stops, and returns numbers for which</p>
        <math display="block" id="identity">ax + by = \gcd(a, b).</math>
      </theorem>
      <proof>
        <p>Each pass replaces <math>r'</math> by a <term to="remainder"/>, which is smaller and not negative, so the loop
          ends. Two <term to="invariant" plural="yes"/> hold at its head:</p>
        <ol type="i">
          <li><math>\gcd(r, r') = \gcd(a, b)</math>, by <ref to="exchange"/>;</li>
          <li><math>r = ax + by</math> and <math>r' = ax' + by'</math>, since all three columns change alike.</li>
        </ol>
        <p>At the end <math>r' = 0</math>, so the first gives <math>r = \gcd(a, b)</math> and the second gives
          <ref to="identity"/>.</p>
      </proof>
      <corollary>If <math>a</math> and <math>b</math> are <term to="coprime"/>, then <math>b</math> has an inverse
        modulo <math>a</math>, and the <term to="eea"/> finds it.</corollary>
      <p>From here on, the <em>cost</em> <math>E(a, b)</math> is the number of times that <ref to="divide"/> is
        carried out.<footnote>This counts a division of long numbers as one step, like any other. A count of the
        operations on single digits grows as the square of the length.</footnote> In <ref to="worked"/> it is three.</p>
    </section>
  </section>

  <section id="worst">
    <title>The Worst Case</title>
    <p>The algorithm is slowest when each division takes away as little as it can, which is when every
      <term to="quotient"/> but the last is 1. Run backward from the end, such a calculation builds each number by adding the
      two before it. These are the Fibonacci numbers,
      <math display="block" id="fibonacci">F_1 = F_2 = 1, \qquad F_{n+2} = F_{n+1} + F_n,</math>
      and the bound that follows from them is named after <cite to="lame" form="text"/>, though others had come close to it
      before him <cite to="shallit"/>.</p>

    <section>
      <title>The smallest pair of each cost</title>
      <lemma id="smallest">If <math>a > b > 0</math> and <math>E(a, b) = n</math>, then <math>a \ge F_{n+2}</math> and
        <math>b \ge F_{n+1}</math>.</lemma>
      <proof>
        <p>For <math>n = 1</math> this says only that <math>a \ge 2</math> and <math>b \ge 1</math>. For larger
          <math>n</math>, the first division leaves the pair <math>(b, r)</math>, whose cost is <math>n - 1</math>. By
          induction <math>b \ge F_{n+1}</math> and <math>r \ge F_n</math>, and so by <ref to="fibonacci"/></p>
        <math display="block">a = qb + r \ge F_{n+1} + F_n = F_{n+2}.</math>
      </proof>
      <remark>The bound cannot be improved, since <math>E(F_{n+2}, F_{n+1}) = n</math>. The pair 89 and 55 takes nine
        divisions, three times as many as the far larger pair of <ref to="worked"/>.</remark>
    </section>

    <section>
      <title>Five divisions to the digit</title>
      <theorem id="five"><title>Lamé</title>If <math>a > b > 0</math> and <math>b</math> has <math>k</math> decimal
        digits, then <math>E(a, b) \le 5k</math>.</theorem>
      <p>The proof needs to know how fast the Fibonacci numbers grow. Let <math>\varphi = (1 + \sqrt 5) / 2</math> be
        the <term to="golden"/>. Since <math>\varphi^2 = \varphi + 1</math>, its powers obey the same rule as they do, and
        induction gives <math>F_{n+1} \ge \varphi^{n-1}</math>.</p>
      <proof of="five">
        <p>Let <math>n = E(a, b)</math>. By <ref to="smallest"/>, <math>10^k > b \ge \varphi^{n-1}</math>. Taking
          logarithms, and using <math>\log_{10} \varphi > 1/5</math>, we have
          <math display="block">k > (n - 1) \log_{10} \varphi \ge \frac{n - 1}{5}.</math>
          So <math>n - 1 &lt; 5k</math>, and both sides are integers.</p>
      </proof>
    </section>

    <section>
      <title>What the bound is worth</title>
      <p>For two numbers of six hundred digits, then, three thousand divisions are always enough. To try every divisor
        up to the square root would take a number of divisions that itself has three hundred digits.</p>
      <p><ref to="records"/> gives the costliest pair for each length of the smaller number. Up to three digits the bound
        is reached exactly. After that it falls slowly behind, because the proof gave a little away when it put 5 for
        <math>1 / \log_{10} \varphi</math>, which is about 4.785.</p>
      <table id="records" align="right">
        <caption>The worst pair of each length</caption>
        <thead><tr><th>Digits</th><th>Larger</th><th>Smaller</th><th>Cost</th><th>Bound</th></tr></thead>
        <tr><td>1</td><td>13</td><td>8</td><td>5</td><td>5</td></tr>
        <tr><td>2</td><td>144</td><td>89</td><td>10</td><td>10</td></tr>
        <tr><td>3</td><td>1,597</td><td>987</td><td>15</td><td>15</td></tr>
        <tr><td>4</td><td>10,946</td><td>6,765</td><td>19</td><td>20</td></tr>
        <tr><td>5</td><td>121,393</td><td>75,025</td><td>24</td><td>25</td></tr>
        <tr><td>6</td><td>1,346,269</td><td>832,040</td><td>29</td><td>30</td></tr>
      </table>
      <p>The multipliers cost no more than the remainders do, since they never grow past the numbers that were given.
        They are, moreover, easy to name in the worst case.</p>
      <proposition id="cassini"><title>Cassini’s identity</title>For every <math>n \ge 2</math>,
        <math display="block">F_{n+1} F_{n-1} - F_n^2 = (-1)^n.</math></proposition>
      <proof>
        <p>By <ref to="fibonacci"/> and induction, with <math>F_0 = 0</math>,</p>
        <math display="block"><![CDATA[\begin{pmatrix} 1 & 1 \\ 1 & 0 \end{pmatrix}^{\! n}
          = \begin{pmatrix} F_{n+1} & F_n \\ F_n & F_{n-1} \end{pmatrix},]]></math>
        <p>and it remains only to take the determinant of each side.</p>
      </proof>
      <p>Neighbours in the sequence are therefore <term to="coprime"/>, and their multipliers in <ref to="identity"/> may
        be taken to be Fibonacci numbers too, but for their signs.</p>
    </section>
  </section>

  <section id="average">
    <title>The Average Case</title>
    <p>Fibonacci pairs are rare, and most pairs cost far less. <cite to="dixon" form="text"/> showed that nearly all
      cost about the same, and <cite to="porter" form="text"/> found the mean with great precision. For a prime
      <math>p</math>, his result reads
      <math display="block" id="mean">\frac{1}{p - 1} \sum_{b=1}^{p-1} E(p, b) = \frac{12 \ln 2}{\pi^2} \ln p + C
        + O\bigl(p^{-1/6 + \varepsilon}\bigr),</math>
      where <math>C \approx 0.467</math> for our way of counting. The proof is long, and
      <cite to="knuth" form="text">sec. 4.5.3</cite> is the best guide to the ideas behind it. Here we put the formula to the test.</p>

    <section>
      <title>The mean</title>
      <p><ref to="means"/> sets <ref to="mean"/> beside a count of every case, for the first prime after each power of
        ten. The agreement is much better than the error term promises.</p>
      <table id="means" align="right decimal decimal right">
        <caption>The mean and the greatest cost for six primes</caption>
        <thead><tr><th>Prime</th><th>Counted</th><th>Predicted</th><th>Greatest</th></tr></thead>
        <tr><td>11</td><td>2.700</td><td>2.488</td><td>4</td></tr>
        <tr><td>101</td><td>4.360</td><td>4.356</td><td>7</td></tr>
        <tr><td>1,009</td><td>6.288</td><td>6.296</td><td>12</td></tr>
        <tr><td>10,007</td><td>8.231</td><td>8.230</td><td>15</td></tr>
        <tr><td>100,003</td><td>10.170</td><td>10.170</td><td>20</td></tr>
        <tr><td>1,000,003</td><td>12.109</td><td>12.110</td><td>24</td></tr>
      </table>
    </section>

    <section>
      <title>The spread</title>
      <p>A mean says little unless the cases lie near it. <ref to="spread"/> shows that they do. The bell is no accident:
        <cite to="hensley" form="text"/> proved that the cost, taken over all pairs up to a bound, tends to a normal
        distribution.</p>
      <figure id="spread" width="85%">
        <chart labels="1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15" x-title="Divisions" y-title="Cases" aspect="2.5"
          legend="none" palette="#1f3a5f">
          <series name="Cases">1 3 72 236 652 1172 1578 1832 1728 1290 816 430 146 40 10</series>
        </chart>
        <caption short="The spread of the cost">How many of the numbers below 10,007 take each number of divisions.
          Three in four take from six to ten, and none takes more than fifteen.</caption>
      </figure>
      <p>Each further digit thus adds about 1.94 divisions to the usual cost, against the five that <ref to="five"/>
        allows. The same constant can be read another way: on average, one division shrinks the numbers by a factor of
        <math>e^{\pi^2 / (12 \ln 2)}</math>, which is about 3.28, where the worst case manages only the
        <term to="golden"/>.</p>
    </section>

    <section>
      <title>Conclusion</title>
      <p>Euclid’s algorithm has no bad days. Its worst case, which must be sought out with care, costs about two and a
        half times as much as its usual one, and both grow only as the length of the numbers. That is why a method made for
        measuring one line against another still serves, unchanged, for numbers that no line could represent.</p>
    </section>
  </section>

  <appendix id="code">
    <title>The Program</title>
    <p>The counts of <ref to="average"/> need only the <term to="remainder" plural="yes"/>, so <ref to="program"/> leaves
      out the multipliers of the <term to="eea"/>.</p>
    <listing id="program">
      <caption>Counting the divisions for each prime</caption>
      <pre lang="python" numbers="yes">
from collections import Counter

def cost(a, b):
    """The number of divisions that Euclid's algorithm makes."""
    divisions = 0
    while b != 0:
        a, b = b, a % b
        divisions += 1
    return divisions

for p in (11, 101, 1009, 10007, 100003, 1000003):
    costs = [cost(p, b) for b in range(1, p)]
    print(p, sum(costs) / len(costs), max(costs), Counter(costs))
</pre>
    </listing>
  </appendix>

  <glossary>
    <dt id="remainder">remainder</dt>
    <dd>What is left of <math>a</math> when <math>b</math> has been taken from it as often as it will go. It is at least
      0, and less than <math>b</math>.</dd>
    <dt id="quotient">quotient</dt>
    <dd>The number of times that <math>b</math> goes into <math>a</math>, written <math>\lfloor a / b \rfloor</math>.</dd>
    <dt id="coprime">coprime</dt>
    <dd>Having no common divisor greater than 1. Euclid says “prime to one another”.</dd>
    <dt id="invariant">invariant</dt>
    <dd>A statement that is true before a loop, and that each pass leaves true.</dd>
    <dt id="golden">golden ratio</dt>
    <dd>The positive root of <math>x^2 = x + 1</math>, which is about 1.618.</dd>
  </glossary>

  <bibliography src="euclid.bib" style="apa"/>
</document>
