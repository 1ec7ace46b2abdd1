<?xml version="1.0" encoding="UTF-8"?>
<document lang="en-GB">
  <title>Whales in the Outer Sound</title>
  <subtitle>A survey report, with invented figures</subtitle>
  <date>March 2026</date>
  <abstract>Humpbacks have become the commonest whale in the sound. This report gives ten seasons of counts, what the survey
    costs, and the code that turns the observers' logs into the numbers.</abstract>

  <section><title>Sightings</title>
    <p>Each summer two boats run the same twelve lines across the sound. <ref to="trend"/> shows what they have seen. No boat went
      out in 2020, so the lines have a gap. Humpbacks passed minkes in 2022, and the distance has grown each year since.</p>
    <figure id="trend">
      <chart type="line" src="sightings.csv" y-title="Animals counted" zero="yes" aspect="2"/>
      <caption>Animals counted in each season</caption>
    </figure>
    <p>The gain is uneven. The northern banks, where the herring now spawn, account for most of it, while the shipping lane
      has lost whales of two kinds (<ref to="change"/>).</p>
    <figure id="change" float="auto">
      <chart horizontal="yes" show-values="yes" y-title="Change in animals counted">
        <tr><th/><th>Humpback</th><th>Minke</th></tr>
        <tr><td>Northern banks</td><td>74</td><td>6</td></tr>
        <tr><td>Skerry Channel</td><td>39</td><td>-4</td></tr>
        <tr><td>Harbour approaches</td><td>22</td><td>-8</td></tr>
        <tr><td>Shipping lane</td><td>-7</td><td>-17</td></tr>
      </chart>
      <caption>Change from 2016 to 2025, by area</caption>
    </figure>
    <p>A drone photographed twelve animals well enough to measure them. Girth rises with length in both species, and the two
      that were seen with calves are the stoutest for their size (<ref to="girth"/>).</p>
    <figure id="girth">
      <chart type="scatter" x-title="Length (m)" y-title="Girth (m)" aspect="2">
        <series name="Humpback">
          <point x="11.2" y="6.9"/><point x="12.1" y="7.3"/><point x="12.6" y="8.6" label="Salt"/>
          <point x="13.4" y="8.1"/><point x="13.9" y="9.4" label="Comet"/><point x="14.6" y="8.8"/>
        </series>
        <series name="Minke">6.4,3.3 7.0,3.7 7.3,3.6 7.9,4.2 8.4,4.3 8.8,4.7</series>
      </chart>
      <caption>Length and girth of the animals measured in 2025</caption>
    </figure>
  </section>

  <section><title>Costs and methods</title>
    <p>Fuel and crew take two thirds of the budget. Drones are cheap but need calm weather, and hydrophones listen all night
      but cannot count, so the boats will stay (<ref to="means"/>).</p>
    <figure id="means" float="auto">
      <figure width="48%">
        <chart type="doughnut" labels="Crew, Fuel, Drones, Analysis" aspect="1.25"><series>46000 31000 14000 24000</series></chart>
        <caption>Shares of the budget</caption>
      </figure>
      <figure width="46%">
        <chart aspect="1.2" max="5">{
          type: "radar",
          data: {
            labels: ["Counting", "Reach", "Thrift", "Weather", "Night"],
            datasets: [
              { label: "Boat", data: [5, 4, 1, 3, 1] },
              { label: "Hydrophone", data: [1, 3, 4, 5, 5] },
            ],
          },
        }</chart>
        <caption>Two methods, scored out of five</caption>
      </figure>
      <caption>What the survey spends, and what it gets</caption>
    </figure>
    <figure>
      <chart stacked="yes" currency="GBP" labels="2021, 2022, 2023, 2024, 2025" right-title="Days at sea" aspect="2">
        <series name="Grants">52000 58000 61000 60000 71000</series>
        <series name="Passengers">18000 27000 33000 41000 44000</series>
        <series name="Days at sea" type="line" axis="right" color="black">38 44 41 52 57</series>
      </chart>
      <caption>Income, and the days that it paid for</caption>
    </figure>
  </section>

  <section><title>From logs to counts</title>
    <p>Two observers often log the same animal. <code lang="python">merge(sightings, minutes=10)</code> counts it once; the
      marked lines hold the test.</p>
    <pre lang="python" numbers="yes" mark="10-11"><![CDATA[
from datetime import timedelta

def merge(sightings, minutes=10):
    """Yield each animal once, however many people logged it."""
    window = timedelta(minutes=minutes)
    latest = {}
    for seen in sorted(sightings, key=lambda s: s.time):
        before = latest.get(seen.species)
        latest[seen.species] = seen
        if before and seen.time - before.time < window and seen.distance_to(before) < 500:
            continue  # the same animal
        yield seen
]]></pre>
    <p>The yearly table is then one query.</p>
    <pre lang="sql">
SELECT strftime('%Y', time) AS year, species, count(*) AS animals
FROM merged
WHERE on_transect
GROUP BY year, species;
</pre>
    <p>A layout script can draw the same data straight from the logs.</p>
    <pre lang="kilite" theme="github-dark"><![CDATA[
using kitty.charts;

rule("season") { &(n)
    var counts = n.xpath("count");
    return chart({
        title: "Season of %{n.attr('year')}",
        labels: counts.map { => _1.attr("species") },
        series: [{ values: counts.map { => _1.text } }],
    });
};
]]></pre>
  </section>
</document>
