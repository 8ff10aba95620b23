<?xml version="1.0" encoding="UTF-8"?>
<!-- One bay after another. -->
<world width="1140" height="650" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="820" y="360" within="25"/>
  <nest x="100" y="300" size="50"/>

  <rock x="907" y="293"/><rock x="923" y="293"/><rock x="939" y="293"/><rock x="954" y="293"/>
  <rock x="970" y="293"/><rock x="986" y="293"/><rock x="1001" y="293"/><rock x="1017" y="293"/>
  <rock x="1033" y="293"/><rock x="1026" y="278"/><rock x="1017" y="263"/><rock x="1007" y="248"/>
  <rock x="996" y="235"/><rock x="984" y="223"/><rock x="970" y="212"/><rock x="956" y="202"/>
  <rock x="940" y="194"/><rock x="924" y="187"/><rock x="908" y="181"/><rock x="891" y="178"/>
  <rock x="874" y="176"/><rock x="856" y="175"/><rock x="839" y="176"/><rock x="822" y="179"/>
  <rock x="805" y="184"/><rock x="788" y="190"/><rock x="773" y="197"/><rock x="758" y="206"/>
  <rock x="744" y="216"/><rock x="731" y="228"/><rock x="719" y="241"/><rock x="708" y="255"/>
  <rock x="699" y="269"/><rock x="691" y="285"/><rock x="685" y="301"/><rock x="680" y="318"/>
  <rock x="677" y="335"/><rock x="675" y="352"/><rock x="675" y="370"/><rock x="677" y="387"/>
  <rock x="680" y="404"/><rock x="685" y="421"/><rock x="692" y="437"/><rock x="700" y="452"/>
  <rock x="709" y="467"/><rock x="720" y="481"/><rock x="732" y="493"/><rock x="745" y="505"/>
  <rock x="759" y="515"/><rock x="774" y="524"/><rock x="790" y="531"/><rock x="807" y="537"/>
  <rock x="823" y="541"/><rock x="841" y="544"/><rock x="858" y="545"/><rock x="875" y="544"/>
  <rock x="893" y="542"/><rock x="910" y="538"/><rock x="926" y="533"/><rock x="942" y="526"/>
  <rock x="957" y="517"/><rock x="972" y="507"/><rock x="985" y="496"/><rock x="997" y="484"/>
  <rock x="1008" y="470"/><rock x="1018" y="456"/><rock x="1026" y="440"/><rock x="1017" y="427"/>
  <rock x="1001" y="427"/><rock x="986" y="427"/><rock x="970" y="427"/><rock x="954" y="427"/>
  <rock x="939" y="427"/><rock x="923" y="427"/><rock x="907" y="427"/>

  <rock x="390" y="225"/><rock x="406" y="225"/><rock x="421" y="225"/><rock x="437" y="225"/>
  <rock x="453" y="225"/><rock x="469" y="225"/><rock x="484" y="225"/><rock x="500" y="225"/>
  <rock x="500" y="209"/><rock x="500" y="194"/><rock x="500" y="178"/><rock x="500" y="162"/>
  <rock x="500" y="147"/><rock x="500" y="131"/><rock x="500" y="116"/><rock x="500" y="100"/>
  <rock x="484" y="100"/><rock x="467" y="100"/><rock x="451" y="100"/><rock x="434" y="100"/>
  <rock x="418" y="100"/><rock x="401" y="100"/><rock x="385" y="100"/><rock x="368" y="100"/>
  <rock x="352" y="100"/><rock x="335" y="100"/><rock x="319" y="100"/><rock x="302" y="100"/>
  <rock x="286" y="100"/><rock x="269" y="100"/><rock x="253" y="100"/><rock x="236" y="100"/>
  <rock x="220" y="100"/><rock x="220" y="117"/><rock x="220" y="133"/><rock x="220" y="150"/>
  <rock x="220" y="167"/><rock x="220" y="183"/><rock x="220" y="200"/><rock x="220" y="217"/>
  <rock x="220" y="233"/><rock x="220" y="250"/><rock x="220" y="267"/><rock x="220" y="283"/>
  <rock x="220" y="300"/><rock x="220" y="317"/><rock x="220" y="333"/><rock x="220" y="350"/>
  <rock x="220" y="367"/><rock x="220" y="383"/><rock x="220" y="400"/><rock x="220" y="417"/>
  <rock x="220" y="433"/><rock x="220" y="450"/><rock x="220" y="467"/><rock x="220" y="483"/>
  <rock x="220" y="500"/><rock x="236" y="500"/><rock x="253" y="500"/><rock x="269" y="500"/>
  <rock x="286" y="500"/><rock x="302" y="500"/><rock x="319" y="500"/><rock x="335" y="500"/>
  <rock x="352" y="500"/><rock x="368" y="500"/><rock x="385" y="500"/><rock x="401" y="500"/>
  <rock x="418" y="500"/><rock x="434" y="500"/><rock x="451" y="500"/><rock x="467" y="500"/>
  <rock x="484" y="500"/><rock x="500" y="500"/><rock x="500" y="484"/><rock x="500" y="469"/>
  <rock x="500" y="453"/><rock x="500" y="438"/><rock x="500" y="422"/><rock x="500" y="406"/>
  <rock x="500" y="391"/><rock x="500" y="375"/><rock x="484" y="375"/><rock x="469" y="375"/>
  <rock x="453" y="375"/><rock x="437" y="375"/><rock x="421" y="375"/><rock x="406" y="375"/>
  <rock x="390" y="375"/>
</world>
