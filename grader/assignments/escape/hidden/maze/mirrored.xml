<?xml version="1.0" encoding="UTF-8"?>
<!-- The square spiral, mirrored and on a slant. -->
<world width="740" height="740" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="348" y="357" within="25"/>
  <nest x="555" y="101" size="50"/>

  <rock x="332" y="273"/><rock x="346" y="279"/><rock x="360" y="286"/><rock x="374" y="292"/>
  <rock x="388" y="299"/><rock x="402" y="306"/><rock x="417" y="312"/><rock x="431" y="319"/>
  <rock x="445" y="325"/><rock x="459" y="332"/><rock x="452" y="346"/><rock x="446" y="360"/>
  <rock x="439" y="374"/><rock x="433" y="388"/><rock x="426" y="402"/><rock x="419" y="417"/>
  <rock x="413" y="431"/><rock x="406" y="445"/><rock x="400" y="459"/><rock x="384" y="452"/>
  <rock x="369" y="445"/><rock x="354" y="437"/><rock x="338" y="430"/><rock x="323" y="423"/>
  <rock x="308" y="416"/><rock x="293" y="409"/><rock x="277" y="402"/><rock x="262" y="395"/>
  <rock x="247" y="387"/><rock x="231" y="380"/><rock x="216" y="373"/><rock x="201" y="366"/>
  <rock x="186" y="359"/><rock x="170" y="352"/><rock x="155" y="345"/><rock x="162" y="329"/>
  <rock x="169" y="314"/><rock x="176" y="299"/><rock x="183" y="284"/><rock x="191" y="268"/>
  <rock x="198" y="253"/><rock x="205" y="238"/><rock x="212" y="222"/><rock x="219" y="207"/>
  <rock x="226" y="192"/><rock x="233" y="176"/><rock x="241" y="161"/><rock x="248" y="146"/>
  <rock x="255" y="131"/><rock x="262" y="115"/><rock x="269" y="100"/><rock x="284" y="107"/>
  <rock x="299" y="114"/><rock x="314" y="121"/><rock x="329" y="128"/><rock x="345" y="135"/>
  <rock x="360" y="142"/><rock x="375" y="149"/><rock x="390" y="156"/><rock x="405" y="163"/>
  <rock x="420" y="170"/><rock x="435" y="177"/><rock x="450" y="185"/><rock x="465" y="192"/>
  <rock x="481" y="199"/><rock x="496" y="206"/><rock x="511" y="213"/><rock x="526" y="220"/>
  <rock x="541" y="227"/><rock x="556" y="234"/><rock x="571" y="241"/><rock x="586" y="248"/>
  <rock x="601" y="255"/><rock x="616" y="262"/><rock x="632" y="269"/><rock x="625" y="284"/>
  <rock x="617" y="299"/><rock x="610" y="314"/><rock x="603" y="329"/><rock x="596" y="345"/>
  <rock x="589" y="360"/><rock x="582" y="375"/><rock x="575" y="390"/><rock x="568" y="405"/>
  <rock x="561" y="420"/><rock x="554" y="435"/><rock x="547" y="450"/><rock x="540" y="465"/>
  <rock x="533" y="481"/><rock x="526" y="496"/><rock x="519" y="511"/><rock x="512" y="526"/>
  <rock x="505" y="541"/><rock x="498" y="556"/><rock x="491" y="571"/><rock x="484" y="586"/>
  <rock x="477" y="601"/><rock x="470" y="616"/><rock x="463" y="632"/><rock x="447" y="625"/>
  <rock x="432" y="617"/><rock x="417" y="610"/><rock x="402" y="603"/><rock x="387" y="596"/>
  <rock x="372" y="589"/><rock x="357" y="582"/><rock x="342" y="575"/><rock x="327" y="568"/>
  <rock x="311" y="561"/><rock x="296" y="554"/><rock x="281" y="547"/><rock x="266" y="540"/>
  <rock x="251" y="533"/><rock x="236" y="526"/><rock x="221" y="519"/><rock x="206" y="512"/>
  <rock x="191" y="505"/><rock x="176" y="498"/><rock x="160" y="491"/><rock x="145" y="484"/>
  <rock x="130" y="477"/><rock x="115" y="470"/><rock x="100" y="463"/>
</world>
