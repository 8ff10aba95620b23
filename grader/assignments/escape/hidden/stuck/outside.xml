<?xml version="1.0" encoding="UTF-8"?>
<!-- The flock starts outside, and flies into the bay. -->
<world width="660" height="660" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="100" y="100" within="25"/>
  <nest x="560" y="560" size="50"/>

  <rock x="254" y="356"/><rock x="243" y="344"/><rock x="231" y="333"/><rock x="220" y="321"/>
  <rock x="208" y="310"/><rock x="197" y="298"/><rock x="185" y="287"/><rock x="174" y="275"/>
  <rock x="162" y="264"/><rock x="150" y="252"/><rock x="145" y="268"/><rock x="140" y="284"/>
  <rock x="136" y="300"/><rock x="134" y="317"/><rock x="133" y="333"/><rock x="134" y="350"/>
  <rock x="136" y="367"/><rock x="140" y="383"/><rock x="145" y="399"/><rock x="151" y="415"/>
  <rock x="158" y="430"/><rock x="167" y="444"/><rock x="177" y="457"/><rock x="188" y="470"/>
  <rock x="200" y="482"/><rock x="213" y="493"/><rock x="226" y="502"/><rock x="241" y="510"/>
  <rock x="256" y="518"/><rock x="272" y="524"/><rock x="288" y="528"/><rock x="304" y="531"/>
  <rock x="321" y="533"/><rock x="338" y="533"/><rock x="354" y="532"/><rock x="371" y="530"/>
  <rock x="387" y="526"/><rock x="403" y="521"/><rock x="418" y="514"/><rock x="433" y="507"/>
  <rock x="447" y="497"/><rock x="461" y="487"/><rock x="473" y="476"/><rock x="485" y="464"/>
  <rock x="495" y="451"/><rock x="504" y="437"/><rock x="512" y="422"/><rock x="519" y="407"/>
  <rock x="525" y="391"/><rock x="529" y="375"/><rock x="532" y="358"/><rock x="533" y="342"/>
  <rock x="533" y="325"/><rock x="532" y="308"/><rock x="529" y="292"/><rock x="525" y="276"/>
  <rock x="519" y="260"/><rock x="512" y="245"/><rock x="504" y="230"/><rock x="495" y="216"/>
  <rock x="485" y="203"/><rock x="473" y="191"/><rock x="461" y="179"/><rock x="447" y="169"/>
  <rock x="433" y="160"/><rock x="418" y="153"/><rock x="403" y="146"/><rock x="387" y="141"/>
  <rock x="371" y="137"/><rock x="354" y="134"/><rock x="338" y="134"/><rock x="321" y="134"/>
  <rock x="304" y="136"/><rock x="288" y="139"/><rock x="272" y="143"/><rock x="256" y="149"/>
  <rock x="264" y="162"/><rock x="275" y="174"/><rock x="287" y="185"/><rock x="298" y="197"/>
  <rock x="310" y="208"/><rock x="321" y="220"/><rock x="333" y="231"/><rock x="344" y="243"/>
  <rock x="356" y="254"/>
</world>
