<?xml version="1.0" encoding="UTF-8"?>
<!-- A spiral that winds the other way. -->
<world width="760" height="920" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="410" y="379" within="25"/>
  <nest x="394" y="813" size="50"/>

  <rock x="395" y="462"/><rock x="410" y="467"/><rock x="426" y="469"/><rock x="442" y="468"/>
  <rock x="457" y="465"/><rock x="472" y="459"/><rock x="485" y="451"/><rock x="498" y="441"/>
  <rock x="509" y="429"/><rock x="517" y="416"/><rock x="524" y="401"/><rock x="529" y="386"/>
  <rock x="531" y="369"/><rock x="532" y="353"/><rock x="530" y="337"/><rock x="526" y="322"/>
  <rock x="520" y="306"/><rock x="513" y="292"/><rock x="503" y="279"/><rock x="493" y="267"/>
  <rock x="480" y="256"/><rock x="467" y="247"/><rock x="452" y="239"/><rock x="437" y="233"/>
  <rock x="422" y="229"/><rock x="406" y="227"/><rock x="390" y="226"/><rock x="374" y="227"/>
  <rock x="357" y="229"/><rock x="341" y="234"/><rock x="325" y="240"/><rock x="311" y="247"/>
  <rock x="298" y="256"/><rock x="285" y="266"/><rock x="273" y="277"/><rock x="263" y="289"/>
  <rock x="253" y="303"/><rock x="245" y="317"/><rock x="238" y="333"/><rock x="233" y="349"/>
  <rock x="229" y="366"/><rock x="226" y="383"/><rock x="226" y="399"/><rock x="226" y="414"/>
  <rock x="228" y="430"/><rock x="232" y="446"/><rock x="237" y="461"/><rock x="243" y="477"/>
  <rock x="250" y="491"/><rock x="259" y="506"/><rock x="269" y="519"/><rock x="280" y="532"/>
  <rock x="293" y="543"/><rock x="306" y="554"/><rock x="320" y="564"/><rock x="336" y="572"/>
  <rock x="352" y="579"/><rock x="366" y="585"/><rock x="381" y="589"/><rock x="397" y="592"/>
  <rock x="413" y="594"/><rock x="429" y="595"/><rock x="445" y="594"/><rock x="461" y="592"/>
  <rock x="477" y="589"/><rock x="493" y="585"/><rock x="508" y="580"/><rock x="524" y="573"/>
  <rock x="539" y="566"/><rock x="553" y="557"/><rock x="567" y="547"/><rock x="580" y="536"/>
  <rock x="592" y="524"/><rock x="604" y="511"/><rock x="614" y="497"/><rock x="624" y="482"/>
  <rock x="632" y="467"/><rock x="639" y="451"/><rock x="646" y="434"/><rock x="650" y="417"/>
  <rock x="654" y="399"/><rock x="656" y="384"/><rock x="657" y="368"/><rock x="657" y="352"/>
  <rock x="656" y="336"/><rock x="654" y="321"/><rock x="652" y="305"/><rock x="647" y="289"/>
  <rock x="643" y="274"/><rock x="637" y="259"/><rock x="630" y="244"/><rock x="622" y="230"/>
  <rock x="613" y="216"/><rock x="603" y="203"/><rock x="593" y="190"/><rock x="581" y="178"/>
  <rock x="569" y="166"/><rock x="556" y="156"/><rock x="542" y="146"/><rock x="528" y="137"/>
  <rock x="512" y="129"/><rock x="497" y="121"/><rock x="481" y="115"/><rock x="464" y="110"/>
  <rock x="447" y="106"/><rock x="430" y="103"/><rock x="413" y="101"/><rock x="395" y="100"/>
  <rock x="377" y="100"/><rock x="360" y="101"/><rock x="342" y="104"/><rock x="324" y="107"/>
  <rock x="310" y="112"/><rock x="295" y="116"/><rock x="281" y="122"/><rock x="267" y="128"/>
  <rock x="254" y="135"/><rock x="240" y="142"/><rock x="228" y="151"/><rock x="215" y="160"/>
  <rock x="203" y="170"/><rock x="192" y="180"/><rock x="181" y="192"/><rock x="170" y="203"/>
  <rock x="161" y="216"/><rock x="151" y="228"/><rock x="143" y="242"/><rock x="135" y="255"/>
  <rock x="128" y="270"/><rock x="121" y="284"/><rock x="116" y="299"/><rock x="111" y="315"/>
  <rock x="107" y="330"/><rock x="104" y="346"/><rock x="102" y="362"/><rock x="100" y="379"/>
</world>
