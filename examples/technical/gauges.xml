<?xml version="1.0" encoding="UTF-8"?>
<document style="report" lang="en-GB">
  <title short="Tide gauge telemetry">Getting every tide reading ashore</title>
  <subtitle>A store-and-forward design for the harbour’s gauges</subtitle>
  <author>Instruments Group<affiliation>The Harbour Office</affiliation></author>
  <author>Network Group<affiliation>The Pilot Station</affiliation></author>
  <date>Report 26-04, March 2026</date>
  <abstract>
    <title>Summary</title>
    <p>The harbour’s twelve tide gauges lost one reading in fourteen last winter, and most of those in the storms when
      pilots need them. We gave four gauges a journal that holds each reading until the shore confirms it. In ninety
      days they lost none to the radio, and drew less power. We recommend converting the other eight before October.
      (The harbour and its figures are invented.)</p>
  </abstract>

  <grid columns="3" gap="4mm" font="sans-serif" keep-together="yes">
    <div border="0.6pt #d3d9e0" border-radius="4pt" padding="3.5mm 4mm">
      <div size="2em" leading="1.15em" weight="bold" color="#14568c">99.98%</div>
      <div size="0.8em" color="#59626d">of readings now arrive</div>
    </div>
    <div border="0.6pt #d3d9e0" border-radius="4pt" padding="3.5mm 4mm">
      <div size="2em" leading="1.15em" weight="bold" color="#14568c">31%</div>
      <div size="0.8em" color="#59626d">less energy a reading</div>
    </div>
    <div border="0.6pt #d3d9e0" border-radius="4pt" padding="3.5mm 4mm">
      <div size="2em" leading="1.15em" weight="bold" color="#14568c">£4,640</div>
      <div size="0.8em" color="#59626d">to convert the other eight</div>
    </div>
  </grid>

  <toc/>

  <section id="problem"><title>Why readings are lost</title>
    <p>Each gauge measures the water once a minute and sends the result by radio, once. Nothing tells it whether the
      shore heard. In calm weather that hardly matters, but spray and a swinging mast make the link fail for minutes
      together, and every reading in those minutes is gone for good.</p>
    <p><ref to="losses"/> sorts last winter’s readings by the wind in which they were taken. Below force 5 the old
      gauges lose about one in a hundred. In a severe gale they lose more than a third, just when a surge can put the
      water a metre above the printed table.<footnote>The highest surge of the winter, 1.12 m on 9 January, is known
      only from the staff on the lock gate.</footnote></p>
    <figure id="losses">
      <chart labels="0–2, 3–4, 5, 6, 7, 8, 9" x-title="Wind (Beaufort force)" y-title="Readings lost" suffix="%"
             show-values="yes" places="1" aspect="3.2" legend="none" palette="#14568c">
        <series name="Old gauges">0.8 1.2 3.9 8.6 15.4 26.1 37.5</series>
      </chart>
      <caption>The old gauges lose most when the wind is strongest. All twelve, November to February.</caption>
    </figure>
    <aside kind="note"><p>A reading counts as lost if it has not reached the shore’s database within a day. Readings
      that the sensor itself rejects are counted apart, in <ref to="trial"/>.</p></aside>
  </section>

  <section id="design"><title>The design</title>
    <p>A stronger transmitter would need a new licence and a larger battery. It is cheaper to accept that the link
      fails, and to make failure harmless. The gauge writes each reading to a journal first, and forgets it only when
      the shore has confirmed it (<ref to="path"/>).</p>
    <figure id="path">
      <flex align-items="center" gap="2mm" font="sans-serif" size="0.8em" align="center" leading="1.35em">
        <div flex="1" fill="#f4f6f9" border-radius="4pt" padding="3mm 1mm"><b>Sensor</b><br/>once a minute</div>
        <div>→</div>
        <div flex="1" fill="#14568c" color="white" border-radius="4pt" padding="3mm 1mm"><b>Journal</b><br/>45 days</div>
        <div>→</div>
        <div flex="1" fill="#f4f6f9" border-radius="4pt" padding="3mm 1mm"><b>Radio</b><br/>batches of 32</div>
        <div>↔</div>
        <div flex="1" fill="#f4f6f9" border-radius="4pt" padding="3mm 1mm"><b>Shore</b><br/>confirms each</div>
      </flex>
      <caption>The path of a reading. The journal is the only new part.</caption>
    </figure>

    <section id="journal"><title>The journal</title>
      <p>The journal is a ring of 65,536 records in flash memory. Two counters describe it: <code>written</code> is the
        number of the next reading, and <code>confirmed</code> that of the oldest one which the shore still lacks. The
        marked line is all that protects a reading from a bad link.</p>
      <pre lang="go" numbers="yes" mark="9"><![CDATA[
// Flush sends the oldest readings that the shore has not confirmed.
func (j *Journal) Flush(link Radio) error {
    for j.confirmed < j.written {
        batch := j.read(j.confirmed, min(j.written-j.confirmed, 32))
        receipt, err := link.Send(batch)
        if err != nil {
            return fmt.Errorf("reading %d: %w", j.confirmed, err)
        }
        j.confirmed = receipt.Next // Without a receipt, it is sent again.
    }
    return nil
}
]]></pre>
    </section>

    <section id="retries"><title>When to try again</title>
      <p>Gauges that fail together must not all try again together. After <math>n</math> failures in a row, a gauge
        waits for a time</p>
      <math id="wait" display="block">t_n = u \cdot \min\left(t_{\max},\; 2^n t_0\right), \qquad
        u \sim \mathcal{U}\left(\tfrac12, 1\right),</math>
      <p>where <math>t_0</math> is five seconds and <math>t_{\max}</math> ten minutes. The random factor in
        <ref to="wait"/> spreads the gauges out, and the ceiling brings each back soon after the link returns.</p>
      <aside kind="tip"><p>To see what a gauge is holding, run <code>gauge status</code> on the shore. A backlog that
        grows in calm weather usually means a corroded aerial.</p></aside>
    </section>
  </section>

  <section id="trial"><title>The trial</title>
    <p>We converted the four most exposed gauges, and ran the old and the new firmware side by side for ninety days.
      <ref to="results"/> has the result. All 104 readings that are still missing were rejected by the sensors, mostly
      while weed covered the one at Skerry Light.</p>
    <table id="results" width="100%" columns="1fr auto auto auto auto" align="left right right right right">
      <caption>Readings lost in ninety days, out of 129,600 at each gauge</caption>
      <thead><tr><th>Gauge</th><th>Range (km)</th><th>Lost before</th><th>Lost after</th><th>Longest wait</th></tr></thead>
      <tbody>
        <tr><td>Skerry Light</td><td>11.4</td><td>14,386</td><td>71</td><td>3 h 12 min</td></tr>
        <tr><td>Outer Bar</td><td>8.2</td><td>10,109</td><td>18</td><td>1 h 47 min</td></tr>
        <tr><td>North Mole</td><td>3.6</td><td>7,258</td><td>9</td><td>38 min</td></tr>
        <tr><td>Fairway Beacon</td><td>5.9</td><td>5,054</td><td>6</td><td>52 min</td></tr>
      </tbody>
      <tfoot><tr><th>All four</th><td/><td>36,807</td><td>104</td><td>3 h 12 min</td></tr></tfoot>
    </table>
    <p>A reading that waits is late, and a pilot wants it now. <ref to="delay"/> shows that the price is small. Nearly
      as many readings arrive within the first minute as before, and the rest follow where they used to vanish.</p>
    <figure id="delay">
      <chart type="line" labels="1 min, 2 min, 5 min, 15 min, 1 h, 4 h" x-title="Time since the reading was taken"
             y-title="Readings ashore" suffix="%" min="90" max="100" aspect="3.4" palette="#14568c #c2570c">
        <series name="With the journal">92.4 95.8 98.1 99.3 99.8 99.98</series>
        <series name="Without" dashed="yes">92.9 92.9 92.9 92.9 92.9 92.9</series>
      </chart>
      <caption>With the journal, 98% of readings are ashore within five minutes.</caption>
    </figure>
  </section>

  <section id="plan"><title>Converting the other gauges</title>
    <p>Each gauge needs a memory board at £180, and half a day of the launch at £400. The work takes three steps.</p>
    <ol>
      <li>Fit the board, and check that the seal of the housing is dry.</li>
      <li>Load the firmware from the launch:
        <pre lang="sh">gauge flash --station "Inner Basin" --verify journal-2.1.bin</pre></li>
      <li>Unplug the aerial for five minutes, and see that all five readings then arrive.</li>
    </ol>
    <aside kind="warning"><p>Loading firmware erases the journal. On a gauge that already has one, wait until its
      backlog is empty.</p></aside>
  </section>
</document>
