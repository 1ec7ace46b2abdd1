<lexer>
  <config>
    <name>Kilite</name>
    <alias>kilite</alias>
    <alias>kinx</alias>
    <filename>*.klt</filename>
    <filename>*.kx</filename>
  </config>
  <rules>
    <state name="root">
      <rule pattern="\s+"><token type="Text"/></rule>
      <rule pattern="(//|#).*"><token type="CommentSingle"/></rule>
      <rule pattern="/\*[\s\S]*?(\*/|\z)|^__END__\b[\s\S]*"><token type="CommentMultiline"/></rule>
      <rule pattern="&quot;"><token type="LiteralString"/><push state="double"/></rule>
      <rule pattern="'"><token type="LiteralString"/><push state="single"/></rule>
      <rule pattern="(?&lt;!\.)(if|else|while|do|for|in|switch|case|when|default|otherwise|fallthrough|break|continue|return|yield|throw|try|catch|finally|new|as|using|import|mixin|var|let|const|enum|this|super)\b"><token type="Keyword"/></rule>
      <rule pattern="(?&lt;!\.)(class|module|namespace)\b(\s*)(\w*)"><bygroups><token type="KeywordDeclaration"/><token type="Text"/><token type="NameClass"/></bygroups></rule>
      <rule pattern="(?&lt;!\.)(function|func|native|public|private|protected)\b(\s*)(\w*)"><bygroups><token type="KeywordDeclaration"/><token type="Text"/><token type="NameFunction"/></bygroups></rule>
      <rule pattern="(null|undefined|true|false|__FILE__|__LINE__|__FUNC__)\b"><token type="KeywordConstant"/></rule>
      <rule pattern="_[1-9]?\b|\$\$|[$@]\w+"><token type="NameBuiltinPseudo"/></rule>
      <rule pattern="0[xX][\da-fA-F_]+(\.[\da-fA-F]+)?([pP][-+]?\d+)?|0[bB][01_]+|\d[\d_]*(\.\d[\d_]*)?([eE][-+]?\d+)?"><token type="LiteralNumber"/></rule>
      <rule pattern="[A-Z]\w*[a-z]\w*"><token type="NameClass"/></rule>
      <rule pattern="\w+(?=\()"><token type="NameFunction"/></rule>
      <rule pattern="\w+"><token type="Name"/></rule>
      <!-- A slash or a percent sign after an operand is an operator. -->
      <rule pattern="(?=[/%])(?&lt;=(?&lt;!\b(?:return|when|case|yield|in))(?&lt;=[\w)\]&quot;'])[ \t]{0,40})[/%]"><token type="Operator"/></rule>
      <rule pattern="/(\\.|\[(\\.|[^\]\\\n])*\]|[^/\\\[\n])+/[a-z]*"><token type="LiteralStringRegex"/></rule>
      <rule pattern="%[-m]?\("><token type="LiteralStringOther"/><push state="parentheses"/></rule>
      <rule pattern="%[-m]?(\[[^\]]*\]|\{[^}]*\}|&lt;[^&gt;]*&gt;|([|!^~_.,+*@&amp;$:;?'&quot;])[\s\S]*?\2)"><token type="LiteralStringOther"/></rule>
      <rule pattern="\{"><token type="Punctuation"/><push state="braces"/></rule>
      <rule pattern="[-+*/%&amp;|^~!?&lt;&gt;=]"><token type="Operator"/></rule>
      <rule pattern="[()\[\]}.,;:]"><token type="Punctuation"/></rule>
    </state>
    <state name="braces">
      <rule pattern="\}"><token type="Punctuation"/><pop depth="1"/></rule>
      <rule><include state="root"/></rule>
    </state>
    <state name="interpolation">
      <rule pattern="\}"><token type="LiteralStringInterpol"/><pop depth="1"/></rule>
      <rule><include state="root"/></rule>
    </state>
    <state name="string">
      <rule pattern="%\{"><token type="LiteralStringInterpol"/><push state="interpolation"/></rule>
      <rule pattern="\\(u\{\w+\}|u\w{4}|x\w{2}|.)"><token type="LiteralStringEscape"/></rule>
      <rule pattern="[^\\%&quot;']+|."><token type="LiteralString"/></rule>
    </state>
    <state name="double">
      <rule pattern="&quot;"><token type="LiteralString"/><pop depth="1"/></rule>
      <rule><include state="string"/></rule>
    </state>
    <state name="single">
      <rule pattern="'"><token type="LiteralString"/><pop depth="1"/></rule>
      <rule><include state="string"/></rule>
    </state>
    <state name="parentheses">
      <rule pattern="%\{"><token type="LiteralStringInterpol"/><push state="interpolation"/></rule>
      <rule pattern="\("><token type="LiteralStringOther"/><push/></rule>
      <rule pattern="\)"><token type="LiteralStringOther"/><pop depth="1"/></rule>
      <rule pattern="[^()%]+|%"><token type="LiteralStringOther"/></rule>
    </state>
  </rules>
</lexer>
