<?xml version="1.0" encoding="UTF-8"?>
<!-- Article 1 of the Universal Declaration of Human Rights. The built-in fonts have all of these scripts. -->
<document lang="en" columns="2" numbered="no" expand="2%">
  <title>All Human Beings</title>
  <subtitle>The first article of the Universal Declaration of Human Rights</subtitle>
  <date value="1948-12-10"/>

  <h3>English</h3>
  <p><q>All human beings are born free and equal in dignity and rights.</q> They are endowed with reason and conscience and should act towards one another in a spirit of brotherhood.</p>
  <div lang="de"><h3>Deutsch</h3>
    <p><q>Alle Menschen sind frei und gleich an Würde und Rechten geboren.</q> Sie sind mit Vernunft und Gewissen begabt und sollen einander im Geist der Brüderlichkeit begegnen.</p></div>
  <div lang="fr"><h3>Français</h3>
    <p><q>Tous les êtres humains naissent libres et égaux en dignité et en droits.</q> Ils sont doués de raison et de conscience et doivent agir les uns envers les autres dans un esprit de fraternité.</p></div>
  <div lang="es"><h3>Español</h3>
    <p><q>Todos los seres humanos nacen libres e iguales en dignidad y derechos</q> y, dotados como están de razón y conciencia, deben comportarse fraternalmente los unos con los otros.</p></div>
  <div lang="pl"><h3>Polski</h3>
    <p><q>Wszyscy ludzie rodzą się wolni i równi pod względem swej godności i swych praw.</q> Są oni obdarzeni rozumem i sumieniem i powinni postępować wobec innych w duchu braterstwa.</p></div>
  <div lang="fi"><h3>Suomi</h3>
    <p><q>Kaikki ihmiset syntyvät vapaina ja tasavertaisina arvoltaan ja oikeuksiltaan.</q> Heille on annettu järki ja omatunto, ja heidän on toimittava toisiaan kohtaan veljeyden hengessä.</p></div>
  <div lang="tr"><h3>Türkçe</h3>
    <p><q>Bütün insanlar hür, haysiyet ve haklar bakımından eşit doğarlar.</q> Akıl ve vicdana sahiptirler ve birbirlerine karşı kardeşlik zihniyeti ile hareket etmelidirler.</p></div>
  <div lang="ru"><h3>Русский</h3>
    <p><q>Все люди рождаются свободными и равными в своем достоинстве и правах.</q> Они наделены разумом и совестью и должны поступать в отношении друг друга в духе братства.</p></div>
  <div lang="el"><h3>Ελληνικά</h3>
    <p><q>Όλοι οι άνθρωποι γεννιούνται ελεύθεροι και ίσοι στην αξιοπρέπεια και τα δικαιώματα.</q> Είναι προικισμένοι με λογική και συνείδηση, και οφείλουν να συμπεριφέρονται μεταξύ τους με πνεύμα αδελφοσύνης.</p></div>
  <div lang="ja" leading="1.7em"><h3 slant="upright">日本語</h3>
    <p><q>すべての<ruby>人<rt>にん</rt>間<rt>げん</rt></ruby>は、生れながらにして<em>自由</em>であり、かつ、<ruby>尊厳<rt>そんげん</rt></ruby>と権利とについて<ruby>平<rt>びょう</rt>等<rt>どう</rt></ruby>である。</q>人間は、理性と良心とを授けられており、
      互いに同胞の精神をもって行動しなければならない。（1948年、Parisで採択）</p></div>
  <div lang="ar" leading="1.6em"><h3 slant="upright">العربية</h3>
    <p>يولد جميع الناس أحرارًا متساوين في الكرامة والحقوق. وقد وهبوا عقلاً وضميرًا وعليهم أن يعامل بعضهم بعضًا بروح الإخاء.</p>
    <ol><li>اعتمد في <span lang="en">Paris, France</span> عام 1948.</li><li>عدد المواد (30) مادة.</li></ol></div>
  <div lang="he"><h3 slant="upright">עברית</h3>
    <p>כל בני אדם נולדו בני חורין ושווים בערכם ובזכויותיהם. כולם חוננו בתבונה ובמצפון, לפיכך חובה עליהם לנהוג איש ברעהו ברוח של אחוה.</p>
    <table align="left decimal">
      <tr><th>הצבעה</th><th>מדינות</th></tr>
      <tr><td>בעד</td><td>48</td></tr>
      <tr><td>נמנעו</td><td>8</td></tr>
    </table></div>
</document>
