<?xml version="1.0" encoding="UTF-8"?>
<!-- The meadow, with both heaps on one side of the nest. -->
<world width="900" height="600" boundary="bounce" title="North" debug="true" time="20" seed="2"
       scent-0="trail" spread-0="0.2" fade-0="0.015">
  <defaults>
    <flocker shape="ant" size="14" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <nest x="450" y="400" size="50"/>
  <light x="250" y="150" size="30" portions="1000"/>
  <light x="680" y="190" size="30" portions="1000"/>
  <flocker count="80" x="450" y="400" within="20"/>
</world>
