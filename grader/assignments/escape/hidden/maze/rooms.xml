<?xml version="1.0" encoding="UTF-8"?>
<!-- A room inside a room, with their doors on opposite sides. -->
<world width="700" height="820" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="350" y="490" within="25"/>
  <nest x="350" y="100" size="50"/>

  <rock x="290" y="360"/><rock x="273" y="360"/><rock x="257" y="360"/><rock x="240" y="360"/>
  <rock x="240" y="377"/><rock x="240" y="394"/><rock x="240" y="411"/><rock x="240" y="428"/>
  <rock x="240" y="445"/><rock x="240" y="462"/><rock x="240" y="478"/><rock x="240" y="495"/>
  <rock x="240" y="512"/><rock x="240" y="529"/><rock x="240" y="546"/><rock x="240" y="563"/>
  <rock x="240" y="580"/><rock x="257" y="580"/><rock x="274" y="580"/><rock x="291" y="580"/>
  <rock x="308" y="580"/><rock x="325" y="580"/><rock x="342" y="580"/><rock x="358" y="580"/>
  <rock x="375" y="580"/><rock x="392" y="580"/><rock x="409" y="580"/><rock x="426" y="580"/>
  <rock x="443" y="580"/><rock x="460" y="580"/><rock x="460" y="563"/><rock x="460" y="546"/>
  <rock x="460" y="529"/><rock x="460" y="512"/><rock x="460" y="495"/><rock x="460" y="478"/>
  <rock x="460" y="462"/><rock x="460" y="445"/><rock x="460" y="428"/><rock x="460" y="411"/>
  <rock x="460" y="394"/><rock x="460" y="377"/><rock x="460" y="360"/><rock x="443" y="360"/>
  <rock x="427" y="360"/><rock x="410" y="360"/>

  <rock x="420" y="720"/><rock x="436" y="720"/><rock x="453" y="720"/><rock x="469" y="720"/>
  <rock x="485" y="720"/><rock x="502" y="720"/><rock x="518" y="720"/><rock x="535" y="720"/>
  <rock x="551" y="720"/><rock x="567" y="720"/><rock x="584" y="720"/><rock x="600" y="720"/>
  <rock x="600" y="703"/><rock x="600" y="687"/><rock x="600" y="670"/><rock x="600" y="653"/>
  <rock x="600" y="637"/><rock x="600" y="620"/><rock x="600" y="603"/><rock x="600" y="587"/>
  <rock x="600" y="570"/><rock x="600" y="553"/><rock x="600" y="537"/><rock x="600" y="520"/>
  <rock x="600" y="503"/><rock x="600" y="487"/><rock x="600" y="470"/><rock x="600" y="453"/>
  <rock x="600" y="437"/><rock x="600" y="420"/><rock x="600" y="403"/><rock x="600" y="387"/>
  <rock x="600" y="370"/><rock x="600" y="353"/><rock x="600" y="337"/><rock x="600" y="320"/>
  <rock x="600" y="303"/><rock x="600" y="287"/><rock x="600" y="270"/><rock x="600" y="253"/>
  <rock x="600" y="237"/><rock x="600" y="220"/><rock x="583" y="220"/><rock x="567" y="220"/>
  <rock x="550" y="220"/><rock x="533" y="220"/><rock x="517" y="220"/><rock x="500" y="220"/>
  <rock x="483" y="220"/><rock x="467" y="220"/><rock x="450" y="220"/><rock x="433" y="220"/>
  <rock x="417" y="220"/><rock x="400" y="220"/><rock x="383" y="220"/><rock x="367" y="220"/>
  <rock x="350" y="220"/><rock x="333" y="220"/><rock x="317" y="220"/><rock x="300" y="220"/>
  <rock x="283" y="220"/><rock x="267" y="220"/><rock x="250" y="220"/><rock x="233" y="220"/>
  <rock x="217" y="220"/><rock x="200" y="220"/><rock x="183" y="220"/><rock x="167" y="220"/>
  <rock x="150" y="220"/><rock x="133" y="220"/><rock x="117" y="220"/><rock x="100" y="220"/>
  <rock x="100" y="237"/><rock x="100" y="253"/><rock x="100" y="270"/><rock x="100" y="287"/>
  <rock x="100" y="303"/><rock x="100" y="320"/><rock x="100" y="337"/><rock x="100" y="353"/>
  <rock x="100" y="370"/><rock x="100" y="387"/><rock x="100" y="403"/><rock x="100" y="420"/>
  <rock x="100" y="437"/><rock x="100" y="453"/><rock x="100" y="470"/><rock x="100" y="487"/>
  <rock x="100" y="503"/><rock x="100" y="520"/><rock x="100" y="537"/><rock x="100" y="553"/>
  <rock x="100" y="570"/><rock x="100" y="587"/><rock x="100" y="603"/><rock x="100" y="620"/>
  <rock x="100" y="637"/><rock x="100" y="653"/><rock x="100" y="670"/><rock x="100" y="687"/>
  <rock x="100" y="703"/><rock x="100" y="720"/><rock x="116" y="720"/><rock x="133" y="720"/>
  <rock x="149" y="720"/><rock x="165" y="720"/><rock x="182" y="720"/><rock x="198" y="720"/>
  <rock x="215" y="720"/><rock x="231" y="720"/><rock x="247" y="720"/><rock x="264" y="720"/>
  <rock x="280" y="720"/>
</world>
