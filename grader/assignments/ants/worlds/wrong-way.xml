<?xml version="1.0" encoding="UTF-8"?>
<!-- An ant meets a trail while it is heading for the nest, and turns round. -->
<world width="500" height="300" boundary="bounce" title="Wrong way" debug="true" trails="40"
       scent-0="trail" scent-cell="10" spread-0="0" fade-0="0">
  <defaults>
    <flocker shape="ant" size="20" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <nest x="60" y="155"/>
  <lay x="85" y="145" to-x="465" to-y="145" amount="4"/>
  <lay x="85" y="155" to-x="465" to-y="155" amount="6"/>
  <lay x="85" y="165" to-x="465" to-y="165" amount="4"/>
  <flocker x="300" y="70" heading="140" maxTurn="20" debug="true"
           wanders="false" seeks="false" returns="false" tracks="false"/>
</world>
