<document paper="A4" margin="15mm">
  <p>
    <barcode type="ean13">400638133393</barcode>
    <barcode type="ean8">9638507</barcode>
    <barcode type="upca">03600029145</barcode>
    <barcode type="ean13" module="0.264mm" height="14mm">978-0-306-40615-7</barcode>
  </p>
  <barcode type="gs1-128">(01)09501101530003(17)270331(10)AB-123</barcode>
  <barcode type="itf">1540014128876</barcode>
  <p>
    <barcode type="code39" check="yes">HC-0141</barcode>
    <barcode type="itf">123456</barcode>
    <barcode type="code128" caption="yes">Hc-0141</barcode>
  </p>
  <p>
    <barcode type="datamatrix">Grüße</barcode>
    <barcode type="datamatrix" caption="yes">(01)09501101530003(17)270331(10)AB-123(21)42</barcode>
    <barcode type="aztec">Seat 14C, coach B</barcode>
    <barcode type="pdf417">M1DOE/JANE EABC123 LHRJFKBA 0117</barcode>
  </p>
</document>
