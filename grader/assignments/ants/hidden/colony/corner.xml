<?xml version="1.0" encoding="UTF-8"?>
<!-- The meadow, with the nest near a corner. -->
<world width="900" height="600" boundary="bounce" title="Corner" debug="true" time="20" seed="3"
       scent-0="trail" spread-0="0.2" fade-0="0.015">
  <defaults>
    <flocker shape="ant" size="14" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <nest x="200" y="180" size="50"/>
  <light x="510" y="230" size="30" portions="1000"/>
  <light x="330" y="460" size="30" portions="1000"/>
  <flocker count="80" x="200" y="180" within="20"/>
</world>
