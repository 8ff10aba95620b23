<?xml version="1.0" encoding="UTF-8"?>
<!-- Small heaps that run out, so that old trails must fade and new ones be laid. -->
<world width="900" height="600" boundary="bounce" title="Crumbs" debug="true" time="20"
       scent-0="trail" spread-0="0.2" fade-0="0.015">
  <defaults>
    <flocker shape="ant" size="14" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <nest x="450" y="300" size="50"/>
  <light x="720" y="130" size="30" portions="60"/>
  <light x="160" y="180" size="30" portions="60"/>
  <light x="230" y="510" size="30" portions="60"/>
  <light x="740" y="460" size="30" portions="60"/>
  <flocker count="80" x="450" y="300" within="20"/>
</world>
