<?xml version="1.0" encoding="UTF-8"?>
<!-- The opening of Natsume Sōseki's Kusamakura (1906), which is in the public domain. The notes and the colophon are ours. -->
<document style="book" lang="ja" writing="vertical" paper="JIS-B6" size="9pt" characters="42" lines="16" hang-punctuation="yes" open="any">
  <title><ruby>草<rt>くさ</rt>枕<rt>まくら</rt></ruby></title>
  <author>夏目漱石</author>
  <date value="1906-09-01" calendar="japanese"/>
  <toc/>

  <section><title>山路</title>
    <p><ruby>山<rt>やま</rt>路<rt>みち</rt></ruby>を登りながら、こう考えた。</p>
    <p><ruby>智<rt>ち</rt></ruby>に働けば<ruby>角<rt>かど</rt></ruby>が立つ。<ruby>情<rt>じょう</rt></ruby>に<ruby>棹<rt>さお</rt></ruby>させば流される。意地を<ruby>通<rt>とお</rt></ruby>せば<ruby>窮<rt>きゅう</rt>屈<rt>くつ</rt></ruby>だ。とかくに人の世は<em>住みにくい</em>。</p>
    <p>住みにくさが<ruby>高<rt>こう</rt></ruby>じると、安い所へ引き越したくなる。どこへ越しても住みにくいと<ruby>悟<rt>さと</rt></ruby>った時、
      詩が生れて、<ruby>画<rt>え</rt></ruby>が出来る。</p>
    <p>人の世を作ったものは神でもなければ鬼でもない。やはり向う三軒<ruby>両<rt>りょう</rt>隣<rt>どな</rt></ruby>りに<em>ちらちら</em>するただの人である。
      ただの人が作った人の世が住みにくいからとて、越す国はあるまい。あれば人でなしの国へ行くばかりだ。人でなしの国は人の世よりもなお住みにくかろう。</p>
    <p>越す事のならぬ世が住みにくければ、住みにくい所をどれほどか、<ruby>寛容<rt>くつろげ</rt></ruby>て、<ruby>束<rt>つか</rt></ruby>の<ruby>間<rt>ま</rt></ruby>の命を、
      束の間でも住みよくせねばならぬ。ここに詩人という天職が出来て、ここに画家という使命が<ruby>降<rt>くだ</rt></ruby>る。
      あらゆる芸術の士は人の世を<ruby>長閑<rt>のどか</rt></ruby>にし、人の心を豊かにするが<ruby>故<rt>ゆえ</rt></ruby>に<ruby>尊<rt>たっ</rt></ruby>とい。</p>
    <p>住みにくき世から、住みにくき<ruby>煩<rt>わずら</rt></ruby>いを引き抜いて、ありがたい世界をまのあたりに写すのが詩である、画である。
      あるは音楽と彫刻である。こまかに<ruby>云<rt>い</rt></ruby>えば写さないでもよい。ただまのあたりに見れば、そこに詩も生き、歌も<ruby>湧<rt>わ</rt></ruby>く。
      着想を紙に落さぬとも<ruby>璆<rt>きゅう</rt>鏘<rt>そう</rt></ruby>の<ruby>音<rt>おん</rt></ruby><footnote>玉が触れ合って鳴る、美しい音。</footnote>は<ruby>胸<rt>きょう</rt>裏<rt>り</rt></ruby>に起る。
      <ruby>丹<rt>たん</rt>青<rt>せい</rt></ruby>は<ruby>画<rt>が</rt>架<rt>か</rt></ruby>に向って<ruby>塗<rt>と</rt>抹<rt>まつ</rt></ruby>せんでも<ruby>五<rt>ご</rt>彩<rt>さい</rt></ruby>の<ruby>絢<rt>けん</rt>爛<rt>らん</rt></ruby>は<ruby>自<rt>おのず</rt></ruby>から<ruby>心<rt>しん</rt>眼<rt>がん</rt></ruby>に映る。</p>
    <p>世に住むこと二十年にして、住むに<ruby>甲斐<rt>かい</rt></ruby>ある世と知った。二十五年にして明暗は<ruby>表<rt>ひょう</rt>裏<rt>り</rt></ruby>のごとく、
      日のあたる所にはきっと影がさすと悟った。三十の<ruby>今<rt>こん</rt>日<rt>にち</rt></ruby>はこう思うている。――喜びの深きとき<ruby>憂<rt>うれい</rt></ruby>いよいよ深く、
      <ruby>楽<rt>たのし</rt></ruby>みの大いなるほど苦しみも大きい。これを切り放そうとすると身が持てぬ。片づけようとすれば世が立たぬ。
      金は大事だ、大事なものが<ruby>殖<rt>ふ</rt></ruby>えれば<ruby>寝<rt>ね</rt></ruby>る<ruby>間<rt>ま</rt></ruby>も心配だろう。
      恋はうれしい、嬉しい恋が積もれば、恋をせぬ昔がかえって恋しかろう。うまい物も食わねば惜しい。少し食えば<ruby>飽<rt>あ</rt></ruby>き足らぬ。存分食えばあとが不愉快だ。……</p>
    <p>たちまちシェレーの<ruby>雲雀<rt>ひばり</rt></ruby>の詩<footnote>P. B. Shelleyの「To a Skylark」（1820年）、第18連。</footnote>を思い出して、
      口のうちで覚えたところだけ<ruby>暗<rt>あん</rt>誦<rt>しょう</rt></ruby>して見たが、覚えているところは二三句しかなかった。その二三句のなかにこんなのがある。</p>
    <verse lang="en">
      We look before and after
      And pine for what is not
    </verse>
    <p>「前をみては、<ruby>後<rt>しり</rt></ruby>えを見ては、<ruby>物<rt>もの</rt>欲<rt>ほ</rt></ruby>しと、あこがるるかなわれ。腹からの、笑といえど、苦しみの、そこにあるべし。うつくしき、<ruby>極<rt>きわ</rt></ruby>みの歌に、悲しさの、極みの<ruby>想<rt>おもい</rt></ruby>、<ruby>籠<rt>こも</rt></ruby>るとぞ知れ」</p>
  </section>

  <section><title>この本について</title>
    <columns count="2" gap="2em" rule="0.3pt">
      <p>『草枕』は明治39年9月、雑誌『新小説』に発表された。ここに収めたのは、全13章のうち最初の章の一部である。</p>
      <p>判型はB6、本文は9ポイントで、1行42字、1頁16行。PDFは右から左へめくる。2桁までの数字は自然に立ち、<tcy>100</tcy>のような数も指定すれば一字に収まる。
        「これは本当か!?」「（そうだ）。」のように約物が続くところでは、空きを詰める。</p>
      <ol><li>葛&#xE0100;飾と葛&#xE0101;城のように、異体字も選べる。</li><li><strong>太字</strong>や<u>傍線</u>も使える。</li></ol>
    </columns>
  </section>
</document>
