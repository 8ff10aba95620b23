<?xml version="1.0" encoding="UTF-8"?>
<!-- The nest is just behind the bay, but the way there begins by flying away from it. -->
<world width="680" height="580" boundary="bounce" title="Stuck" time="20" trails="40">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="317" y="290" within="25"/>
  <nest x="577" y="290" size="50"/>

  <rock x="226" y="358"/><rock x="210" y="358"/><rock x="194" y="358"/><rock x="179" y="358"/>
  <rock x="163" y="358"/><rock x="147" y="358"/><rock x="131" y="358"/><rock x="116" y="358"/>
  <rock x="100" y="358"/><rock x="106" y="372"/><rock x="114" y="386"/><rock x="123" y="400"/>
  <rock x="132" y="412"/><rock x="143" y="424"/><rock x="155" y="435"/><rock x="167" y="444"/>
  <rock x="181" y="453"/><rock x="195" y="461"/><rock x="209" y="467"/><rock x="224" y="472"/>
  <rock x="240" y="476"/><rock x="255" y="478"/><rock x="271" y="479"/><rock x="287" y="479"/>
  <rock x="303" y="478"/><rock x="319" y="475"/><rock x="334" y="471"/><rock x="349" y="466"/>
  <rock x="364" y="459"/><rock x="377" y="451"/><rock x="390" y="442"/><rock x="403" y="432"/>
  <rock x="414" y="421"/><rock x="425" y="409"/><rock x="434" y="396"/><rock x="443" y="383"/>
  <rock x="450" y="369"/><rock x="456" y="354"/><rock x="461" y="339"/><rock x="464" y="323"/>
  <rock x="466" y="308"/><rock x="467" y="292"/><rock x="467" y="276"/><rock x="465" y="260"/>
  <rock x="462" y="244"/><rock x="457" y="229"/><rock x="451" y="214"/><rock x="445" y="200"/>
  <rock x="437" y="186"/><rock x="427" y="173"/><rock x="417" y="161"/><rock x="406" y="150"/>
  <rock x="394" y="140"/><rock x="381" y="130"/><rock x="367" y="122"/><rock x="353" y="116"/>
  <rock x="338" y="110"/><rock x="323" y="105"/><rock x="307" y="102"/><rock x="291" y="100"/>
  <rock x="275" y="100"/><rock x="259" y="101"/><rock x="244" y="103"/><rock x="228" y="106"/>
  <rock x="213" y="111"/><rock x="198" y="117"/><rock x="184" y="124"/><rock x="171" y="133"/>
  <rock x="158" y="142"/><rock x="146" y="153"/><rock x="135" y="164"/><rock x="125" y="177"/>
  <rock x="116" y="190"/><rock x="108" y="203"/><rock x="102" y="218"/><rock x="116" y="221"/>
  <rock x="131" y="221"/><rock x="147" y="221"/><rock x="163" y="221"/><rock x="179" y="221"/>
  <rock x="194" y="221"/><rock x="210" y="221"/><rock x="226" y="221"/>
</world>
