<?xml version="1.0" encoding="UTF-8"?>
<!-- Three heaps in a row, of which one soon runs out. -->
<world width="900" height="600" boundary="bounce" title="Row" debug="true" time="20" seed="4"
       scent-0="trail" spread-0="0.2" fade-0="0.015">
  <defaults>
    <flocker shape="ant" size="14" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <nest x="450" y="440" size="50"/>
  <light x="200" y="240" size="30" portions="600"/>
  <light x="450" y="120" size="30" portions="40"/>
  <light x="720" y="250" size="30" portions="600"/>
  <flocker count="80" x="450" y="440" within="20"/>
</world>
