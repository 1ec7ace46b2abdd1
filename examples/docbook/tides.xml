<?xml version="1.0" encoding="UTF-8"?>
<article xmlns="http://docbook.org/ns/docbook" xmlns:xlink="http://www.w3.org/1999/xlink" version="5.0" xml:lang="en-GB">
  <info>
    <title>Predicting tides with <command>ebb</command></title>
    <author><orgname>The Harbour Office</orgname></author>
    <releaseinfo>Release 2.1</releaseinfo>
    <abstract>
      <para>An invented program, described in DocBook. It adds up the waves that make a tide, and prints the times of high water.</para>
    </abstract>
  </info>

  <section xml:id="theory">
    <title>How it works</title>
    <para>A tide is a sum of <firstterm>constituents</firstterm><indexterm><primary>constituent</primary></indexterm>, each with a
      fixed period.<footnote><para>The periods follow from the motions of the Moon and the Sun.</para></footnote>
      <xref linkend="sum"/> gives the height, and <xref linkend="waves"/> has the largest terms.</para>
    <equation xml:id="sum"><alt role="tex">h(t) = h_0 + \sum_i a_i \cos(\omega_i t - \varphi_i)</alt></equation>
    <table xml:id="waves" frame="topbot">
      <title>The main constituents</title>
      <tgroup cols="3">
        <colspec colname="kind"/><colspec colname="name"/><colspec colname="hours" align="char"/>
        <thead><row><entry namest="kind" nameend="name">Constituent</entry><entry>Hours</entry></row></thead>
        <tbody>
          <row><entry morerows="1">Twice daily</entry><entry>Principal lunar</entry><entry>12.42</entry></row>
          <row><entry>Principal solar</entry><entry>12</entry></row>
          <row><entry>Daily</entry><entry>Lunisolar</entry><entry>23.93</entry></row>
        </tbody>
      </tgroup>
    </table>
  </section>

  <section>
    <title>A first prediction</title>
    <procedure>
      <step>
        <para>Describe the harbour in <filename>harbour.toml</filename>:</para>
        <programlisting language="toml">name = "Saltmouth"
datum = 2.9 <co xml:id="datum"/>
lunar = [1.84, 327] <co xml:id="lunar"/></programlisting>
        <calloutlist>
          <callout arearefs="datum"><para>The mean level, in metres.</para></callout>
          <callout arearefs="lunar"><para>An amplitude and a phase, as in <xref linkend="theory"/>.</para></callout>
        </calloutlist>
      </step>
      <step><para>Run <xref linkend="ebb"/>, and press <keycombo><keycap function="control"/><keycap>C</keycap></keycombo> to stop it.</para></step>
    </procedure>
    <warning><para>Wind and pressure move the water too. Do not navigate by these figures.</para></warning>
  </section>

  <refentry xml:id="ebb">
    <refmeta><refentrytitle>ebb</refentrytitle><manvolnum>1</manvolnum></refmeta>
    <refnamediv><refname>ebb</refname><refpurpose>print the times of high water</refpurpose></refnamediv>
    <refsynopsisdiv>
      <cmdsynopsis>
        <command>ebb</command>
        <group><arg>--metres</arg><arg>--feet</arg></group>
        <arg>--days <replaceable>count</replaceable></arg>
        <arg choice="plain" rep="repeat"><replaceable>harbour</replaceable></arg>
      </cmdsynopsis>
    </refsynopsisdiv>
    <refsection>
      <title>Options</title>
      <variablelist>
        <varlistentry>
          <term><option>--metres</option></term><term><option>--feet</option></term>
          <listitem><para>The unit of heights.</para></listitem>
        </varlistentry>
        <varlistentry>
          <term><option>--days</option> <replaceable>count</replaceable></term>
          <listitem><para>How far ahead to look. The default is a week.</para></listitem>
        </varlistentry>
      </variablelist>
    </refsection>
  </refentry>
  <index/>
</article>
