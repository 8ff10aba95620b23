<?xml version="1.0" encoding="UTF-8"?>
<!--
  The light is just behind the bay, and the way round is wide open. But it begins by flying away
  from the light, and no force ever asks for that. Watch following and clearance take turns for
  ever on the flocker with arrows.
-->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="900" height="560"
       title="Stuck: so near, and no plan" trails="25" debug="true"
       caption="The way round is wide open, but it begins by flying away from the light. No force ever asks for that."
       try="Ask the hall for weights that would free them. What they lack is a memory, or a plan."
       sliders="lw=0..20, ow=0..20"
       plot="lights_eaten">
  <defaults>
    <flocker speed="4" separation="30" clearance="85" cone="130" ow="4" maxTurn="10"
             detection="260" aw="3" cw="2" lw="7"/>
    <rock r="95" g="90" b="85"/>
  </defaults>

  <!-- The bay. Its rocks overlap, as a flocker is a point and slips through any gap. -->
  <rock x="348" y="140" size="32"/>
  <rock x="371" y="130" size="30"/>
  <rock x="393" y="120" size="36"/>
  <rock x="417" y="116" size="36"/>
  <rock x="442" y="117" size="32"/>
  <rock x="467" y="115" size="30"/>
  <rock x="490" y="123" size="36"/>
  <rock x="514" y="129" size="30"/>
  <rock x="536" y="141" size="34"/>
  <rock x="555" y="156" size="32"/>
  <rock x="574" y="171" size="30"/>
  <rock x="584" y="193" size="30"/>
  <rock x="595" y="214" size="40"/>
  <rock x="608" y="234" size="36"/>
  <rock x="613" y="257" size="36"/>
  <rock x="611" y="281" size="40"/>
  <rock x="614" y="304" size="36"/>
  <rock x="604" y="327" size="40"/>
  <rock x="598" y="349" size="32"/>
  <rock x="588" y="371" size="36"/>
  <rock x="570" y="388" size="30"/>
  <rock x="555" y="407" size="40"/>
  <rock x="533" y="417" size="30"/>
  <rock x="511" y="428" size="34"/>
  <rock x="490" y="441" size="34"/>
  <rock x="465" y="446" size="40"/>
  <rock x="440" y="445" size="36"/>
  <rock x="416" y="442" size="32"/>
  <rock x="391" y="441" size="40"/>
  <rock x="368" y="432" size="36"/>
  <rock x="347" y="419" size="40"/>

  <light x="685" y="280" size="16"/>

  <flocker x="269" y="247"/>
  <flocker x="298" y="247"/>
  <flocker x="330" y="268"/>
  <flocker x="275" y="276"/>
  <flocker x="304" y="296" debug="true"/>
  <flocker x="340" y="301"/>
  <flocker x="267" y="305"/>
  <flocker x="317" y="326"/>
  <flocker x="288" y="327"/>
</world>
