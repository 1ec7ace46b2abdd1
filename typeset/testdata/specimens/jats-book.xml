<book>
  <book-meta>
    <book-title-group><book-title>The Harbour</book-title><subtitle>A specimen of BITS</subtitle></book-title-group>
    <contrib-group><contrib><name><surname>Marsh</surname><given-names>Ada</given-names></name></contrib></contrib-group>
    <pub-date><year>2026</year></pub-date><isbn>978-0-00-000000-2</isbn>
  </book-meta>
  <front-matter><preface><named-book-part-body><p>Before the text.</p></named-book-part-body></preface></front-matter>
  <book-body>
    <book-part>
      <book-part-meta><title-group><label>1</label><title>Ebb</title></title-group></book-part-meta>
      <body><sec><title>Mud</title><p>It is soft.<index-term><term>mud</term></index-term></p></sec></body>
    </book-part>
  </book-body>
  <book-back><index/></book-back>
</book>
