<?xml version="1.0" encoding="UTF-8"?>
<!--
  One flock, one island, and a light beyond it. Nobody decides to split: each flocker steers to the
  side of its cone that is away from the rock, and the two halves happen to disagree. Watch
  clearance win on the two flockers with arrows, and centering and following close the gap after.
-->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="920" height="460"
       title="Split: the flock parts around an island" debug="true">
  <defaults>
    <flocker r="30" g="110" b="200" speed="4" separation="32" clearance="120"
             detection="460" ow="1.5" cw="2" lw="6"/>
    <rock r="95" g="90" b="85"/>
  </defaults>

  <!-- The island -->
  <rock x="377" y="231" size="22"/>
  <rock x="403" y="224" size="38"/>
  <rock x="434" y="238" size="44"/>
  <rock x="440" y="206" size="26"/>
  <rock x="469" y="226" size="34"/>
  <rock x="492" y="237" size="18"/>

  <light x="610" y="230" size="16"/>
  <light x="820" y="230" size="16"/>

  <flocker x="208" y="147"/>
  <flocker x="251" y="159"/>
  <flocker x="189" y="172"/>
  <flocker x="231" y="191" debug="true"/>
  <flocker x="263" y="195"/>
  <flocker x="205" y="205"/>
  <flocker x="180" y="210"/>
  <flocker x="265" y="221"/>
  <flocker x="195" y="231"/>
  <flocker x="222" y="240"/>
  <flocker x="176" y="257"/>
  <flocker x="262" y="264"/>
  <flocker x="213" y="276" debug="true"/>
  <flocker x="182" y="297"/>
  <flocker x="245" y="301"/>
  <flocker x="213" y="322"/>
</world>
