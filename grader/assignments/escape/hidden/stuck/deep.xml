<?xml version="1.0" encoding="UTF-8"?>
<!-- A long bay, on a slant. -->
<world width="770" height="750" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="460" y="320" within="25"/>
  <nest x="630" y="128" size="50"/>

  <rock x="374" y="460"/><rock x="361" y="469"/><rock x="348" y="478"/><rock x="335" y="487"/>
  <rock x="322" y="496"/><rock x="309" y="506"/><rock x="296" y="515"/><rock x="283" y="524"/>
  <rock x="270" y="533"/><rock x="257" y="542"/><rock x="243" y="551"/><rock x="252" y="564"/>
  <rock x="261" y="576"/><rock x="269" y="588"/><rock x="278" y="601"/><rock x="286" y="613"/>
  <rock x="295" y="625"/><rock x="304" y="637"/><rock x="312" y="650"/><rock x="326" y="640"/>
  <rock x="339" y="631"/><rock x="353" y="621"/><rock x="366" y="612"/><rock x="380" y="602"/>
  <rock x="394" y="593"/><rock x="407" y="583"/><rock x="421" y="574"/><rock x="434" y="564"/>
  <rock x="448" y="555"/><rock x="461" y="545"/><rock x="475" y="536"/><rock x="488" y="526"/>
  <rock x="502" y="517"/><rock x="515" y="507"/><rock x="529" y="498"/><rock x="543" y="488"/>
  <rock x="556" y="479"/><rock x="570" y="469"/><rock x="583" y="460"/><rock x="597" y="451"/>
  <rock x="610" y="441"/><rock x="624" y="432"/><rock x="637" y="422"/><rock x="651" y="413"/>
  <rock x="664" y="403"/><rock x="655" y="389"/><rock x="645" y="376"/><rock x="636" y="362"/>
  <rock x="626" y="348"/><rock x="616" y="334"/><rock x="607" y="320"/><rock x="597" y="307"/>
  <rock x="587" y="293"/><rock x="578" y="279"/><rock x="568" y="265"/><rock x="558" y="252"/>
  <rock x="549" y="238"/><rock x="539" y="224"/><rock x="529" y="210"/><rock x="520" y="196"/>
  <rock x="510" y="183"/><rock x="500" y="169"/><rock x="491" y="155"/><rock x="481" y="141"/>
  <rock x="472" y="128"/><rock x="462" y="114"/><rock x="452" y="100"/><rock x="439" y="109"/>
  <rock x="425" y="119"/><rock x="412" y="128"/><rock x="398" y="138"/><rock x="384" y="147"/>
  <rock x="371" y="157"/><rock x="357" y="166"/><rock x="344" y="176"/><rock x="330" y="185"/>
  <rock x="317" y="195"/><rock x="303" y="204"/><rock x="290" y="214"/><rock x="276" y="223"/>
  <rock x="263" y="233"/><rock x="249" y="242"/><rock x="235" y="252"/><rock x="222" y="261"/>
  <rock x="208" y="271"/><rock x="195" y="280"/><rock x="181" y="290"/><rock x="168" y="299"/>
  <rock x="154" y="309"/><rock x="141" y="318"/><rock x="127" y="328"/><rock x="114" y="337"/>
  <rock x="100" y="347"/><rock x="109" y="359"/><rock x="117" y="371"/><rock x="126" y="383"/>
  <rock x="134" y="396"/><rock x="143" y="408"/><rock x="152" y="420"/><rock x="160" y="433"/>
  <rock x="169" y="445"/><rock x="182" y="436"/><rock x="195" y="427"/><rock x="208" y="417"/>
  <rock x="221" y="408"/><rock x="234" y="399"/><rock x="247" y="390"/><rock x="261" y="381"/>
  <rock x="274" y="372"/><rock x="287" y="362"/><rock x="300" y="353"/>
</world>
