<?xml version="1.0" encoding="UTF-8"?>
<!-- A square bay, with lips that turn in. -->
<world width="600" height="650" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="300" y="350" within="25"/>
  <nest x="270" y="550" size="50"/>

  <rock x="230" y="230"/><rock x="230" y="214"/><rock x="230" y="198"/><rock x="230" y="181"/>
  <rock x="230" y="165"/><rock x="230" y="149"/><rock x="230" y="132"/><rock x="230" y="116"/>
  <rock x="230" y="100"/><rock x="214" y="100"/><rock x="198" y="100"/><rock x="181" y="100"/>
  <rock x="165" y="100"/><rock x="149" y="100"/><rock x="132" y="100"/><rock x="116" y="100"/>
  <rock x="100" y="100"/><rock x="100" y="116"/><rock x="100" y="133"/><rock x="100" y="150"/>
  <rock x="100" y="166"/><rock x="100" y="182"/><rock x="100" y="199"/><rock x="100" y="216"/>
  <rock x="100" y="232"/><rock x="100" y="248"/><rock x="100" y="265"/><rock x="100" y="282"/>
  <rock x="100" y="298"/><rock x="100" y="314"/><rock x="100" y="331"/><rock x="100" y="348"/>
  <rock x="100" y="364"/><rock x="100" y="380"/><rock x="100" y="397"/><rock x="100" y="414"/>
  <rock x="100" y="430"/><rock x="117" y="430"/><rock x="133" y="430"/><rock x="150" y="430"/>
  <rock x="167" y="430"/><rock x="183" y="430"/><rock x="200" y="430"/><rock x="217" y="430"/>
  <rock x="233" y="430"/><rock x="250" y="430"/><rock x="267" y="430"/><rock x="283" y="430"/>
  <rock x="300" y="430"/><rock x="317" y="430"/><rock x="333" y="430"/><rock x="350" y="430"/>
  <rock x="367" y="430"/><rock x="383" y="430"/><rock x="400" y="430"/><rock x="417" y="430"/>
  <rock x="433" y="430"/><rock x="450" y="430"/><rock x="467" y="430"/><rock x="483" y="430"/>
  <rock x="500" y="430"/><rock x="500" y="414"/><rock x="500" y="397"/><rock x="500" y="380"/>
  <rock x="500" y="364"/><rock x="500" y="348"/><rock x="500" y="331"/><rock x="500" y="314"/>
  <rock x="500" y="298"/><rock x="500" y="282"/><rock x="500" y="265"/><rock x="500" y="248"/>
  <rock x="500" y="232"/><rock x="500" y="216"/><rock x="500" y="199"/><rock x="500" y="182"/>
  <rock x="500" y="166"/><rock x="500" y="150"/><rock x="500" y="133"/><rock x="500" y="116"/>
  <rock x="500" y="100"/><rock x="484" y="100"/><rock x="468" y="100"/><rock x="451" y="100"/>
  <rock x="435" y="100"/><rock x="419" y="100"/><rock x="402" y="100"/><rock x="386" y="100"/>
  <rock x="370" y="100"/><rock x="370" y="116"/><rock x="370" y="132"/><rock x="370" y="149"/>
  <rock x="370" y="165"/><rock x="370" y="181"/><rock x="370" y="198"/><rock x="370" y="214"/>
  <rock x="370" y="230"/>
</world>
