<?xml version="1.0" encoding="UTF-8"?>
<!-- One ant wanders out of its nest. -->
<world width="500" height="300" boundary="bounce" title="Search" debug="true" trails="40">
  <defaults>
    <flocker shape="ant" size="20" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <nest x="70" y="150"/>
  <flocker x="70" y="150" debug="true"
           seeks="false" returns="false" tracks="false" leaves="false"/>
</world>
