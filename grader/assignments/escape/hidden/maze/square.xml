<?xml version="1.0" encoding="UTF-8"?>
<!-- A square spiral. -->
<world width="720" height="600" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="280" y="300" within="25"/>
  <nest x="620" y="300" size="50"/>

  <rock x="230" y="370"/><rock x="246" y="370"/><rock x="261" y="370"/><rock x="277" y="370"/>
  <rock x="292" y="370"/><rock x="308" y="370"/><rock x="323" y="370"/><rock x="339" y="370"/>
  <rock x="354" y="370"/><rock x="370" y="370"/><rock x="370" y="354"/><rock x="370" y="339"/>
  <rock x="370" y="323"/><rock x="370" y="308"/><rock x="370" y="292"/><rock x="370" y="277"/>
  <rock x="370" y="261"/><rock x="370" y="246"/><rock x="370" y="230"/><rock x="353" y="230"/>
  <rock x="336" y="230"/><rock x="319" y="230"/><rock x="302" y="230"/><rock x="286" y="230"/>
  <rock x="269" y="230"/><rock x="252" y="230"/><rock x="235" y="230"/><rock x="218" y="230"/>
  <rock x="201" y="230"/><rock x="184" y="230"/><rock x="168" y="230"/><rock x="151" y="230"/>
  <rock x="134" y="230"/><rock x="117" y="230"/><rock x="100" y="230"/><rock x="100" y="247"/>
  <rock x="100" y="264"/><rock x="100" y="281"/><rock x="100" y="298"/><rock x="100" y="314"/>
  <rock x="100" y="331"/><rock x="100" y="348"/><rock x="100" y="365"/><rock x="100" y="382"/>
  <rock x="100" y="399"/><rock x="100" y="416"/><rock x="100" y="432"/><rock x="100" y="449"/>
  <rock x="100" y="466"/><rock x="100" y="483"/><rock x="100" y="500"/><rock x="117" y="500"/>
  <rock x="133" y="500"/><rock x="150" y="500"/><rock x="167" y="500"/><rock x="183" y="500"/>
  <rock x="200" y="500"/><rock x="217" y="500"/><rock x="233" y="500"/><rock x="250" y="500"/>
  <rock x="267" y="500"/><rock x="283" y="500"/><rock x="300" y="500"/><rock x="317" y="500"/>
  <rock x="333" y="500"/><rock x="350" y="500"/><rock x="367" y="500"/><rock x="383" y="500"/>
  <rock x="400" y="500"/><rock x="417" y="500"/><rock x="433" y="500"/><rock x="450" y="500"/>
  <rock x="467" y="500"/><rock x="483" y="500"/><rock x="500" y="500"/><rock x="500" y="483"/>
  <rock x="500" y="467"/><rock x="500" y="450"/><rock x="500" y="433"/><rock x="500" y="417"/>
  <rock x="500" y="400"/><rock x="500" y="383"/><rock x="500" y="367"/><rock x="500" y="350"/>
  <rock x="500" y="333"/><rock x="500" y="317"/><rock x="500" y="300"/><rock x="500" y="283"/>
  <rock x="500" y="267"/><rock x="500" y="250"/><rock x="500" y="233"/><rock x="500" y="217"/>
  <rock x="500" y="200"/><rock x="500" y="183"/><rock x="500" y="167"/><rock x="500" y="150"/>
  <rock x="500" y="133"/><rock x="500" y="117"/><rock x="500" y="100"/><rock x="483" y="100"/>
  <rock x="467" y="100"/><rock x="450" y="100"/><rock x="433" y="100"/><rock x="417" y="100"/>
  <rock x="400" y="100"/><rock x="383" y="100"/><rock x="367" y="100"/><rock x="350" y="100"/>
  <rock x="333" y="100"/><rock x="317" y="100"/><rock x="300" y="100"/><rock x="283" y="100"/>
  <rock x="267" y="100"/><rock x="250" y="100"/><rock x="233" y="100"/><rock x="217" y="100"/>
  <rock x="200" y="100"/><rock x="183" y="100"/><rock x="167" y="100"/><rock x="150" y="100"/>
  <rock x="133" y="100"/><rock x="117" y="100"/><rock x="100" y="100"/>
</world>
