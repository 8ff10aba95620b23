<?xml version="1.0" encoding="UTF-8"?>
<!-- An ant sees two crumbs. It takes the closer, and with full jaws ignores the other. -->
<world width="500" height="300" boundary="bounce" title="Crumb" debug="true" trails="40">
  <defaults>
    <flocker shape="ant" size="20" carries="true" sight="40" forwardMax="3" maxTurn="40"
             ignores-boids="true" r="70" g="40" b="25"/>
    <light r="255" g="205" b="40"/>
  </defaults>
  <light x="190" y="90"/>
  <light x="300" y="210"/>
  <flocker x="60" y="190" heading="30" sight="300" maxTurn="6" debug="true"
           wanders="false" returns="false" tracks="false" leaves="false"/>
</world>
