<!-- The default theme: few, dark colours, with weight and slant that survive a black and white printer. -->
<style name="print">
  <entry type="Background" style="bg:#f5f5f3"/>
  <entry type="LineNumbers" style="#80807c"/>
  <entry type="LineHighlight" style="bg:#fbefc0"/>
  <entry type="Keyword" style="bold #1a3f7a"/>
  <entry type="KeywordType" style="nobold #0b6266"/>
  <entry type="KeywordConstant" style="nobold #8f4700"/>
  <entry type="OperatorWord" style="bold #1a3f7a"/>
  <entry type="NameBuiltin" style="#0b6266"/>
  <entry type="NameClass" style="#0b6266"/>
  <entry type="NameException" style="#0b6266"/>
  <entry type="NameFunction" style="#6a2f8f"/>
  <entry type="NameDecorator" style="#6a2f8f"/>
  <entry type="NameAttribute" style="#6a2f8f"/>
  <entry type="NameTag" style="#1a3f7a"/>
  <entry type="NameEntity" style="#8f4700"/>
  <entry type="LiteralString" style="#23662b"/>
  <entry type="LiteralStringEscape" style="#8f4700"/>
  <entry type="LiteralStringInterpol" style="#8f4700"/>
  <entry type="LiteralNumber" style="#8f4700"/>
  <entry type="Comment" style="italic #666663"/>
  <entry type="CommentPreproc" style="noitalic #6a2f8f"/>
  <entry type="GenericDeleted" style="#a3261c"/>
  <entry type="GenericError" style="#a3261c"/>
  <entry type="GenericInserted" style="#23662b"/>
  <entry type="GenericEmph" style="italic"/>
  <entry type="GenericStrong" style="bold"/>
  <entry type="GenericHeading" style="bold #1a3f7a"/>
  <entry type="GenericSubheading" style="bold #1a3f7a"/>
  <entry type="GenericPrompt" style="bold #666663"/>
  <entry type="GenericUnderline" style="underline"/>
</style>
