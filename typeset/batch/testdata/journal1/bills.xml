<bills>
<bill id="a">Rope</bill>
<bill id="b" terms="terms.txt">Tar</bill>
<bill id="c">Oars</bill>
</bills>
