<?xml version="1.0" encoding="UTF-8"?>
<!-- A round bay that opens to the right. -->
<world width="720" height="630" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="327" y="299" within="25"/>
  <nest x="100" y="451" size="50"/>

  <rock x="430" y="233"/><rock x="446" y="230"/><rock x="463" y="227"/><rock x="479" y="224"/>
  <rock x="496" y="221"/><rock x="513" y="218"/><rock x="529" y="215"/><rock x="546" y="213"/>
  <rock x="562" y="210"/><rock x="579" y="207"/><rock x="595" y="204"/><rock x="585" y="189"/>
  <rock x="576" y="177"/><rock x="565" y="165"/><rock x="554" y="154"/><rock x="542" y="144"/>
  <rock x="529" y="135"/><rock x="515" y="127"/><rock x="501" y="120"/><rock x="487" y="114"/>
  <rock x="472" y="109"/><rock x="456" y="105"/><rock x="441" y="102"/><rock x="425" y="101"/>
  <rock x="410" y="100"/><rock x="394" y="101"/><rock x="378" y="103"/><rock x="363" y="105"/>
  <rock x="348" y="110"/><rock x="333" y="115"/><rock x="318" y="121"/><rock x="304" y="128"/>
  <rock x="291" y="137"/><rock x="278" y="146"/><rock x="266" y="156"/><rock x="255" y="167"/>
  <rock x="245" y="179"/><rock x="235" y="192"/><rock x="227" y="205"/><rock x="219" y="219"/>
  <rock x="212" y="233"/><rock x="207" y="248"/><rock x="203" y="263"/><rock x="199" y="278"/>
  <rock x="197" y="294"/><rock x="196" y="310"/><rock x="197" y="325"/><rock x="198" y="341"/>
  <rock x="200" y="357"/><rock x="204" y="372"/><rock x="209" y="387"/><rock x="215" y="402"/>
  <rock x="222" y="416"/><rock x="229" y="429"/><rock x="238" y="442"/><rock x="248" y="455"/>
  <rock x="259" y="466"/><rock x="270" y="477"/><rock x="282" y="487"/><rock x="295" y="496"/>
  <rock x="309" y="504"/><rock x="323" y="511"/><rock x="338" y="517"/><rock x="353" y="522"/>
  <rock x="368" y="525"/><rock x="383" y="528"/><rock x="399" y="529"/><rock x="415" y="530"/>
  <rock x="431" y="529"/><rock x="446" y="527"/><rock x="462" y="524"/><rock x="477" y="519"/>
  <rock x="492" y="514"/><rock x="506" y="508"/><rock x="520" y="500"/><rock x="533" y="492"/>
  <rock x="546" y="482"/><rock x="558" y="472"/><rock x="569" y="461"/><rock x="579" y="449"/>
  <rock x="588" y="436"/><rock x="597" y="423"/><rock x="604" y="409"/><rock x="611" y="395"/>
  <rock x="616" y="380"/><rock x="620" y="365"/><rock x="606" y="359"/><rock x="589" y="362"/>
  <rock x="572" y="365"/><rock x="556" y="368"/><rock x="539" y="371"/><rock x="523" y="374"/>
  <rock x="506" y="377"/><rock x="490" y="380"/><rock x="473" y="383"/><rock x="457" y="385"/>
</world>
