<?xml version="1.0" encoding="UTF-8"?>
<!-- An ant with a crumb turns for home, and drops it there. -->
<world width="500" height="300" boundary="bounce" title="Errand" debug="true" trails="40">
  <defaults>
    <flocker shape="ant" size="20" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <nest x="230" y="80"/>
  <flocker x="380" y="210" heading="60" maxTurn="10" carrying="true" debug="true"
           wanders="false" seeks="false" tracks="false" leaves="false"/>
</world>
