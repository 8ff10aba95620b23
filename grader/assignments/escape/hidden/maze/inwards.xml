<?xml version="1.0" encoding="UTF-8"?>
<!-- The nest is in the middle of a spiral. -->
<world width="600" height="760" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="378" y="659" within="25"/>
  <nest x="292" y="270" size="50"/>

  <rock x="339" y="352"/><rock x="327" y="361"/><rock x="312" y="369"/><rock x="297" y="374"/>
  <rock x="281" y="377"/><rock x="265" y="377"/><rock x="249" y="375"/><rock x="234" y="370"/>
  <rock x="219" y="364"/><rock x="205" y="355"/><rock x="193" y="345"/><rock x="182" y="333"/>
  <rock x="173" y="320"/><rock x="165" y="305"/><rock x="159" y="291"/><rock x="155" y="276"/>
  <rock x="153" y="260"/><rock x="153" y="243"/><rock x="155" y="227"/><rock x="158" y="210"/>
  <rock x="164" y="196"/><rock x="170" y="181"/><rock x="179" y="168"/><rock x="189" y="155"/>
  <rock x="200" y="143"/><rock x="213" y="132"/><rock x="227" y="123"/><rock x="242" y="115"/>
  <rock x="257" y="109"/><rock x="272" y="105"/><rock x="287" y="102"/><rock x="303" y="100"/>
  <rock x="320" y="100"/><rock x="336" y="102"/><rock x="352" y="105"/><rock x="369" y="109"/>
  <rock x="384" y="116"/><rock x="400" y="124"/><rock x="414" y="133"/><rock x="426" y="143"/>
  <rock x="438" y="154"/><rock x="449" y="165"/><rock x="459" y="178"/><rock x="467" y="192"/>
  <rock x="475" y="206"/><rock x="481" y="222"/><rock x="486" y="237"/><rock x="490" y="254"/>
  <rock x="492" y="270"/><rock x="493" y="287"/><rock x="492" y="305"/><rock x="490" y="322"/>
  <rock x="487" y="339"/><rock x="482" y="356"/><rock x="476" y="370"/><rock x="470" y="384"/>
  <rock x="462" y="398"/><rock x="453" y="411"/><rock x="444" y="424"/><rock x="433" y="436"/>
  <rock x="421" y="447"/><rock x="408" y="457"/><rock x="395" y="467"/><rock x="381" y="475"/>
  <rock x="366" y="482"/><rock x="351" y="489"/><rock x="335" y="494"/><rock x="318" y="498"/>
  <rock x="301" y="501"/><rock x="284" y="503"/><rock x="267" y="503"/><rock x="250" y="502"/>
  <rock x="232" y="500"/><rock x="215" y="496"/><rock x="198" y="491"/><rock x="181" y="485"/>
  <rock x="165" y="478"/><rock x="149" y="469"/><rock x="136" y="460"/><rock x="124" y="451"/>
  <rock x="112" y="441"/><rock x="100" y="430"/>
</world>
