<?xml version="1.0" encoding="UTF-8"?>
<!-- Vicsek's rule with no noise. Boids that meet agree on a heading. -->
<world width="400" height="300" title="Calm" debug="true">
  <defaults><flocker vicsek="true" speed="2" forwardMax="2" maxTurn="360"/></defaults>
  <flocker x="60" y="80" heading="40" debug="true"/>
  <flocker x="70" y="200" heading="-45"/>
  <flocker x="190" y="250" heading="-60"/>
  <flocker x="310" y="220" heading="-130"/>
</world>
