<?xml version="1.0" encoding="UTF-8"?>
<!-- A dozen ants and one heap of food. Watch the first trail form. -->
<world width="500" height="300" boundary="bounce" title="Picnic" debug="true"
       scent-0="trail" spread-0="0.2" fade-0="0.015">
  <defaults>
    <flocker shape="ant" size="16" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <nest x="110" y="170"/>
  <light x="350" y="110" size="30" portions="100"/>
  <flocker x="110" y="170" debug="true"/>
  <flocker count="11" x="110" y="170" within="15"/>
</world>
