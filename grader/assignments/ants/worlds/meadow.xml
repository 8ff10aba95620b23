<?xml version="1.0" encoding="UTF-8"?>
<!-- Eighty ants, and two large heaps of food that are far from the nest. -->
<world width="900" height="600" boundary="bounce" title="Meadow" debug="true" time="20"
       scent-0="trail" spread-0="0.2" fade-0="0.015">
  <defaults>
    <flocker shape="ant" size="14" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <nest x="430" y="320" size="50"/>
  <light x="700" y="150" size="30" portions="1000"/>
  <light x="170" y="470" size="30" portions="1000"/>
  <flocker count="80" x="430" y="320" within="20"/>
</world>
