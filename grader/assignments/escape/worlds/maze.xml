<?xml version="1.0" encoding="UTF-8"?>
<!-- A spiral, and then a bay that catches whoever comes out of it. -->
<world width="1220" height="610" boundary="bounce" title="Maze" time="20" trails="40">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="363" y="270" within="25"/>
  <nest x="1113" y="270" size="50"/>

  <rock x="437" y="312"/><rock x="431" y="327"/><rock x="423" y="340"/><rock x="412" y="352"/>
  <rock x="399" y="362"/><rock x="385" y="369"/><rock x="370" y="374"/><rock x="354" y="377"/>
  <rock x="338" y="377"/><rock x="322" y="375"/><rock x="307" y="371"/><rock x="292" y="365"/>
  <rock x="278" y="356"/><rock x="266" y="346"/><rock x="255" y="335"/><rock x="245" y="322"/>
  <rock x="237" y="307"/><rock x="232" y="292"/><rock x="228" y="277"/><rock x="225" y="261"/>
  <rock x="225" y="245"/><rock x="227" y="229"/><rock x="230" y="212"/><rock x="235" y="197"/>
  <rock x="242" y="183"/><rock x="250" y="169"/><rock x="260" y="156"/><rock x="271" y="145"/>
  <rock x="283" y="134"/><rock x="297" y="124"/><rock x="312" y="116"/><rock x="327" y="110"/>
  <rock x="342" y="105"/><rock x="357" y="102"/><rock x="373" y="101"/><rock x="390" y="100"/>
  <rock x="406" y="102"/><rock x="422" y="105"/><rock x="438" y="109"/><rock x="454" y="115"/>
  <rock x="470" y="123"/><rock x="484" y="132"/><rock x="496" y="142"/><rock x="508" y="153"/>
  <rock x="519" y="164"/><rock x="529" y="177"/><rock x="537" y="190"/><rock x="545" y="205"/>
  <rock x="552" y="220"/><rock x="557" y="235"/><rock x="561" y="251"/><rock x="563" y="268"/>
  <rock x="564" y="285"/><rock x="564" y="302"/><rock x="562" y="319"/><rock x="559" y="336"/>
  <rock x="554" y="353"/><rock x="548" y="370"/><rock x="542" y="384"/><rock x="534" y="398"/>
  <rock x="525" y="411"/><rock x="515" y="423"/><rock x="505" y="435"/><rock x="493" y="446"/>
  <rock x="480" y="456"/><rock x="467" y="466"/><rock x="453" y="474"/><rock x="438" y="482"/>
  <rock x="423" y="488"/><rock x="407" y="493"/><rock x="391" y="497"/><rock x="374" y="500"/>
  <rock x="357" y="502"/><rock x="340" y="502"/><rock x="323" y="501"/><rock x="305" y="499"/>
  <rock x="288" y="496"/><rock x="271" y="491"/><rock x="255" y="485"/><rock x="238" y="477"/>
  <rock x="223" y="469"/><rock x="207" y="459"/><rock x="195" y="450"/><rock x="183" y="440"/>
  <rock x="172" y="429"/><rock x="161" y="417"/><rock x="151" y="405"/><rock x="142" y="392"/>
  <rock x="134" y="378"/><rock x="126" y="364"/><rock x="119" y="349"/><rock x="114" y="334"/>
  <rock x="109" y="318"/><rock x="105" y="302"/><rock x="102" y="286"/><rock x="101" y="269"/>
  <rock x="100" y="253"/><rock x="100" y="236"/><rock x="102" y="219"/><rock x="104" y="203"/>
  <rock x="108" y="186"/>

  <rock x="773" y="440"/><rock x="790" y="440"/><rock x="806" y="440"/><rock x="823" y="440"/>
  <rock x="839" y="440"/><rock x="856" y="440"/><rock x="872" y="440"/><rock x="888" y="440"/>
  <rock x="905" y="440"/><rock x="921" y="440"/><rock x="938" y="440"/><rock x="954" y="440"/>
  <rock x="971" y="440"/><rock x="987" y="440"/><rock x="1003" y="440"/><rock x="1003" y="423"/>
  <rock x="1003" y="406"/><rock x="1003" y="389"/><rock x="1003" y="372"/><rock x="1003" y="355"/>
  <rock x="1003" y="338"/><rock x="1003" y="321"/><rock x="1003" y="304"/><rock x="1003" y="287"/>
  <rock x="1003" y="270"/><rock x="1003" y="253"/><rock x="1003" y="236"/><rock x="1003" y="219"/>
  <rock x="1003" y="202"/><rock x="1003" y="185"/><rock x="1003" y="168"/><rock x="1003" y="151"/>
  <rock x="1003" y="134"/><rock x="1003" y="117"/><rock x="1003" y="100"/><rock x="987" y="100"/>
  <rock x="971" y="100"/><rock x="954" y="100"/><rock x="938" y="100"/><rock x="921" y="100"/>
  <rock x="905" y="100"/><rock x="888" y="100"/><rock x="872" y="100"/><rock x="856" y="100"/>
  <rock x="839" y="100"/><rock x="823" y="100"/><rock x="806" y="100"/><rock x="790" y="100"/>
  <rock x="773" y="100"/>
</world>
