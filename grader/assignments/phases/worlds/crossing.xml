<?xml version="1.0" encoding="UTF-8"?>
<!-- Two paths cross, and the boids leave side by side. The zone of attraction has no width. -->
<world width="400" height="300" title="Crossing" debug="true">
  <defaults><flocker couzin="true" orient="90" attract="0" maxTurn="4"/></defaults>
  <flocker x="50" y="60" heading="35" debug="true"/>
  <flocker x="50" y="240" heading="-40"/>
</world>
