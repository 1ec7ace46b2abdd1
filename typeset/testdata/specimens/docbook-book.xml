<book xmlns="http://docbook.org/ns/docbook" xmlns:xlink="http://www.w3.org/1999/xlink" version="5.0">
  <info>
    <title>The Harbour</title><subtitle>A specimen of DocBook</subtitle>
    <author><personname><firstname>Ada</firstname><surname>Marsh</surname></personname></author>
    <pubdate>2026</pubdate>
    <copyright><year>2026</year><holder>Harbour Office</holder></copyright>
    <legalnotice><para>Copy it freely.</para></legalnotice>
    <abstract><para>What the tide does.</para></abstract>
    <revhistory><revision><revnumber>1</revnumber><date>2026</date><revremark>First</revremark></revision></revhistory>
  </info>
  <dedication><para>For the pilots</para></dedication>
  <preface><title>Preface</title><para>Before the text.</para></preface>
  <part><title>Water</title>
    <chapter xml:id="text"><title>Text</title>
      <epigraph><attribution>A proverb</attribution><para>Time and tide wait for nobody.</para></epigraph>
      <para><emphasis>emphasis</emphasis> <emphasis role="bold">bold</emphasis> <literal>literal</literal>
        <command>command</command> <filename>filename</filename> <replaceable>replaceable</replaceable>
        <userinput>input</userinput> <keycombo><keycap>Ctrl</keycap><keycap>C</keycap></keycombo>
        <menuchoice><guimenu>File</guimenu><guimenuitem>Open</guimenuitem></menuchoice> <quote>quote</quote>
        <firstterm>term</firstterm> <trademark>Mark</trademark> <email>ada@example.org</email>
        <link xlink:href="https://example.org">link</link> <xref linkend="buoy"/> <citation>Mar20</citation>
        H<subscript>2</subscript>O<footnote><para>At the foot.</para></footnote><indexterm><primary>mud</primary>
        <secondary>soft</secondary></indexterm></para>
      <blockquote><attribution>Its source</attribution><para>A quotation.</para></blockquote>
      <note><para>A note.</para></note>
      <tip><para>A tip.</para></tip>
      <important><para>Important.</para></important>
      <caution><para>A caution.</para></caution>
      <warning><para>A warning.</para></warning>
      <sidebar><title>A sidebar</title><para>In a box.</para></sidebar>
      <formalpara><title>Formal</title><para>A paragraph with a title.</para></formalpara>
      <section><title>Lists</title>
        <itemizedlist><listitem><para>Rope</para></listitem></itemizedlist>
        <orderedlist><listitem><para>Cast off</para></listitem></orderedlist>
        <variablelist><varlistentry><term>Ebb</term><listitem><para>It falls.</para></listitem></varlistentry></variablelist>
        <simplelist><member>One</member><member>Two</member></simplelist>
        <procedure><title>Mooring</title>
          <step><para>Slow down.</para><substeps><step><para>Look.</para></step></substeps></step>
        </procedure>
        <qandaset><qandaentry><question><para>When?</para></question><answer><para>At six.</para></answer></qandaentry></qandaset>
        <section><title>Objects</title>
          <figure xml:id="buoy"><title>A buoy</title>
            <mediaobject><imageobject><imagedata fileref="mark.svg"/></imageobject><alt>A buoy</alt></mediaobject>
          </figure>
          <table><title>Dues</title><tgroup cols="2">
            <thead><row><entry>Boat</entry><entry>Fee</entry></row></thead>
            <tbody><row><entry>Ketch</entry><entry>120</entry></row></tbody>
          </tgroup></table>
          <example><title>A listing</title><programlisting language="go">return 6 <co xml:id="six"/></programlisting></example>
          <calloutlist><callout arearefs="six"><para>Hours.</para></callout></calloutlist>
          <screen><prompt>$</prompt> tide</screen>
          <literallayout>Two
lines</literallayout>
          <equation><title>Height</title><mathphrase role="tex">h = a^2</mathphrase></equation>
        </section>
      </section>
    </chapter>
  </part>
  <reference><title>Commands</title>
    <refentry>
      <refmeta><refentrytitle>tide</refentrytitle><manvolnum>1</manvolnum></refmeta>
      <refnamediv><refname>tide</refname><refpurpose>print the next tide</refpurpose></refnamediv>
      <refsynopsisdiv>
        <cmdsynopsis><command>tide</command><arg>-v</arg><arg choice="req" rep="repeat">port</arg></cmdsynopsis>
        <funcsynopsis><funcprototype>
          <funcdef>int <function>tide</function></funcdef><paramdef>int <parameter>port</parameter></paramdef>
        </funcprototype></funcsynopsis>
      </refsynopsisdiv>
      <refsection><title>Description</title><para>See <xref linkend="text"/>.</para></refsection>
    </refentry>
  </reference>
  <appendix><title>Tables</title><para>An appendix.</para></appendix>
  <glossary><glossentry><glossterm>Neap</glossterm><glossdef><para>A weak tide.</para></glossdef></glossentry></glossary>
  <bibliography>
    <biblioentry><abbrev>Mar20</abbrev><author><personname>Ada Marsh</personname></author><title>Mud</title></biblioentry>
  </bibliography>
  <index/>
</book>
