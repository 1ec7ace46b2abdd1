<document xml:lang="en" align="left">
  <title>Fields</title>
  <p>On the baseline: <field name="name" label="Your name" value="Zoë Ångström" required="yes"/> and
    <field name="empty" width="20mm"/>.</p>
  <p><field type="checkbox" name="ticked" checked="yes"/> ticked <field type="checkbox" name="clear"/> clear
    <field type="radio" name="side" value="port"/> port
    <field type="radio" name="side" value="starboard" checked="yes"/> starboard</p>
  <p><field name="comb" comb="yes" max-length="8" value="AB12"/>
    <field name="shrunk" width="25mm" value="A rather long value"/>
    <field name="sum" width="25mm" align="right" color="navy" value="12.50" read-only="yes"/></p>
  <p><field name="grown" lines="2" width="70mm">This text wraps at the edge of its box, and makes the box grow.

It keeps its empty line.</field></p>
  <p><field name="country" type="choice" value="de"><option value="fr">France</option><option value="de">Germany</option></field>
    <field name="days" type="choice" multiple="yes" lines="2">
      <option>Monday</option><option>Tuesday</option><option selected="yes">Wednesday</option><option>Thursday</option>
    </field>
    <field name="signature" type="signature"/></p>
  <flex gap="1em"><field name="third" flex="1"/><field name="rest" flex="2" border="none" fill="#eef" height="12mm"/></flex>
</document>
