<?xml version="1.0" encoding="UTF-8"?>
<!-- A trail that never fades, with three bends for an ant to follow. -->
<world width="500" height="300" boundary="bounce" title="Bend" debug="true" trails="40"
       scent-0="trail" scent-cell="5" spread-0="0.04" fade-0="0">
  <defaults>
    <flocker shape="ant" size="20" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <lay x="45" y="225" to-x="155" to-y="225" amount="15"/>
  <lay x="165" y="215" to-x="255" to-y="105" amount="15"/>
  <lay x="265" y="95" to-x="345" to-y="95" amount="15"/>
  <lay x="355" y="105" to-x="455" to-y="195" amount="15"/>
  <flocker x="30" y="205" heading="35" keenness="1" debug="true"
           wanders="false" seeks="false" returns="false" leaves="false"/>
</world>
