<?xml version="1.0" encoding="UTF-8"?>
<!-- A wide and shallow bay. -->
<world width="760" height="570" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="530" y="285" within="25"/>
  <nest x="380" y="100" size="50"/>

  <rock x="455" y="360"/><rock x="455" y="376"/><rock x="455" y="391"/><rock x="455" y="407"/>
  <rock x="455" y="423"/><rock x="455" y="439"/><rock x="455" y="454"/><rock x="455" y="470"/>
  <rock x="471" y="470"/><rock x="487" y="470"/><rock x="502" y="470"/><rock x="518" y="470"/>
  <rock x="534" y="470"/><rock x="550" y="470"/><rock x="565" y="470"/><rock x="581" y="470"/>
  <rock x="597" y="470"/><rock x="613" y="470"/><rock x="628" y="470"/><rock x="644" y="470"/>
  <rock x="660" y="470"/><rock x="660" y="454"/><rock x="660" y="438"/><rock x="660" y="421"/>
  <rock x="660" y="405"/><rock x="660" y="389"/><rock x="660" y="372"/><rock x="660" y="356"/>
  <rock x="660" y="340"/><rock x="660" y="324"/><rock x="660" y="308"/><rock x="660" y="291"/>
  <rock x="660" y="275"/><rock x="660" y="259"/><rock x="660" y="242"/><rock x="660" y="226"/>
  <rock x="660" y="210"/><rock x="643" y="210"/><rock x="626" y="210"/><rock x="609" y="210"/>
  <rock x="592" y="210"/><rock x="575" y="210"/><rock x="558" y="210"/><rock x="541" y="210"/>
  <rock x="524" y="210"/><rock x="507" y="210"/><rock x="490" y="210"/><rock x="473" y="210"/>
  <rock x="456" y="210"/><rock x="439" y="210"/><rock x="422" y="210"/><rock x="405" y="210"/>
  <rock x="388" y="210"/><rock x="372" y="210"/><rock x="355" y="210"/><rock x="338" y="210"/>
  <rock x="321" y="210"/><rock x="304" y="210"/><rock x="287" y="210"/><rock x="270" y="210"/>
  <rock x="253" y="210"/><rock x="236" y="210"/><rock x="219" y="210"/><rock x="202" y="210"/>
  <rock x="185" y="210"/><rock x="168" y="210"/><rock x="151" y="210"/><rock x="134" y="210"/>
  <rock x="117" y="210"/><rock x="100" y="210"/><rock x="100" y="226"/><rock x="100" y="242"/>
  <rock x="100" y="259"/><rock x="100" y="275"/><rock x="100" y="291"/><rock x="100" y="308"/>
  <rock x="100" y="324"/><rock x="100" y="340"/><rock x="100" y="356"/><rock x="100" y="372"/>
  <rock x="100" y="389"/><rock x="100" y="405"/><rock x="100" y="421"/><rock x="100" y="438"/>
  <rock x="100" y="454"/><rock x="100" y="470"/><rock x="116" y="470"/><rock x="132" y="470"/>
  <rock x="147" y="470"/><rock x="163" y="470"/><rock x="179" y="470"/><rock x="195" y="470"/>
  <rock x="210" y="470"/><rock x="226" y="470"/><rock x="242" y="470"/><rock x="258" y="470"/>
  <rock x="273" y="470"/><rock x="289" y="470"/><rock x="305" y="470"/><rock x="305" y="454"/>
  <rock x="305" y="439"/><rock x="305" y="423"/><rock x="305" y="407"/><rock x="305" y="391"/>
  <rock x="305" y="376"/><rock x="305" y="360"/>
</world>
