<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<appendix>
  <title>Programs</title>
  <listing>
    <caption><ref to="euclid"/> in Python</caption>
    <pre lang="python" numbers="yes">
def gcd(a, b):
    while b != 0:
        a, b = b, a % b
    return a
</pre>
  </listing>
</appendix>
