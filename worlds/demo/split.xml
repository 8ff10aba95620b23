<?xml version="1.0" encoding="UTF-8"?>
<!--
  One flock, one island, and a light beyond it. Nobody decides to split: each flocker steers to the
  side of its cone that is away from the rock, and the two halves happen to disagree. Watch
  clearance win on the flocker with arrows, and centering and following close the gap after.
-->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="900" height="500"
       title="Split: the flock parts around an island" trails="30" debug="true"
       caption="Nobody decides to split. Each boid dodges to the side that the rock is not on, and the two halves happen to disagree."
       try="Raise centering, and press R to start again. Can you keep the flock in one piece?"
       sliders="cw=0..20, ow=0..10"
       plot="groups">
  <defaults>
    <flocker r="30" g="110" b="200" speed="4" separation="32" clearance="120"
             ow="1.5" cw="2" lw="6"/>
    <rock r="95" g="90" b="85"/>
  </defaults>

  <!-- The island -->
  <rock x="407" y="251" size="22"/>
  <rock x="433" y="244" size="38"/>
  <rock x="464" y="258" size="44"/>
  <rock x="470" y="226" size="26"/>
  <rock x="499" y="246" size="34"/>
  <rock x="522" y="257" size="18"/>

  <light x="630" y="250" size="16"/>

  <flocker x="243" y="167"/>
  <flocker x="286" y="179"/>
  <flocker x="224" y="192"/>
  <flocker x="266" y="211" debug="true"/>
  <flocker x="298" y="215"/>
  <flocker x="240" y="225"/>
  <flocker x="215" y="230"/>
  <flocker x="300" y="241"/>
  <flocker x="230" y="251"/>
  <flocker x="257" y="260"/>
  <flocker x="211" y="277"/>
  <flocker x="297" y="284"/>
  <flocker x="248" y="296"/>
  <flocker x="217" y="317"/>
  <flocker x="280" y="321"/>
  <flocker x="248" y="342"/>
</world>
